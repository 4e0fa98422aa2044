// This file is one period of the books: the counts at both of its ends, and what the two syncs there saw change. A node
// that has the period's logs can be checked against them years later, without the state of any old block.

package chain

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/scanner"
	"cattery/internal/books"
	"cattery/kitty"
)

// A period is a [books.Period] in the form that this package works with. Its exported fields are stored as JSON in
// [books.Period.Counts], so their names must not change.
type period struct {
	Wallets    []kitty.Address
	Start, End scanner.Counts

	// Uncounted is true of a period before the first sync. Unless an archive gave their counts, its ends may have no more
	// than a block and the supply.
	Uncounted bool
	ReadBy    []string `json:",omitempty"` // the hosts whose logs could not be checked

	// Changes are differences between the syncs at Start and End, and Compared says that they are all of them. What was
	// done and undone in between is not among them.
	Changes  []change `json:",omitempty"`
	Compared bool

	lacks     books.Lack
	unchecked bool
	id        int64        // of its row
	loaded    books.Period // what stored gave before the update began
}

// A change is a kitty that came to a wallet, left it, or else bred, gave birth, or went to or from auction.
type change struct {
	Wallet kitty.Address
	Kitty  kitty.ID

	Came, Left, Bred       bool `json:",omitempty"`
	WasListed, WasPregnant bool `json:",omitempty"` // at the period's start
	Pregnant               bool `json:",omitempty"` // at its end
}

// newPeriod returns a period whose logs have not been read.
func newPeriod(start, end scanner.Counts, wallets []kitty.Address) *period {
	for _, counts := range []*scanner.Counts{&start, &end} {
		counts.Wallets = maps.Clone(counts.Wallets)
		maps.DeleteFunc(counts.Wallets, func(w kitty.Address, _ scanner.Account) bool { return !slices.Contains(wallets, w) })
	}
	p := &period{Wallets: wallets, Start: start, End: end}
	if start.Block.Number < end.Block.Number {
		p.lacks = books.LacksLogs
	}
	return p
}

// sent returns how many transactions each wallet sent in the period, where that is known.
func (p *period) sent() map[kitty.Address]uint64 {
	sent := map[kitty.Address]uint64{}
	for wallet, before := range p.Start.Wallets {
		if after, known := p.End.Wallets[wallet]; known && after.Nonce >= before.Nonce {
			sent[wallet] = after.Nonce - before.Nonce
		}
	}
	return sent
}

// stored returns the period for the collection. It keeps its ID only if it has not changed.
func (p *period) stored() books.Period {
	kept := *p
	if p.lacks == books.LacksNothing {
		kept.Changes, kept.Compared = nil, false
	}
	counts, _ := json.Marshal(kept) // every type in it can be marshalled
	stored := books.Period{
		After: p.Start.Block.Number, Last: p.End.Block.Number, From: p.Start.Block.Time, To: p.End.Block.Time,
		Wallets: p.Wallets, Sent: p.sent(), Lacks: p.lacks, Unchecked: p.unchecked, Counts: counts,
	}
	if reflect.DeepEqual(stored, p.loaded) {
		stored.ID = p.id
	}
	return stored
}

// continuedBy reports whether next begins where p ends, and the two can be one period.
func (p *period) continuedBy(next *period) bool {
	return p.End.Block.Hash == next.Start.Block.Hash && slices.Equal(p.Wallets, next.Wallets) &&
		max(p.lacks, next.lacks) == books.LacksNothing && !p.Uncounted && !next.Uncounted
}

