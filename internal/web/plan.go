// This file is the view /plan: what to breed now, what the chase will cost, and its steps as a diagram.

package web

import (
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
)

type planView struct {
	page
	Plan   *advise.Plan // nil until there is a target
	Routes []*node      // the last step, and any other that it does not use
	Chart  chart
}

// A node is a box of the plan's diagram: a step with its parents, a kitty, or a
// reference to a step that is drawn elsewhere.
type node struct {
	Step    *advise.Step
	Parents []*node
	Parent  advise.Parent
	Role    string
	Card    *card
}

func (v *planView) load(reading *session.Reading) error {
	if v.target() == "" {
		return nil
	}
	r, err := advise.ParsePlan(reading, v.typed())
	if err != nil {
		return err
	}
	plan, err := advise.MakePlan(v.ctx, reading, r)
	if err != nil {
		return err
	}
	v.Plan, v.Notes = &plan, plan.Notes
	if !plan.Reachable {
		return nil
	}
	v.Chart = newChart(plan)
	drawn := make([]bool, len(plan.Steps))
	for number := len(plan.Steps); number > 0; number-- {
		if !drawn[number-1] {
			v.Routes = append(v.Routes, v.node(advise.Parent{Step: number}, "", drawn))
		}
	}
	return nil
}

func (v *planView) node(parent advise.Parent, role string, drawn []bool) *node {
	n := &node{Parent: parent, Role: role}
	if parent.Kitty != nil {
		n.Card = new(v.Card(parent.Kitty))
	} else if i := parent.Step - 1; !drawn[i] {
		drawn[i], n.Step = true, &v.Plan.Steps[i]
		n.Parents = []*node{v.node(n.Step.Matron, "matron", drawn), v.node(n.Step.Sire, "sire", drawn)}
	}
	return n
}
