// This file holds the user's kitties and the market for one search.

package rank

import (
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A forest is every kitty that a search may use, in three k-d trees: the user's own,
// the sires for hire, and the kitties for sale.
type forest struct{ own, hire, buy *tree }

func (s *search) newForest(own, market []kitty.Kitty) forest {
	f := forest{
		newTree(s.scorer, own, ""), newTree(s.scorer, market, breeding.Hire), newTree(s.scorer, market, breeding.Buy),
	}
	f.own.known, f.hire.known = s.gatherFacts(own), s.gatherFacts(market)
	f.buy.known = f.hire.known
	for _, t := range []*tree{f.own, f.hire, f.buy} {
		t.sort, t.now = s.sort, s.now
	}
	return f
}

// gatherFacts returns nothing if the order needs facts only for its ties.
func (s *search) gatherFacts(kitties []kitty.Kitty) []sortFacts {
	if s.sort == ByChance {
		return nil
	}
	known := make([]sortFacts, len(kitties))
	for i := range kitties {
		known[i] = sortFactsOf(&kitties[i], s.now)
	}
	return known
}

// nodePairs pairs some of the user's kitties with everybody.
func (f forest) nodePairs(own *node) []nodePair {
	return []nodePair{{a: own, b: f.own.root}, {a: own, b: f.hire.root}, {a: own, b: f.buy.root}}
}

// partners returns a kitty's best pairs that come before the cutoff. One that is not
// the user's pairs only with theirs.
func (s *search) partners(f forest, k *kitty.Kitty, top int, cutoff *sortKey) []scoredPair {
	alone := newTree(s.scorer, []kitty.Kitty{*k}, breeding.DealFor(k))
	alone.known, alone.now = s.gatherFacts(alone.kitties), s.now
	nodePairs := f.nodePairs(alone.root)
	alone.sires = !breeding.CanBeMatron(k)
	outsider := alone.sires || alone.deal != ""
	if outsider {
		nodePairs = []nodePair{{a: f.own.root, b: alone.root}}
	}
	found := s.run(nodePairs, top, cutoff)
	pairs := make([]scoredPair, len(found))
	for i, pair := range found {
		partner := pair.b
		if outsider {
			partner = pair.a
		}
		pairs[i] = scoredPair{k, partner.kitty(), pair.score, pair.expense}
	}
	return pairs
}
