// This file plays the chases of one case.

package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"cattery"
	"cattery/internal/breeding/plan"
	"cattery/internal/sample"
)

// cutOff is the births after which a chase is given up, and counted as that many.
const cutOff = 300

type settings struct {
	chases, greedyChases int
	seed                 uint64
}

// A result is all that was measured of one case.
type result struct {
	*benchCase
	planner        tally
	greedy, simple tally         // with exact odds, and blind to mutations
	stated         float64       // the plan's expected births
	route          float64       // the sum over its steps
	took           time.Duration // to make the plan
}

// A tally sums up the chases of one breeder.
type tally struct {
	mean, stdErr    float64
	reached, chases int
}

// A breeder names the next pair of a wallet, or nil if it gives up.
type breeder func(wallet []cattery.Kitty) (a, b *cattery.Kitty, err error)

func (s settings) measure(ctx context.Context, c *benchCase, number uint64) (result, error) {
	r := result{benchCase: c}
	start := time.Now()
	made, err := plan.Make(ctx, plan.Request{Target: c.target, Own: c.wallet})
	if err != nil {
		return r, err
	}
	r.took, r.stated = time.Since(start), made.Births.Mean
	for _, step := range made.Steps {
		r.route += step.ExpectedBirths
	}

	// The planner is told nothing but the wallet, afresh for each birth.
	r.planner, err = s.chaseAll(c, 2*number, s.chases, func() breeder {
		return func(wallet []cattery.Kitty) (a, b *cattery.Kitty, err error) {
			matron, sire, _, err := plan.Next(ctx, plan.Request{Target: c.target, Own: wallet})
			return matron.Kitty, sire.Kitty, err
		}
	})
	if err != nil {
		return r, err
	}
	if r.greedy, err = s.chaseGreedily(ctx, c, 2*number+1, exactOdds); err != nil {
		return r, err
	}
	r.simple, err = s.chaseGreedily(ctx, c, 2*number+1, simpleOdds)
	return r, err
}

func (s settings) chaseGreedily(ctx context.Context, c *benchCase, stream uint64, odds reckoner) (tally, error) {
	first := greedy{target: c.target, odds: odds}
	first.next(c.wallet)
	return s.chaseAll(c, stream, s.greedyChases, func() breeder {
		g := first
		return func(wallet []cattery.Kitty) (a, b *cattery.Kitty, err error) {
			a, b = g.next(wallet)
			return a, b, ctx.Err()
		}
	})
}

func (s settings) chaseAll(c *benchCase, stream uint64, n int, newBreeder func() breeder) (tally, error) {
	births, reached := make([]int, n), make([]bool, n)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		workers.Go(func() (err error) {
			births[i], reached[i], err = chase(c, newBreeder(), rand.New(rand.NewPCG(s.seed, (stream+1)<<32|uint64(i))))
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return tally{}, err
	}
	t := tally{chases: n}
	for i := range n {
		t.mean += float64(births[i]) / float64(n)
		if reached[i] {
			t.reached++
		}
	}
	var squares float64
	for _, b := range births {
		squares += math.Pow(float64(b)-t.mean, 2)
	}
	t.stdErr = math.Sqrt(squares / float64(n-1) / float64(n))
	return t, nil
}

func chase(c *benchCase, next breeder, rng *rand.Rand) (births int, reached bool, err error) {
	wallet := slices.Clone(c.wallet)
	var id cattery.ID
	for i := range wallet {
		id = max(id, wallet[i].ID, wallet[i].Parents.Value.Matron, wallet[i].Parents.Value.Sire)
	}
	for births = 1; births <= cutOff; births++ {
		a, b, err := next(wallet)
		if err != nil || a == nil {
			return cutOff, false, err
		}
		if why := cattery.Kinship(a, b); why != "" {
			return 0, false, fmt.Errorf("%s: %s and %s were to breed, but are %s", c.text, a.ID, b.ID, why)
		}
		id++
		kitten := sample.Kitten(rng, id, a, b)
		if c.target.Matches(kitten.Genes) {
			return births, true, nil
		}
		wallet = append(wallet, kitten)
	}
	return cutOff, false, nil
}
