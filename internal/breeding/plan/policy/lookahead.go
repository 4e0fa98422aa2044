// This file works out what a pool would be like with one more kitten in it.

package policy

import (
	"slices"

	"cattery/genetics"
)

// A lookahead works out the features that a pool would have after one more birth.
type lookahead struct {
	pool
	poolSums  poolSums
	geneSums  []geneSums // by factor
	bestScore float64    // of the pairs
	present   prospect   // the pool as it stands

	shares [genetics.NumTraits]map[genetics.Quad]*share // by group, then by kind of kitten
	scores []pairScore                                  // backs the shares

	// Scratch space for the pair in hand.
	mates  []mate
	byKind [genetics.NumTraits][sampleSize]*share
}

// A mate is a member that could breed with the kittens in hand.
type mate struct {
	place, slack int
	lasting      float64
	use          usage // of its pair with one kitten
}

// A prospect is a pool after a birth, on average over the kittens that miss the aim. No rest or cooldown changes it.
type prospect struct {
	features features // those of the genes
	uses     []usage  // of each member, and last of the kitten
	entrance entrance // that the kittens had to pass
}

// A share is what one trait of a kitten brings to the sums.
type share struct {
	scores []pairScore // with each member
	solo   float64
	peaks  []float64 // by factor of the group
}

// begin takes the sums of the pool as it stands.
func (l *lookahead) begin() {
	l.poolSums, l.bestScore, l.scores = poolSums{peak: 1, common: 1}, 0, l.scores[:0]
	for g := range l.groups {
		l.shares[g] = make(map[genetics.Quad]*share, sampleSize)
	}
	l.geneSums = append(l.geneSums[:0], make([]geneSums, l.wanted)...)
	l.present = prospect{features: l.aimFeatures(), uses: make([]usage, len(l.members)+1)}
	for i := range l.members {
		m := &l.members[i]
		l.poolSums.addKitty(m.solo * m.lasting())
		for f := range l.geneSums {
			l.geneSums[f] = l.geneSums[f].plus(&m.strengths[f], m.solo*m.lasting())
		}
	}
	for i := range l.pairs {
		p := &l.pairs[i]
		use := l.poolSums.addPair(p.weighted(p.a.lasting()*p.b.lasting()), p.slack())
		l.present.uses[p.a.place].add(use, usage{1, 1})
		l.present.uses[p.b.place].add(use, usage{1, 1})
		l.bestScore = max(l.bestScore, p.score)
	}
	for i, use := range l.present.uses {
		l.present.uses[i] = use.over(l.poolSums.usage())
	}
	t := l.poolSums
	for f := range l.geneSums {
		cross := l.supplies[f].cross
		t.addFactor(l.geneSums[f].peak(cross), l.geneSums[f].common(&strength{}, 0, 1/t.solo, cross))
	}
	t.read(&l.present.features, l.wanted)
}

// kittenSlack is the slack of a pair's kitten; negative if it may not breed.
func (l *lookahead) kittenSlack(p *pairing) int { return min(l.limit-1-p.generation(), maxSlack) }

// after returns the prospect of a pair, from the first n of its sample kittens. One that would not pass the entrance
// leaves the pool as it is.
func (l *lookahead) after(p *pairing, samples []*traitSample, n int, e entrance) *prospect {
	unchanged := &prospect{l.present.features, l.present.uses, e}
	if e.slack < 0 {
		return unchanged
	}
	l.prepare(p, samples)
	next := &prospect{uses: make([]usage, len(l.members)+1), entrance: e}
	s, kitten := l.present.features, &next.uses[len(l.members)]
	var outside, total float64 // weights of the kittens
	var left usage             // the weighted shares that are left to the pairs without the kitten
	for k := range n {
		weight, solo, meets := 1.0, 1.0, true
		for g, sample := range samples {
			kind := &sample.kinds[sample.kind[k]]
			weight, solo, meets = weight*kind.weight, solo*l.byKind[g][sample.kind[k]].solo, meets && kind.meets
		}
		if meets {
			continue
		}
		if total += weight; !l.getsIn(e, samples, k, solo) {
			outside += weight
			continue
		}
		t := l.sumWith(samples, k, solo, e.slack)
		t.read(&s, l.wanted)
		next.features.add(&s, weight)
		each := usage{weight, weight}.over(t.usage())
		left.add(l.poolSums.usage(), each)
		for m := range l.mates {
			next.uses[l.mates[m].place].add(l.mates[m].use, each)
		}
	}
	if total == outside {
		return unchanged
	}
	next.features.add(&l.present.features, outside)
	for i := range next.features {
		next.features[i] /= total
	}
	// So far a member's use is that of its pair with the kitten, and those add up to the kitten's.
	left.add(usage{1, 1}, usage{outside, outside})
	for i := range l.members {
		kitten.add(next.uses[i], usage{1 / total, 1 / total})
		next.uses[i].add(l.present.uses[i], left)
		next.uses[i] = next.uses[i].over(usage{total, total})
	}
	return next
}

// sumWith returns the sums of the pool with the kth sample kitten in it.
func (l *lookahead) sumWith(samples []*traitSample, k int, solo float64, slack int) poolSums {
	t := l.poolSums
	t.addKitty(solo)
	perSolo := 1 / t.solo
	scores := make([][]pairScore, 0, genetics.NumTraits)
	for g, sample := range samples {
		sh, first := l.byKind[g][sample.kind[k]], l.groups[g].first
		for i, peak := range sh.peaks {
			own := &sample.kinds[sample.kind[k]].strengths[i]
			t.addFactor(peak, l.geneSums[first+i].common(own, solo, perSolo, l.supplies[first+i].cross))
		}
		scores = append(scores, sh.scores)
	}
	for m := range l.mates {
		mate := &l.mates[m]
		product := pairScore{mate.lasting, mate.lasting}
		for _, factors := range scores {
			product = product.times(factors[mate.place])
		}
		mate.use = t.addPair(product, min(slack, mate.slack))
	}
	return t
}

// prepare finds the mates for a pair's kittens, and the share of each kind.
func (l *lookahead) prepare(p *pairing, samples []*traitSample) {
	l.mates = l.mates[:0]
	for i := range l.members {
		if m := &l.members[i]; m.unrelatedToKittenOf(p.a.Kitty, p.b.Kitty) {
			l.mates = append(l.mates, mate{place: i, slack: m.slack, lasting: m.lasting()})
		}
	}
	for g, sample := range samples {
		for k, kind := range sample.kinds {
			if l.byKind[g][k] = l.shares[g][kind.quad]; l.byKind[g][k] == nil {
				l.byKind[g][k] = l.newShare(l.groups[g].first, kind.strengths)
				l.shares[g][kind.quad] = l.byKind[g][k]
			}
		}
	}
}

// newShare returns the share of a trait that has these strengths in the factors from the first on.
func (l *lookahead) newShare(first int, strengths []strength) *share {
	l.scores = slices.Grow(l.scores, len(l.members))[:len(l.scores)+len(l.members)]
	sh := &share{solo: 1, scores: l.scores[len(l.scores)-len(l.members):]}
	for i := range strengths {
		f, s := first+i, &strengths[i]
		with := l.geneSums[f].plus(s, 0)
		sh.solo *= l.factors[f].alone(*s) + averageMate
		sh.peaks = append(sh.peaks, with.peak(l.supplies[f].cross))
		for m := range sh.scores {
			if factor := l.halves[m*l.wanted+f].with(s); i == 0 {
				sh.scores[m] = factor
			} else {
				sh.scores[m] = sh.scores[m].times(factor)
			}
		}
	}
	return sh
}
