// This file reads the books of the user's wallets, and says what they leave out.

package ledger

import (
	"cmp"
	"maps"
	"slices"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// ownBooks is all that the collection has of them, for the wallets that a sync reads.
type ownBooks struct {
	wallets []kitty.Address
	periods []books.Period
	entries []books.Entry
	numbers map[kitty.ID]int // by which a tax tool knows the kitties

	lines   []*line // the entries and the user's prices, oldest first
	tenures map[kitty.ID]*tenure
	unused  map[kitty.ID]hint.Notes // each price of the user's that has no line, and why

	unbooked int // the kitties that are or were the user's, and have neither an entry nor a price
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
	if b.entries, err = v.Entries(); err != nil {
		return b, err
	}
	if b.numbers, err = v.Numbers(); err != nil {
		return b, err
	}
	b.link()
	own := map[kitty.ID]bool{}
	err = v.Each(collection.Own|collection.Gone, func(k *kitty.Kitty) error {
		own[k.ID] = k.Relation == kitty.Own
		b.unbooked += count.If(b.tenures[k.ID] == nil && k.Deals == nil)
		return nil
	})
	if err != nil {
		return b, err
	}
	for id, t := range b.tenures {
		t.close(own[id])
	}
	b.unused = map[kitty.ID]hint.Notes{}
	err = v.EachWithDeal(func(k *kitty.Kitty) error {
		b.addDeals(k)
		return nil
	})
	slices.SortStableFunc(b.lines, func(l, m *line) int { return l.At.Compare(m.At) })
	return b, err
}

func (b *ownBooks) isOwn(a kitty.Address) bool { return slices.Contains(b.wallets, a) }

// latestBeginning returns the wallet whose books begin last, and its first period.
func (b *ownBooks) latestBeginning() (latest kitty.Address, first books.Period) {
	periods := slices.SortedFunc(slices.Values(b.periods), func(p, q books.Period) int { return cmp.Compare(p.After, q.After) })
	for _, wallet := range b.wallets {
		i := slices.IndexFunc(periods, func(p books.Period) bool { return slices.Contains(p.Wallets, wallet) })
		if i >= 0 && periods[i].After >= first.After {
			latest, first = wallet, periods[i]
		}
	}
	return latest, first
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

var betterNode = hint.Textf("sync through an archive node (%s), or %s", hint.RPCURL,
	hint.Remedy{Label: "read everything again", Command: "sync", Input: hint.Input{hint.Full: "1"}})

// NoteGaps says what the nodes have not served of some periods.
func NoteGaps(notes *hint.Notes, periods []books.Period) {
	lacks := func(lack books.Lack) func(books.Period) bool {
		return func(p books.Period) bool { return p.Lacks == lack }
	}
	for _, gap := range []struct {
		in   func(books.Period) bool
		text string
	}{
		{lacks(books.LacksLogs), "the books do not cover %s, as no node served complete logs of them: %s"},
		{func(p books.Period) bool { return p.Unchecked },
			"deals in %s may be missing, as nothing could check that the node's logs of them are complete: %s"},
		{lacks(books.LacksReceipts), "some amounts are unknown in %s, until a node serves their transactions: %s"},
		{lacks(books.LacksState), "in %s, what a birth earned is unknown, or a sale of a kitty listed before them may be " +
			"missing, as no node served the state of such old blocks: %s"},
	} {
		if blocks := blocksOf(periods, gap.in); blocks != "" {
			notes.Add(gap.text, blocks, betterNode)
		}
	}
}

// blocksOf words the chosen periods, as "blocks 5 to 9", or as "some of blocks 5 to 31" if they are apart, or is "".
func blocksOf(periods []books.Period, chosen func(books.Period) bool) string {
	periods = slices.DeleteFunc(slices.Clone(periods), func(p books.Period) bool { return !chosen(p) })
	if len(periods) == 0 {
		return ""
	}
	words, after, last := "blocks ", periods[0].After, periods[0].Last
	for _, p := range periods {
		if p.After > last {
			words = "some of blocks "
		}
		after, last = min(after, p.After), p.Last
	}
	return words + display.Count(after+1) + " to " + display.Count(last)
}
