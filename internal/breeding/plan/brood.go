package plan

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"cattery/genetics"
)

// broodSize is how many kittens stand for all that a pair can give.
const broodSize = 64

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
type brood struct {
	shares    []float64        // of each kind of kitten
	strengths []strength       // by factor of the group, then by kind
	kind      [broodSize]uint8 // of each kitten
	meets     uint64           // a bit for each kitten that meets the trait's needs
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
	order := make([]entry, len(all))
	for i, o := range all {
		order[i].index = i
		for f := range factors {
			s := factors[f].strength(o.quad)
			order[i].worth += s.gene + 0.2*s.x + 0.19*s.y
		}
	}
	slices.SortFunc(order, byWorth)

	var br brood
	var kinds []genetics.Quad
	next, covered := 0, 0.0
	for rank, kitten := range deals()[g.trait] {
		fresh := false
		for covered < (float64(rank)+0.5)/broodSize {
			covered += all[order[next].index].chance
			next, fresh = next+1, true
		}
		q := all[order[next-1].index].quad
		if fresh {
			kinds, br.shares = append(kinds, q), append(br.shares, 0)
		}
		br.kind[kitten] = uint8(len(kinds) - 1)
		br.shares[len(kinds)-1] += 1.0 / broodSize
		if !slices.ContainsFunc(factors, func(f factor) bool { return !f.holds(q) }) {
			br.meets |= 1 << kitten
		}
	}
	for f := range factors {
		for _, q := range kinds {
			br.strengths = append(br.strengths, factors[f].strength(q))
		}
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
