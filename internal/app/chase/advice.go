// This file keeps a chase's advice, and plans again only when something that it rests on has changed.
//
// The planner samples, and prices move by the second, so planning at every look could
// favour one pair and then another that is as good. Saved advice stands still, and is quick.

package chase

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"hash/fnv"
	"slices"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app/session"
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

	Births, Seconds, Cost float64    // expected; Cost is in ETH
	Costs                 []float64  // of each simulated chase; empty if the fee is unknown
	Reasons               hint.Notes // why it is out of reach, or caveats on the figures
	Shopping              hint.Notes
}

type advisedPair struct {
	Matron, Sire kitty.ID
	Hope         string
}

// adviseAll gives every chase its advice. Pairs that were advised before and can
// still breed are booked first, so that one chase's news does not upset another.
// The other chases then take their turns, the oldest first.
func adviseAll(ctx context.Context, reading *session.Reading, f *facts, ask adviser) error {
	readiness := f.readiness()
	var booked []kitty.ID
	book := func(c *savedChase) {
		for _, pair := range c.advice.Now {
			booked = append(booked, pair.Matron, pair.Sire)
		}
	}
	var others []*savedChase
	for _, c := range f.books.chases {
		stands := c.loadAdvice() && c.advice.Basis == f.basis(c)
		if len(c.advice.Now) == 0 {
			stands = stands && (c.winner != 0 || c.advice.Readiness == readiness && !f.mayFree(c))
		}
		if stands && f.canBreed(c.advice.Now, booked) {
			book(c)
		} else {
			others = append(others, c)
		}
	}
	for _, c := range others {
		fresh, err := ask(ctx, reading, c, booked)
		if err != nil {
			return err
		}
		fresh.Basis, fresh.Readiness, fresh.Block, fresh.MarketBlock = f.basis(c), readiness, f.Block(), f.marketBlock()
		c.changed = fresh.Reachable != c.advice.Reachable || !slices.Equal(fresh.Now, c.advice.Now) ||
			fresh.WaitingFor != c.advice.WaitingFor || c.ReachedBlock.Known != (c.winner != 0)
		c.advice = fresh
		if c.winner == 0 || !c.ReachedBlock.Known { // A chase that was reached keeps its end.
			c.ReachedBlock = kitty.Optional[uint64]{Value: c.advice.Block, Known: c.winner != 0}
		}
		book(c)
		reading.Afterwards(func(ctx context.Context, db *collection.DB) error {
			if err := c.saveAdvice(ctx, db); err != nil {
				return fmt.Errorf("the advice for %s could not be saved, so following it may not count for the chase: %w", c.Name, err)
			}
			return nil
		})
	}
	return ctx.Err()
}

// mayFree reports whether a chase is stuck, and the market has been read since it was found to be.
func (f *facts) mayFree(c *savedChase) bool {
	return !c.advice.Reachable && c.advice.MarketBlock != f.marketBlock()
}

// canBreed reports whether all kitties of the pairs are still there, ready and not booked.
func (f *facts) canBreed(pairs []advisedPair, booked []kitty.ID) bool {
	busy := func(id kitty.ID) bool {
		k := f.kitties[id]
		return k == nil || k.Wait() > 0 || k.Relation != kitty.Own && k.Auction == nil || slices.Contains(booked, id)
	}
	return !slices.ContainsFunc(pairs, func(p advisedPair) bool { return busy(p.Matron) || busy(p.Sire) })
}

func (f *facts) basis(c *savedChase) uint64 {
	sum, r := fnv.New64a(), c.request.Plan
	fmt.Fprint(sum, c.request.asked.Without(hint.Budget).Input, r.Target.Words, c.winner)
	if c.winner != 0 {
		return sum.Sum64()
	}
	fmt.Fprint(sum, c.births, f.chargedFee())
	for i := range f.AtHome {
		k := &f.AtHome[i]
		fmt.Fprint(sum, uint32(k.ID), k.Genes, string(k.Owner[:]), r.Only.Matches(k))
	}
	// Listings that have nothing of the target come and go without changing the advice.
	useful := withIngredients(r.Target.Genes())
	for i := range f.market {
		k := &f.market[i]
		affordable := !r.MaxPrice.Known || k.Auction.PriceAt(f.ChainNow).Compare(r.MaxPrice.Value) <= 0
		if r.Market && affordable && slices.ContainsFunc(useful, func(g genetics.Gene) bool { return k.Carries(g) }) {
			fmt.Fprint(sum, uint32(k.ID), *k.Auction, r.Only.Matches(k))
		}
	}
	return sum.Sum64()
}

func (f *facts) readiness() uint64 {
	sum := fnv.New64a()
	for _, c := range f.books.chases {
		fmt.Fprint(sum, c.ID, c.Settings, c.winner)
	}
	for i := range f.AtHome {
		k := &f.AtHome[i]
		fmt.Fprint(sum, k.State(), k.Due(), k.Cooldown(), k.Status.Value.NextActionAt, uint32(k.Status.Value.SiringWith))
	}
	return sum.Sum64()
}

func (c *savedChase) saveAdvice(ctx context.Context, db *collection.DB) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(c.advice); err != nil {
		return err
	}
	c.Advice = encoded.Bytes()
	var pairs []collection.AdvisedPair
	for _, p := range c.advice.Now {
		parents := kitty.Parents{Matron: p.Matron, Sire: p.Sire}
		pairs = append(pairs, collection.AdvisedPair{Chase: c.ID, Block: c.advice.Block, Parents: parents})
	}
	return db.SaveAdvice(ctx, c.Chase, pairs)
}
