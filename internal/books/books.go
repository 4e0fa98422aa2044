// Package books holds what the game cost and earned the user's wallets, as an [Entry] for each action, and which blocks
// that covers, as a [Period] for each reading. Package chain writes them, and package collection stores them.
package books

import (
	"encoding/hex"
	"math/big"
	"time"

	"cattery/kitty"
)

// A TxHash identifies a transaction. The zero TxHash is none.
type TxHash [32]byte

// String returns "0x" and 64 hex digits.
func (h TxHash) String() string { return "0x" + hex.EncodeToString(h[:]) }

// MarshalText returns "0x" and 64 hex digits.
func (h TxHash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// An EntryKind says what a wallet did, or what happened to it.
type EntryKind string

// The kinds of entry.
const (
	EntryBreed    EntryKind = "breed"
	EntryHire     EntryKind = "hire"      // bred with a sire at auction
	EntryHiredOut EntryKind = "hired-out" // its sire at auction was hired
	EntryBuy      EntryKind = "buy"
	EntrySell     EntryKind = "sell"
	EntryList     EntryKind = "list"
	EntryCancel   EntryKind = "cancel"
	EntryBirth    EntryKind = "birth" // it called giveBirth, or received the kitten, or both
	EntryTransfer EntryKind = "transfer"
	EntryApprove  EntryKind = "approve"
	EntryFailed   EntryKind = "failed"
	EntryRelay    EntryKind = "relay"   // it sent the transaction of another's action, and paid only the gas
	EntryUnknown  EntryKind = "unknown" // stands for whatever it did in blocks whose logs are missing
)

// An Entry is one wallet's part in one action of the game. A deal between two of the user's wallets has two.
type Entry struct {
	At    time.Time // of its block
	Block uint64
	Tx    TxHash
	Index uint // of its first log, among those of the block
	// UncoveredFrom is 0, unless the entry stands in for missing logs. It then has no transaction, and happened
	// somewhere in the blocks from this one to Block.
	UncoveredFrom uint64

	Kind   EntryKind
	Wallet kitty.Address
	Other  kitty.Address // who was on the other side of a deal or a transfer, if that is known

	Kitty        kitty.ID          // the matron in a breed or a hire, the sire in a hired-out, and the kitten in a birth
	Matron, Sire kitty.ID          // in those four kinds
	Auction      kitty.AuctionKind // of a list or a cancel
	Received     bool              // the kitty of a birth or a transfer came to Wallet
	Sent         bool              // Wallet sent the transaction, and this is the one entry that has its gas

	Price kitty.Optional[kitty.Wei] // at which the kitty or the sire was won, or at which a listing starts
	Fee   kitty.Optional[kitty.Wei] // the breeding fee in force, in a breed or a hire
	Gross kitty.Optional[kitty.Wei] // all that Wallet paid or earned, before the cut and gas
	Cut   kitty.Wei                 // what the auction kept of the price that Wallet earned
	Gas   kitty.Optional[kitty.Wei]
}

// Earns reports whether an entry's Gross came to its wallet.
func (e *Entry) Earns() bool {
	return e.Kind == EntrySell || e.Kind == EntryHiredOut || e.Kind == EntryBirth
}

// Breeds reports whether an entry is a breeding of its wallet's matron.
func (e *Entry) Breeds() bool { return e.Kind == EntryBreed || e.Kind == EntryHire }

// Complete reports whether all of the ether that an entry moved is known.
func (e *Entry) Complete() bool { return e.Gross.Known && e.Gas.Known }

// Net returns the change in the wallet's balance, in wei. It leaves out whatever is unknown.
func (e *Entry) Net() *big.Int {
	net := e.Gross.Value.Big()
	if !e.Earns() {
		net.Neg(net)
	}
	return net.Sub(net, e.Cut.Add(e.Gas.Value).Big())
}

// A Lack is what no node has served of a period. Where it lacks several things, the greatest counts.
type Lack int

// What a period can lack, from the least to the most.
const (
	LacksNothing  Lack = iota
	LacksState         // of old blocks, which has the fee that a birth earned, and who sold a kitty listed long ago
	LacksReceipts      // which have the gas, and the transactions, which have what a breeding paid
	LacksLogs
)

// A Period is a run of blocks in the books of some wallets. A wallet's periods follow each other without a break, and
// the end of its last one is where the next sync goes on.
type Period struct {
	ID          int64     // of its row; 0 if it is new or has changed
	After, Last uint64    // it begins after the one block, and ends with the other
	From, To    time.Time // of those two blocks
	Wallets     []kitty.Address
	Sent        map[kitty.Address]uint64 // how many transactions each sent in it, to the game or not; absent if unknown
	Lacks       Lack
	Unchecked   bool // nothing has confirmed that its logs are all there

	// Counts is what the reader of the chain needs to check the period's logs, or to go on from it. It is opaque.
	Counts []byte
}

// An Update is what one reading of the chain changes in the books.
type Update struct {
	Block   uint64   // of the sync that it follows
	Periods []Period // what has become of those that the reading began with, and the new ones
	Undone  []Period // those that a reorganisation took off the chain, whose entries go
	Entries []Entry  // those that are new or better known, and the stand-ins of the periods that have no ID
}

// A Sent is a transaction that the page sent, and the kitty that it is about.
type Sent struct {
	Tx    TxHash
	Kitty kitty.ID
}
