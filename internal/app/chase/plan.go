// This file asks the planner about one chase: for its next moves, and for its figures.

package chase

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/hint"
	"cattery/kitty"
)

// planRequest returns a chase's question for the planner, without the kitties that other chases have booked.
func (f *facts) planRequest(c *savedChase) advise.PlanRequest {
	r := c.request.Plan
	r.Booked, r.Compare = f.books.bookedFrom(c), false
	return r
}

// nextMoves advises a chase without simulating anything.
func (f *facts) nextMoves(ctx context.Context, reading *session.Reading, c *savedChase) (advice, error) {
	if c.winner != 0 {
		return advice{Keep: []kitty.ID{c.winner}}, nil
	} else if reason := f.whyNoPlan(c); reason != nil {
		return advice{Reasons: hint.Notes{reason}}, nil
	}
	moves, err := advise.NextMoves(ctx, reading, f.planRequest(c))
	if err != nil {
		return advice{}, err
	}
	return f.adviceOf(reading, c, moves)
}

// whyNoPlan says why the planner cannot even be asked, or is nil. Such a chase is stuck, and the others go on.
func (f *facts) whyNoPlan(c *savedChase) hint.Text {
	if c.broken != nil {
		return hint.Textf("its settings can no longer be read: %v; %v", c.broken, hint.Advice(c.broken))
	} else if err := f.RequireMarket(); err != nil && c.request.Plan.Market {
		return hint.Textf("%v; %v", err, hint.Advice(err))
	}
	return nil
}

func (f *facts) adviceOf(reading *session.Reading, c *savedChase, moves advise.Moves) (advice, error) {
	a := advice{Reachable: moves.Reachable, Block: f.Block()}
	if !moves.Reachable {
		a.Reasons = whyStuck(moves)
		return a, nil
	}
	a.WaitSeconds, a.WaitingFor, a.Awaited = moves.WaitSeconds, *cmp.Or(moves.WaitFor, new("")), moves.Awaited
	var deals []advise.Deal
	for _, m := range moves.Now {
		a.Now, deals = append(a.Now, advisedPair{m.MatronID, m.SireID, m.Hope}), append(deals, m.Deals...)
		a.Doubtful = a.Doubtful || f.mayLeadNowhere(c, m)
	}
	// A kitty with nothing of the target is as good as any other, unless it is about to breed.
	useful, next := withIngredients(c.request.Plan.Target.Genes()), cmp.Or(moves.Next, &advise.Next{})
	parents := append(a.parents(), next.Matron, next.Sire)
	a.Keep = slices.DeleteFunc(moves.Keep, func(id kitty.ID) bool {
		return !slices.ContainsFunc(useful, f.kitties[id].Carries) && !slices.Contains(parents, id)
	})
	err := f.countOn(reading, &a, deals)
	if i := slices.IndexFunc(a.Now, func(pair advisedPair) bool { return f.winningBuy(c, pair) != nil }); i >= 0 {
		a.Now, a.WaitSeconds = a.Now[i:i+1], 0
	}
	return a, cmp.Or(err, f.fetch(reading, a.Awaited))
}

// mayLeadNowhere reports whether simulated chases may show that the target is out of reach, in spite of a move. That takes
// a pair that will hardly give the target itself, and either a limit on the generation or few mates for its kitten.
func (f *facts) mayLeadNowhere(c *savedChase, m advise.Move) bool {
	const fairChance, enoughMates = 0.01, 4
	kitten, mates := kitty.Kitty{ID: math.MaxUint32, Parents: kitty.Known(kitty.Parents{Matron: m.MatronID, Sire: m.SireID})}, 0
	for i := 0; i < len(f.AtHome) && mates < enoughMates; i++ {
		mates += count.If(c.request.Plan.Only.Matches(&f.AtHome[i]) && kitty.CanBreed(&kitten, &f.AtHome[i]))
	}
	return m.Chance < fairChance && (c.request.Plan.MaxGen.Known || mates < enoughMates)
}

// countOn notes the listings that some advice or its figures rest on.
func (f *facts) countOn(reading *session.Reading, a *advice, deals []advise.Deal) error {
	for _, d := range deals {
		if err := f.fetch(reading, d.Kitty); err != nil {
			return err
		}
		a.Listings = slices.DeleteFunc(a.Listings, func(l listing) bool { return l.Kitty == d.Kitty })
		a.Listings = append(a.Listings, listing{d.Kitty, f.kitties[d.Kitty].Auction.StartedAt, d.Price})
	}
	return nil
}

// lacksFigures reports whether anything is left to simulate for a chase.
func (f *facts) lacksFigures(c *savedChase) bool {
	figures := c.advice.Figures
	return c.winner == 0 && f.whyNoPlan(c) == nil && (figures == nil || c.isShort() && !figures.TriedSavings)
}

