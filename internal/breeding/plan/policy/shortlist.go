// This file picks the pairs of a pool that are worth a look ahead.

package policy

import "slices"

// How many pairs are looked into, for each slack that pairs have.
const (
	likeliest   = 2 // for the aim at the very next birth
	bestScoring = 3
	varied      = 6 // the best scores, with no kitty in more than two
	disjoint    = 2 // the best scores, with no kitty in common
	notReady    = 4 // the best scores among those that must be waited for
)

// searched is how far down the best scores the varied and the disjoint pairs are sought.
const searched = 40

// shortlist returns pairs that are ready by the given time, and a few of the best that are not.
func (p *pool) shortlist(now float64) (pairs []*pairing) {
	var soon, single [likeliest]entry // Single has the likeliest of all, however slow.
	var later [notReady]entry
	var bySlack [maxSlack + 1][searched]entry
	for i := range p.pairs {
		pair := &p.pairs[i]
		// Of two equal pairs, the faster is better.
		bonus := p.extrasScore(pair.a, pair.b, extraFloor) * (1 - 1e-6*float64(pair.a.CooldownIndex+pair.b.CooldownIndex))
		keepBest(single[:], entry{i, pair.now * bonus})
		bonus *= pair.a.speed * pair.b.speed
		if pair.readyAt() > now {
			keepBest(later[:], entry{i, pair.score * bonus})
			continue
		}
		keepBest(soon[:], entry{i, pair.now * bonus})
		keepBest(bySlack[pair.slack()][:], entry{i, pair.score * bonus})
	}
	for slack := maxSlack; slack >= 0; slack-- {
		pairs = p.take(pairs, bySlack[slack][:], bestScoring, bestScoring)
		if slack > 0 {
			pairs = p.take(pairs, bySlack[slack][:], varied, 2)
			pairs = p.take(pairs, bySlack[slack][:], disjoint, 1)
		}
	}
	return p.take(pairs, slices.Concat(soon[:], later[:], single[:]), searched, searched)
}

// take adds to pairs the first n of some more, passing over those that would put a kitty in more than so many.
func (p *pool) take(pairs []*pairing, ranked []entry, n, each int) []*pairing {
	uses := make([]int, len(p.members))
	for _, i := range appendPlaces(make([]int, 0, searched), ranked) {
		if pair := &p.pairs[i]; n > 0 && max(uses[pair.a.place], uses[pair.b.place]) < each {
			uses[pair.a.place]++
			uses[pair.b.place]++
			if n--; !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}
