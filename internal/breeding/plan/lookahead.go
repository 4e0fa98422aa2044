package plan

import (
	"iter"
	"slices"

	"cattery"
)

// A lookahead works out the signs that a pool would have after one more birth.
type lookahead struct {
	pool
	tally     tally
	presences []presence // by factor
	aim       signs

	mates  []*member // of the kittens in hand
	shares [][]share // by group, then by kind of kitten
	merits []merit   // backs the shares, and one kitten's products
}

// A share is what one trait of a kitten brings to the sums.
type share struct {
	merits []merit // with each mate
	solo   float64
	peaks  []float64 // by factor of the group
}

// survey takes the sums of the pool as it stands.
func (l *lookahead) survey() {
	l.tally, l.aim = tally{peak: 1, common: 1}, l.aimSigns()
	l.presences = append(l.presences[:0], make([]presence, l.wanted)...)
	for i := range l.pairs {
		l.tally.addPair(l.pairs[i].merit, l.pairs[i].slack())
	}
	for i := range l.members {
		m := &l.members[i]
		l.tally.addKitty(m.solo)
		for f := range l.presences {
			l.presences[f] = l.presences[f].plus(&m.strengths[f], m.solo)
		}
	}
}

// kittenSlack is the slack of a pair's kitten; negative if it may not breed.
func (l *lookahead) kittenSlack(p *pairing) int {
	return min(l.limit-1-cattery.KittenGeneration(p.a.Kitty, p.b.Kitty), roomy)
}

// kittens yields, for each of a pair's sample kittens that misses the aim, its
// weight and the signs of the pool with that kitten in it.
func (l *lookahead) kittens(p *pairing, broods []*brood) iter.Seq2[float64, *signs] {
	return func(yield func(float64, *signs) bool) {
		slack, s := l.kittenSlack(p), l.aim
		if slack < 0 {
			t := l.tally
			for f := range l.presences {
				cross := l.supplies[f].cross
				t.addFactor(l.presences[f].peak(cross), l.presences[f].common(&strength{}, 0, 1/t.solo, cross))
			}
			t.read(&s, l.wanted)
			yield(1, &s)
			return
		}
		l.prepare(p, broods)
		products := l.take(len(l.mates))
		for k := range broodSize {
			weight, solo, meets := 1.0, 1.0, true
			for g, br := range broods {
				kind := &br.kinds[br.kind[k]]
				weight, solo, meets = weight*kind.weight, solo*l.shares[g][br.kind[k]].solo, meets && kind.meets
			}
			if meets {
				continue
			}
			t := l.tally
			t.addKitty(solo)
			perSolo := 1 / t.solo
			for g, br := range broods {
				sh, first := &l.shares[g][br.kind[k]], l.groups[g].first
				for i, peak := range sh.peaks {
					t.addFactor(peak, l.presences[first+i].common(&br.kinds[br.kind[k]].strengths[i], solo, perSolo, l.supplies[first+i].cross))
				}
				if g == 0 {
					copy(products, sh.merits)
					continue
				}
				for m, factor := range sh.merits[:len(products)] {
					products[m] = products[m].times(factor)
				}
			}
			for m, mate := range l.mates {
				t.addPair(products[m], min(slack, mate.slack))
			}
			if t.read(&s, l.wanted); !yield(weight, &s) {
				return
			}
		}
	}
}

// prepare finds the mates for a pair's kittens, and the share of each kind.
func (l *lookahead) prepare(p *pairing, broods []*brood) {
	l.mates, l.merits = l.mates[:0], l.merits[:0]
	for i := range l.members {
		if m := &l.members[i]; m.unrelatedToKittenOf(p.a.animal, p.b.animal) {
			l.mates = append(l.mates, m)
		}
	}
	for len(l.shares) < len(broods) {
		l.shares = append(l.shares, make([]share, broodSize))
	}
	for g, br := range broods {
		for k := range br.kinds {
			sh := &l.shares[g][k]
			sh.merits, sh.solo, sh.peaks = l.take(len(l.mates)), 1, sh.peaks[:0]
			for i := range br.kinds[k].strengths {
				f, s := l.groups[g].first+i, &br.kinds[k].strengths[i]
				with := l.presences[f].plus(s, 0)
				sh.solo, sh.peaks = sh.solo*(l.factors[f].alone(*s)+plainMate), append(sh.peaks, with.peak(l.supplies[f].cross))
				for m, mate := range l.mates {
					if factor := mate.offers[f].with(s); i == 0 {
						sh.merits[m] = factor
					} else {
						sh.merits[m] = sh.merits[m].times(factor)
					}
				}
			}
		}
	}
}

// take returns scratch space that lasts until the next pair.
func (l *lookahead) take(n int) []merit {
	l.merits = slices.Grow(l.merits, n)[:len(l.merits)+n]
	return l.merits[len(l.merits)-n:]
}
