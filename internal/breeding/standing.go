package breeding

import (
	"cmp"
	"time"

	"cattery"
	"cattery/genetics"
)

// A standing is a pair's place in the order. For two nodes it is one that none
// of their pairs comes before, since each part is the best that it can be.
type standing struct {
	outlay     float64 // the cost or time, if the order is by one
	score      genetics.Chance
	wait       time.Duration
	generation uint16
	low, high  cattery.ID
}

// compareMerit compares all but what breaks ties.
func (s *standing) compareMerit(t *standing) int {
	if s.outlay != t.outlay {
		return cmp.Compare(s.outlay, t.outlay)
	}
	return t.score.Compare(s.score)
}

func (s *standing) before(t *standing) bool {
	switch merit := s.compareMerit(t); {
	case merit != 0:
		return merit < 0
	case s.wait != t.wait:
		return s.wait < t.wait
	case s.generation != t.generation:
		return s.generation < t.generation
	case s.low != t.low:
		return s.low < t.low
	}
	return s.high < t.high
}

// breakTies sets the parts that only count between pairs of equal merit.
func (s *standing) breakTies(x, y *facts) {
	s.wait = max(x.wait, y.wait)
	s.generation = max(x.generationAt(s.wait), y.generationAt(s.wait))
	i, j := x.idAt(s.wait, s.generation), y.idAt(s.wait, s.generation)
	s.low, s.high = min(i, j), max(i, j)
}

// Facts are what orders pairs, apart from genes: one kitty's, or the least of
// each among several.
type facts struct {
	price      float64
	wait       time.Duration
	id         cattery.ID
	generation uint16
	cooldown   cattery.Cooldown

	// Of the kitty that comes first by wait, then generation, then id. The least
	// generation and id may belong to kitties that a tie has already left behind.
	firstID         cattery.ID
	firstGeneration uint16
}

// factsOf leaves out the price, which only one order needs.
func factsOf(k *cattery.Kitty) facts {
	generation := k.Generation.Value
	return facts{0, k.Wait(), k.ID, generation, k.Cooldown(), k.ID, generation}
}

// lower makes f cover g's kitties too.
func (f *facts) lower(g *facts) {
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
func (f *facts) generationAt(wait time.Duration) uint16 {
	if f.wait == wait {
		return f.firstGeneration
	}
	return f.generation
}

// idAt bounds the id of the kitties of at most this wait and generation.
func (f *facts) idAt(wait time.Duration, generation uint16) cattery.ID {
	if f.wait == wait && f.firstGeneration == generation {
		return f.firstID
	}
	return f.id
}
