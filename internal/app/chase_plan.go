// This file asks the planner what one chase should do next.

package app

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"

	"cattery"
	"cattery/internal/hint"
)

// freshAdvice plans a chase, without the kitties that other chases have booked.
func (a *App) freshAdvice(ctx context.Context, c *savedChase, booked []cattery.ID) (advice, error) {
	if c.winner != 0 {
		return advice{Keep: []cattery.ID{c.winner}}, nil
	}
	if c.broken != nil {
		return advice{Reasons: Notes{hint.Textf("its settings can no longer be read: %v; %v", c.broken, hint.Advice(c.broken))}}, nil
	}
	p, err := a.Plan(ctx, c.request.Plan)
	if errors.Is(err, ErrNoMarket) {
		return advice{Reasons: Notes{hint.Textf("%v; %v", err, hint.Advice(err))}}, nil
	} else if err != nil {
		return advice{}, err
	}
	if !p.Reachable {
		ways, err := a.waysToAPlan(ctx, c.request.asked, p.Missing)
		return advice{Reasons: append(whyStuck(p), ways...)}, err
	}
	fresh := advice{Reachable: true, Births: p.Births.Mean, Seconds: p.Seconds.Mean}
	if p.Reason != nil {
		fresh.Reasons.add("%s", *p.Reason)
	}
	if p.Cost != nil {
		fresh.Cost = p.Cost.Mean.Ether()
		for _, births := range p.Samples {
			fresh.Costs = append(fresh.Costs, fresh.Cost+(float64(births)-p.Births.Mean)*p.Fee.Value.Ether())
		}
	}
	for _, step := range p.Steps {
		for _, parent := range []Parent{step.Matron, step.Sire} {
			if parent.Kitty != nil && parent.Kitty.Relation == cattery.Own && !slices.Contains(fresh.Keep, parent.Kitty.ID) {
				fresh.Keep = append(fresh.Keep, parent.Kitty.ID)
			}
		}
	}
	slices.Sort(fresh.Keep)
	first := p.Steps[0]
	for _, k := range []*cattery.Kitty{first.Matron.Kitty, first.Sire.Kitty} {
		wait := k.Wait()
		if slices.Contains(booked, k.ID) {
			wait = k.Cooldown().Rest(0)
		}
		if wait.Seconds() > fresh.WaitSeconds {
			fresh.WaitSeconds, fresh.WaitingFor = wait.Seconds(), k.ID.String()+" to be ready"
		}
	}
	if fresh.WaitSeconds == 0 {
		fresh.Now = []advisedPair{{*first.MatronID, *first.SireID, "a kitten that passes " + first.Keep}}
	}
	return fresh, nil
}

// whyStuck gives at least one reason why a plan is out of reach.
func whyStuck(p Plan) (reasons Notes) {
	var missing []string
	for _, g := range p.Missing {
		missing = append(missing, g.Label())
	}
	if len(missing) > 0 {
		reasons.add("no kitty that it may use carries %s", strings.Join(missing, ", "))
	}
	if p.Reason != nil || len(missing) == 0 {
		reasons.add("%s", *cmp.Or(p.Reason, new("the planner found no way to the target")))
	}
	return reasons
}

// wholeGwei rounds an amount in ETH, so that a float's last digits do not pass for precision.
func wholeGwei(ether float64) cattery.Wei {
	return cattery.WeiFromBig(big.NewInt(1e9)).Times(math.Round(ether * 1e9))
}
