// This file picks, for a goal of one gene, the few listings among which its best partner must be. A ranking of the whole
// market for each of a hundred goals would take a hundred times as long as one.

package goals

import (
	"cmp"
	"slices"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/internal/count"
	"cattery/kitty"
)

// A sortedMarket is a search's listings, the cheapest first.
type sortedMarket struct {
	listings []*kitty.Kitty
	quads    [genetics.NumTraits][]genetics.Quad // of each listing, side by side so that they are quick to go through
	terms    []uint8                             // its deal, and if time is what counts, its cooldown
	family   map[kitty.ID]bool                   // the user's kitties and their parents
}

func sortMarket(s advise.Search) *sortedMarket {
	type priced struct {
		price float64
		index int
	}
	order := make([]priced, len(s.Market))
	for i := range s.Market {
		order[i] = priced{s.Market[i].Auction.PriceAt(s.Query.Prices.Now).Ether(), i}
	}
	slices.SortFunc(order, func(a, b priced) int { return cmp.Or(cmp.Compare(a.price, b.price), a.index-b.index) })

	m := &sortedMarket{family: map[kitty.ID]bool{}}
	for t := range m.quads {
		m.quads[t] = make([]genetics.Quad, len(order))
	}
	for i, o := range order {
		k := &s.Market[o.index]
		terms := count.If(breeding.DealFor(k) == breeding.Hire) + 2*int(k.Cooldown())*count.If(s.Query.Sort == rank.ByTime)
		m.listings, m.terms = append(m.listings, k), append(m.terms, uint8(terms))
		for t := range genetics.Trait(genetics.NumTraits) {
			m.quads[t][i] = k.Genes.Quad(t)
		}
	}
	own := s.Own
	if s.Query.With != nil {
		own = []kitty.Kitty{*s.Query.With}
	}
	for i := range own {
		m.family[own[i].ID], m.family[own[i].Parents.Value.Matron], m.family[own[i].Parents.Value.Sire] = true, true, true
	}
	delete(m.family, 0)
	return m
}

// shortlist returns listings that give a gene with as good a chance, cost or time as all those that are allowed.
//
// All that matters of a parent's genes is which slots hold the gene, its neighbour (with which it mutates away), or one of
// the two that mutate into it. Of the listings that are alike in that and in their terms, none beats the cheapest, unless
// that one must rest or is kin to its mate. So each such class gives its cheapest, up to one that can breed now with anybody.
func (m *sortedMarket) shortlist(g genetics.Gene, allowed func(*kitty.Kitty) bool) (picked []kitty.Kitty) {
	const roles = 5
	var role [genetics.NumValues]int
	role[g.Value()], role[g.Value()^1] = 1, 2
	if x, y, mutant := g.MutatesFrom(); mutant {
		role[x.Value()], role[y.Value()] = 3, 4
	}
	var done [2 * (kitty.MaxCooldown + 1)][roles * roles * roles * roles]bool
	for i, q := range m.quads[g.Trait()] {
		class := &done[m.terms[i]][role[q[0]]+roles*(role[q[1]]+roles*(role[q[2]]+roles*role[q[3]]))]
		if k := m.listings[i]; !*class && allowed(k) {
			picked = append(picked, *k)
			*class = k.Wait() == 0 && !m.family[k.ID] && !m.family[k.Parents.Value.Matron] && !m.family[k.Parents.Value.Sire]
		}
	}
	return picked
}
