// This file decides which listings to take.

package plan

import (
	"context"
	"slices"

	"cattery/internal/breeding/plan/policy"
)

// Deals are weighed by simulated chases with and without them, since only those
// put a price and the births that it saves on one scale.
const (
	shopRounds   = 3    // each may add one listing
	trialShare   = 10   // each option gets one part in so many of the budget, and the best two get two more
	worthwhile   = 0.97 // a deal must bring the cost down to this share
	deadEndCost  = 300  // in births, on top of what the chase had spent
	trialStreams = 1 << 32
)

// A trial is an opening, with the chases simulated from it.
type trial struct {
	opening
	chases int
	births float64 // prices included, summed over the chases
}

func (t *trial) mean() float64 { return t.births / float64(t.chases) }

// shop returns the opening with the listings that make the chase cheapest.
func (p *planner) shop(ctx context.Context) (opening, error) {
	best := &trial{opening: p.opening(nil, true)}
	if len(p.market.Listings) == 0 || !best.state.HasAim() {
		return best.opening, nil
	}
	var basket []*policy.Listing
	for round := range shopRounds {
		var options []*trial
		var extras []*policy.Listing // the listing that each option adds
		if eager := p.opening(basket, false); best.onlyNeeded && !sameListings(eager.state, best.state) {
			options, extras = append(options, &trial{opening: eager}), append(extras, nil)
		}
		if err := p.try(ctx, best, p.budget/trialShare); err != nil {
			return opening{}, err
		}
		for _, l := range p.policies[0].Bargains(best.state, p.market, best.mean()) {
			options = append(options, &trial{opening: p.opening(append(slices.Clip(basket), l), best.onlyNeeded)})
			extras = append(extras, l)
		}
		winner := -1
		for i, t := range options {
			if err := p.try(ctx, t, p.budget/trialShare); err != nil {
				return opening{}, err
			}
			if winner < 0 || t.mean() < options[winner].mean() {
				winner = i
			}
			p.progress.shopping((float64(round) + float64(i+1)/float64(len(options)+1)) / shopRounds)
		}
		if winner < 0 {
			break
		}
		for _, t := range [...]*trial{best, options[winner]} {
			if err := p.try(ctx, t, 2*p.budget/trialShare); err != nil {
				return opening{}, err
			}
		}
		if options[winner].mean() > worthwhile*best.mean() {
			break
		}
		if best = options[winner]; extras[winner] != nil {
			basket = append(basket, extras[winner])
		}
	}
	return best.opening, nil
}

func (p *planner) opening(basket []*policy.Listing, onlyNeeded bool) opening {
	st := p.own.Clone()
	for _, l := range basket {
		st.Add(l.Kitty())
	}
	p.market.Restock(st, onlyNeeded)
	return opening{st, onlyNeeded}
}

func sameListings(a, b *policy.State) bool {
	return slices.EqualFunc(a.Kitties, b.Kitties, func(a, b policy.Kitty) bool { return a.Listing == b.Listing })
}

// try adds chases of about so many births to a trial.
func (p *planner) try(ctx context.Context, t *trial, births int) error {
	const batch = 4
	for births > 0 {
		chases, err := p.simulate(ctx, t.opening, trialStreams+uint64(t.chases), batch)
		if err != nil {
			return err
		}
		for _, c := range chases {
			t.births += float64(c.births) + c.prices/max(p.Fee.Value.Ether(), policy.LeastFee)
			if c.ending == deadEnd {
				t.births += deadEndCost
			}
			births -= c.births + 1
		}
		t.chases += batch
	}
	return nil
}
