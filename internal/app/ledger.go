// This file answers what the game has cost and earned: the entries of the books, for a year, a kitty or all.

package app

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"cattery/internal/books"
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

// A LedgerRequest asks for some of the books.
type LedgerRequest struct {
	Year  int       // in UTC; 0 for all
	Since time.Time // leaves out what is older, and first makes the books reach back that far; may be zero
	Kitty kitty.ID  // 0 for all
	By    Grouping

	NoFetch  bool                                   // give the books as they are, whatever Since is
	Progress func(stage string, done, total uint64) // may be nil
}

// ParseLedger reads the fields Year, Since, Kitty and By, all of which may be empty.
func (a *App) ParseLedger(in hint.Input) (LedgerRequest, error) {
	p := a.parser(in)
	year := p.number(hint.Year)
	p.require(!year.Known || year.Value >= 2017 && year.Value <= 9999, hint.Year,
		"%s must be a year from 2017, when the game began", hint.Year)
	r := LedgerRequest{
		Year: year.Value, Since: p.date(hint.Since), By: choice(p, hint.By, "add up by", ByEntry, ByKind, ByYear, ByKitty),
	}
	if in[hint.Kitty] != "" {
		r.Kitty = p.id(hint.Kitty)
	}
	return r, p.err
}

// date reads a past day, month or year, as its first moment in UTC. It is zero if the field is empty.
func (p *parser) date(f hint.Field) time.Time {
	text := strings.TrimSpace(p.in[f])
	for _, layout := range []string{"2006-1-2", "2006-1", "2006", time.RFC3339} {
		if t, err := time.Parse(layout, text); err == nil && !t.IsZero() {
			p.require(!t.After(p.app.chainNow()), f, "%s is in the future: %s", f, text)
			return t
		}
	}
	p.require(text == "", f, "%s must be a date such as 2024-01-31, not %.40q", f, text)
	return time.Time{}
}

// A Ledger is some of the books, and their sums.
type Ledger struct {
	By      Grouping
	Entries []LedgerEntry // oldest first
	Total   Total
	Kinds   []Total
	Years   []Total
	Kitties []KittyAccount
	Notes   Notes
}

// Ledger returns the books. With Since, it first syncs and reads the older logs.
func (a *App) Ledger(ctx context.Context, r LedgerRequest) (l Ledger, err error) {
	if !r.Since.IsZero() && !r.NoFetch && !a.config.Offline && !a.sample {
		synced, err := a.Sync(ctx, SyncRequest{Since: r.Since, Progress: r.Progress, Notify: a.config.Notify})
		if err != nil {
			return l, err
		}
		l.Notes = synced.Notes
	}
	b, err := read(ctx, a, readBooks)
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
	var chosen []books.Entry
	touched := map[kitty.ID]bool{}
	for i, kitty := range b.accountsOfEntries() {
		e := &b.entries[i]
		inTime := !e.At.Before(from) && e.At.Before(until)
		if e.UncoveredFrom != 0 { // it may have happened at any time in its period
			inTime = slices.ContainsFunc(periods, func(p books.Period) bool { return p.Last == e.Block })
		}
		if inTime && (r.Kitty == 0 || kitty == r.Kitty || e.Kitty == r.Kitty) {
			chosen, touched[kitty] = append(chosen, *e), r.Kitty == 0 || kitty == r.Kitty
			l.Entries = append(l.Entries, b.describe(e))
		}
	}
	l.By, l.Total = r.By, totalOf(chosen)
	l.Kinds, l.Years = totalsByKind(chosen), totalsByYear(chosen)
	l.Kitties = slices.DeleteFunc(b.kittyAccounts(), func(k KittyAccount) bool { return !touched[k.Kitty] })
	a.qualifyLedger(&l, &b, periods, from)
	return l, nil
}

// qualifyLedger notes what a ledger of some periods, asked for from some time, leaves out.
func (a *App) qualifyLedger(l *Ledger, b *ownBooks, periods []books.Period, from time.Time) {
	if len(b.periods) == 0 && len(b.wallets) > 0 {
		l.Notes.add("the books begin with the next sync: %s", hint.Remedy{Label: "sync now", Command: "sync"})
		return
	} else if len(b.periods) == 0 {
		l.Notes.add("the books begin at a wallet's first sync: %s", hint.AddWallet)
		return
	}
	beginnings := b.beginnings()
	gameBegan := time.Date(2017, 11, 23, 12, 0, 0, 0, time.UTC)
	if latest := beginnings[0]; latest.From.After(from) && latest.From.After(gameBegan) && latest.After > 0 {
		whose := "the books"
		if len(beginnings) > 1 {
			whose += " of " + latest.Wallets[len(latest.Wallets)-1].String()
		}
		l.Notes.add("%s begin on %s, after block %s; %s reads older logs from a node",
			whose, latest.From.Format(time.DateOnly), display.Count(latest.After), hint.Since)
	}
	l.Notes.addGaps(periods)
	if l.Total.Unknown > 0 {
		l.Notes.add("the totals leave out what is unknown of %s", display.Plural(l.Total.Unknown, "entry"))
	}
	const eventless = "approvals, reverts and whatever is not of this game leave no event, so their gas is left out"
	if count, exact := b.uncovered(periods); !exact {
		l.Notes.add("no node could say how many of the wallets' transactions the books do not cover: %s", eventless)
	} else if count > 0 {
		l.Notes.add("the books do not cover %s of the wallets: %s", display.Plural(count, "transaction"), eventless)
	}
	last := b.periods[len(b.periods)-1]
	l.Notes.add("the books end at block %s, %s", display.Count(last.Last), display.Age(last.To, a.chainNow()))
}
