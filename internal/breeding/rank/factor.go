// This file bounds the odds of what a target asks of one trait.

package rank

import (
	"math/bits"
	"slices"

	"cattery/genetics"
)

// A factor is what a target asks of one trait. Traits are independent, so a pair's
// chance is the product of its factors' odds. The coefficients that bound those odds
// are all found by asking genetics about made-up parents.
type factor struct {
	genetics.Condition
	shows  primaryOdds
	hidden *hiddenFactor // nil if the condition is about the primary alone
}

// primaryOdds is the formula for the odds that a kitten shows one of a set of genes.
//
// Call a parent's weight for some genes the share of births in which it offers one
// of them as the primary. Without mutations the odds are the average of the two
// parents' weights for the set, which is base + slope × (weight + weight).
//
// A mutation needs one parent to offer gene 2k and the other 2k+1, so it happens in
// proportion to the product of those two weights. Each mutation that leads into the
// set, or out of it, adds a term with such a product.
type primaryOdds struct {
	base, slope   int32 // the odds for no weight, and for each unit of it
	feature       int
	mutationTerms []mutationTerm
}

// A mutationTerm is what one mutation adds to the odds. Its slope is negative if the
// mutation takes births away from the wanted genes.
type mutationTerm struct {
	even, odd int // the features that hold the weights of genes 2k and 2k+1
	slope     int32
}

// halfUnit is the odds that a unit of one parent's weight is worth.
const halfUnit = int32(genetics.Certain) / 2 / fullWeight

// mutations lists what each two genes, 2k and 2k+1, can become, and the odds of
// it for each unit of the product of their weights.
var mutations = func() (all [genetics.NumValues / 2]struct {
	mutant uint8
	slope  int32
}) {
	for k := range all {
		for path := range genetics.Paths(purebred(uint8(2*k)), purebred(uint8(2*k+1))) {
			if path.Source == genetics.FromMutation {
				all[k].mutant = path.Value
				all[k].slope += int32(path.Odds)
			}
		}
		all[k].slope /= fullWeight * fullWeight
	}
	return all
}()

func purebred(v uint8) genetics.Quad { return genetics.Quad{v, v, v, v} }

func size(values genetics.ValueSet) int { return bits.OnesCount32(uint32(values)) }

func (l *layout) newFactor(c genetics.Condition) factor {
	values, only := c.Shows()
	f := factor{Condition: c, shows: l.newPrimaryOdds(c.Trait(), values)}
	if !only {
		f.hidden = l.newHiddenFactor(c)
	}
	return f
}

func (l *layout) newPrimaryOdds(t genetics.Trait, values genetics.ValueSet) primaryOdds {
	var f primaryOdds
	mutates := mutationIngredient
	if size(values) <= size(^values) {
		f.slope, f.feature = halfUnit, l.add(feature{t, values, frontWeights}, wantedGene)
	} else {
		// A set and its complement share a feature.
		f.base, f.slope = int32(genetics.Certain), -halfUnit
		f.feature, mutates = l.add(feature{t, ^values, frontWeights}, unwantedGene), minorInfluence
	}
	for k := range mutations {
		if slope := mutationSlope(k, values); slope > 0 {
			f.mutationTerms = append(f.mutationTerms, l.newMutationTerm(t, k, slope, mutates))
		} else if slope < 0 {
			f.mutationTerms = append(f.mutationTerms, l.newMutationTerm(t, k, slope, minorInfluence))
		}
	}
	return f
}

// mutationSlope returns what the kth mutation brings to a set of values, less what
// it takes from the two genes that make it.
func mutationSlope(k int, values genetics.ValueSet) int32 {
	m := mutations[k]
	slope := -m.slope / 2 * int32(size(values&(3<<(2*k))))
	if values.Has(m.mutant) {
		slope += m.slope
	}
	return slope
}

func (l *layout) newMutationTerm(t genetics.Trait, k int, slope int32, influence influence) mutationTerm {
	even, odd := feature{t, 1 << (2 * k), frontWeights}, feature{t, 2 << (2 * k), frontWeights}
	return mutationTerm{l.add(even, influence), l.add(odd, influence), slope}
}

// addShares adds a formula to the kitties' budgets. Its linear part splits between the
// parents exactly. A mutation term splits too, since a product of two weights from 0
// to 1 is at most half their sum.
func (l *layout) addShares(f primaryOdds) {
	l.shares[f.feature] += uint8(f.slope / shareUnit)
	for _, c := range f.mutationTerms {
		share := uint8(max(c.slope, 0) * fullWeight / 2 / shareUnit)
		l.shares[c.even] += share
		l.shares[c.odd] += share
	}
}

// canBeBudgeted reports whether addShares can take the factor.
func (f *factor) canBeBudgeted() bool { return f.hidden == nil && f.shows.slope > 0 }

// bound returns odds that no pair from the two boxes exceeds. If the boxes are
// single points in the formula's features, those are the exact odds.
func (f *primaryOdds) bound(a, b *box) genetics.Odds {
	odds := f.base
	if f.slope > 0 {
		odds += f.slope * (int32(a.hi[f.feature]) + int32(b.hi[f.feature]))
	} else {
		odds += f.slope * (int32(a.lo[f.feature]) + int32(b.lo[f.feature]))
	}
	for i := range f.mutationTerms {
		c := &f.mutationTerms[i]
		x, y := a.lo, b.lo
		if c.slope > 0 {
			x, y = a.hi, b.hi
		}
		odds += c.slope * min(int32(x[c.even])*int32(y[c.odd])+int32(x[c.odd])*int32(y[c.even]), fullWeight*fullWeight)
	}
	return min(genetics.Odds(odds), genetics.Certain)
}

func sameCondition(c, d genetics.Condition) bool {
	cShows, _ := c.Shows()
	dShows, _ := d.Shows()
	if c.Trait() != d.Trait() || cShows != dShows || c.Pure() != d.Pure() {
		return false
	}
	cLacks, cImpure := c.Excludes()
	dLacks, dImpure := d.Excludes()
	return cLacks == dLacks && cImpure == dImpure && slices.Equal(c.Carries(), d.Carries())
}

// rulesOut reports whether it is plain that a kitten that meets c cannot meet d,
// a condition on the same trait.
func rulesOut(c, d genetics.Condition) bool {
	cShows, _ := c.Shows()
	dShows, _ := d.Shows()
	lacks, impure := d.Excludes()
	return cShows&dShows&^lacks == 0 || c.Pure() && cShows&^impure == 0 ||
		slices.ContainsFunc(c.Carries(), func(values genetics.ValueSet) bool { return values&^lacks == 0 })
}
