// This file asks the planner for a way to a target over several generations.

package app

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"cattery"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan"
	"cattery/internal/breeding/rank"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
)

// A PlanRequest asks for the cheapest way to a target over several generations.
type PlanRequest struct {
	Target Target
	Limits
	Seed     uint64
	Progress func(done, total int) // may be nil
}

// ParsePlan reads a target, limits, and the field Seed.
func (a *App) ParsePlan(in hint.Input) (PlanRequest, error) {
	p := a.parser(in)
	r := PlanRequest{Target: p.target(rank.MatchAll), Limits: p.limits(), Seed: p.unsigned(hint.Seed)}
	return r, p.err
}

// A Plan says what to breed now, and what the whole chase will cost. The
// estimates are unknown if the target is out of reach.
type Plan struct {
	Reachable      bool                      `json:"reachable"`
	ExpectedBirths cattery.Optional[float64] `json:"expected_births"`
	Next           *Next                     `json:"next"`
	Steps          []Step                    `json:"steps"`
	Target         string                    `json:"target"`
	Births         *Spread[float64]          `json:"births"`
	Cost           *Spread[cattery.Wei]      `json:"cost_wei"`
	Seconds        *Spread[float64]          `json:"seconds"`
	Missing        []Gene                    `json:"missing"`
	Reason         *string                   `json:"reason"`
	Have           []cattery.ID              `json:"have"` // kitties that already meet the target

	Fee     cattery.Optional[cattery.Wei] `json:"-"`
	Samples []int                         `json:"-"` // the births of each simulated chase
	Notes   Notes                         `json:"-"`
}

// Next is the pair to breed now.
type Next struct {
	Matron cattery.ID `json:"matron"`
	Sire   cattery.ID `json:"sire"`
}

// A Spread describes the outcomes of the simulated chases.
type Spread[T float64 | cattery.Wei] struct {
	Mean   T `json:"mean"`
	Median T `json:"median"`
	P90    T `json:"p90"`
}

// A Step is one pair, bred until a kitten passes the filter Keep. A parent is
// a kitty by id, or the kitten of an earlier step.
type Step struct {
	Number         int                   `json:"step"`
	MatronID       *cattery.ID           `json:"matron"`
	SireID         *cattery.ID           `json:"sire"`
	MatronStep     *int                  `json:"matron_step"`
	SireStep       *int                  `json:"sire_step"`
	Keep           string                `json:"keep"`
	Chance         float64               `json:"chance"`
	ExpectedBirths float64               `json:"expected_births"`
	Generation     cattery.Optional[int] `json:"generation"`
	Deals          []Deal                `json:"deals"`
	NeedsApproval  bool                  `json:"needs_approval"`

	Matron Parent `json:"-"`
	Sire   Parent `json:"-"`
}

// A Deal is a kitty to hire or buy.
type Deal struct {
	Deal  breeding.Deal `json:"deal"`
	Kitty cattery.ID    `json:"kitty"`
	Price cattery.Wei   `json:"price_wei"`
}

// A Parent is a kitty, or the kitten of an earlier step.
type Parent plan.Parent

func (p Parent) String() string {
	switch {
	case p.Kitty == nil:
		return fmt.Sprintf("the kitten of step %d", p.Step)
	case p.Deal != "":
		return fmt.Sprintf("%s (%s for %s)", p.Kitty.ID, p.Deal, display.Price(p.Price))
	case p.Kitty.Wait() > 0:
		return fmt.Sprintf("%s (%s)", p.Kitty.ID, display.State(p.Kitty))
	}
	return p.Kitty.ID.String()
}

