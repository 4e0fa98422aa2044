// This file restates a target as needs: what it asks of each trait.

package policy

import (
	"math/bits"
	"slices"

	"cattery/genetics"
)

// A Kind says where in a trait a need wants its gene.
type Kind uint8

// The kinds: in the primary slot, in any slot, or in all four.
const (
	Shows Kind = iota
	Carries
	Pure
)

// A Need is one thing that the target asks of one trait.
type Need struct {
	Trait  genetics.Trait
	Kind   Kind
	Values genetics.ValueSet // any of them will do
	shared bool              // it is of the kind Carries, and cannot count on the primary slot
}

// A Way is a list of needs, in the order of the traits. A kitten that meets them
// all meets the target.
type Way []Need

// waysTo returns one way for each of the target's cases. What a case rules out
// in hidden slots is dropped: that only keeps the cases from overlapping.
func waysTo(target genetics.Target) []Way {
	var ways []Way
	for _, c := range target.Cases() {
		var w Way
		for _, condition := range c {
			w = append(w, needsOf(condition)...)
		}
		ways = append(ways, w)
	}
	return ways
}

func needsOf(c genetics.Condition) []Need {
	shown, _ := c.Shows()
	if c.Pure() {
		n := Need{Trait: c.Trait(), Kind: Pure}
		for v := range shown.All() {
			if c.Holds(purebred(v)) {
				n.Values |= 1 << v
			}
		}
		return []Need{n}
	}
	var needs []Need
	if ^shown != 0 {
		needs = append(needs, Need{Trait: c.Trait(), Kind: Shows, Values: shown})
	}
	sets := slices.DeleteFunc(c.Carries(), func(set genetics.ValueSet) bool { return shown&^set == 0 })
	for _, set := range sets {
		needs = append(needs, Need{Trait: c.Trait(), Kind: Carries, Values: set, shared: shown&set == 0 || len(sets) > 1})
	}
	return needs
}

// Holds reports whether one trait of a kitty meets the need.
func (n Need) Holds(q genetics.Quad) bool {
	if n.Kind == Carries {
		return q.Values()&n.Values != 0
	}
	return n.Values.Has(q[genetics.Primary]) && (n.Kind == Shows || q.Purebred())
}

// metByMutation reports whether the last birth may itself make the gene. A
// mutation lands in the primary slot alone.
func (n Need) metByMutation() bool { return n.Kind == Shows || n.Kind == Carries && !n.shared }

// Excludes reports whether the need is better put as what must not show.
func (n Need) Excludes() bool {
	return n.Kind == Shows && bits.OnesCount32(uint32(n.Values)) > genetics.NumValues/2
}

func purebred(v uint8) genetics.Quad { return genetics.Quad{v, v, v, v} }

// mutationRate returns the chance of the gene from purebreds of its two ingredients.
func mutationRate(g genetics.Gene) float64 { return mutationRates[g.Value()] }

var mutationRates = func() (rates [genetics.NumValues]float64) {
	for v := range rates {
		if a, b, ok := genetics.Fur.Gene(uint8(v)).MutatesFrom(); ok {
			rates[v] = genetics.Shows(purebred(a.Value()), purebred(b.Value()))[v].Float64()
		}
	}
	return rates
}()
