// This file reads the books of the user's wallets, and says what they leave out.

package ledger

import (
	"maps"
	"slices"

	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// ownBooks is all that the collection has of them, for the wallets that a sync reads.
type ownBooks struct {
	wallets []kitty.Address
	periods []books.Period
	entries []books.Entry
}

func readBooks(reading *session.Reading) (b ownBooks, err error) {
	v := reading.Collection
	for _, w := range reading.Wallets {
		b.wallets = append(b.wallets, w.Address)
	}
	if b.periods, err = v.Periods(); err != nil {
		return b, err
	}
	b.periods = slices.DeleteFunc(b.periods, func(p books.Period) bool { return !slices.ContainsFunc(p.Wallets, b.isOwn) })
	b.entries, err = v.Entries()
	return b, err
}

func (b *ownBooks) isOwn(a kitty.Address) bool { return slices.Contains(b.wallets, a) }

// beginnings returns the first period of each wallet, the latest first, and each period once.
func (b *ownBooks) beginnings() []*books.Period {
	first := map[kitty.Address]*books.Period{}
	for i, p := range b.periods {
		for _, wallet := range p.Wallets {
			if b.isOwn(wallet) && (first[wallet] == nil || p.After < first[wallet].After) {
				first[wallet] = &b.periods[i]
			}
		}
	}
	latestFirst := func(p, q *books.Period) int { return q.From.Compare(p.From) }
	sameBlock := func(p, q *books.Period) bool { return p.After == q.After }
	return slices.CompactFunc(slices.SortedFunc(maps.Values(first), latestFirst), sameBlock)
}

// uncovered counts the transactions that the wallets sent in some periods and that have no entry. It is not exact if
// a node could not say how many were sent.
func (b *ownBooks) uncovered(periods []books.Period) (count int, exact bool) {
	exact = true
	for _, p := range periods {
		left := maps.Clone(p.Sent)
		from, _ := slices.BinarySearchFunc(b.entries, p.After+1, func(e books.Entry, block uint64) int {
			return int(e.Block) - int(block)
		})
		for i := from; i < len(b.entries) && b.entries[i].Block <= p.Last; i++ {
			if e := &b.entries[i]; e.Sent && left[e.Wallet] > 0 {
				left[e.Wallet]--
			}
		}
		for _, wallet := range p.Wallets {
			if n, known := left[wallet]; b.isOwn(wallet) {
				count, exact = count+int(n), exact && known
			}
		}
	}
	return count, exact
}

var betterNode = hint.Textf("to fill this in, sync through a node that has them (%s), or reach back again (%s)",
	hint.RPCURL, hint.Since)

// NoteGaps says what the nodes have not served of some periods.
func NoteGaps(notes *hint.Notes, periods []books.Period) {
	for _, gap := range []struct {
		lack books.Lack
		text string
	}{
		{books.LacksLogs, "the books do not cover %s, as no node served complete logs of them: %s"},
		{books.LacksReceipts, "gas and fees are unknown in %s, as no node served their transactions: %s"},
		{books.LacksState, "in %s, what a birth earned is unknown, or a sale of a kitty listed before them may be " +
			"missing, as no node served the state of such old blocks: %s"},
	} {
		if blocks := blocksThatLack(periods, gap.lack); blocks != "" {
			notes.Add(gap.text, blocks, betterNode)
		}
	}
}

// blocksThatLack words the periods that lack something, as "blocks 5 to 9 and 20 to 31", or is "".
func blocksThatLack(periods []books.Period, lack books.Lack) (text string) {
	var runs []books.Period
	for _, p := range periods {
		switch last := len(runs) - 1; {
		case p.Lacks != lack:
		case last >= 0 && runs[last].Last >= p.After:
			runs[last].After, runs[last].Last = min(runs[last].After, p.After), p.Last
		default:
			runs = append(runs, p)
		}
	}
	const most = 3
	joint := "blocks "
	for _, run := range runs[:min(len(runs), most)] {
		text, joint = text+joint+display.Count(run.After+1)+" to "+display.Count(run.Last), " and "
	}
	if len(runs) > most {
		text += " and " + display.Plural(len(runs)-most, "later run")
	}
	return text
}
