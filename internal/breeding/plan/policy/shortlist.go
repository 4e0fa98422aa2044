// This file picks the pairs of a pool that are worth a look ahead.

package policy

import "slices"

// How many pairs are looked into, for each slack that pairs have.
const (
	likeliest   = 3 // for the aim at the very next birth
	bestScoring = 6
	varied      = 8 // the best scores, with no kitty in more than two
	disjoint    = 3 // the best scores, with no kitty in common
	forScarcest = 2 // those that best bring on the scarcest gene
	notReady    = 4 // the best scores among those that must be waited for
)

// A shortlist is the pairs of a pool that are worth looking into.
type shortlist struct {
	candidates []*pairing
	ranked     [maxSlack + 1][]entry // places in the pool's pairs, by slack
}

// searched is how far down the best scores the varied and the disjoint pairs are sought.
const searched = 64

// draw lists pairs that are ready by the given time, and a few of the best that are not.
func (s *shortlist) draw(p *pool, now float64) {
	s.candidates = s.candidates[:0]
	scarcest := 0
	for f := range p.supplies {
		if p.supplies[f].level < p.supplies[scarcest].level {
			scarcest = f
		}
	}
	var soon [likeliest]entry
	var later [notReady]entry
	var single [2]entry // the likeliest of all, however slow
	var scarce [forScarcest]entry
	for slack := range s.ranked {
		s.ranked[slack] = slices.Grow(s.ranked[slack][:0], searched)[:0:searched]
	}
	for i := range p.pairs {
		pair := &p.pairs[i]
		// Of two equal pairs, the faster is better.
		bonus := p.extrasScore(pair.a, pair.b, extraFloor) * (1 - 1e-6*float64(pair.a.CooldownIndex+pair.b.CooldownIndex))
		keepBest(single[:], entry{i, pair.now * bonus})
		bonus *= pair.speed()
		if pair.readyAt() > now {
			keepBest(later[:], entry{i, pair.score * bonus})
			continue
		}
		keepBest(soon[:], entry{i, pair.now * bonus})
		s.ranked[pair.slack()] = keepBest(s.ranked[pair.slack()], entry{i, pair.score * bonus})
		if pair.slack() > 0 {
			factor := pair.a.halves[scarcest].with(&pair.b.strengths[scarcest]).score
			keepBest(scarce[:], entry{i, pair.score * factor * factor * factor * pair.speed()})
		}
	}
	for slack, ranked := range slices.Backward(s.ranked[:]) {
		s.take(p, ranked, bestScoring, bestScoring)
		if slack > 0 {
			s.take(p, ranked, varied, 2)
			s.take(p, ranked, disjoint, 1)
		}
	}
	s.take(p, soon[:], likeliest, likeliest)
	s.take(p, scarce[:], forScarcest, forScarcest)
	s.take(p, later[:], notReady, notReady)
	s.take(p, single[:], len(single), len(single))
}

// take lists the first n of some pairs, passing over those that would put a
// kitty in more than so many.
func (s *shortlist) take(p *pool, ranked []entry, n, each int) {
	var used []*member
	uses := func(m *member) (n int) {
		for _, u := range used {
			if u == m {
				n++
			}
		}
		return n
	}
	for _, e := range ranked {
		if e.worth == 0 || len(used) == 2*n {
			return
		}
		if pair := &p.pairs[e.index]; uses(pair.a) < each && uses(pair.b) < each {
			used = append(used, pair.a, pair.b)
			if !slices.Contains(s.candidates, pair) {
				s.candidates = append(s.candidates, pair)
			}
		}
	}
}
