// This file lists what one trait of a kitten can be, taking genes that make no difference to the target as one.

package policy

import (
	"cmp"
	"math/bits"
	"slices"

	"cattery/genetics"
)

// StandIns maps each value to one that lies in just the same sets. Where it can,
// it avoids stand-ins that would mutate with each other by accident.
func StandIns(sets []genetics.ValueSet) (standIn [genetics.NumValues]uint8) {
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
		value := uint8(bits.Len32(uint32(cmp.Or(c&^partners, c))) - 1)
		partners |= 1 << (value ^ 1)
		for v := range c.All() {
			standIn[v] = value
		}
	}
	return standIn
}

func reduce(q genetics.Quad, standIn *[genetics.NumValues]uint8) genetics.Quad {
	return genetics.Quad{standIn[q[0]], standIn[q[1]], standIn[q[2]], standIn[q[3]]}
}

// An Outcome is one trait of a kitten, with its chance.
type Outcome struct {
	Quad   genetics.Quad
	Chance float64
}

// Outcomes returns the distinct kittens of two parents, with each gene replaced by its stand-in.
func Outcomes(a, b genetics.Quad, standIn *[genetics.NumValues]uint8) []Outcome {
	var all []Outcome
	for q, odds := range genetics.Kittens(a, b) {
		q = reduce(q, standIn)
		at := slices.IndexFunc(all, func(o Outcome) bool { return o.Quad == q })
		if at < 0 {
			at, all = len(all), append(all, Outcome{Quad: q})
		}
		all[at].Chance += odds.Float64()
	}
	return all
}
