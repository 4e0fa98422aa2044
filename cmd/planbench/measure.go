// This file measures each pace and its baseline on one case.

package main

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cattery/internal/breeding/plan"
	"cattery/kitty"
)

type settings struct {
	chases, readyChases int
	effort              float64
	seed                uint64
}

// A baseline is the breeder that a pace is measured against.
type baseline struct {
	name        string
	pregnancies int // of a ready breeder; 0 for the serial planner
}

var baselines = map[plan.Pace]baseline{plan.Cheap: {"serial", 0}, plan.Steady: {"ready-2", 2}, plan.Fast: {"ready-4", 4}}

// A result is all that was measured of one pace on one case.
type result struct {
	*benchCase
	pace              plan.Pace
	planner, baseline record
	stated            plan.Outlook // at the start
}

// A record sums up the chases of one breeder.
type record struct {
	births, hours   mean
	reached, chases int
}

type mean struct{ value, stdErr float64 }

func meanOf(values []float64) (m mean) {
	n := float64(len(values))
	for _, v := range values {
		m.value += v / n
	}
	var squares float64
	for _, v := range values {
		squares += (v - m.value) * (v - m.value)
	}
	m.stdErr = math.Sqrt(squares / (n - 1) / n)
	return m
}

func (s settings) measure(ctx context.Context, c *benchCase, number uint64) (results []result, err error) {
	ready := readyBreeder{target: c.target}
	if _, _, err := ready.advise(c.wallet, nil); err != nil { // This scores the wallet once for all chases.
		return nil, err
	}
	for _, pace := range plan.Paces {
		made, err := plan.Make(ctx, plan.Request{Target: c.target, Own: c.wallet, Pace: pace, Effort: s.effort})
		if err != nil {
			return nil, err
		}
		r := result{benchCase: c, pace: pace, stated: made.Outlook}
		if r.planner, err = s.chaseAll(c, number, s.chases, planning(ctx, c, pace)); err != nil {
			return nil, err
		}
		chases, newBreeder := s.chases, planning(ctx, c, plan.Serial)
		if n := baselines[pace].pregnancies; n > 0 {
			chases, newBreeder = s.readyChases, func() breeder {
				return (&readyBreeder{c.target, n, slices.Clip(ready.scores)}).advise
			}
		}
		if r.baseline, err = s.chaseAll(c, number, chases, newBreeder); err != nil {
			return nil, err
		}
		results = append(results, r)
	}
	return results, nil
}

// planning makes breeders who follow the planner. It is told nothing but the wallet, afresh each time.
func planning(ctx context.Context, c *benchCase, pace plan.Pace) func() breeder {
	advisers := sync.Pool{New: func() any { return new(plan.Adviser) }}
	advise := func(wallet []kitty.Kitty, expected []plan.Pregnancy) (pairs [][2]*kitty.Kitty, wait float64, err error) {
		if pace == plan.Serial && len(expected) > 0 {
			return nil, expected[0].Matron.Wait().Seconds(), nil
		}
		adviser := advisers.Get().(*plan.Adviser)
		defer advisers.Put(adviser)
		advice, err := adviser.Next(ctx, plan.Request{Target: c.target, Own: wallet, Expected: expected, Pace: pace})
		for _, m := range advice.Now {
			pairs = append(pairs, [2]*kitty.Kitty{m.Matron.Kitty, m.Sire.Kitty})
		}
		return pairs, advice.WaitSeconds, err
	}
	return func() breeder { return advise }
}

func (s settings) chaseAll(c *benchCase, stream uint64, n int, newBreeder func() breeder) (record, error) {
	outcomes := make([]outcome, n)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		workers.Go(func() (err error) {
			outcomes[i], err = chase(c, newBreeder(), rand.New(rand.NewPCG(s.seed, (stream+1)<<32|uint64(i))))
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return record{}, err
	}
	t := record{chases: n}
	var births, hours []float64
	for _, o := range outcomes {
		births, hours = append(births, float64(o.births)), append(hours, o.hours)
		if o.reached {
			t.reached++
		}
	}
	t.births, t.hours = meanOf(births), meanOf(hours)
	return t, nil
}
