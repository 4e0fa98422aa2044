package web

import (
	"slices"
	"strconv"

	"cattery/internal/app"
	"cattery/internal/display"
)

type planView struct {
	app.Plan
	Routes []*node // the last step, and any other that it does not use
	Chart  chart
}

// A node is a box of the plan's diagram: a step with its parents, a kitty, or a
// reference to a step that is drawn elsewhere.
type node struct {
	Step    *app.Step
	Parents []*node
	Parent  app.Parent
	Role    string
	Card    *card
}

func (s *server) plan(p *page) (err error) {
	if p.Recipes = s.app.Recipes(); p.Target() == "" {
		return nil
	}
	r := app.PlanRequest{
		Target: p.Target(), Without: p.Get("without"), Only: p.Get("only"), Market: p.On("market"), MaxPrice: p.Get("max-price"), Fee: p.Get("fee"),
	}
	if r.MaxGen, err = p.number("max-gen"); err != nil {
		return err
	}
	seed, err := p.numberOr("seed", 0)
	if err != nil {
		return err
	}
	r.Seed = uint64(seed)
	plan, err := s.app.Plan(p.request.Context(), r)
	if err != nil {
		return err
	}
	p.Plan, p.Notes = &planView{Plan: plan}, plan.Notes
	if !plan.Reachable {
		return nil
	}
	p.Plan.Chart = newChart(plan)
	drawn := make([]bool, len(plan.Steps))
	for number := len(plan.Steps); number > 0; number-- {
		if !drawn[number-1] {
			p.Plan.Routes = append(p.Plan.Routes, p.node(app.Parent{Step: number}, "", drawn))
		}
	}
	return nil
}

func (p *page) node(parent app.Parent, role string, drawn []bool) *node {
	n := &node{Parent: parent, Role: role}
	if parent.Kitty != nil {
		n.Card = new(p.Card(parent.Kitty))
	} else if i := parent.Step - 1; !drawn[i] {
		drawn[i], n.Step = true, &p.Plan.Steps[i]
		n.Parents = []*node{p.node(n.Step.Matron, "matron", drawn), p.node(n.Step.Sire, "sire", drawn)}
	}
	return n
}

// The chart's plot, in the units of its template's viewBox.
const (
	chartLeft, chartWidth = 30.0, 460.0
	chartFloor, chartTall = 170.0, 125.0
	mostBars              = 24
)

// A chart is a histogram of the births in the simulated chases.
type chart struct {
	Bars         []bar
	Ticks, Marks []tick
}

type bar struct {
	X, Y, Width, Height float64
	Text                string
}

type tick struct {
	X, Y         float64
	Text, Second string
}

func newChart(plan app.Plan) (c chart) {
	if len(plan.Samples) == 0 {
		return c
	}
	// Bar i holds the chases of more than i*span births, up to (i+1)*span.
	most := slices.Max(plan.Samples)
	span := (most + mostBars - 1) / mostBars
	counts := make([]int, (most+span-1)/span)
	for _, births := range plan.Samples {
		counts[max(births-1, 0)/span]++
	}
	x := func(births float64) float64 { return chartLeft + births/float64(span*len(counts))*chartWidth }
	for i, n := range counts {
		from, to, height := float64(i*span), float64((i+1)*span), chartTall*float64(n)/float64(slices.Max(counts))
		c.Bars = append(c.Bars, bar{x(from) + 1, chartFloor - height, x(to) - x(from) - 2, height,
			display.Whole(from+1) + " to " + display.Whole(to) + " births: " + display.Plural(n, "chase")})
	}
	for i := 0; i <= len(counts); i += (len(counts) + 4) / 5 {
		t := tick{X: x(float64(i * span)), Text: strconv.Itoa(i * span)}
		if plan.Fee.Known {
			t.Second = display.Ether(plan.Fee.Value.Times(float64(i * span)))
		}
		c.Ticks = append(c.Ticks, t)
	}
	c.Marks = []tick{{X: x(plan.Births.Median), Y: 14, Text: "median"}, {X: x(plan.Births.P90), Y: 32, Text: "90%"}}
	return c
}
