package plan

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Deals are weighed by simulated chases with and without them, since only those
// put a price and the births that it saves on one scale.
const (
	shopRounds   = 3    // each may add one listing
	shopBargains = 5    // listings tried in a round
	trialShare   = 10   // each option gets one part in so many of the budget, and the best two get two more
	worthwhile   = 0.97 // a deal must bring the cost down to this share
	deadEndCost  = 300  // in births, on top of what the chase had spent
	trialStreams = 1 << 32
)

// A trial is an outset, with the chases simulated from it.
type trial struct {
	outset
	chases int
	births float64 // prices included, summed over the chases
}

func (t *trial) mean() float64 { return t.births / float64(t.chases) }

// shop returns the outset with the listings that make the chase cheapest.
func (p *planner) shop(ctx context.Context) (outset, error) {
	best := &trial{outset: p.outset(nil, true)}
	if len(p.market.listings) == 0 || len(best.herd.look()) == 0 {
		return best.outset, nil
	}
	var basket []*listing
	for round := range shopRounds {
		var options []*trial
		var extras []*listing // the listing that each option adds
		if eager := p.outset(basket, false); best.thrifty && !sameListings(eager.herd, best.herd) {
			options, extras = append(options, &trial{outset: eager}), append(extras, nil)
		}
		if err := p.try(ctx, best, p.budget/trialShare); err != nil {
			return outset{}, err
		}
		for _, l := range p.bargains(best) {
			options = append(options, &trial{outset: p.outset(append(slices.Clip(basket), l), best.thrifty)})
			extras = append(extras, l)
		}
		winner := -1
		for i, t := range options {
			if err := p.try(ctx, t, p.budget/trialShare); err != nil {
				return outset{}, err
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
				return outset{}, err
			}
		}
		if options[winner].mean() > worthwhile*best.mean() {
			break
		}
		if best = options[winner]; extras[winner] != nil {
			basket = append(basket, extras[winner])
		}
	}
	return best.outset, nil
}

func (p *planner) outset(basket []*listing, thrifty bool) outset {
	h := p.own.clone()
	for _, l := range basket {
		h.add(l.animal())
	}
	p.market.restock(h, thrifty)
	return outset{h, thrifty}
}

func sameListings(a, b *herd) bool {
	return slices.EqualFunc(a.animals, b.animals, func(a, b animal) bool { return a.listing == b.listing })
}

// try adds chases of about so many births to a trial.
func (p *planner) try(ctx context.Context, t *trial, births int) error {
	const batch = 4
	for births > 0 {
		chases, err := p.simulate(ctx, t.outset, trialStreams+uint64(t.chases), batch)
		if err != nil {
			return err
		}
		for _, c := range chases {
			t.births += float64(c.births) + c.prices/max(p.Fee.Value.Ether(), leastFee)
			if c.ending == deadEnd {
				t.births += deadEndCost
			}
			births -= c.births + 1
		}
		t.chases += batch
	}
	return nil
}

// bargains returns the listings that look most likely to pay for themselves:
// those with the least price plus births, when bred with the best of the herd.
func (p *planner) bargains(t *trial) []*listing {
	h, c := t.herd, p.choosers[0]
	// The whole target counts here, not the rung that the herd is on.
	whole := aim{limit: h.limit}
	for _, n := range slices.MinFunc(h.ways, func(a, b way) int {
		return cmp.Compare(h.stock.aim(a, h.limit).births, h.stock.aim(b, h.limit).births)
	}) {
		if gene, _ := h.stock.meet(n, h.limit); n.kind == pure {
			n.values = 1 << gene.Value()
		}
		whole.wants = append(whole.wants, h.stock.want(n, h.limit))
	}
	v := newView(whole)
	v.catchUp(h.animals)
	c.fill(h, v)
	mates := c.members[:min(len(c.members), 8)]

	// A hire is for one birth, so it is worth less than its score says.
	forSale, forHire := make([]entry, 0, shopBargains-2), make([]entry, 0, 2)
	strengths := make([]strength, len(v.factors))
	for i, l := range p.market.listings {
		if l.births > t.mean() {
			break
		}
		a := l.animal()
		if v.slack(&a) < 0 {
			continue
		}
		for f := range v.factors {
			strengths[f] = v.factors[f].strength(a.Genes.Quad(v.factors[f].trait))
		}
		births := never
		for m := range mates {
			births = math.Min(births, l.births+roughBirths(mates[m].with(strengths), min(v.slack(&a), mates[m].slack)))
		}
		list := &forSale
		if l.hire {
			list = &forHire
		}
		if (len(*list) < cap(*list) || -births > (*list)[len(*list)-1].worth) && !h.lists(l) {
			*list = keepBest(*list, entry{i, -births})
		}
	}
	var bargains []*listing
	for _, e := range slices.Concat(forSale, forHire) {
		bargains = append(bargains, p.market.listings[e.index])
	}
	return bargains
}

// roughBirths guesses the births to the aim from one pair. With generations to
// spare, selection makes them grow only in step with the distance. With none, it
// is down to luck.
func roughBirths(m merit, slack int) float64 {
	if slack == 0 {
		return 1 / m.now
	}
	return 1 + 5*distance(m.score)
}
