// This file bounds the odds of a condition on hidden genes, such as carries: or pure:.

package rank

import (
	"math/bits"
	"slices"
	"sync"

	"cattery/genetics"
)

// A hiddenFactor is a condition that looks at the kitten's hidden genes. Its odds
// have no short formula. They are bounded by what inheritance and mutation could
// each give, and asked of genetics only for parents that pass the bound.
type hiddenFactor struct {
	parts    []hiddenPart
	features []int                     // these fix all that matters of a parent
	alike    [genetics.NumValues]uint8 // the values that do not matter all map to one of them
	known    map[[2]genetics.Quad]genetics.Odds
	tables   *copyTables
}

// A hiddenPart asks for a set of values in some slot, or in all.
type hiddenPart struct {
	pure     bool
	copies   int // a feature of copyWeights
	mutation primaryOdds
}

// copyWeights order the ways to hold a gene by the number of copies first.
var copyWeights = [genetics.NumSlots]uint8{perCopy + 8, perCopy + 4, perCopy + 2, perCopy + 1}

const perCopy = 16

func (l *layout) newHiddenFactor(c genetics.Condition) *hiddenFactor {
	d := &hiddenFactor{known: map[[2]genetics.Quad]genetics.Odds{}, tables: inheritance()}
	t := c.Trait()
	shows, _ := c.Shows()
	lacks, impure := c.Excludes()
	named := lacks | impure
	addPart := func(values genetics.ValueSet, pure bool) {
		part := hiddenPart{pure: pure, copies: l.add(feature{t, values, copyWeights}, wantedGene)}
		for k, m := range mutations {
			if values.Has(m.mutant) {
				part.mutation.mutationTerms = append(part.mutation.mutationTerms,
					l.newMutationTerm(t, k, m.slope, mutationIngredient))
			}
		}
		d.parts, named = append(d.parts, part), named|values
	}
	for _, values := range c.Carries() {
		addPart(values, false)
	}
	switch {
	case c.Pure():
		addPart(shows, true)
	case size(shows) <= size(^shows):
		named |= shows
	default:
		named |= ^shows
	}

	var matters genetics.ValueSet
	for k, m := range mutations {
		if both := genetics.ValueSet(3) << (2 * k); named&both != 0 || named.Has(m.mutant) {
			matters |= both
		}
	}
	for v := range uint8(genetics.NumValues) {
		d.alike[v] = uint8(bits.TrailingZeros32(uint32(^matters)))
		if matters.Has(v) {
			d.alike[v] = v
			d.features = append(d.features, l.add(feature{t, 1 << v, frontWeights}, minorInfluence))
		}
	}
	return d
}

// bound returns odds that no pair from the two boxes exceeds.
func (d *hiddenFactor) bound(a, b *box) genetics.Odds {
	odds, t := genetics.Certain, d.tables
	for i := range d.parts {
		p := &d.parts[i]
		x, y := t.span(a, p.copies), t.span(b, p.copies)
		mutation := p.mutation.bound(a, b)
		if p.pure {
			// No two genes mutate more than one time in four.
			odds = min(odds, t.all[x][y]+min(mutation, t.hidden[x][y]/4))
		} else {
			odds = min(odds, t.some[x][y]+mutation)
		}
	}
	return odds
}

// settled reports whether every pair from the two boxes has the same odds.
func (d *hiddenFactor) settled(a, b *box) bool {
	for _, l := range d.features {
		if a.lo[l] != a.hi[l] || b.lo[l] != b.hi[l] {
			return false
		}
	}
	return true
}

// maxKnown bounds the memory that one condition's known odds take.
const maxKnown = 1 << 16

func (d *hiddenFactor) odds(c *genetics.Condition, a, b *genetics.Genome) genetics.Odds {
	parents := [2]genetics.Quad{a.Quad(c.Trait()), b.Quad(c.Trait())}
	for slot := range genetics.NumSlots {
		parents[0][slot], parents[1][slot] = d.alike[parents[0][slot]], d.alike[parents[1][slot]]
	}
	if slices.Compare(parents[0][:], parents[1][:]) > 0 {
		parents[0], parents[1] = parents[1], parents[0]
	}
	odds, ok := d.known[parents]
	if !ok {
		if len(d.known) == maxKnown {
			clear(d.known)
		}
		odds = c.Odds(parents[0], parents[1])
		d.known[parents] = odds
	}
	return odds
}

// A holding is the set of slots in which a parent has a gene. There are 16, ordered by
// copyWeights, and a box covers a span of them: one of 136.
const (
	numHoldings = 1 << genetics.NumSlots
	numSpans    = numHoldings * (numHoldings + 1) / 2
)

// copyTables hold the best odds that a kitten inherits a gene in some slot, in
// all four and in the three hidden ones, for each two spans of holdings.
type copyTables struct {
	mustRank          [128]uint8 // of the last holding whose copyWeights add up to at most this
	some, all, hidden [numSpans][numSpans]genetics.Odds
}

// spanOf numbers the spans so that each comes after those inside it.
func spanOf(first, last int) int {
	length := last - first
	return length*numHoldings - length*(length-1)/2 + first
}

func (t *copyTables) span(b *box, feature int) int {
	return spanOf(int(t.mustRank[b.lo[feature]]), int(t.mustRank[b.hi[feature]]))
}

var inheritance = sync.OnceValue(func() *copyTables {
	const gene = 2 // it does not mutate with the 0 in the other slots
	t := new(copyTables)
	sum := func(q genetics.Quad) (sum int) {
		for slot, v := range q {
			sum += int(v / gene * copyWeights[slot])
		}
		return sum
	}
	holdings := make([]genetics.Quad, numHoldings)
	for i := range holdings {
		for slot := range genetics.NumSlots {
			holdings[i][slot] = uint8(i >> slot & 1 * gene)
		}
	}
	slices.SortFunc(holdings, func(p, q genetics.Quad) int { return sum(p) - sum(q) })
	for i, p := range holdings {
		for n := sum(p); n < len(t.mustRank); n++ {
			t.mustRank[n] = uint8(i)
		}
		for j, q := range holdings {
			for kitten, odds := range genetics.Kittens(p, q) {
				if kitten != purebred(0) {
					t.some[i][j] += odds
				}
				if kitten == purebred(gene) {
					t.all[i][j] += odds
				}
				kitten[genetics.Primary] = gene
				if kitten == purebred(gene) {
					t.hidden[i][j] += odds
				}
			}
		}
	}
	widen(&t.some)
	widen(&t.all)
	widen(&t.hidden)
	return t
})

// widen fills in a table from its entries for single holdings.
func widen(table *[numSpans][numSpans]genetics.Odds) {
	for length := 1; length < numHoldings; length++ {
		for first, last := 0, length; last < numHoldings; first, last = first+1, last+1 {
			span, left, right := spanOf(first, last), spanOf(first, last-1), spanOf(first+1, last)
			for other := range span + 1 {
				table[span][other] = max(table[left][other], table[right][other])
				table[other][span] = table[span][other]
			}
		}
	}
}
