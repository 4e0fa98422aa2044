// This file is one period of the books: the counts at both of its ends, and what the two syncs there saw change. A node
// that has the period's logs can be checked against them years later, without the state of any old block.

package chain

import (
	"encoding/json"
	"maps"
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
	Start, End mark
	// Uncounted is true of a period before the first sync. Its Start has only a block, and its End may have no more
	// than a block and the supply.
	Uncounted bool

	// Changes are the differences between the syncs at Start and End. What was done and undone in between is not among them.
	Changes []change

	sent  map[kitty.Address]uint64 // how many transactions each wallet sent, where that is known
	lacks books.Lack
}

// A mark is what is known of the game and the wallets at one end of a period.
type mark struct {
	scanner.Counts
	Listed map[kitty.ID]kitty.Address // the wallets' kitties at auction, and their sellers
	Core   *coreFunds                 // nil if it was not read
}

// A change is a kitty that came to a wallet, left it, or else bred, gave birth, or went to or from auction.
type change struct {
	Wallet     kitty.Address
	Kitty      kitty.ID
	Came, Left bool
}

// markOf returns the mark at a snapshot's block, as far as the snapshot alone tells it: see countsOf.
func markOf(s *kitty.Snapshot) mark {
	m := mark{Counts: countsOf(s), Listed: map[kitty.ID]kitty.Address{}}
	for i := range s.Kitties {
		if k := &s.Kitties[i]; k.Auction != nil {
			m.Listed[k.ID] = k.Owner
		}
	}
	return m
}

// only returns a copy of the mark that has just these wallets and their listings.
func (m mark) only(wallets []kitty.Address) mark {
	m.Wallets, m.Listed = maps.Clone(m.Wallets), maps.Clone(m.Listed)
	maps.DeleteFunc(m.Wallets, func(w kitty.Address, _ scanner.Account) bool { return !slices.Contains(wallets, w) })
	maps.DeleteFunc(m.Listed, func(_ kitty.ID, w kitty.Address) bool { return !slices.Contains(wallets, w) })
	return m
}

func newPeriod(start, end mark, wallets []kitty.Address) *period {
	p := &period{Wallets: wallets, Start: start.only(wallets), End: end.only(wallets), sent: map[kitty.Address]uint64{}}
	for wallet, before := range p.Start.Wallets {
		if after, known := p.End.Wallets[wallet]; known && after.Nonce >= before.Nonce {
			p.sent[wallet] = after.Nonce - before.Nonce
		}
	}
	return p
}

func (p *period) stored() books.Period {
	kept := *p
	if p.lacks == books.LacksNothing {
		kept.Changes = nil
	}
	counts, _ := json.Marshal(kept) // every type in it can be marshalled
	return books.Period{
		After: p.Start.Block.Number, Last: p.End.Block.Number, From: p.Start.Block.Time, To: p.End.Block.Time,
		Wallets: p.Wallets, Sent: p.sent, Lacks: p.lacks, Counts: counts,
	}
}

// continuedBy reports whether next begins where p ends, and the two can be one period.
func (p *period) continuedBy(next *period) bool {
	return p.End.Block.Hash == next.Start.Block.Hash && slices.Equal(p.Wallets, next.Wallets) &&
		max(p.lacks, next.lacks) == books.LacksNothing && !p.Uncounted && !next.Uncounted
}

// compare sets Changes from two syncs. It does nothing unless the previous one was at the period's Start.
func (p *period) compare(previous, current *kitty.Snapshot) {
	if previous == nil || previous.Game.Block.Hash != p.Start.Block.Hash {
		return
	}
	before := make(map[kitty.ID]*kitty.Kitty, len(previous.Kitties))
	for i := range previous.Kitties {
		before[previous.Kitties[i].ID] = &previous.Kitties[i]
	}
	add := func(c change) {
		if slices.Contains(p.Wallets, c.Wallet) {
			p.Changes = append(p.Changes, c)
		}
	}
	for i := range current.Kitties {
		k := &current.Kitties[i]
		was := before[k.ID]
		if was == nil || was.Owner != k.Owner {
			add(change{Wallet: k.Owner, Kitty: k.ID, Came: true})
			continue
		}
		delete(before, k.ID)
		then, now := was.Status.Value, k.Status.Value
		sameAuction := (was.Auction == nil) == (k.Auction == nil) && (k.Auction == nil || *was.Auction == *k.Auction)
		same := sameAuction && then.NextActionAt == now.NextActionAt && then.SiringWith == now.SiringWith
		// If a command has read the kitty again since the previous sync, it may have seen a block that was later
		// reorganised away. No log would explain that difference, so it is not counted.
		if !same && then.Block == previous.Game.Block.Number {
			add(change{Wallet: k.Owner, Kitty: k.ID})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		add(change{Wallet: before[id].Owner, Kitty: id, Left: true})
	}
}

// mayHaveTraded reports whether a wallet may have paid or earned anything. That is so if one of its auctions has ended,
// if it has sent a transaction, or if it has code, which can act without one.
func (p *period) mayHaveTraded(wallet kitty.Address) bool {
	for id, seller := range p.Start.Listed {
		if seller == wallet && p.End.Listed[id] != wallet {
			return true
		}
	}
	sent, known := p.sent[wallet]
	return !known || sent > 0 || p.End.Wallets[wallet].HasCode
}

// mayHaveActed reports whether a period's logs can have anything for a wallet's books. If it sent nothing, others can
// only have added to the kitties that it holds, or ended its auctions.
func (p *period) mayHaveActed(wallet kitty.Address) bool {
	return p.mayHaveTraded(wallet) || p.Start.Wallets[wallet].Held != p.End.Wallets[wallet].Held ||
		slices.ContainsFunc(p.Changes, func(c change) bool { return c.Wallet == wallet })
}

// explainedBy reports whether some event names each kitty that changed. A breeding moves no count, so only this shows
// that its log is missing.
func (p *period) explainedBy(events []gamelog.Event) bool {
	named := map[kitty.ID]bool{}
	for i := range events {
		named[events[i].Kitty], named[events[i].Matron], named[events[i].Sire] = true, true, true
	}
	return !slices.ContainsFunc(p.Changes, func(c change) bool { return !named[c.Kitty] })
}

// standIns returns the entries that say what is unknown of a period without logs: one for each kitty that came or left,
// and one for all else that a wallet may have paid or earned.
func (p *period) standIns() (entries []books.Entry) {
	if p.lacks != books.LacksLogs {
		return nil
	}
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
