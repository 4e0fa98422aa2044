// This file sets a plan beside its alternatives: the other paces, other listings, and no listings at all.

package plan

import (
	"context"
	"slices"

	"cattery/internal/breeding/plan/policy"
)

// The shares of the budget that go to each other pace, and to each alternative to the listings that a plan takes.
const (
	paceShare     = 0.35
	shoppingShare = 0.15
)

// compare adds the other paces to a plan.
func (p *planner) compare(ctx context.Context, plan *Plan) (err error) {
	for _, pace := range Paces {
		outlook := &plan.Outlook
		if pace != p.Pace {
			if outlook, _, err = p.try(ctx, p.open(pace, p.market), paceShare); err != nil {
				return err
			}
		}
		if outlook != nil {
			plan.Paces = append(plan.Paces, *outlook)
		}
	}
	return nil
}

// compareDeals adds the alternatives to the listings that a plan takes.
func (p *planner) compareDeals(ctx context.Context, plan *Plan, start opening, chases []chase) (err error) {
	deals := dealsOf(start, chases)
	if len(deals) == 0 {
		return nil
	}
	plan.Shopping = &Shopping{Deals: deals}
	if plan.Shopping.Without, _, err = p.try(ctx, p.open(p.Pace, &policy.Market{}), shoppingShare); err != nil {
		return err
	}
	second := p.open(p.Pace, p.market.Without(deals[0].Kitty))
	if len(second.Kitties) == len(p.candidates) {
		return nil
	}
	outlook, deals, err := p.try(ctx, second, shoppingShare)
	if outlook != nil {
		plan.Shopping.RunnerUp, plan.Shopping.RunnerUpOutlook = deals, *outlook
	}
	return err
}

// try returns the outlook and the deals of an opening, or nil if it does not reach the target.
func (p *planner) try(ctx context.Context, from opening, share float64) (*Outlook, []Parent, error) {
	chases, err := p.estimate(ctx, from, share)
	if err != nil || !p.arrives(chases) {
		return nil, nil, err
	}
	return new(p.outlook(from, chases)), dealsOf(from, chases), nil
}

// dealsOf returns the opening's listings that at least half of the chases pay for.
func dealsOf(from opening, chases []chase) (deals []Parent) {
	for i := range from.Kitties {
		a, uses := &from.Kitties[i], 0
		if a.Listing == nil {
			continue
		}
		for _, c := range chases {
			if slices.Contains(c.used, a.Kitty) {
				uses++
			}
		}
		if 2*uses >= len(chases) {
			deals = append(deals, parentOf(a))
		}
	}
	return deals
}
