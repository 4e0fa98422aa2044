// This file puts each breeding in the books, and what it cost, down to its chase.

package chase

import (
	"cmp"
	"math"
	"slices"
	"time"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/books"
	"cattery/internal/count"
	"cattery/kitty"
)

// chaseBooks is what it takes to say which chase a breeding was for.
type chaseBooks struct {
	chases   []*savedChase
	advised  []collection.AdvisedPair
	entries  []books.Entry
	periods  []books.Period
	arrivals map[kitty.ID]*books.Entry // the last by which each kitty came from a stranger
}

func readBooks(reading *session.Reading) (b chaseBooks, err error) {
	v := reading.Collection
	chases, err := v.Chases()
	if err != nil || len(chases) == 0 {
		return b, err
	}
	for _, stored := range chases {
		c := &savedChase{Chase: stored, advice: decodeAdvice(stored.Advice)}
		c.request, c.broken = Parse(reading, settingsOf(stored))
		b.chases = append(b.chases, c)
	}
	if b.advised, err = v.AdvisedPairs(); err != nil {
		return b, err
	}
	for _, p := range b.advised {
		if c := b.find(func(c *savedChase) bool { return c.ID == p.Chase }); c != nil {
			c.advised = append(c.advised, p.Parents)
		}
	}
	if b.entries, err = v.Entries(); err != nil {
		return b, err
	}
	b.arrivals = map[kitty.ID]*books.Entry{}
	for i := range b.entries {
		if e := &b.entries[i]; (e.Kind == books.EntryBuy || e.Received) && !reading.IsWallet(e.Other) {
			b.arrivals[e.Kitty] = e
		}
	}
	b.periods, err = v.Periods()
	return b, err
}

// adviser returns the id of the chase that last advised all of the kitties as
// one pair before a block, or 0. The chase may since have been removed.
func (b *chaseBooks) adviser(block uint64, kitties ...kitty.ID) int64 {
	for _, p := range slices.Backward(b.advised) {
		outside := func(id kitty.ID) bool { return id != p.Parents.Matron && id != p.Parents.Sire }
		if p.Block < block && !slices.ContainsFunc(kitties, outside) {
			return p.Chase
		}
	}
	return 0
}

// find returns the oldest chase that passes a test, or nil.
func (b *chaseBooks) find(test func(*savedChase) bool) *savedChase {
	if i := slices.IndexFunc(b.chases, test); i >= 0 {
		return b.chases[i]
	}
	return nil
}

// chaseFor returns the running chase that advised using the kitties, or nil.
func (b *chaseBooks) chaseFor(block uint64, at time.Time, kitties ...kitty.ID) *savedChase {
	adviser := b.adviser(block, kitties...)
	return b.find(func(c *savedChase) bool { return c.ID == adviser && c.wasRunning(block, at) })
}

// chaseOf returns the chase that a breeding counts for, or nil. That is the one
// that advised the pair. If none did, it is the oldest that was running at the
// time, and whose whole target the pair can give.
func (f *facts) chaseOf(block uint64, at time.Time, matronID, sireID kitty.ID) *savedChase {
	if c := f.books.chaseFor(block, at, matronID, sireID); c != nil {
		return c
	}
	adviser, matron, sire := f.books.adviser(block, matronID, sireID), f.kitties[matronID], f.kitties[sireID]
	removed := adviser != 0 && f.books.find(func(c *savedChase) bool { return c.ID == adviser }) == nil
	if removed || matron == nil || sire == nil {
		return nil
	}
	return f.books.find(func(c *savedChase) bool {
		return c.wasRunning(block, at) && !at.Before(c.Saved) && c.request.Plan.Target.Chance(matron.Genes, sire.Genes).Float64() > 0
	})
}

// hadBegun reports whether a block lies after the chase's start. For a chase that is older than every sync, the time decides.
func (c *savedChase) hadBegun(block uint64, at time.Time) bool {
	return block > c.StartBlock && (c.StartBlock > 0 || !at.Before(c.Saved))
}

