// This file adds up entries of the books: by kind, by year and for each kitty.

package ledger

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"

	"cattery/internal/books"
	"cattery/internal/count"
	"cattery/kitty"
)

// A Total is the sum of some entries. It leaves out what is unknown. A fee of the user's own that came back is not
// earned, but taken off what was paid.
type Total struct {
	Kind    books.EntryKind `json:"kind,omitempty"`
	Year    int             `json:"year,omitempty"`
	Entries int             `json:"entries"`
	Paid    Amount          `json:"paid_wei"`
	Earned  Amount          `json:"earned_wei"`
	Cut     Amount          `json:"cut_wei"`
	Gas     Amount          `json:"gas_wei"`
	Net     Amount          `json:"net_wei"`
	Unknown int             `json:"unknown"` // how many of the entries have an unknown amount
}

// Label returns the total's kind or year. Only the user's own prices can lack a year.
func (t Total) Label() string {
	if t.Year != 0 {
		return strconv.Itoa(t.Year)
	}
	return cmp.Or(string(t.Kind), "no date")
}

// Totals returns the totals by year if the ledger is grouped so, and otherwise by kind.
func (l *Ledger) Totals() []Total {
	if l.By == ByYear {
		return l.Years
	}
	return l.Kinds
}

func zero() Amount { return Amount{new(big.Int)} }

func (a Amount) add(n *big.Int) { a.Add(a.Int, n) }

// addUp sums some lines in groups. The function gives the Total with no sums that a line belongs in.
func addUp(lines []*line, label func(*line) Total) (totals []Total) {
	groups := map[Total][]*line{}
	for _, l := range lines {
		groups[label(l)] = append(groups[label(l)], l)
	}
	for key, group := range groups {
		t := totalOf(group)
		t.Kind, t.Year = key.Kind, key.Year
		totals = append(totals, t)
	}
	slices.SortFunc(totals, func(a, b Total) int { return cmp.Compare(a.Label(), b.Label()) })
	return totals
}

func totalOf(lines []*line) Total {
	t := Total{Kind: "all", Entries: len(lines), Paid: zero(), Earned: zero(), Cut: zero(), Gas: zero(), Net: zero()}
	for _, l := range lines {
		switch gross := l.Gross.Value.Big(); {
		case l.refund:
			t.Paid.add(gross.Neg(gross))
		case l.Earns():
			t.Earned.add(gross)
		default:
			t.Paid.add(gross)
		}
		t.Cut.add(l.Cut.Big())
		t.Gas.add(l.Gas.Value.Big())
		t.Net.add(l.Net())
		t.Unknown += count.If(!l.Complete() || l.unpriced)
	}
	return t
}

func itsKind(l *line) Total { return Total{Kind: l.Kind} }

func itsYear(l *line) Total {
	if l.At.IsZero() {
		return Total{}
	}
	return Total{Year: l.At.Year()}
}

// A KittyAccount is all that one kitty has cost and earned, in any year. An amount is unknown if any part of it is.
type KittyAccount struct {
	Kitty    kitty.ID `json:"kitty"`
	Cost     Amount   `json:"cost_wei"`     // its price or the breeding that made it, less a fee that came back, and all gas
	Proceeds Amount   `json:"proceeds_wei"` // its sales and hires less the cut, and a fee that another had paid for its birth
	Net      Amount   `json:"net_wei"`
	Complete bool     `json:"complete"` // all three are known
}

// accountOf adds up a kitty's lines. A price that one of the user's wallets paid to another is neither cost nor proceeds,
// and only the auction's cut of it counts.
func (b *ownBooks) accountOf(id kitty.ID, lines []*line) KittyAccount {
	cost, proceeds := zero(), zero()
	knowsCost, knowsProceeds := !b.lacks(id, kitty.Paid), !b.lacks(id, kitty.Received)
	for _, l := range lines {
		gross := new(big.Int).Sub(l.outside().Big(), l.Cut.Big())
		switch {
		case l.Kind == books.EntryTransfer: // Its price is the tenure's concern.
		case l.Earns() && !l.refund && !l.amongOwn:
			proceeds.add(gross)
			knowsProceeds = knowsProceeds && l.Gross.Known
		default:
			if l.Earns() {
				gross.Neg(gross)
			}
			cost.add(gross)
			knowsCost = knowsCost && l.Gross.Known
		}
		cost.add(l.Gas.Value.Big())
		knowsCost = knowsCost && l.Gas.Known
	}
	account := KittyAccount{Kitty: id, Complete: knowsCost && knowsProceeds}
	if knowsCost {
		account.Cost = cost
	}
	if knowsProceeds {
		account.Proceeds = proceeds
	}
	if account.Complete {
		account.Net = Amount{new(big.Int).Sub(proceeds.Int, cost.Int)}
	}
	return account
}
