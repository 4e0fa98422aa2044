// This file sets a plan beside its alternatives: the other paces, other listings, and no listings at all.

package plan

import (
	"context"
	"slices"

	"cattery/internal/breeding/plan/policy"
	"cattery/kitty"
)

// A Shopping sets the listings that a plan takes against doing without them.
type Shopping struct {
	Deals   []Parent
	Without *Outlook // with no listing at all; nil if the target is then out of reach

	// The best listings if the first of Deals is not to be had; none if the market is then of no use.
	RunnerUp        []Parent
	RunnerUpOutlook Outlook
}

// A verdict is the figures of one pace. They do not depend on which pace was chosen.
type verdict struct {
	*trial
	without *Outlook // as [Shopping.Without], if the trial takes listings
	refused []Parent // listings that were to be taken, but saved nothing
}

// firstShare is the share of the budget with which the chases without the market begin.
const firstShare = 0.25

// judge simulates an opening. If that takes listings, chases without them must bear the saving out, or else those are
// the plan. A clear saving shows after a few chases, and a close call gets more.
func (p *planner) judge(ctx context.Context, from opening) (v verdict, err error) {
	v.trial = &trial{opening: from}
	if err := p.extend(ctx, v.trial, 1); err != nil || !p.arrives(v.trial) || len(v.deals()) == 0 {
		return v, err
	}
	with, alone := p.outlook(v.trial), &trial{opening: p.open(from.pace, &policy.Market{})}
	for share := firstShare; share <= 1; share *= 2 {
		if err := p.extend(ctx, alone, share); err != nil || !p.arrives(alone) {
			return v, err
		}
		v.without = new(p.outlook(alone))
		saves, within := v.without.Cost().Over(with.Cost())
		if saves > within || share > firstShare && (saves > 0 || with.SurerThan(v.without)) {
			return v, nil
		}
	}
	return verdict{trial: alone, refused: v.deals()}, nil
}

// comparePaces returns the outlook of each pace that reaches the target.
func (p *planner) comparePaces(ctx context.Context, chosen verdict) (outlooks []Outlook, err error) {
	for _, pace := range Paces {
		v := chosen
		if pace != chosen.pace {
			if v, err = p.judge(ctx, p.open(pace, p.market)); err != nil {
				return nil, err
			}
		}
		if p.arrives(v.trial) {
			outlooks = append(outlooks, p.outlook(v.trial))
		}
	}
	return outlooks, nil
}

// shopping returns the listings that a verdict takes, with their alternatives, or nil if it takes none.
func (p *planner) shopping(ctx context.Context, v verdict) (*Shopping, error) {
	s := &Shopping{Deals: v.deals(), Without: v.without}
	if len(s.Deals) == 0 {
		return nil, nil
	}
	others := slices.DeleteFunc(slices.Clone(p.Market), func(k kitty.Kitty) bool { return k.ID == s.Deals[0].Kitty.ID })
	second := &trial{opening: p.open(v.pace, policy.NewMarket(v.Goal, others))}
	if len(second.Kitties) == len(p.candidates) {
		return s, nil
	}
	err := p.extend(ctx, second, 2*firstShare)
	if err == nil && p.arrives(second) {
		s.RunnerUp, s.RunnerUpOutlook = second.deals(), p.outlook(second)
	}
	return s, err
}

// deals returns the opening's listings that at least half of the chases pay for.
func (t *trial) deals() (deals []Parent) {
	for i := range t.Kitties {
		a, uses := &t.Kitties[i], 0
		if a.Listing == nil {
			continue
		}
		for _, c := range t.chases {
			if slices.Contains(c.used, a.Kitty) {
				uses++
			}
		}
		if 2*uses >= len(t.chases) {
			deals = append(deals, parentOf(a))
		}
	}
	return deals
}