// figure works out what a chase lacks of its figures.
func (f *facts) figure(ctx context.Context, reading *session.Reading, c *savedChase) error {
	if c.advice.Figures == nil {
		if err := f.simulate(ctx, reading, c); err != nil {
			return err
		}
	}
	if !c.isShort() {
		return nil
	}
	return f.trySavings(ctx, reading, c)
}

// simulate gives a chase its figures. They may show that its target is out of reach after all, or that a listing saves
// nothing, and then the plan's moves take the place of those that were given without them.
func (f *facts) simulate(ctx context.Context, reading *session.Reading, c *savedChase) error {
	p, err := advise.MakePlan(ctx, reading, f.planRequest(c))
	if err != nil {
		return err
	}
	planned, err := f.adviceOf(reading, c, p.Moves)
	if err != nil {
		return err
	}
	a := c.advice
	// Moves that cost only their fees are left as the user has seen them.
	movesStand := p.Reachable && len(a.Now) > 0 && (a.Begun || !a.pays() && !planned.pays())
	if !movesStand {
		a = planned
		a.Gist = c.advice.Gist
	}
	if a.Figures = (&figures{}); !p.Reachable {
		a.Figures.WaysOut, err = advise.WaysToAPlan(ctx, reading, c.request.asked, p.Missing[:min(len(p.Missing), mostNamed)])
	} else {
		a.Figures, a.Keep = figuresOf(p), f.keepWithFigures(c, planned.Keep, a.parents())
	}
	var purchase *kitty.Kitty
	if len(a.Now) > 0 {
		purchase = f.winningBuy(c, a.Now[0])
	}
	if purchase != nil {
		a.Figures = figuresOfPurchase(p, purchase.Auction.PriceAt(f.ChainNow))
	} else if p.Market != nil && (!a.Begun || slices.Equal(a.parents(), planned.parents())) {
		for _, sentence := range p.Market.Sentences {
			a.Figures.Shopping.Add("%s", sentence)
		}
		if !slices.ContainsFunc(p.Market.Deals, func(d advise.Deal) bool { return slices.Contains(a.parents(), d.Kitty) }) {
			a.Figures.Shopping.Add("That is for a later move, and the board will say when.")
		}
		runnerUp := cmp.Or(p.Market.RunnerUp, &advise.RunnerUp{})
		err = f.countOn(reading, &a, slices.Concat(p.Market.Deals, runnerUp.Deals))
	}
	if err == nil {
		f.adopt(c, a)
	}
	return err
}

// keepWithFigures returns the kitties that the plan keeps, which are fewer than could be named without its figures. But a
// verdict on a kitten stands as it was given, unless that kitten is among the parents of the moves.
func (f *facts) keepWithFigures(c *savedChase, planned, parents []kitty.ID) (keep []kitty.ID) {
	for i := range f.AtHome {
		k, kept := &f.AtHome[i], planned
		if c.isOlderThan(k) {
			kept = c.advice.Keep
		}
		if slices.Contains(kept, k.ID) || slices.Contains(parents, k.ID) {
			keep = append(keep, k.ID)
		}
	}
	return keep
}

func figuresOf(p advise.Plan) *figures {
	found := &figures{Outlook: p.Outlook, Costs: p.CostSamples, WithGas: p.WithGas}
	if p.Reason != nil {
		found.Caveats.Add("%s", *p.Reason)
	}
	return found
}

// figuresOfPurchase takes the place of a plan's figures, which are for one more kitten, if a purchase ends the chase.
func figuresOfPurchase(p advise.Plan, price kitty.Wei) *figures {
	exact := advise.Margin{Cost: kitty.Known(kitty.Wei{})}
	found := &figures{Outlook: advise.Outlook{Pace: p.Pace, Cost: kitty.Known(price), Margin: exact}, Costs: []float64{price.Ether()}}
	switch {
	case p.Market == nil:
	case p.Market.Without == nil:
		found.Shopping.Add("Without the market the target is out of reach.")
	default:
		found.Shopping.Add("Without the market it would take %s.", p.Market.Without.String())
	}
	return found
}

// whyStuck gives at least one reason why a plan is out of reach.
func whyStuck(moves advise.Moves) (reasons hint.Notes) {
	var missing []string
	for _, g := range moves.Missing {
		missing = append(missing, g.Label())
	}
	if len(missing) > 0 {
		reasons.Add("no kitty that it may use carries %s", nameSome(missing, mostNamed))
	}
	// The planner's reason has a clause for each missing mutation.
	if moves.Reason != nil && len(missing) <= mostNamed || len(missing) == 0 {
		reasons.Add("%s", *cmp.Or(moves.Reason, new("the planner found no way to the target")))
	}
	return reasons
}

// mostNamed is how many missing genes a chase names. A target such as "jewel:any" can lack hundreds.
const mostNamed = 7
