// This file is what a sync reads: some wallets and the game, at one block.

package kitty

import (
	"cmp"
	"strings"
	"time"

	"cattery/genetics"
)

// A Block identifies one block of the chain.
type Block struct {
	Number uint64
	Hash   [32]byte
	Time   time.Time
}

// Game is the contract's own state at one block.
type Game struct {
	Block           Block
	Supply          ID  // the highest id
	Fee             Wei // autoBirthFee, paid for each breeding
	SecondsPerBlock uint64
	Paused          bool
}

// A Wallet is an address whose kitties are the user's.
type Wallet struct {
	Address Address
	Name    string // the ENS name that it was added by, if any
	Nonce   uint64 // at the snapshot's block
}

// A Snapshot is everything that some wallets own, read at one block.
type Snapshot struct {
	Game    Game
	Wallets []Wallet

	// Kitties are those that the wallets hold or have at auction, by rising id.
	Kitties []Kitty
	// Sires are the strangers' kitties that any of Kitties is pregnant by.
	Sires []Kitty
	// Market is every stranger's kitty at auction, by rising id, if it was read.
	Market Optional[[]Kitty]
	// MarketChanges stand in place of Market if the sync could refresh a known one.
	MarketChanges *MarketChanges
	// Rechecked has the genes of each id that the sync was asked to read again. They are
	// unknown where no kitty has that id.
	Rechecked map[ID]Optional[genetics.Genome]

	// Handover is what the next sync needs in order to go on from this one, and to check a node's logs. Only package
	// chain can read it.
	Handover []byte
	// Checkpoint is the progress of the unfinished sweeps that this sync has not made
	// needless, or nil. It replaces the saved progress, and is opaque too.
	Checkpoint []byte
}

// Label returns the wallet's name, or else its address in short, as in "0xf39F…2266".
// The filter "owner:" takes either.
func (w Wallet) Label() string {
	address := w.Address.String()
	return cmp.Or(w.Name, address[:6]+"…"+address[len(address)-4:])
}

// IsCalled reports whether the wallet has this name, or this shortened address.
func (w Wallet) IsCalled(name string) bool {
	if start, end, isShort := strings.Cut(name, "…"); isShort {
		address := strings.ToLower(w.Address.String())
		return strings.HasPrefix(address, start) && strings.HasSuffix(address, end)
	}
	return strings.EqualFold(w.Name, name)
}