// Plan plans a chase.
func (a *App) Plan(ctx context.Context, r PlanRequest) (p Plan, err error) {
	s, err := a.stock(ctx, r.Limits)
	if err != nil {
		return p, err
	}
	if n := s.narrow(r.Only, func(*cattery.Kitty) bool { return true }); n > 0 {
		s.notes.add("the filter rules out %s", display.Plural(n, "kitty"))
	}
	made, err := plan.Make(ctx, plan.Request{
		Target: r.Target.Target, Catalog: a.catalog, Own: s.own, Market: s.market, MaxGeneration: r.MaxGen,
		Seed: r.Seed, Fee: s.prices.Fee, SecondsPerBlock: s.prices.SecondsPerBlock, Now: s.prices.Now,
		Progress: r.Progress,
	})
	if err != nil {
		return p, err
	}
	p = Plan{
		Reachable: made.Reachable, Steps: []Step{}, Target: r.Target.reading, Missing: a.genes(made.Missing),
		Reason: nullable.Of(made.Reason), Have: append([]cattery.ID{}, made.Have...),
		Fee: s.prices.Fee, Samples: made.Samples, Notes: append(a.recipeNotes(r.Target), s.notes...),
	}
	if !made.Reachable {
		for _, g := range p.Missing {
			if listed, ok := s.listedCarrier(g); ok {
				p.Notes.add("%s", listed)
			}
		}
		return p, nil
	}
	for _, step := range made.Steps {
		p.Steps = append(p.Steps, newStep(step, p.Steps))
	}
	p.noteCaveats(s.own)
	p.Next = &Next{*p.Steps[0].MatronID, *p.Steps[0].SireID}
	p.ExpectedBirths = cattery.Known(made.Births.Mean)
	p.Births = &Spread[float64]{made.Births.Mean, made.Births.Median, made.Births.P90}
	p.Seconds = &Spread[float64]{made.Seconds.Mean, made.Seconds.Median, made.Seconds.P90}
	if s.prices.Fee.Known {
		// Whole gwei, so that a float's last digits do not pass for precision.
		gwei := func(ether float64) cattery.Wei {
			return cattery.WeiFromBig(big.NewInt(1e9)).Times(math.Round(ether * 1e9))
		}
		p.Cost = &Spread[cattery.Wei]{gwei(made.Ether.Mean), gwei(made.Ether.Median), gwei(made.Ether.P90)}
	}
	return p, nil
}

func (p *Plan) noteCaveats(own []cattery.Kitty) {
	if wait := max(p.Steps[0].Matron.Kitty.Wait(), p.Steps[0].Sire.Kitty.Wait()); wait > 0 {
		p.Notes.add("the first pair cannot breed for another %s, counted from the sync", display.Seconds(wait.Seconds()))
	}
	if slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Sire.Deal == breeding.Hire }) {
		p.Notes.add(hireNote)
	}
	expecting := 0
	for i := range own {
		expecting += count(pregnant(&own[i]))
	}
	if expecting > 0 {
		p.Notes.add("the plan does not count on %s on the way: %s", display.Plural(expecting, "kitten"), hint.SeeDue)
	}
}

func newStep(s plan.Step, earlier []Step) Step {
	step := Step{
		Number: len(earlier) + 1, Keep: s.Keep, Chance: s.Chance, ExpectedBirths: s.ExpectedBirths,
		Generation: cattery.Known(s.Generation), Deals: []Deal{},
		MatronStep: nullable.Of(s.Matron.Step), SireStep: nullable.Of(s.Sire.Step),
		Matron: Parent(s.Matron), Sire: Parent(s.Sire),
	}
	matron, sire := s.Matron.Kitty, s.Sire.Kitty
	if matron != nil {
		step.MatronID = &matron.ID
	}
	if sire != nil {
		step.SireID = &sire.ID
	}
	for _, parent := range []plan.Parent{s.Matron, s.Sire} {
		if parent.Kitty != nil && !parent.Kitty.Generation.Known ||
			parent.Kitty == nil && !earlier[parent.Step-1].Generation.Known {
			step.Generation.Known = false
		}
		if parent.Deal != "" && parent.Kitty != nil {
			step.Deals = append(step.Deals, Deal{parent.Deal, parent.Kitty.ID, parent.Price})
		}
	}
	step.NeedsApproval = matron != nil && sire != nil && breeding.NeedsApproval(matron, sire)
	return step
}
