// This file decides whose advice still stands, and in which order the other chases choose their kitties.
//
// Advice that can no longer be followed is replaced at once. Advice that a new kitty or listing might improve is only
// outdated, and is reconsidered when somebody looks. So a sync plans only the chases that it concerns.

package chase

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"
	"time"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// review finds whose advice stands. With more effort it replaces the rest, and then also what is outdated.
func (f *facts) review(ctx context.Context, reading *session.Reading, e effort) error {
	// Moves that stand keep their kitties, so that one chase's news does not upset another.
	for _, c := range f.books.chases {
		reading.Afterwards(c.saveAdvice)
		f.noteListings(c)
	}
	for _, c := range f.books.chases {
		if c.stands = c.advice.Basis == f.basis(c) && f.canFollow(c); c.stands {
			c.booked = c.advice.parents()
		}
	}
	for _, c := range f.books.inTurn() {
		if len(c.advice.Now) == 0 && c.winner == 0 {
			c.stands = c.stands && c.advice.Readiness == f.readiness(c)
		}
		if c.outdated = f.isOutdated(c); e == glancing {
			continue
		}
		var err error
		due := !c.stands || c.outdated && e >= looking
		if !due && c.outdated && !c.advice.Reachable {
			due, err = f.mayBeFreed(reading, c)
		}
		if due {
			err = f.reconsider(ctx, reading, c)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(reading.Failure(), ctx.Err())
}

// inTurn returns the chases in the order in which they choose: first the one that has gone longest without a move.
func (b *chaseBooks) inTurn() []*savedChase {
	lastMove := map[int64]int{}
	for _, p := range b.advised {
		lastMove[p.Chase] = int(p.Block) + 1
	}
	return slices.SortedStableFunc(slices.Values(b.chases), func(c, d *savedChase) int {
		return cmp.Compare(lastMove[c.ID], lastMove[d.ID])
	})
}

// bookedFrom returns the kitties that the other chases are about to breed.
func (b *chaseBooks) bookedFrom(c *savedChase) (ids []kitty.ID) {
	for _, other := range b.chases {
		if other != c {
			ids = append(ids, other.booked...)
		}
	}
	return ids
}

// reconsider asks the planner for a chase's moves. If advice that stands is given again for the same kitties and prices,
// it keeps its figures.
func (f *facts) reconsider(ctx context.Context, reading *session.Reading, c *savedChase) error {
	fresh, err := f.nextMoves(ctx, reading, c)
	if err != nil {
		return err
	}
	fresh.Gist = sumOf(fresh.Reachable, fresh.Now, fresh.Awaited, fresh.Keep, fresh.Reasons, fresh.Listings)
	if c.stands && fresh.Gist == c.advice.Gist && f.stock(c) == c.advice.Stock {
		if fresh = c.advice; !fresh.Reachable {
			fresh.Figures = nil // There may be other ways out by now.
		}
	}
	c.changed = fresh.Reachable != c.advice.Reachable || !slices.Equal(fresh.Now, c.advice.Now) ||
		fresh.WaitingFor != c.advice.WaitingFor || c.ReachedBlock.Known != (c.winner != 0)
	if c.winner == 0 || !c.ReachedBlock.Known { // A chase that was reached keeps its end.
		c.ReachedBlock = kitty.Optional[uint64]{Value: f.Block(), Known: c.winner != 0}
	}
	f.adopt(c, fresh)
	return nil
}

// adopt gives a chase its advice, notes what that rests on, and books its kitties.
func (f *facts) adopt(c *savedChase, a advice) {
	a.Basis, a.Stock, a.Market, a.MarketTime = f.basis(c), f.stock(c), f.marketNow(), f.MarketSync.Value.Game.Block.Time.Unix()
	c.advice, c.booked, c.stands, c.outdated, c.unsaved = a, a.parents(), true, false, true
	c.advice.Readiness = f.readiness(c)
}

// canFollow reports whether the advice's listings are still to be had, and the kitties of its moves are there and free.
func (f *facts) canFollow(c *savedChase) bool {
	parents, booked := c.advice.parents(), f.books.bookedFrom(c)
	lost := func(l listing) bool { return f.isLost(c, l) }
	busy := func(id kitty.ID) bool {
		k := f.kitties[id]
		if k == nil || k.Wait() > 0 || slices.Contains(booked, id) {
			return true
		}
		listed := slices.ContainsFunc(c.advice.Listings, func(l listing) bool { return l.Kitty == id })
		return !listed && (k.Relation != kitty.Own || k.AtAuction() || !c.request.Plan.Only.Matches(k))
	}
	return !slices.ContainsFunc(c.advice.Listings, lost) && !slices.ContainsFunc(parents, busy)
}

// isOutdated reports whether the user's kitties or the market have changed since the advice was given.
func (f *facts) isOutdated(c *savedChase) bool {
	a := &c.advice
	heedsMarket := c.request.Plan.Market || !a.Reachable // the market may be its way out
	return c.winner == 0 && !a.Begun && (a.Stock != f.stock(c) || heedsMarket && f.marketHasMoved(a.Market))
}

// mayBeFreed reports whether a stuck chase has other kitties now, or a new listing with a gene that it can use.
func (f *facts) mayBeFreed(reading *session.Reading, c *savedChase) (bool, error) {
	if otherKitties := c.advice.Stock != f.stock(c); otherKitties || !c.request.Plan.Market {
		return otherKitties, nil
	}
	useful := withIngredients(c.request.Plan.Target.Genes())
	listings, err := f.listingsAfter(reading, time.Unix(c.advice.MarketTime, 0))
	return slices.ContainsFunc(listings, func(k kitty.Kitty) bool { return slices.ContainsFunc(useful, k.Carries) }), err
}

// basis sums up a chase's own story: its settings, its births, its kittens on the way, and the fee.
func (f *facts) basis(c *savedChase) uint64 {
	settings := c.request.asked.Without(hint.Budget).Input
	if c.winner != 0 {
		return sumOf(settings, c.winner)
	}
	var matrons []kitty.ID
	for i := range f.AtHome {
		if k := &f.AtHome[i]; f.carriesFor(c, k) {
			matrons = append(matrons, k.ID)
		}
	}
	target, hasMarket := c.request.Plan.Target, f.MarketSync.Known && c.request.Plan.Market
	return sumOf(settings, target.Words, target.Genes(), c.births, matrons, f.chargedFee(), hasMarket)
}

// stock sums up which kitties a chase may use, and in which wallets they are.
func (f *facts) stock(c *savedChase) uint64 {
	if c.stock != 0 {
		return c.stock
	}
	sum, row := fnv.New64a(), []byte{}
	for i := range f.AtHome {
		if k := &f.AtHome[i]; c.request.Plan.Only.Matches(k) {
			row = append(binary.BigEndian.AppendUint32(row[:0], uint32(k.ID)), k.Owner[:]...)
			for t := range genetics.Trait(genetics.NumTraits) {
				quad := k.Genes.Quad(t)
				row = append(row, quad[:]...)
			}
			sum.Write(row)
		}
	}
	c.stock = sum.Sum64()
	return c.stock
}

// readiness sums up what a chase without a move is waiting for: the state of the kitties that it has a use for, and which
// of them other chases have booked. For a stuck chase it is the listings that they have booked.
func (f *facts) readiness(c *savedChase) uint64 {
	sum, booked := fnv.New64a(), f.books.bookedFrom(c)
	for _, id := range append([]kitty.ID{c.advice.Awaited}, c.advice.Keep...) {
		if k := f.kitties[id]; k != nil {
			status := k.Status.Value
			fmt.Fprintln(sum, k.State(), k.Due(), k.Cooldown(), status.NextActionAt, status.SiringWith, slices.Contains(booked, id))
		}
	}
	for _, id := range booked {
		if !c.advice.Reachable && c.request.Plan.Market && f.kitties[id].Relation != kitty.Own {
			fmt.Fprintln(sum, id)
		}
	}
	return sum.Sum64()
}

// sumOf returns a checksum of some values as they print.
func sumOf(values ...any) uint64 {
	sum := fnv.New64a()
	fmt.Fprintln(sum, values...)
	return sum.Sum64()
}
