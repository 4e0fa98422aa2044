// This file works out the features that a pool would have with one more kitten in it.

package policy

import (
	"iter"
	"slices"

	"cattery/kitty"
)

// A lookahead works out the features that a pool would have after one more birth.
type lookahead struct {
	pool
	poolSums poolSums
	geneSums []geneSums // by factor
	aim      features

	bestScore            float64 // of the pairs, unweighted
	pairScale, soloScale float64 // of the speeds; see begin
	kittenSpeed          speed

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

// begin readies the look ahead for a pool.
//
// The network knows nothing of time. It is told of it through the scores, which are weighted by the kitties' speeds, so
// that a fresh kitten is a gain even if its worn parent had genes as good. The weights are scaled to leave the pool as it
// stands unchanged, which keeps the features in the range that the network was fitted on.
func (l *lookahead) begin() {
	l.aim, l.bestScore = l.aimFeatures(), 0
	var plain, weighted float64
	for i := range l.pairs {
		p := &l.pairs[i]
		plain, weighted, l.bestScore = plain+fourth(p.score), weighted+fourth(p.score*p.speed()), max(l.bestScore, p.score)
	}
	l.pairScale, plain, weighted = fourthRoot(plain/weighted), 0, 0
	for i := range l.members {
		m := &l.members[i]
		plain, weighted = plain+fourth(m.solo), weighted+fourth(m.solo*m.speed.alone())
	}
	l.soloScale = fourthRoot(plain / weighted)
}

// hiredAgain is the weight of a sire for hire once the next birth is past. He may be gone by then, or cost his price anew.
const hiredAgain = 0.3

// sumPool takes the sums of the pool as it will stand once a pair has bred, without the kitten.
func (l *lookahead) sumPool(g *Goal, p *pairing) {
	l.poolSums = poolSums{peak: 1, common: 1}
	l.geneSums = append(l.geneSums[:0], make([]geneSums, l.wanted)...)
	if p.a != nil {
		l.kittenSpeed = g.speeds.of(kitty.CooldownAtBirth(uint16(min(p.generation(), slowestGeneration))), p.generation())
	}
	for i := range l.members {
		m := &l.members[i]
		m.later = m.speed
		if m.ForHire() {
			m.later.cooldown *= hiredAgain
		} else if m == p.a || m == p.b {
			m.later = g.speeds.of(m.CooldownIndex.Next(), m.generation())
		}
		solo := m.solo * m.later.alone() * l.soloScale
		l.poolSums.addKitty(solo)
		for f := range l.geneSums {
			l.geneSums[f] = l.geneSums[f].plus(&m.strengths[f], solo)
		}
	}
	for i := range l.pairs {
		q := &l.pairs[i]
		l.poolSums.addPair(q.weighted(q.a.later.with(q.b.later)*l.pairScale), q.slack())
	}
}

// kittenSlack is the slack of a pair's kitten; negative if it may not breed.
func (l *lookahead) kittenSlack(p *pairing) int {
	return min(l.limit-1-p.generation(), maxSlack)
}

// unchanged returns the features of the pool if the next birth brings nothing.
func (l *lookahead) unchanged(g *Goal) *features {
	l.sumPool(g, &pairing{})
	return l.withoutKitten()
}

// withoutKitten returns the features of the sums as they are.
func (l *lookahead) withoutKitten() *features {
	t, s := l.poolSums, l.aim
	for f := range l.geneSums {
		cross := l.supplies[f].cross
		t.addFactor(l.geneSums[f].peak(cross), l.geneSums[f].common(&strength{}, 0, 1/t.solo, cross))
	}
	t.read(&s, l.wanted)
	return &s
}

// kittens yields, for each of a pair's sample kittens that misses the aim, its weight and the features of the pool with
// that kitten in it. Those that would not get into the pool come last, as one.
func (l *lookahead) kittens(p *pairing, samples []*traitSample) iter.Seq2[float64, *features] {
	return func(yield func(float64, *features) bool) {
		slack, s := l.kittenSlack(p), l.aim
		if slack < 0 {
			yield(1, l.withoutKitten())
			return
		}
		l.prepare(p, samples)
		products, entrance := l.take(len(l.mates)), l.entranceFor(p)
		outside := 0.0 // the weight of the kittens that would not get into the pool
		for k := range sampleSize {
			weight, solo, meets := 1.0, 1.0, true
			for g, sample := range samples {
				kind := &sample.kinds[sample.kind[k]]
				weight, solo, meets = weight*kind.weight, solo*l.shares[g][sample.kind[k]].solo, meets && kind.meets
			}
			if meets {
				continue
			}
			if !l.getsIn(entrance, samples, k, solo) {
				outside += weight
				continue
			}
			solo *= l.kittenSpeed.alone() * l.soloScale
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
		if outside > 0 {
			yield(outside, l.withoutKitten())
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
					if factor := mate.halves[f].with(s); i == 0 && g == 0 {
						sh.scores[m] = factor.weighted(l.kittenSpeed.with(mate.later) * l.pairScale)
					} else if i == 0 {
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
