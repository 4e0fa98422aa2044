package plan

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"cattery/genetics"
)

// broodSize is how many kittens stand for all that a pair can give.
const broodSize = 32

// A group is the factors of one trait, which have to be sampled together.
type group struct {
	trait      genetics.Trait
	first, end int                       // its factors in the view
	like       [genetics.NumValues]uint8 // one stand-in for all values that the factors cannot tell apart
	key        string                    // equal for groups with equal factors
}

func groupsOf(factors []factor) []group {
	var groups []group
	for first := 0; first < len(factors); {
		g := group{trait: factors[first].trait, first: first, end: first}
		var sets []genetics.ValueSet
		key := []byte{byte(g.trait)}
		for ; g.end < len(factors) && factors[g.end].trait == g.trait; g.end++ {
			f := factors[g.end]
			sets = append(sets, f.values)
			if x, y, _ := f.mutant.MutatesFrom(); f.mutates {
				sets = append(sets, 1<<x.Value(), 1<<y.Value())
			}
			key = fmt.Append(key, f)
		}
		g.like, g.key = standIns(sets), string(key)
		groups, first = append(groups, g), g.end
	}
	return groups
}

// standIns maps each value to one that lies in just the same sets. Where it can,
// it avoids stand-ins that would mutate with each other by accident.
func standIns(sets []genetics.ValueSet) (like [genetics.NumValues]uint8) {
	classes := []genetics.ValueSet{^genetics.ValueSet(0)}
	for _, set := range sets {
		var split []genetics.ValueSet
		for _, c := range classes {
			split = append(split, c&set, c&^set)
		}
		classes = slices.DeleteFunc(split, func(c genetics.ValueSet) bool { return c == 0 })
	}
	slices.SortStableFunc(classes, func(a, b genetics.ValueSet) int {
		return bits.OnesCount32(uint32(a)) - bits.OnesCount32(uint32(b))
	})
	var partners genetics.ValueSet
	for _, c := range classes {
		standIn := uint8(bits.Len32(uint32(cmp.Or(c&^partners, c))) - 1)
		partners |= 1 << (standIn ^ 1)
		for v := range c.All() {
			like[v] = standIn
		}
	}
	return like
}

func reduce(q genetics.Quad, like *[genetics.NumValues]uint8) genetics.Quad {
	return genetics.Quad{like[q[0]], like[q[1]], like[q[2]], like[q[3]]}
}

func pack(q genetics.Quad) uint32 {
	return uint32(q[0])<<15 | uint32(q[1])<<10 | uint32(q[2])<<5 | uint32(q[3])
}

// An outcome is one trait of a kitten, with its chance.
type outcome struct {
	quad   genetics.Quad
	chance float64
}

// outcomes returns the distinct kittens of two parents, in stand-ins.
func outcomes(a, b genetics.Quad, like *[genetics.NumValues]uint8) []outcome {
	var all []outcome
	var places [1024]uint16 // a hash table of 1 + the place in all; two parents give under 700 quads
	for q, odds := range genetics.Kittens(a, b) {
		q = reduce(q, like)
		at := pack(q) * 2654435761 >> 22
		for places[at] != 0 && all[places[at]-1].quad != q {
			at = (at + 1) % uint32(len(places))
		}
		if places[at] == 0 {
			all = append(all, outcome{quad: q})
			places[at] = uint16(len(all))
		}
		all[places[at]-1].chance += odds.Float64()
	}
	return all
}

// A brood is one trait of a pair's sample kittens. They lie at even quantiles
// from the best to the worst, and each trait deals them out in its own fixed
// order (a Latin hypercube), so that every pair is judged on the same luck.
// Poor kittens change little, so good ones are sampled more and weigh less.
type brood struct {
	kinds []kittenKind
	kind  [broodSize]uint8 // of each kitten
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
		k.strengths, k.meets = append(k.strengths, factors[f].strength(q)), k.meets && factors[f].holds(q)
	}
	return k
}

var deals = sync.OnceValue(func() (deals [genetics.NumTraits][]int) {
	rng := rand.New(rand.NewPCG(1, 1))
	for t := range deals {
		deals[t] = rng.Perm(broodSize)
	}
	return deals
})

func newBrood(g *group, factors []factor, a, b genetics.Quad) *brood {
	all := outcomes(a, b, &g.like)
	order, favour := make([]entry, len(all)), make([]float64, len(all))
	var total float64
	for i, o := range all {
		order[i].index = i
		for f := range factors {
			s := factors[f].strength(o.quad)
			order[i].worth += s.gene + 0.2*s.x + 0.19*s.y
		}
		favour[i] = math.Sqrt(order[i].worth + 0.08)
		total += o.chance * favour[i]
	}
	slices.SortFunc(order, byWorth)

	var br brood
	next, covered := 0, 0.0
	for rank, kitten := range deals()[g.trait] {
		was := next
		for ; covered < (float64(rank)+0.5)/broodSize; next++ {
			covered += all[order[next].index].chance * favour[order[next].index] / total
		}
		if i := order[next-1].index; next > was {
			br.kinds = append(br.kinds, newKittenKind(factors, all[i].quad, total/favour[i]))
		}
		br.kind[kitten] = uint8(len(br.kinds) - 1)
	}
	return &br
}

// A broodCache holds one group's broods, by their parents' genes.
type broodCache map[uint64]*brood

func (c broodCache) get(g *group, factors []factor, matron, sire *animal) *brood {
	a, b := reduce(matron.Genes.Quad(g.trait), &g.like), reduce(sire.Genes.Quad(g.trait), &g.like)
	if pack(b) < pack(a) {
		a, b = b, a
	}
	key := uint64(pack(a))<<32 | uint64(pack(b))
	br := c[key]
	if br == nil {
		br = newBrood(g, factors[g.first:g.end], a, b)
		c[key] = br
	}
	return br
}
