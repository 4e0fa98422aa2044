// This file asks the planner what one chase should do next.

package chase

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An adviser says what a chase should do, without the kitties that other chases have booked.
type adviser func(ctx context.Context, reading *session.Reading, c *savedChase, booked []kitty.ID) (advice, error)

// quickAdvice is [freshAdvice] without the figures.
func quickAdvice(ctx context.Context, reading *session.Reading, c *savedChase, booked []kitty.ID) (advice, error) {
	request := c.request.Plan
	if c.winner != 0 || c.broken != nil || request.Market && !reading.MarketSync.Known {
		return freshAdvice(ctx, reading, c, booked)
	}
	request.Booked = booked
	moves, err := advise.NextMoves(ctx, reading, request)
	if !moves.Reachable {
		return advice{Reasons: whyStuck(advise.Plan{Moves: moves})}, err
	}
	quick := advice{Reachable: true, Keep: moves.Keep, WaitSeconds: moves.WaitSeconds, WaitingFor: *cmp.Or(moves.WaitFor, new(""))}
	for _, m := range moves.Now {
		quick.Now = append(quick.Now, advisedPair{m.MatronID, m.SireID, m.Hope})
	}
	return quick, err
}

// freshAdvice plans a chase, without the kitties that other chases have booked.
func freshAdvice(ctx context.Context, reading *session.Reading, c *savedChase, booked []kitty.ID) (advice, error) {
	if c.winner != 0 {
		return advice{Keep: []kitty.ID{c.winner}}, nil
	}
	if c.broken != nil {
		reason := hint.Textf("its settings can no longer be read: %v; %v", c.broken, hint.Advice(c.broken))
		return advice{Reasons: hint.Notes{reason}}, nil //nolint:nilerr // One broken chase is stuck, and the others go on.
	}
	request := c.request.Plan
	request.Booked, request.Compare = booked, false
	p, err := advise.MakePlan(ctx, reading, request)
	if errors.Is(err, session.ErrNoMarket) {
		return advice{Reasons: hint.Notes{hint.Textf("%v; %v", err, hint.Advice(err))}}, nil
	} else if err != nil {
		return advice{}, err
	}
	if !p.Reachable {
		ways, err := advise.WaysToAPlan(ctx, reading, c.request.asked, p.Missing)
		return advice{Reasons: append(whyStuck(p), ways...)}, err
	}
	fresh := advice{Reachable: true, Births: p.Births.Mean, Seconds: p.Seconds.Mean}
	if p.Reason != nil {
		fresh.Reasons.Add("%s", *p.Reason)
	}
	if p.Cost != nil {
		fresh.Cost, fresh.Costs = p.Cost.Mean.Ether(), p.CostSamples
	}
	fresh.Keep, fresh.WaitSeconds = p.Keep, p.WaitSeconds
	if p.WaitFor != nil {
		fresh.WaitingFor = *p.WaitFor
	}
	for _, m := range p.Now {
		fresh.Now = append(fresh.Now, advisedPair{m.MatronID, m.SireID, m.Hope})
	}
	if p.Market != nil {
		for _, sentence := range p.Market.Sentences {
			fresh.Shopping.Add("%s", sentence)
		}
	}
	return fresh, nil
}

// whyStuck gives at least one reason why a plan is out of reach.
func whyStuck(p advise.Plan) (reasons hint.Notes) {
	var missing []string
	for _, g := range p.Missing {
		missing = append(missing, g.Label())
	}
	if len(missing) > 0 {
		reasons.Add("no kitty that it may use carries %s", strings.Join(missing, ", "))
	}
	if p.Reason != nil || len(missing) == 0 {
		reasons.Add("%s", *cmp.Or(p.Reason, new("the planner found no way to the target")))
	}
	return reasons
}
