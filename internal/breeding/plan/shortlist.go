package plan

import (
	"math"
	"slices"
)

// How widely the policy looks, for each slack.
const (
	bestPairs = 20 // screened for their own score
	surePairs = 4  // of those, always looked into
	stars     = 3  // kitties for which a better mate may be bred,
	starMates = 6  // from the pairs among so many of their present mates
	finalists = 9  // screened pairs that are looked into
	numLines  = 5  // good pairs with no kitty in common
	numMates  = 6  // tried for each sample kitten
)

// A candidate is a pair of the pool, with the likeliest mates for its kitten.
type candidate struct {
	a, b  *member
	score float64
	hope  []strength      // a good kitten
	mates [numMates]entry // its mates in the pool; unused entries are worth 0
}

func (c *candidate) slack() int { return min(c.a.slack, c.b.slack) }

// A shortlist is the pairs of a pool that are worth looking into.
type shortlist struct {
	pool
	candidates []candidate
	lines      []candidate // the best pair, the best of the other kitties, and so on

	listed []bool // by place in scores
	hopes  []strength
}

// draw makes the shortlist. It holds the pairs with the best scores, parallel
// lines, the best carriers of the scarcest gene, and of a wider choice those
// whose kittens would have the best mates.
func (s *shortlist) draw() {
	s.candidates, s.lines, s.hopes = s.candidates[:0], s.lines[:0], s.hopes[:0]
	s.listed = append(s.listed[:0], make([]bool, len(s.scores))...)
	var wider []int
	for _, best := range s.bestPairs() {
		for rank, e := range best {
			if rank < surePairs {
				s.take(e.index)
			} else {
				wider = append(wider, e.index)
			}
		}
		wider = s.secondLines(wider, best)
	}
	s.drawLines()
	s.drawScarce()

	var screened [roomy + 1][finalists]entry
	rest := make([]candidate, 0, len(wider))
	for _, pair := range wider {
		if !s.listed[pair] {
			s.listed[pair] = true
			c := s.candidate(pair)
			keepBest(screened[c.slack()][:], entry{len(rest), c.mates[0].worth * s.riding(c.a, c.b, riderFloor)})
			rest = append(rest, c)
		}
	}
	for slack := range screened {
		for _, e := range &screened[slack] {
			if e.worth > 0 {
				s.candidates = append(s.candidates, rest[e.index])
			}
		}
	}
}

func (s *shortlist) pair(i, j int) int { return min(i, j)*len(s.members) + max(i, j) }

func (s *shortlist) take(pair int) {
	if !s.listed[pair] {
		s.listed[pair] = true
		s.candidates = append(s.candidates, s.candidate(pair))
	}
}

func (s *shortlist) candidate(pair int) candidate {
	c := candidate{a: &s.members[pair/len(s.members)], b: &s.members[pair%len(s.members)], score: s.scores[pair]}
	s.hopes = s.blend(s.hopes, c.a.strengths, c.b.strengths)
	if c.hope = s.hopes[len(s.hopes)-s.wanted:]; c.slack() > 0 {
		s.findMates(c.mates[:], c.hope, c.a, c.b)
	}
	return c
}

func (s *shortlist) bestPairs() (best [roomy + 1][]entry) {
	n := len(s.members)
	for i := range s.members {
		for j := i + 1; j < n; j++ {
			a, b := &s.members[i], &s.members[j]
			if score := s.scores[i*n+j]; score > 0 {
				list := &best[min(a.slack, b.slack)]
				if *list == nil {
					*list = make([]entry, 0, bestPairs)
				}
				*list = keepBest(*list, entry{i*n + j, score * s.riding(a, b, riderFloor)})
			}
		}
	}
	return best
}

// secondLines adds the pairs among the best mates of the best pairs' kitties.
func (s *shortlist) secondLines(pairs []int, best []entry) []int {
	n := len(s.members)
	leaders := make([]int, 0, stars)
	for _, e := range best {
		for _, i := range [...]int{e.index / n, e.index % n} {
			if len(leaders) < stars && !slices.Contains(leaders, i) {
				leaders = append(leaders, i)
			}
		}
	}
	for _, star := range leaders {
		mates := make([]entry, 0, starMates)
		for i := range s.members {
			// A kitten of the star's own parent would be its sibling.
			if m, of := &s.members[i], s.members[star].Parents.Value; i != star && m.slack > 0 && m.ID != of.Matron && m.ID != of.Sire {
				mates = keepBest(mates, entry{i, math.Abs(s.scores[star*n+i])})
			}
		}
		for k, a := range mates {
			for _, b := range mates[:k] {
				if pair := s.pair(a.index, b.index); s.scores[pair] > 0 {
					pairs = append(pairs, pair)
				}
			}
		}
	}
	return pairs
}

// drawLines finds good pairs with no kitty in common, whose kittens can
// therefore breed with each other.
func (s *shortlist) drawLines() {
	n := len(s.members)
	var free []int
	for i := range s.members {
		if s.members[i].slack > 0 {
			free = append(free, i)
		}
	}
	for len(s.lines) < numLines {
		var best entry
		for k, i := range free {
			if s.members[i].bestScore <= best.worth {
				continue
			}
			for _, j := range free[k+1:] {
				if score := s.scores[i*n+j]; score > best.worth {
					best = entry{i*n + j, score}
				}
			}
		}
		if best.worth == 0 {
			return
		}
		free = slices.DeleteFunc(free, func(i int) bool { return i == best.index/n || i == best.index%n })
		if s.lines = append(s.lines, s.candidate(best.index)); len(s.lines) <= 3 {
			s.take(best.index)
		}
	}
}

// drawScarce takes the two pairs that best bring on the scarcest gene.
func (s *shortlist) drawScarce() {
	f := 0
	for g := range s.supplies {
		if s.supplies[g].level < s.supplies[f].level {
			f = g
		}
	}
	n := len(s.members)
	var best [2]entry
	for i := range s.members {
		for j := i + 1; j < n; j++ {
			a, b := &s.members[i], &s.members[j]
			factor := a.offers[f].with(b.strengths[f])
			if worth := s.scores[i*n+j] * factor * factor * factor; worth > best[1].worth && min(a.slack, b.slack) > 0 {
				keepBest(best[:], entry{i*n + j, worth})
			}
		}
	}
	for _, e := range best {
		if e.worth > 0 {
			s.take(e.index)
		}
	}
}
