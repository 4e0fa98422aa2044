// This file keeps a chase's advice, and plans again only when something that it rests on has changed.
//
// The planner samples, and prices move by the second, so planning at every look could
// favour one pair and then another that is as good. Saved advice stands still, and is quick.

package app

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"hash/fnv"
	"slices"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An advice is what the planner last said for a chase. It is stored with encoding/gob.
type advice struct {
	// Basis sums up the settings, the births so far, and which kitties and listings there
	// are. Readiness sums up which kitties can breed, and what other chases there are.
	Basis, Readiness   uint64
	Block, MarketBlock uint64 // of the syncs that it rests on

	Reachable   bool
	Now         []advisedPair
	WaitSeconds float64
	WaitingFor  string
	Keep        []kitty.ID

	Births, Seconds, Cost float64   // expected; Cost is in ETH
	Costs                 []float64 // of each simulated chase; empty if the fee is unknown
	Reasons               Notes     // why it is out of reach, or caveats on the figures
	Shopping              Notes
}

type advisedPair struct {
	Matron, Sire kitty.ID
	Hope         string
}

// advise gives every chase its advice. Pairs that were advised before and can
// still breed are booked first, so that one chase's news does not upset another.
// The other chases then take their turns, the oldest first.
func (a *App) advise(ctx context.Context, f *chaseFacts, notes *Notes, progress func(done, total int)) error {
	readiness := f.readiness()
	var booked []kitty.ID
	book := func(c *savedChase) {
		for _, pair := range c.advice.Now {
			booked = append(booked, pair.Matron, pair.Sire)
		}
	}
	var others []*savedChase
	for _, c := range f.books.chases {
		stands := gob.NewDecoder(bytes.NewReader(c.Advice)).Decode(&c.advice) == nil && c.advice.Basis == f.basis(c)
		if len(c.advice.Now) == 0 {
			stands = stands && (c.winner != 0 || c.advice.Readiness == readiness && !f.mayFree(c))
		}
		if stands && f.canBreed(c.advice.Now, booked) {
			book(c)
		} else {
			others = append(others, c)
		}
	}
	for i, c := range others {
		if progress != nil {
			c.request.Plan.Progress = func(done, total int) { progress(i*total+done, len(others)*total) }
		}
		fresh, err := a.freshAdvice(ctx, c, booked)
		if err != nil {
			return err
		}
		fresh.Basis, fresh.Readiness, fresh.Block, fresh.MarketBlock = f.basis(c), readiness, f.block(), f.marketBlock
		c.changed = fresh.Reachable != c.advice.Reachable || !slices.Equal(fresh.Now, c.advice.Now) ||
			fresh.WaitingFor != c.advice.WaitingFor || c.ReachedBlock.Known != (c.winner != 0)
		c.advice = fresh
		book(c)
		// A read-only collection can still show its board.
		if err := a.saveAdvice(ctx, c); err != nil {
			notes.add("the advice for %s could not be saved, so following it may not count for the chase: %v", c.Name, err)
		}
	}
	return ctx.Err()
}

// mayFree reports whether a chase is stuck, and the market has been read since it was found to be.
func (f *chaseFacts) mayFree(c *savedChase) bool {
	return !c.advice.Reachable && c.advice.MarketBlock != f.marketBlock
}

// canBreed reports whether all kitties of the pairs are still there, ready and not booked.
func (f *chaseFacts) canBreed(pairs []advisedPair, booked []kitty.ID) bool {
	busy := func(id kitty.ID) bool {
		k := f.kitties[id]
		return k == nil || k.Wait() > 0 || k.Relation != kitty.Own && k.Auction == nil || slices.Contains(booked, id)
	}
	return !slices.ContainsFunc(pairs, func(p advisedPair) bool { return busy(p.Matron) || busy(p.Sire) })
}

func (f *chaseFacts) basis(c *savedChase) uint64 {
	sum, r := fnv.New64a(), c.request.Plan
	fmt.Fprint(sum, c.request.asked.without(hint.Budget).in, r.Target.reading, c.winner)
	if c.winner != 0 {
		return sum.Sum64()
	}
	fmt.Fprint(sum, c.births, f.stock.prices.Fee)
	for i := range f.stock.own {
		k := &f.stock.own[i]
		fmt.Fprint(sum, uint32(k.ID), k.Genes, string(k.Owner[:]), r.Only.Matches(k))
	}
	// Listings that have nothing of the target come and go without changing the advice.
	useful := withIngredients(r.Target.Genes())
	for i := range f.stock.market {
		k := &f.stock.market[i]
		affordable := !r.MaxPrice.Known || k.Auction.PriceAt(f.stock.prices.Now).Compare(r.MaxPrice.Value) <= 0
		if r.Market && affordable && slices.ContainsFunc(useful, func(g genetics.Gene) bool { return carries(k, g) }) {
			fmt.Fprint(sum, uint32(k.ID), *k.Auction, r.Only.Matches(k))
		}
	}
	return sum.Sum64()
}

func (f *chaseFacts) readiness() uint64 {
	sum := fnv.New64a()
	for _, c := range f.books.chases {
		fmt.Fprint(sum, c.ID, c.Settings, c.winner)
	}
	for i := range f.stock.own {
		status := f.stock.own[i].Status.Value
		fmt.Fprint(sum, status.NextActionAt, status.NextActionAt > status.Block, uint32(status.SiringWith))
	}
	return sum.Sum64()
}

func (a *App) saveAdvice(ctx context.Context, c *savedChase) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(c.advice); err != nil {
		return err
	}
	c.Advice = encoded.Bytes()
	if c.winner == 0 || !c.ReachedBlock.Known { // A chase that was reached keeps its end.
		c.ReachedBlock = kitty.Optional[uint64]{Value: c.advice.Block, Known: c.winner != 0}
	}
	var pairs []collection.AdvisedPair
	for _, p := range c.advice.Now {
		parents := kitty.Parents{Matron: p.Matron, Sire: p.Sire}
		pairs = append(pairs, collection.AdvisedPair{Chase: c.ID, Block: c.advice.Block, Parents: parents})
	}
	return a.db.SaveAdvice(ctx, c.Chase, pairs)
}
