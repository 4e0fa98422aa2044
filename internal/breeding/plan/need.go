package plan

import (
	"math/bits"
	"slices"

	"cattery/genetics"
)

// A kind says where in a trait a need wants its gene.
type kind uint8

const (
	shows kind = iota
	carries
	pure
)

// A need is one thing that the target asks of one trait.
type need struct {
	trait  genetics.Trait
	kind   kind
	values genetics.ValueSet // any of them will do
	shared bool              // a carries need that cannot count on the primary slot
}

// A way is a list of needs, in the order of the traits. A kitten that meets them
// all meets the target.
type way []need

// waysTo returns one way for each of the target's cases. What a case rules out
// in hidden slots is dropped: that only keeps the cases from overlapping.
func waysTo(target genetics.Target) []way {
	var ways []way
	for _, c := range target.Cases() {
		var w way
		for _, condition := range c {
			w = append(w, needsOf(condition)...)
		}
		ways = append(ways, w)
	}
	return ways
}

func needsOf(c genetics.Condition) []need {
	shown, _ := c.Shows()
	if c.Pure() {
		n := need{trait: c.Trait(), kind: pure}
		for v := range shown.All() {
			if c.Holds(purebred(v)) {
				n.values |= 1 << v
			}
		}
		return []need{n}
	}
	var needs []need
	if ^shown != 0 {
		needs = append(needs, need{trait: c.Trait(), kind: shows, values: shown})
	}
	sets := slices.DeleteFunc(c.Carries(), func(set genetics.ValueSet) bool { return shown&^set == 0 })
	for _, set := range sets {
		needs = append(needs, need{trait: c.Trait(), kind: carries, values: set, shared: shown&set == 0 || len(sets) > 1})
	}
	return needs
}

func (n need) holds(q genetics.Quad) bool {
	if n.kind == carries {
		return q.Values()&n.values != 0
	}
	return n.values.Has(q[genetics.Primary]) && (n.kind == shows || q.Purebred())
}

// metByMutation reports whether the last birth may itself make the gene. A
// mutation lands in the primary slot alone.
func (n need) metByMutation() bool { return n.kind == shows || n.kind == carries && !n.shared }

// excludes reports whether the need is better put as what must not show.
func (n need) excludes() bool {
	return n.kind == shows && bits.OnesCount32(uint32(n.values)) > genetics.NumValues/2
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
