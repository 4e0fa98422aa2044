// This file draws the sample of kittens by which a pair is judged.

package policy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"cattery/genetics"
)

// sampleSize is how many kittens stand for all that a pair can give.
const sampleSize = 32

// A group is the factors of one trait, which have to be sampled together.
type group struct {
	Trait      genetics.Trait
	first, end int                       // its factors in the index
	standIn    [genetics.NumValues]uint8 // one stand-in for all values that the factors cannot tell apart
	key        string                    // equal for groups with equal factors
}

func groupsOf(factors []factor) []group {
	var groups []group
	for first := 0; first < len(factors); {
		g := group{Trait: factors[first].Trait, first: first, end: first}
		var sets []genetics.ValueSet
		key := []byte{byte(g.Trait)}
		for ; g.end < len(factors) && factors[g.end].Trait == g.Trait; g.end++ {
			f := factors[g.end]
			sets = append(sets, f.Values)
			if x, y, _ := f.mutant.MutatesFrom(); f.mutates {
				sets = append(sets, 1<<x.Value(), 1<<y.Value())
			}
			key = fmt.Append(key, f)
		}
		g.standIn, g.key = StandIns(sets), string(key)
		groups, first = append(groups, g), g.end
	}
	return groups
}

// A traitSample is one trait of a pair's sample kittens. They lie at even quantiles from the best outcome to the worst,
// and each trait hands them out in its own fixed order (a Latin hypercube), so that every pair is judged on the same
// luck. A poor kitten changes little, so good ones are sampled more often and weigh less (importance sampling).
type traitSample struct {
	kinds []kittenKind
	kind  [sampleSize]uint8 // of each kitten
}

// A kittenKind is one trait of some sample kittens.
type kittenKind struct {
	strengths []strength // by factor of the group
	meets     bool       // the trait's needs
	weight    float64    // its true chance over its chance of being sampled
}

func newKittenKind(factors []factor, q genetics.Quad, weight float64) kittenKind {
	k := kittenKind{meets: true, weight: weight}
	for f := range factors {
		k.strengths, k.meets = append(k.strengths, factors[f].strength(q)), k.meets && factors[f].Holds(q)
	}
	return k
}

var sampleOrders = sync.OnceValue(func() (sampleOrders [genetics.NumTraits][]int) {
	rng := rand.New(rand.NewPCG(1, 1))
	for t := range sampleOrders {
		sampleOrders[t] = rng.Perm(sampleSize)
	}
	return sampleOrders
})

func newTraitSample(g *group, factors []factor, a, b genetics.Quad) *traitSample {
	all := Outcomes(a, b, &g.standIn)
	order, favour := make([]entry, len(all)), make([]float64, len(all))
	var total float64
	for i, o := range all {
		order[i].index = i
		for f := range factors {
			s := factors[f].strength(o.Quad)
			order[i].worth += s.gene + 0.2*s.x + 0.19*s.y
		}
		favour[i] = math.Sqrt(order[i].worth + 0.08)
		total += o.Chance * favour[i]
	}
	slices.SortFunc(order, byWorth)

	var sample traitSample
	next, covered := 0, 0.0
	for rank, kitten := range sampleOrders()[g.Trait] {
		was := next
		for ; covered < (float64(rank)+0.5)/sampleSize; next++ {
			covered += all[order[next].index].Chance * favour[order[next].index] / total
		}
		if i := order[next-1].index; next > was {
			sample.kinds = append(sample.kinds, newKittenKind(factors, all[i].Quad, total/favour[i]))
		}
		sample.kind[kitten] = uint8(len(sample.kinds) - 1)
	}
	return &sample
}

// A sampleCache holds one group's samples, by their parents' genes.
type sampleCache map[uint64]*traitSample

func (c sampleCache) get(g *group, factors []factor, matron, sire *Kitty) *traitSample {
	a, b := reduce(matron.Genes.Quad(g.Trait), &g.standIn), reduce(sire.Genes.Quad(g.Trait), &g.standIn)
	if pack(b) < pack(a) {
		a, b = b, a
	}
	key := uint64(pack(a))<<32 | uint64(pack(b))
	sample := c[key]
	if sample == nil {
		sample = newTraitSample(g, factors[g.first:g.end], a, b)
		c[key] = sample
	}
	return sample
}
