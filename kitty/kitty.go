// This file is a kitty, its state, and the rules on who may breed with whom.

package kitty

import (
	"encoding/json"
	"time"

	"cattery/genetics"
)

// An Optional is a value that may be unknown. The zero Optional is unknown, and
// is null in JSON.
type Optional[T any] struct {
	Value T
	Known bool
}

// Known returns an Optional that holds v.
func Known[T any](v T) Optional[T] { return Optional[T]{v, true} }

// MarshalJSON returns the value, or null.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if !o.Known {
		return []byte("null"), nil
	}
	return json.Marshal(o.Value)
}

// A Kitty is all that is known of one kitty. A file may give no more than its
// id and genes.
type Kitty struct {
	ID         ID
	Genes      genetics.Genome
	Generation Optional[uint16]
	Parents    Optional[Parents]
	BirthTime  Optional[int64] // in Unix seconds

	Status   Optional[Status]
	Owner    Address  // the holder, or the seller of a kitty at auction; zero if unknown
	Auction  *Auction // nil unless the kitty is at auction
	Relation Relation
	Reported *Reported // nil if the status is known, or no file said anything in its place
	Edition  *Edition  // on a file's word, which is never changed in place; nil if no file gave one

	// What the user wrote.
	Name  string
	Note  string
	Tags  []string
	Deals *Deals // nil if there is none
}

// Parents are a kitty's matron and sire. Both are 0 in generation 0.
type Parents struct{ Matron, Sire ID }

// A Status is the part of a kitty that breeding changes, as it stood at one block.
type Status struct {
	Block        uint64 // when this was read
	NextActionAt uint64 // the block at which its rest or pregnancy ends; 0 if never bred
	SiringWith   ID     // the sire, if it is pregnant
	Cooldown     Cooldown
}

// TargetBlock returns the block whose hash decides a pregnant kitty's kitten.
func (s Status) TargetBlock() uint64 { return max(s.NextActionAt, 1) - 1 }

// Reported is what a file said of a kitty's status without the block at which that was so. It is the file's word, of
// unknown age, and any part may be missing. A Reported is never changed, so kitties may share one.
type Reported struct {
	State        State // ready, resting, pregnant, for-sale or for-sire; "" if the file did not say
	Cooldown     Optional[Cooldown]
	NextActionAt Optional[uint64]
	SiringWith   ID
}

// A Relation says what a kitty is to the user.
type Relation uint8

// The relations. A kitty of any relation may be at auction.
const (
	Other Relation = iota // somebody else's: on the market, or kept for reference
	Own                   // in one of the user's wallets, or imported as theirs
	Gone                  // once the user's
)

// String returns "other", "own" or "gone".
func (r Relation) String() string { return [...]string{"other", "own", "gone"}[r] }

// A State says whether a kitty can breed, and if not, why.
type State string

// The states of a kitty.
const (
	StateReady    State = "ready"
	StateResting  State = "resting"
	StatePregnant State = "pregnant"
	StateForSale  State = "for-sale"
	StateForSire  State = "for-sire"
	StateGone     State = "gone"
	StateUnknown  State = "unknown" // only a file told of it, and did not say
)

// State returns the kitty's state at the block when it was last read, or as a file reported it.
func (k *Kitty) State() State {
	switch {
	case k.Relation == Gone:
		return StateGone
	case k.Auction != nil && k.Auction.Kind == Sale:
		return StateForSale
	case k.Auction != nil:
		return StateForSire
	case k.Reported != nil && k.Reported.State != "":
		return k.Reported.State
	case !k.Status.Known:
		return StateUnknown
	case k.Pregnant():
		return StatePregnant
	case k.Wait() > 0:
		return StateResting
	}
	return StateReady
}

// Carries reports whether the kitty has a gene in any slot.
func (k *Kitty) Carries(g genetics.Gene) bool { return k.Genes.Quad(g.Trait()).Values().Has(g.Value()) }

// AtAuction reports whether the chain or a file says that the kitty is for sale or for hire.
func (k *Kitty) AtAuction() bool { return k.State() == StateForSale || k.State() == StateForSire }

