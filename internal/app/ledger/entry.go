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

// An Entry is one wallet's part in one action of the game, or a price that the user gave. Only the second can lack a time,
// a block or a wallet.
type Entry struct {
	At     *time.Time      `json:"at"`
	Block  *uint64         `json:"block"`
	Tx     *books.TxHash   `json:"tx"`
	Kind   books.EntryKind `json:"kind"`
	Kitty  *kitty.ID       `json:"kitty"`
	Wallet *kitty.Address  `json:"wallet"`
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
	Source        string         `json:"source"` // "chain" or "user"
}

// When writes the entry's time in a layout, or "no date".
func (e Entry) When(layout string) string {
	if e.At == nil {
		return "no date"
	}
	return e.At.Format(layout)
}

// ShortWallet writes the entry's wallet, if it has one.
func (e Entry) ShortWallet() string {
	if e.Wallet == nil {
		return ""
	}
	return display.ShortAddress(*e.Wallet)
}

func (l *line) describe() Entry {
	e := Entry{
		At: nullable.Of(l.At), Block: nullable.Of(l.Block), Tx: nullable.Of(l.Tx), Kind: l.Kind, Kitty: nullable.Of(l.Kitty),
		Wallet: nullable.Of(l.Wallet), Gross: amountOf(l.Gross), Gas: amountOf(l.Gas), Price: amountOf(l.Price),
		Fee: amountOf(l.Fee), Overpaid: amountOf(l.overpaid()), Matron: nullable.Of(l.Matron), Sire: nullable.Of(l.Sire),
		Other: nullable.Of(l.Other), UncoveredFrom: nullable.Of(l.UncoveredFrom), Detail: l.detail(), Source: "chain",
	}
	if l.UncoveredFrom == 0 {
		e.Cut = Amount{l.Cut.Big()}
	}
	if l.Complete() {
		e.Net = Amount{l.Net()}
	}
	if l.stated {
		e.Source = "user"
	}
	return e
}

// overpaid returns what a breeding paid beyond the fee and the sire's price.
func (l *line) overpaid() kitty.Optional[kitty.Wei] {
	due := l.Fee.Value.Add(l.Price.Value)
	return kitty.Optional[kitty.Wei]{
		Value: l.Gross.Value.Minus(due), Known: l.Fee.Known && l.Gross.Known && l.Gross.Value.Compare(due) >= 0,
	}
}

// detail is [detailOf], with what the rest of the books add to it.
func (l *line) detail() string {
	detail, none := detailOf(&l.Entry), kitty.Wei{}
	if over := l.overpaid(); over.Known && over.Value != none {
		detail += ", overpaid by " + display.Ether(over.Value)
	}
	switch {
	case l.stated && l.Price.Value == none:
		return "a gift, by your own word"
	case l.stated:
		return "for " + display.Ether(l.Price.Value) + ", by your own word"
	case l.amongOwn:
		return detail + " (yours)"
	case l.refund && l.Gross.Value != none:
		return detail + "; your own fee came back"
	case l.unpriced && l.Kind == books.EntryTransfer && l.UncoveredFrom == 0:
		return detail + ", price unknown"
	}
	return detail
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
	case e.Kind == books.EntryRelay:
		return "sent for another address"
	case isPromo(e):
		return "new, from the game"
	case e.Kind == books.EntryTransfer && e.Received:
		return "from " + other
	case e.Kind == books.EntryTransfer:
		return "to " + other
	}
	return ""
}
