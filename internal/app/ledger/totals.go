// This file adds up entries of the books: by kind, by year and for each kitty.

package ledger

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"cattery/internal/books"
	"cattery/kitty"
)

// A Total is the sum of some entries. It leaves out what is unknown.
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

// Label returns the total's kind or year, or "all".
func (t Total) Label() string {
	if t.Year != 0 {
		return strconv.Itoa(t.Year)
	}
	return cmp.Or(string(t.Kind), "all")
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

func totalOf(entries []books.Entry) Total {
	t := Total{Entries: len(entries), Paid: zero(), Earned: zero(), Cut: zero(), Gas: zero(), Net: zero()}
	for i := range entries {
		e := &entries[i]
		if e.Earns() {
			t.Earned.add(e.Gross.Value.Big())
		} else {
			t.Paid.add(e.Gross.Value.Big())
		}
		t.Cut.add(e.Cut.Big())
		t.Gas.add(e.Gas.Value.Big())
		t.Net.add(e.Net())
		if !e.Complete() {
			t.Unknown++
		}
	}
	return t
}

// totalsBy adds up the entries that have the same label, which the function gives as a Total with no sums.
func totalsBy(entries []books.Entry, label func(*books.Entry) Total) (totals []Total) {
	groups := map[Total][]books.Entry{}
	for i := range entries {
		key := label(&entries[i])
		groups[key] = append(groups[key], entries[i])
	}
	for key, group := range groups {
		t := totalOf(group)
		t.Kind, t.Year = key.Kind, key.Year
		totals = append(totals, t)
	}
	slices.SortFunc(totals, func(a, b Total) int { return cmp.Compare(a.Label(), b.Label()) })
	return totals
}

func totalsByKind(entries []books.Entry) []Total {
	return totalsBy(entries, func(e *books.Entry) Total { return Total{Kind: e.Kind} })
}

func totalsByYear(entries []books.Entry) []Total {
	return totalsBy(entries, func(e *books.Entry) Total { return Total{Year: e.At.Year()} })
}

// A KittyAccount is all that one kitty has cost and earned, in any year.
type KittyAccount struct {
	Kitty    kitty.ID `json:"kitty"`
	Cost     Amount   `json:"cost_wei"`     // its price or the breeding that made it, and all gas spent on it
	Proceeds Amount   `json:"proceeds_wei"` // its sales and hires less the cut, and the fee that its birth earned
	Net      Amount   `json:"net_wei"`
	// Complete is false if the books do not have what it was got for, or lack one of its amounts.
	Complete bool `json:"complete"`
}

// accountsOfEntries returns the kitty in whose account each entry belongs, or 0. A breeding belongs to its kitten, or to
// the matron while the books have no such birth. The birth of a stranger's kitten belongs to none.
func (b *ownBooks) accountsOfEntries() []kitty.ID {
	accounts := make([]kitty.ID, len(b.entries))
	carrying := map[kitty.ID]int{} // each matron's last breeding
	for i := range b.entries {
		e := &b.entries[i]
		accounts[i] = e.Kitty
		switch {
		case e.Kind == books.EntryBreed || e.Kind == books.EntryHire:
			carrying[e.Matron] = i
		case e.Kind != books.EntryBirth:
		case !e.Received && !b.isOwn(e.Other):
			accounts[i] = 0
		default:
			if bred, known := carrying[e.Matron]; known && b.entries[bred].Sire == e.Sire {
				accounts[bred] = e.Kitty
			}
			delete(carrying, e.Matron)
		}
	}
	return accounts
}

// kittyAccounts returns the account of each kitty in the books, by id. A price that one of the user's wallets paid to
// another is neither cost nor proceeds, and only the auction's cut of it counts.
func (b *ownBooks) kittyAccounts() []KittyAccount {
	accounts := map[kitty.ID]KittyAccount{}
	acquired := map[kitty.ID]bool{}
	for i, kitty := range b.accountsOfEntries() {
		e := &b.entries[i]
		account, open := accounts[kitty]
		if !open {
			account = KittyAccount{Kitty: kitty, Cost: zero(), Proceeds: zero(), Net: zero(), Complete: true}
		}
		gross := e.Gross.Value.Big()
		amongOwn := b.isOwn(e.Other) && e.Kind != books.EntryList && e.Kind != books.EntryBirth
		if amongOwn && e.Gross.Known {
			gross.Sub(gross, e.Price.Value.Big())
		}
		switch {
		case !e.Earns():
			account.Cost.add(gross)
		case amongOwn:
			account.Cost.add(e.Cut.Big())
		default:
			account.Proceeds.add(gross.Sub(gross, e.Cut.Big()))
		}
		account.Cost.add(e.Gas.Value.Big())
		account.Net.Sub(account.Proceeds.Int, account.Cost.Int)
		account.Complete = account.Complete && e.Complete()
		accounts[kitty] = account
		bred := (e.Kind == books.EntryBreed || e.Kind == books.EntryHire) && kitty != e.Matron
		acquired[kitty] = acquired[kitty] || bred || e.Kind == books.EntryBuy && !amongOwn
	}
	delete(accounts, 0)
	var sorted []KittyAccount
	for _, kitty := range slices.Sorted(maps.Keys(accounts)) {
		account := accounts[kitty]
		account.Complete = account.Complete && acquired[kitty]
		sorted = append(sorted, account)
	}
	return sorted
}
