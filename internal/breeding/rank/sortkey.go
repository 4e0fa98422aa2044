// This file defines the order of pairs, ties included.

package rank

import (
	"cmp"
	"time"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A sortKey is what pairs are ordered by, most significant first. The key of two
// nodes is a bound: each part is the best that it can be, so none of their pairs
// comes before it.
type sortKey struct {
	expense    float64 // the cost or time, if the order is by one
	score      genetics.Chance
	cost       float64 // so that of two pairs with the same score, the cheaper deal comes first
	wait       time.Duration
	generation uint16
	low, high  kitty.ID
}

// compareBeforeTies compares all but what breaks ties.
func (s *sortKey) compareBeforeTies(t *sortKey) int {
	if s.expense != t.expense {
		return cmp.Compare(s.expense, t.expense)
	}
	return t.score.Compare(s.score)
}

func (s *sortKey) before(t *sortKey) bool {
	switch order := s.compareBeforeTies(t); {
	case order != 0:
		return order < 0
	case s.cost != t.cost:
		return s.cost < t.cost
	case s.wait != t.wait:
		return s.wait < t.wait
	case s.generation != t.generation:
		return s.generation < t.generation
	case s.low != t.low:
		return s.low < t.low
	}
	return s.high < t.high
}

// breakTies sets the parts that only count between pairs of equal expense and score.
func (s *sortKey) breakTies(x, y *sortFacts, costs *breeding.CostModel, deal breeding.Deal) {
	s.cost = costs.Cost(s.score.Float64(), deal, y.price)
	s.wait = max(x.wait, y.wait)
	s.generation = max(x.generationAt(s.wait), y.generationAt(s.wait))
	i, j := x.idAt(s.wait, s.generation), y.idAt(s.wait, s.generation)
	s.low, s.high = min(i, j), max(i, j)
}

// sortFacts are what a kitty brings to a sort key, apart from its genes. For a node,
// each is the least among its kitties.
type sortFacts struct {
	price      float64
	wait       time.Duration
	id         kitty.ID
	generation uint16
	cooldown   kitty.Cooldown

	// These are of the kitty that comes first by wait, then generation, then id. They
	// give a tighter bound in a tie than the least generation and the least id, which
	// may belong to kitties that wait longer.
	firstID         kitty.ID
	firstGeneration uint16
}

func sortFactsOf(k *kitty.Kitty, now time.Time) sortFacts {
	price, generation := 0.0, k.Generation.Value
	if breeding.DealFor(k) != "" {
		price = breeding.WeiAsFloat(k.Auction.PriceAt(now))
	}
	return sortFacts{price, k.Wait(), k.ID, generation, k.Cooldown(), k.ID, generation}
}

// lower makes f cover g's kitties too.
func (f *sortFacts) lower(g *sortFacts) {
	if g.wait < f.wait || g.wait == f.wait &&
		(g.firstGeneration < f.firstGeneration || g.firstGeneration == f.firstGeneration && g.firstID < f.firstID) {
		f.wait, f.firstGeneration, f.firstID = g.wait, g.firstGeneration, g.firstID
	}
	if g.price < f.price {
		f.price = g.price
	}
	f.id, f.generation, f.cooldown = min(f.id, g.id), min(f.generation, g.generation), min(f.cooldown, g.cooldown)
}

// generationAt bounds the generation of the kitties that wait at most so long.
func (f *sortFacts) generationAt(wait time.Duration) uint16 {
	if f.wait == wait {
		return f.firstGeneration
	}
	return f.generation
}

// idAt bounds the id of the kitties of at most this wait and generation.
func (f *sortFacts) idAt(wait time.Duration, generation uint16) kitty.ID {
	if f.wait == wait && f.firstGeneration == generation {
		return f.firstID
	}
	return f.id
}
