// This file derives every chance in cattery from the draws that [Mix] makes.
//
// Within one trait:
//
//   - Each parent's slots go through three swaps, each made one time in four.
//     That gives 8 arrangements, with weights out of 4³ = 64.
//   - The two genes now in front give the kitten's primary. A pair 2k, 2k+1
//     mutates one or two times in eight, and a coin settles the rest, so the
//     weights are out of 16.
//   - A coin settles each hidden slot: out of 2³ = 8.
//
// So any event in one trait has odds that are a whole number out of
// 64 · 64 · 16 · 8 = 2¹⁹. Traits draw on separate bits and are independent, so
// an event over all twelve is a whole number out of 2²²⁸. That fits in 256
// bits, and nothing is ever rounded before it is printed.

package genetics

import "iter"

// Odds is the exact chance of an event within one trait, out of [Certain].
type Odds uint32

const oddsBits = 19

// Certain is the odds of what always happens.
const Certain Odds = 1 << oddsBits

// Float64 returns the odds as a number from 0 to 1, exactly.
func (o Odds) Float64() float64 { return float64(o) / float64(Certain) }

// frontWeight is how often, out of 64, each slot stands in front after the
// swaps. The gene in slot j needs the last j swaps to happen and, unless it
// starts at the back, the one before them not to.
var frontWeight = [NumSlots]Odds{48, 12, 3, 1}

// A Path is one way for a kitten to come by its primary gene in one trait.
type Path struct {
	Matron, Sire Slot   // the slots that the swaps brought to the front
	Source       Source // which of the two the kitten took
	Value        uint8  // the kitten's primary
	Odds         Odds
}

// A Source says where a kitten's gene came from.
type Source uint8

// The sources of a gene.
const (
	FromMatron Source = iota
	FromSire
	FromMutation
)

// primaries gives what two front genes can become, by Source, with weights out of 16.
func primaries(a, b uint8) (values [3]uint8, weights [3]Odds) {
	mutant, eighths := mutation(a, b)
	return [3]uint8{a, b, mutant}, [3]Odds{8 - eighths, 8 - eighths, 2 * eighths}
}

// Paths yields every way for two parents to give a primary gene. Their odds add
// up to [Certain].
func Paths(matron, sire Quad) iter.Seq[Path] {
	return func(yield func(Path) bool) {
		for i, a := range matron {
			for j, b := range sire {
				values, weights := primaries(a, b)
				for source, w := range weights {
					odds := frontWeight[i] * frontWeight[j] * w * 8
					if w > 0 && !yield(Path{Slot(i), Slot(j), Source(source), values[source], odds}) {
						return
					}
				}
			}
		}
	}
}

// Shows returns, for each gene value, the odds that the kitten shows it.
func Shows(matron, sire Quad) (odds [NumValues]Odds) {
	for p := range Paths(matron, sire) {
		odds[p.Value] += p.Odds
	}
	return odds
}

// Carries returns, for each gene value, the odds that the kitten has it in any slot.
func Carries(matron, sire Quad) (odds [NumValues]Odds) {
	for kitten, o := range Kittens(matron, sire) {
		for v := range kitten.Values().All() {
			odds[v] += o
		}
	}
	return odds
}

type arrangement struct {
	quad   Quad
	weight Odds // out of 64
}

// arrangements appends the distinct results of a parent's three swaps.
func arrangements(all []arrangement, parent Quad) []arrangement {
next:
	for swaps := range 8 {
		q, weight := parent, Odds(1)
		for j := H3; j > Primary; j-- {
			if swaps>>(j-1)&1 == 1 {
				q[j], q[j-1] = q[j-1], q[j]
			} else {
				weight *= 3
			}
		}
		for i := range all {
			if all[i].quad == q {
				all[i].weight += weight
				continue next
			}
		}
		all = append(all, arrangement{q, weight})
	}
	return all
}

// Kittens yields all four genes of every kitten that two parents can give in
// one trait. The same quad may come more than once; the odds add up to [Certain].
func Kittens(matron, sire Quad) iter.Seq2[Quad, Odds] {
	return func(yield func(Quad, Odds) bool) {
		var matrons, sires [8]arrangement
		sireOrders := arrangements(sires[:0], sire)
		for _, m := range arrangements(matrons[:0], matron) {
			for _, s := range sireOrders {
				values, weights := primaries(m.quad[Primary], s.quad[Primary])
				from := [2]Quad{m.quad, s.quad}
				for source, w := range weights {
					for coins := 0; coins < 8 && w > 0; coins++ {
						kitten := Quad{values[source], from[coins&1][H1], from[coins>>1&1][H2], from[coins>>2][H3]}
						if !yield(kitten, m.weight*s.weight*w) {
							return
						}
					}
				}
			}
		}
	}
}
