package breeding

import (
	"math/bits"
	"slices"

	"cattery/genetics"
)

// A factor is one condition of a target, ready to be bounded over two boxes. Its
// coefficients are all found by asking genetics about made-up parents.
type factor struct {
	genetics.Condition
	shows form
	deep  *deepFactor // nil if the condition is about the primary alone
}

// A form is the odds that the kitten's primary is in a set of values. They are
// half of each parent's weight for the set, corrected for each two genes that
// mutate: by the product of one parent's weight for the one and the other's for
// the other.
type form struct {
	base, slope int32 // the odds for no weight, and for each unit of it
	lane        int
	crosses     []cross
}

type cross struct {
	even, odd int // lanes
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
	f := factor{Condition: c, shows: l.newForm(c.Trait(), values)}
	if !only {
		f.deep = l.newDeepFactor(c)
	}
	return f
}

func (l *layout) newForm(t genetics.Trait, values genetics.ValueSet) form {
	var f form
	mutates := swayMutates
	if size(values) <= size(^values) {
		f.slope, f.lane = halfUnit, l.add(lane{t, values, frontWeights}, swayWanted)
	} else {
		// A set and its complement share a lane.
		f.base, f.slope = int32(genetics.Certain), -halfUnit
		f.lane, mutates = l.add(lane{t, ^values, frontWeights}, swayUnwanted), swayMinor
	}
	for k := range mutations {
		if slope := crossSlope(k, values); slope > 0 {
			f.crosses = append(f.crosses, l.newCross(t, k, slope, mutates))
		} else if slope < 0 {
			f.crosses = append(f.crosses, l.newCross(t, k, slope, swayMinor))
		}
	}
	return f
}

// crossSlope returns what the kth mutation brings to a set of values, less what
// it takes from the two genes that make it.
func crossSlope(k int, values genetics.ValueSet) int32 {
	m := mutations[k]
	slope := -m.slope / 2 * int32(size(values&(3<<(2*k))))
	if values.Has(m.mutant) {
		slope += m.slope
	}
	return slope
}

func (l *layout) newCross(t genetics.Trait, k int, slope int32, sway sway) cross {
	return cross{l.add(lane{t, 1 << (2 * k), frontWeights}, sway), l.add(lane{t, 2 << (2 * k), frontWeights}, sway), slope}
}

// addShares makes potency cover a form that rises with its weight. A product of
// two weights is at most half their sum, once both are scaled to 1.
func (l *layout) addShares(f form) {
	l.shares[f.lane] += uint8(f.slope / shareUnit)
	for _, c := range f.crosses {
		share := uint8(max(c.slope, 0) * fullWeight / 2 / shareUnit)
		l.shares[c.even] += share
		l.shares[c.odd] += share
	}
}

// canLead reports whether addShares can take the factor.
func (f *factor) canLead() bool { return f.deep == nil && f.shows.slope > 0 }

// bound returns odds that no pair from the two boxes exceeds. If the boxes are
// single points in the form's lanes, they are the very odds.
func (f *form) bound(a, b *box) genetics.Odds {
	odds := f.base
	if f.slope > 0 {
		odds += f.slope * (int32(a.hi[f.lane]) + int32(b.hi[f.lane]))
	} else {
		odds += f.slope * (int32(a.lo[f.lane]) + int32(b.lo[f.lane]))
	}
	for i := range f.crosses {
		c := &f.crosses[i]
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
