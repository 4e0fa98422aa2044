// This file is one entry of the books as the user sees it, and its amounts.

package ledger

import (
	"math/big"
	"time"

	"cattery/internal/books"
	"cattery/internal/display"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// An Amount is a number of wei that may be negative. It is a decimal string in JSON, or null if it is nil.
type Amount struct{ *big.Int }

// MarshalJSON returns the amount as a string, since it is too large for many readers' numbers.
func (a Amount) MarshalJSON() ([]byte, error) {
	if a.Int == nil {
		return []byte("null"), nil
	}
	return []byte(`"` + a.String() + `"`), nil
}

func amountOf(w kitty.Optional[kitty.Wei]) Amount {
	if !w.Known {
		return Amount{}
	}
	return Amount{w.Value.Big()}
}

// Ether writes the amount in ETH, rounded to some decimal places and without its unit, or "?".
func (a Amount) Ether(places int) string {
	if a.Int == nil {
		return "?"
	}
	return new(big.Rat).SetFrac(a.Int, big.NewInt(1e18)).FloatString(places)
}

// Rounded writes the amount in ETH to six places. One that is too small for that is written in gwei or wei.
func (a Amount) Rounded() string {
	switch {
	case a.Int == nil || a.Sign() == 0 || a.CmpAbs(big.NewInt(1e12)) >= 0:
		return a.Ether(6)
	case a.CmpAbs(big.NewInt(1e9)) >= 0:
		return new(big.Rat).SetFrac(a.Int, big.NewInt(1e9)).FloatString(0) + " gwei"
	}
	return a.String() + " wei"
}

// Cell is Rounded for a column of a table, where zero is left blank.
func (a Amount) Cell() string {
	if a.Int != nil && a.Sign() == 0 {
		return ""
	}
	return a.Rounded()
}

// A Entry is one wallet's part in one action of the game.
type Entry struct {
	At     time.Time       `json:"at"`
	Block  uint64          `json:"block"`
	Tx     *books.TxHash   `json:"tx"`
	Kind   books.EntryKind `json:"kind"`
	Kitty  *kitty.ID       `json:"kitty"`
	Wallet kitty.Address   `json:"wallet"`
	Gross  Amount          `json:"gross_wei"`
	Cut    Amount          `json:"cut_wei"`
	Gas    Amount          `json:"gas_wei"`
	Net    Amount          `json:"net_wei"`

	Price         Amount         `json:"price_wei"`
	Fee           Amount         `json:"fee_wei"`
	Overpaid      Amount         `json:"overpaid_wei"`
	Matron        *kitty.ID      `json:"matron"`
	Sire          *kitty.ID      `json:"sire"`
	Other         *kitty.Address `json:"other"`
	UncoveredFrom *uint64        `json:"uncovered_from"`
	Detail        string         `json:"detail"`
}

func (b *ownBooks) describe(e *books.Entry) Entry {
	described := Entry{
		At: e.At, Block: e.Block, Tx: nullable.Of(e.Tx), Kind: e.Kind, Kitty: nullable.Of(e.Kitty), Wallet: e.Wallet,
		Gross: amountOf(e.Gross), Gas: amountOf(e.Gas), Price: amountOf(e.Price), Fee: amountOf(e.Fee),
		Matron: nullable.Of(e.Matron), Sire: nullable.Of(e.Sire), Other: nullable.Of(e.Other),
		UncoveredFrom: nullable.Of(e.UncoveredFrom), Detail: detailOf(e),
	}
	if e.UncoveredFrom == 0 {
		described.Cut = Amount{e.Cut.Big()}
	}
	if e.Complete() {
		described.Net = Amount{e.Net()}
	}
	if e.Fee.Known && e.Gross.Known {
		over := new(big.Int).Sub(e.Gross.Value.Big(), e.Fee.Value.Add(e.Price.Value).Big())
		if over.Sign() >= 0 {
			described.Overpaid = Amount{over}
		}
		if over.Sign() > 0 {
			described.Detail += ", overpaid by " + display.Ether(kitty.WeiFromBig(over))
		}
	}
	if b.isOwn(e.Other) && e.Kind != books.EntryBirth {
		described.Detail += " (yours)"
	}
	return described
}

// detailOf says in a few words what an entry's kind and kitty leave out.
func detailOf(e *books.Entry) string {
	other, price := display.ShortAddress(e.Other), display.Ether(e.Price.Value)
	switch {
	case e.UncoveredFrom != 0:
		what := "amounts unknown"
		if e.Kind == books.EntryTransfer {
			what = map[bool]string{true: "came", false: "left"}[e.Received] + ", amount unknown"
		}
		return what + ": blocks " + display.Count(e.UncoveredFrom) + " to " + display.Count(e.Block) + " are not covered"
	case e.Kind == books.EntryBreed:
		return "with " + e.Sire.String()
	case e.Kind == books.EntryHire:
		return "sire " + e.Sire.String() + " for " + price + " from " + other
	case e.Kind == books.EntryHiredOut, e.Kind == books.EntrySell:
		return "for " + price + " to " + other
	case e.Kind == books.EntryBuy && e.Other.IsZero():
		return "for " + price
	case e.Kind == books.EntryBuy:
		return "for " + price + " from " + other
	case e.Kind == books.EntryList:
		return "for " + string(e.Auction) + " at " + price
	case e.Kind == books.EntryCancel:
		return "was for " + string(e.Auction)
	case e.Kind == books.EntryBirth && e.Received:
		return "of " + e.Matron.String() + " and " + e.Sire.String()
	case e.Kind == books.EntryBirth:
		return "given for " + other
	case e.Kind == books.EntryTransfer && e.Received:
		return "from " + other
	case e.Kind == books.EntryTransfer:
		return "to " + other
	}
	return ""
}