// wasRunning reports whether a block lies between the chase's start and its success.
func (c *savedChase) wasRunning(block uint64, at time.Time) bool {
	return c.hadBegun(block, at) && (!c.ReachedBlock.Known || block <= c.ReachedBlock.Value)
}

// countSpending counts each chase's births and spending, from the books. A birth goes with the breeding before it.
func (f *facts) countSpending() {
	bredFor := map[kitty.ID]*savedChase{} // by matron
	for i := range f.books.entries {
		var c *savedChase
		e := &f.books.entries[i]
		switch e.Kind {
		case books.EntryBreed, books.EntryHire:
			c = f.chaseOf(e.Block, e.At, e.Matron, e.Sire)
			bredFor[e.Matron] = c
		case books.EntryBirth:
			c = bredFor[e.Matron]
		case books.EntryBuy, books.EntryApprove, books.EntryFailed:
			c = f.books.chaseFor(e.Block, e.At, e.Kitty)
		case books.EntryTransfer:
			// Without logs, an advised purchase shows only as an arrival, which makes the spending an estimate.
			if e.Received && e.UncoveredFrom != 0 {
				c = f.books.chaseFor(e.Block, e.At, e.Kitty)
			}
		}
		if c != nil {
			c.enter(e, f.fee(c))
		}
	}
	for _, c := range f.books.chases {
		if f.books.cover(c.StartBlock, f.Block()) {
			continue
		}
		if missing := f.advisedBirths(c) - c.births; missing > 0 {
			c.births, c.estimated = c.births+missing, true
			c.spent = c.spent.Add(f.fee(c).Value.Times(float64(missing)))
		}
	}
}

// enter counts an entry. A breeding whose amount is unknown counts at its price and fee, or else at the present fee.
func (c *savedChase) enter(e *books.Entry, presentFee kitty.Optional[kitty.Wei]) {
	c.births += count.If(e.Breeds())
	c.spent, c.estimated = c.spent.Add(e.Gas.Value), c.estimated || !e.Complete()
	switch {
	case e.Earns():
		c.earned = c.earned.Add(e.Gross.Value)
	case e.Gross.Known:
		c.spent = c.spent.Add(e.Gross.Value)
	case e.Breeds():
		c.spent = c.spent.Add(e.Price.Value).Add(cmp.Or(e.Fee, presentFee).Value)
	default:
		c.spent = c.spent.Add(e.Price.Value)
	}
}

// cover reports whether the books have the logs of every block after start, up to end.
func (b *chaseBooks) cover(start, end uint64) bool {
	lacking := func(p books.Period) bool { return p.Last > start && p.Lacks == books.LacksLogs }
	reach := len(b.periods) > 0 && b.periods[len(b.periods)-1].Last >= end
	return start > 0 && reach && !slices.ContainsFunc(b.periods, lacking)
}

// fee is what a breeding will be charged, or failing that what the user said.
func (f *facts) fee(c *savedChase) kitty.Optional[kitty.Wei] {
	return cmp.Or(f.chargedFee(), c.request.Plan.Fee)
}

// advisedBirths counts the kittens and pregnancies of the pairs that the chase
// advised. It stands in for the books where they have gaps.
func (f *facts) advisedBirths(c *savedChase) (births int) {
	// A kitten counts for the chase that had advised its parents when it came, and not for one that did so later.
	cameAt := map[kitty.ID]uint64{}
	for _, e := range slices.Backward(f.books.entries) {
		if e.Received {
			cameAt[e.Kitty] = e.Block
		}
	}
	advised := func(block uint64, matron, sire kitty.ID) bool {
		return f.books.adviser(cmp.Or(block, math.MaxUint64), matron, sire) == c.ID
	}
	for k := range f.everOwned {
		births += count.If(c.isOlderThan(k) && advised(cameAt[k.ID], k.Parents.Value.Matron, k.Parents.Value.Sire))
		births += count.If(k.Relation == kitty.Own && k.Pregnant() && advised(0, k.ID, k.Status.Value.SiringWith))
	}
	return births
}