// Pregnant reports whether the chain or a file says that the kitty carries a kitten.
func (k *Kitty) Pregnant() bool {
	return k.Status.Value.SiringWith != 0 || k.Reported != nil && k.Reported.State == StatePregnant
}

// Due reports whether anybody could call for the kitty's birth when the chain last told of her.
func (k *Kitty) Due() bool {
	return k.KittenIsFixed() && k.Status.Value.Block >= k.Status.Value.NextActionAt
}

// KittenIsFixed reports whether the kitty was pregnant, and her target block mined, when the chain last told of her.
// That is one block before she is due.
func (k *Kitty) KittenIsFixed() bool {
	return k.Status.Known && k.Pregnant() && k.Status.Value.Block >= k.Status.Value.TargetBlock()
}

// Cooldown returns the kitty's cooldown, or if that is unknown, the one that
// its generation is born with.
func (k *Kitty) Cooldown() Cooldown {
	if k.Status.Known {
		return k.Status.Value.Cooldown
	}
	if k.KnowsCooldown() {
		return k.Reported.Cooldown.Value
	}
	return CooldownAtBirth(k.Generation.Value)
}

// KnowsCooldown reports whether the chain or a file gave the kitty's cooldown.
func (k *Kitty) KnowsCooldown() bool {
	return k.Status.Known || k.Reported != nil && k.Reported.Cooldown.Known
}

// Virgin reports whether the kitty has never bred, if the chain or a file told.
func (k *Kitty) Virgin() Optional[bool] {
	if r := k.Reported; r != nil {
		return Optional[bool]{r.NextActionAt == Known[uint64](0), r.NextActionAt.Known}
	}
	return Optional[bool]{k.Status.Known && k.Status.Value.NextActionAt == 0, k.Status.Known}
}

// Wait returns how long after it was last read the kitty can breed. It is 0 for
// a ready kitty and for one whose status is unknown. An overdue matron waits
// one block, since somebody must still call giveBirth. One that a file reports
// as resting or pregnant is given its whole rest, which is the most that can be left.
func (k *Kitty) Wait() time.Duration {
	if r := k.Reported; r != nil && (r.State == StateResting || r.State == StatePregnant) {
		return cooldowns[k.Cooldown()].rest
	}
	s := &k.Status.Value
	var blocks uint64
	if s.NextActionAt > s.Block {
		blocks = min(s.NextActionAt-s.Block, maxWaitBlocks)
	} else if s.SiringWith != 0 {
		blocks = 1
	}
	return time.Duration(blocks) * BlockTime
}

// maxWaitBlocks, about a century, keeps a wait inside a time.Duration.
const maxWaitBlocks = 1 << 28

// CanBreed reports whether the contract's kinship rules let two kitties breed:
// not with itself, a parent, a child, or a full or half sibling. Unknown
// parents forbid nothing. Readiness and siring permission are not considered.
func CanBreed(a, b *Kitty) bool { return Kinship(a, b) == "" }

// Kinship returns why two kitties cannot breed, or "" if they can.
func Kinship(a, b *Kitty) string {
	p, q := a.Parents.Value, b.Parents.Value
	switch {
	case a.ID == b.ID:
		return "the same kitty"
	case p.has(b.ID) || q.has(a.ID):
		return "parent and child"
	case p.has(q.Matron) || p.has(q.Sire):
		return "siblings"
	}
	return ""
}

func (p Parents) has(id ID) bool { return id != 0 && (p.Matron == id || p.Sire == id) }

// Roles returns two kitties as matron and sire. The matron's rest is the
// pregnancy, so she is the one with the lower cooldown, then the lower id.
func Roles(a, b *Kitty) (matron, sire *Kitty) {
	if ca, cb := a.Cooldown(), b.Cooldown(); cb < ca || cb == ca && b.ID < a.ID {
		return b, a
	}
	return a, b
}

// KittenGeneration returns the generation of the two kitties' kitten, counting
// an unknown generation as 0.
func KittenGeneration(a, b *Kitty) int { return int(max(a.Generation.Value, b.Generation.Value)) + 1 }
