// This file works out the features that a pool would have with one more kitten in it.

package policy

import (
	"iter"
	"slices"

	"cattery"
)

// A lookahead works out the features that a pool would have after one more birth.
type lookahead struct {
	pool
	poolSums poolSums
	geneSums []geneSums // by factor
	aim      features

	mates  []*member   // of the kittens in hand
	shares [][]share   // by group, then by kind of kitten
	scores []pairScore // backs the shares, and one kitten's products
}

// A share is what one trait of a kitten brings to the sums.
type share struct {
	scores []pairScore // with each mate
	solo   float64
	peaks  []float64 // by factor of the group
}

// sumPool takes the sums of the pool as it stands.
func (l *lookahead) sumPool() {
	l.poolSums, l.aim = poolSums{peak: 1, common: 1}, l.aimFeatures()
	l.geneSums = append(l.geneSums[:0], make([]geneSums, l.wanted)...)
	for i := range l.pairs {
		l.poolSums.addPair(l.pairs[i].pairScore, l.pairs[i].slack())
	}
	for i := range l.members {
		m := &l.members[i]
		l.poolSums.addKitty(m.solo)
		for f := range l.geneSums {
			l.geneSums[f] = l.geneSums[f].plus(&m.strengths[f], m.solo)
		}
	}
}

// kittenSlack is the slack of a pair's kitten; negative if it may not breed.
func (l *lookahead) kittenSlack(p *pairing) int {
	return min(l.limit-1-cattery.KittenGeneration(p.a.Kitty.Kitty, p.b.Kitty.Kitty), maxSlack)
}

// kittens yields, for each of a pair's sample kittens that misses the aim, its
// weight and the features of the pool with that kitten in it.
func (l *lookahead) kittens(p *pairing, samples []*traitSample) iter.Seq2[float64, *features] {
	return func(yield func(float64, *features) bool) {
		slack, s := l.kittenSlack(p), l.aim
		if slack < 0 {
			t := l.poolSums
			for f := range l.geneSums {
				cross := l.supplies[f].cross
				t.addFactor(l.geneSums[f].peak(cross), l.geneSums[f].common(&strength{}, 0, 1/t.solo, cross))
			}
			t.read(&s, l.wanted)
			yield(1, &s)
			return
		}
		l.prepare(p, samples)
		products := l.take(len(l.mates))
		for k := range sampleSize {
			weight, solo, meets := 1.0, 1.0, true
			for g, sample := range samples {
				kind := &sample.kinds[sample.kind[k]]
				weight, solo, meets = weight*kind.weight, solo*l.shares[g][sample.kind[k]].solo, meets && kind.meets
			}
			if meets {
				continue
			}
			t := l.poolSums
			t.addKitty(solo)
			perSolo := 1 / t.solo
			for g, sample := range samples {
				sh, first := &l.shares[g][sample.kind[k]], l.groups[g].first
				for i, peak := range sh.peaks {
					own := &sample.kinds[sample.kind[k]].strengths[i]
					t.addFactor(peak, l.geneSums[first+i].common(own, solo, perSolo, l.supplies[first+i].cross))
				}
				if g == 0 {
					copy(products, sh.scores)
					continue
				}
				for m, factor := range sh.scores[:len(products)] {
					products[m] = products[m].times(factor)
				}
			}
			for m, mate := range l.mates {
				t.addPair(products[m], min(slack, mate.slack))
			}
			t.read(&s, l.wanted)
			if !yield(weight, &s) {
				return
			}
		}
	}
}

// prepare finds the mates for a pair's kittens, and the share of each kind.
func (l *lookahead) prepare(p *pairing, samples []*traitSample) {
	l.mates, l.scores = l.mates[:0], l.scores[:0]
	for i := range l.members {
		if m := &l.members[i]; m.unrelatedToKittenOf(p.a.Kitty, p.b.Kitty) {
			l.mates = append(l.mates, m)
		}
	}
	for len(l.shares) < len(samples) {
		l.shares = append(l.shares, make([]share, sampleSize))
	}
	for g, sample := range samples {
		for k := range sample.kinds {
			sh := &l.shares[g][k]
			sh.scores, sh.solo, sh.peaks = l.take(len(l.mates)), 1, sh.peaks[:0]
			for i := range sample.kinds[k].strengths {
				f, s := l.groups[g].first+i, &sample.kinds[k].strengths[i]
				with := l.geneSums[f].plus(s, 0)
				sh.solo *= l.factors[f].alone(*s) + averageMate
				sh.peaks = append(sh.peaks, with.peak(l.supplies[f].cross))
				for m, mate := range l.mates {
					if factor := mate.halves[f].with(s); i == 0 {
						sh.scores[m] = factor
					} else {
						sh.scores[m] = sh.scores[m].times(factor)
					}
				}
			}
		}
	}
}

// take returns scratch space that lasts until the next pair.
func (l *lookahead) take(n int) []pairScore {
	l.scores = slices.Grow(l.scores, n)[:len(l.scores)+n]
	return l.scores[len(l.scores)-n:]
}
