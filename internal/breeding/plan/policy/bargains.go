// This file finds the listings that may pay for themselves although the user could do without them.

package policy

import (
	"cmp"
	"math"
	"slices"
)

// Bargains returns the listings that look most likely to pay for themselves:
// those with the least price plus births, when bred with the best of the state.
// None costs more than maxBirths birth fees.
func (c *Policy) Bargains(st *State, market *Market, maxBirths float64) []*Listing {
	// The whole target counts here, not the rung that the state is on.
	whole := aim{limit: st.limit}
	for _, n := range slices.MinFunc(st.Ways, func(a, b Way) int {
		return cmp.Compare(st.inventory.aim(a, st.limit).births, st.inventory.aim(b, st.limit).births)
	}) {
		if n.Kind == Pure {
			gene, _ := st.inventory.meet(n, st.limit)
			n.Values = 1 << gene.Value()
		}
		whole.wants = append(whole.wants, st.inventory.want(n, st.limit))
	}
	v := newAimIndex(whole)
	v.update(st.Kitties)
	c.fill(st, v)
	mates := c.members[:min(len(c.members), 8)]

	// A Hire is for one birth, so it is worth less than its score says.
	forSale, ForHire := make([]entry, 0, 3), make([]entry, 0, 2)
	strengths := make([]strength, len(v.factors))
	for i, l := range market.Listings {
		if l.births > maxBirths {
			break
		}
		a := l.Kitty()
		if v.slack(&a) < 0 {
			continue
		}
		for f := range v.factors {
			strengths[f] = v.factors[f].strength(a.Genes.Quad(v.factors[f].Trait))
		}
		births := never
		for m := range mates {
			births = math.Min(births, l.births+roughBirths(mates[m].with(strengths), min(v.slack(&a), mates[m].slack)))
		}
		list := &forSale
		if l.Hire {
			list = &ForHire
		}
		if (len(*list) < cap(*list) || -births > (*list)[len(*list)-1].worth) && !st.lists(l) {
			*list = keepBest(*list, entry{i, -births})
		}
	}
	var Bargains []*Listing
	for _, e := range slices.Concat(forSale, ForHire) {
		Bargains = append(Bargains, market.Listings[e.index])
	}
	return Bargains
}

// roughBirths guesses the births to the aim from one pair. With generations to
// spare, selection makes them grow only in step with the distance. With none, it
// is down to luck.
func roughBirths(m pairScore, slack int) float64 {
	if slack == 0 {
		return 1 / m.now
	}
	return 1 + 5*distance(m.score)
}
