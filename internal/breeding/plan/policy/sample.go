// This file draws the sample of kittens by which a pair is judged.

package policy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"unique"

	"cattery/genetics"
)

// sampleSize is how many kittens stand for all that a pair can give.
const sampleSize = 32

// A group is the factors of one trait, which have to be sampled together.
type group struct {
	Trait      genetics.Trait
	first, end int                       // its factors in the index
	standIn    [genetics.NumValues]uint8 // one stand-in for all values that the factors cannot tell apart
	key        unique.Handle[string]     // equal for groups with equal factors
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
		g.standIn, g.key = StandIns(sets), unique.Make(string(key))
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
	quad      genetics.Quad // of stand-ins
	strengths []strength    // by factor of the group
	meets     bool          // the trait's needs
	weight    float64       // its true chance over its chance of being sampled
}

func newKittenKind(factors []factor, q genetics.Quad, weight float64) kittenKind {
	k := kittenKind{quad: q, meets: true, weight: weight}
	for f := range factors {
		k.strengths, k.meets = append(k.strengths, factors[f].strength(q)), k.meets && factors[f].Holds(q)
	}
	return k
}

var sampleOrders = func() (sampleOrders [genetics.NumTraits][]int) {
	rng := rand.New(rand.NewPCG(1, 1))
	for t := range sampleOrders {
		sampleOrders[t] = rng.Perm(sampleSize)
	}
	return sampleOrders
}()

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
	for rank, kitten := range sampleOrders[g.Trait] {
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

// A sampleKey is a group's key and two parents' genes in its trait.
type sampleKey struct {
	group unique.Handle[string]
	a, b  genetics.Quad
}

// samplesOf returns a pair's sample kittens, by group.
func (c *Policy) samplesOf(p *pairing) (samples []*traitSample) {
	for i := range c.groups {
		g := &c.groups[i]
		key := sampleKey{g.key, reduce(p.a.Genes.Quad(g.Trait), &g.standIn), reduce(p.b.Genes.Quad(g.Trait), &g.standIn)}
		if slices.Compare(key.b[:], key.a[:]) < 0 {
			key.a, key.b = key.b, key.a
		}
		if c.samples[key] == nil {
			c.samples[key] = newTraitSample(g, c.factors[g.first:g.end], key.a, key.b)
		}
		samples = append(samples, c.samples[key])
	}
	return samples
}

// sampleOf returns a sample of one kitten.
func (v *aimIndex) sampleOf(genes genetics.Genome) (samples []*traitSample) {
	for _, g := range v.groups {
		born := newKittenKind(v.factors[g.first:g.end], reduce(genes.Quad(g.Trait), &g.standIn), 1)
		samples = append(samples, &traitSample{kinds: []kittenKind{born}})
	}
	return samples
}
