// This file is the table of rests after breeding.

package kitty

import "time"

// BlockTime is the time between Ethereum's blocks.
const BlockTime = 12 * time.Second

// DefaultSecondsPerBlock is the contract's secondsPerBlock as it is set on
// mainnet. It serves until a sync has read the current one.
const DefaultSecondsPerBlock = 12

// A Cooldown is an index into the contract's table of rests after breeding.
type Cooldown uint8

// MaxCooldown is the slowest cooldown, catatonic.
const MaxCooldown Cooldown = 13

const day = 24 * time.Hour

var cooldowns = [MaxCooldown + 1]struct {
	name, text string
	rest       time.Duration
}{
	{"fast", "1m", time.Minute}, {"swift", "2m", 2 * time.Minute}, {"swift", "5m", 5 * time.Minute},
	{"snappy", "10m", 10 * time.Minute}, {"snappy", "30m", 30 * time.Minute},
	{"brisk", "1h", time.Hour}, {"brisk", "2h", 2 * time.Hour},
	{"plodding", "4h", 4 * time.Hour}, {"plodding", "8h", 8 * time.Hour},
	{"slow", "16h", 16 * time.Hour}, {"slow", "1d", day},
	{"sluggish", "2d", 2 * day}, {"sluggish", "4d", 4 * day}, {"catatonic", "7d", 7 * day},
}

// CooldownAtBirth returns the cooldown that a kitten of the generation starts with.
func CooldownAtBirth(generation uint16) Cooldown {
	return Cooldown(min(generation/2, uint16(MaxCooldown)))
}

// Next returns the cooldown after one more breeding, in either role.
func (c Cooldown) Next() Cooldown { return min(c+1, MaxCooldown) }

// Name returns the game's word for the cooldown, such as "snappy".
func (c Cooldown) Name() string { return cooldowns[c].name }

// String returns the name and the table's time, such as "snappy 10m".
func (c Cooldown) String() string { return c.Name() + " " + cooldowns[c].text }

// Rest returns how long a parent really rests. The contract turns the table's
// time into blocks by its own secondsPerBlock (0 for the default), and blocks
// then come every [BlockTime].
func (c Cooldown) Rest(secondsPerBlock uint64) time.Duration {
	if secondsPerBlock == 0 {
		secondsPerBlock = DefaultSecondsPerBlock
	}
	return time.Duration(uint64(cooldowns[c].rest/time.Second)/secondsPerBlock) * BlockTime
}