// compare sets Changes from two syncs. It does nothing unless the previous one was at the period's Start, and had its wallets.
func (p *period) compare(previous, current *kitty.Snapshot) {
	isNew := func(wallet kitty.Address) bool { return !slices.Contains(addressesOf(previous), wallet) }
	if previous == nil || previous.Game.Block.Hash != p.Start.Block.Hash || slices.ContainsFunc(p.Wallets, isNew) {
		return
	}
	p.Compared = true
	before := make(map[kitty.ID]*kitty.Kitty, len(previous.Kitties))
	for i := range previous.Kitties {
		before[previous.Kitties[i].ID] = &previous.Kitties[i]
	}
	for i := range current.Kitties {
		k := &current.Kitties[i]
		was := before[k.ID]
		if was == nil || was.Owner != k.Owner {
			p.Changes = append(p.Changes, change{Wallet: k.Owner, Kitty: k.ID, Came: true, Pregnant: k.Pregnant()})
			continue
		}
		delete(before, k.ID)
		bred := was.Status.Value.NextActionAt != k.Status.Value.NextActionAt
		switch {
		case was.Status.Value.Block != previous.Game.Block.Number:
			p.Compared = false // The kitty was read again after that sync, so its state then is not known.
		case bred || was.Pregnant() != k.Pregnant() || !reflect.DeepEqual(was.Auction, k.Auction):
			p.Changes = append(p.Changes, change{
				Wallet: k.Owner, Kitty: k.ID, Bred: bred,
				WasListed: was.Auction != nil, WasPregnant: was.Pregnant(), Pregnant: k.Pregnant(),
			})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		was := before[id]
		p.Changes = append(p.Changes,
			change{Wallet: was.Owner, Kitty: id, Left: true, WasListed: was.Auction != nil, WasPregnant: was.Pregnant()})
	}
	p.Changes = slices.DeleteFunc(p.Changes, func(c change) bool { return !slices.Contains(p.Wallets, c.Wallet) })
}

// mayHaveTraded reports whether a wallet may have paid or earned anything. That is so if one of its auctions has ended,
// if it has sent a transaction, or if it has code, which can act without one.
func (p *period) mayHaveTraded(wallet kitty.Address) bool {
	sent, known := p.sent()[wallet]
	return !p.Compared || !known || sent > 0 || p.End.Wallets[wallet].HasCode ||
		slices.ContainsFunc(p.Changes, func(c change) bool { return c.Wallet == wallet && c.WasListed })
}

// explainedBy reports whether some events account for each kitty that changed. A breeding moves no count, so only this
// shows that its log is missing: a kitty that has bred needs one, and so does every birth and every pregnancy.
func (p *period) explainedBy(events []gamelog.Event) bool {
	named, bred, pregnant := map[kitty.ID]bool{}, map[kitty.ID]bool{}, map[kitty.ID]bool{}
	for _, c := range p.Changes {
		pregnant[c.Kitty] = pregnant[c.Kitty] || c.WasPregnant
	}
	for i := range events {
		e := &events[i]
		named[e.Kitty], named[e.Matron], named[e.Sire] = true, true, true
		own := slices.Contains(p.Wallets, e.To)
		switch {
		case e.Kind == gamelog.Pregnant:
			bred[e.Matron], bred[e.Sire], pregnant[e.Matron] = true, true, true
		case e.Kind == gamelog.Birth && e.Matron != 0:
			if own && p.Compared && !pregnant[e.Matron] {
				return false
			}
			pregnant[e.Matron] = false
		case e.Kind == gamelog.Transfer && own && !slices.Contains(p.Wallets, e.From):
			// A kitty can be pregnant when she comes from a stranger, but not when she is born or comes from an auction.
			auctions := p.End.AuctionAddresses()
			pregnant[e.Kitty] = !e.From.IsZero() && !slices.Contains(auctions[:], e.From)
		}
	}
	return !slices.ContainsFunc(p.Changes, func(c change) bool {
		return !named[c.Kitty] || c.Bred && !bred[c.Kitty] || p.Compared && c.Pregnant && !pregnant[c.Kitty]
	})
}

// standIns returns the entries that say what is unknown of a period without logs: one for each kitty that came or left,
// and one for all else that a wallet may have paid or earned.
func (p *period) standIns() (entries []books.Entry) {
	for _, wallet := range p.Wallets {
		rest := books.Entry{
			At: p.End.Block.Time, Block: p.End.Block.Number, UncoveredFrom: p.Start.Block.Number + 1,
			Kind: books.EntryUnknown, Wallet: wallet,
		}
		for _, c := range p.Changes {
			moved := rest
			moved.Kind, moved.Kitty, moved.Received = books.EntryTransfer, c.Kitty, c.Came
			if c.Wallet == wallet && (c.Came || c.Left) {
				entries = append(entries, moved)
			}
		}
		if p.mayHaveTraded(wallet) {
			entries = append(entries, rest)
		}
	}
	return entries
}
