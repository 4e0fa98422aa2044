// This file answers what the game has cost and earned: the entries of the books, for a year, a kitty or all.

package ledger

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Grouping is how a ledger is added up.
type Grouping string

// The groupings.
const (
	ByEntry Grouping = "entry"
	ByKind  Grouping = "kind"
	ByYear  Grouping = "year"
	ByKitty Grouping = "kitty"
)

// A Request asks for some of the books.
type Request struct {
	Year   int       // in UTC; 0 for all
	Since  time.Time // leaves out what is older; may be zero
	Kitty  kitty.ID  // 0 for all
	By     Grouping
	Koinly bool // the CSV is to be in Koinly's layout
}

// Parse reads the fields Year, Since, Kitty, By and Layout, all of which may be empty.
func Parse(reading *session.Reading, in hint.Input) (Request, error) {
	p := reading.Parser(in)
	year := p.Number(hint.Year)
	p.Require(!year.Known || year.Value >= 2017 && year.Value <= 9999, hint.Year,
		"%s must be a year from 2017, when the game began", hint.Year)
	r := Request{
		Year: year.Value, Since: p.Date(hint.Since), By: session.Choice(p, hint.By, "add up by", ByEntry, ByKind, ByYear, ByKitty),
	}
	r.Koinly = session.Choice(p, hint.Layout, "write the layout", "cattery", "koinly") == "koinly"
	p.Require(!r.Koinly || r.By == ByEntry, hint.By, "Koinly takes entries, so leave out %s", hint.By)
	if in[hint.Kitty] != "" {
		r.Kitty = p.ID(hint.Kitty)
	}
	return r, p.Err
}

// A Ledger is some of the books, and their sums.
type Ledger struct {
	Request
	Entries []Entry // oldest first
	Total   Total
	Kinds   []Total
	Years   []Total
	Kitties []KittyAccount
	Notes   hint.Notes

	KoinlyNotes hint.Notes // what the CSV lacks in that layout
	koinlyRows  [][]string
}

// Read returns the books as they are. To make them reach back to a date, sync first.
func Read(ctx context.Context, reading *session.Reading, r Request) (l Ledger, err error) {
	if err := checkExists(ctx, reading, r.Kitty); err != nil {
		return l, err
	}
	b, err := readBooks(reading)
	if err != nil {
		return l, err
	}

	from, until := r.Since, time.Date(cmp.Or(r.Year, 9999)+1, 1, 1, 0, 0, 0, 0, time.UTC)
	if newYear := until.AddDate(-1, 0, 0); r.Year != 0 && newYear.After(from) {
		from = newYear
	}
	periods := slices.DeleteFunc(slices.Clone(b.periods), func(p books.Period) bool {
		return p.To.Before(from) || !p.From.Before(until)
	})
	var chosen []*line
	isChosen := map[*line]bool{}
	var undated int
	accounts, listed := map[kitty.ID][]*line{}, map[kitty.ID]bool{}
	for _, e := range b.lines {
		accounts[e.account] = append(accounts[e.account], e)
		inTime := !e.At.Before(from) && e.At.Before(until)
		if e.UncoveredFrom != 0 { // it may have happened at any time in its period
			inTime = slices.ContainsFunc(periods, func(p books.Period) bool { return p.Last == e.Block })
		}
		switch {
		case r.Kitty != 0 && e.account != r.Kitty && e.Kitty != r.Kitty:
		case inTime:
			chosen, listed[e.account] = append(chosen, e), r.Kitty == 0 || e.account == r.Kitty
			l.Entries, isChosen[e] = append(l.Entries, e.describe()), true
		case e.At.IsZero():
			undated++
		}
	}
	l.Request, l.Total, l.Kinds, l.Years = r, totalOf(chosen), addUp(chosen, itsKind), addUp(chosen, itsYear)
	l.koinlyRows, l.KoinlyNotes = b.koinly(isChosen)
	var unpriced int
	for _, id := range slices.Sorted(maps.Keys(b.tenures)) {
		if listed[id] {
			l.Kitties = append(l.Kitties, b.accountOf(id, accounts[id]))
			unpriced += count.If(b.lacks(id, kitty.Paid) || b.lacks(id, kitty.Received))
		}
		if r.Kitty == 0 || id == r.Kitty {
			l.Notes.Merge(b.unused[id])
		}
	}
	if r.Kitty == 0 {
		unpriced += b.unbooked
	}
	if unpriced > 0 {
		l.Notes.Add("the totals lack what was paid or received for %s outside the books; give that with %s or %s",
			display.Plural(unpriced, "kitty"), hint.Paid, hint.Received)
	}
	if r.Kitty != 0 && b.tenures[r.Kitty] == nil {
		l.Notes.Add("if you got %s before the books began, give its price with %s", r.Kitty, hint.Paid)
	}
	if undated > 0 {
		l.Notes.Add("this leaves out %s that you gave without a date; add one with %s", display.Plural(undated, "price"), hint.On)
	}
	qualifyLedger(reading, &l, &b, periods, from)
	return l, nil
}

// qualifyLedger notes what a ledger of some periods, asked for from some time, leaves out.
func qualifyLedger(reading *session.Reading, l *Ledger, b *ownBooks, periods []books.Period, from time.Time) {
	if len(b.periods) == 0 && len(b.wallets) > 0 {
		l.Notes.Add("the books begin with the next sync: %s", hint.Remedy{Label: "sync now", Command: "sync"})
		return
	} else if len(b.periods) == 0 {
		l.Notes.Add("the books begin at a wallet's first sync: %s", hint.AddWallet)
		return
	}
	if wallet, first := b.latestBeginning(); first.From.After(from) && first.From.After(gameBegan) && first.After > 0 {
		whose := "the books"
		if len(first.Wallets) < len(b.wallets) {
			whose += " of " + wallet.String()
		}
		l.Notes.Add("%s begin on %s, after block %s; %s reads older logs from a node",
			whose, first.From.Format(time.DateOnly), display.Count(first.After), hint.Since)
	}
	NoteGaps(&l.Notes, periods)
	if l.Total.Unknown > 0 {
		l.Notes.Add("the totals leave out what is unknown of %s", display.Plural(l.Total.Unknown, "entry"))
	}
	const eventless = "approvals, reverts and whatever is not of this game leave no event, so their gas is left out"
	if count, exact := b.uncovered(periods); !exact {
		l.Notes.Add("no node could say how many of the wallets' transactions the books do not cover: %s", eventless)
	} else if count > 0 {
		l.Notes.Add("the books do not cover %s of the wallets: %s", display.Plural(count, "transaction"), eventless)
	}
	last := b.periods[len(b.periods)-1]
	l.Notes.AddOn(hint.OnAge, "the books are as of the sync %s, at block %s",
		display.Age(last.To, reading.ChainNow), display.Count(last.Last))
}
