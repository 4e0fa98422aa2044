// This file finds the pedigrees that a route can be made of, by chases of its own.

package plan

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding/plan/policy"
	"cattery/kitty"
)

// A birth is one kitten of a pedigree.
type birth struct {
	kitten  *kitty.Kitty
	parents [2]Parent // matron and sire
	hope    *Hope     // if the pair is one of the plan's moves, whose rule the step must keep
}

// pedigreeOf returns the births of this chase that led to a kitty, in order. It is nil if a kitten that was already
// on the way is among them, since no step can give that one.
func pedigreeOf(st *policy.State, last int) []birth {
	places := []int{last}
	for i := 0; i < len(places); i++ {
		if st.Kitties[places[i]].From == policy.Inherited {
			return nil
		}
		for _, parent := range st.Kitties[places[i]].From {
			if st.Kitties[parent].Born && !slices.Contains(places, parent) {
				places = append(places, parent)
			}
		}
	}
	slices.Sort(places)
	births := make([]birth, len(places))
	for i, place := range places {
		births[i].kitten = st.Kitties[place].Kitty
		for role, parent := range st.Kitties[place].From {
			if a := &st.Kitties[parent]; a.Born {
				births[i].parents[role].Step = slices.Index(places, parent) + 1
			} else {
				unused := *a // The deal is still to be made.
				unused.Used = false
				births[i].parents[role] = parentOf(&unused)
			}
		}
	}
	return births
}

// startingWith returns the pedigree with a kitten of the pair moved to the
// front, or nil if it has none.
func startingWith(births []birth, pair [2]Parent) []birth {
	swapped := [2]Parent{pair[1], pair[0]}
	first := slices.IndexFunc(births, func(b birth) bool { return b.parents == pair || b.parents == swapped })
	if first < 0 {
		return nil
	}
	births = slices.Concat(births[first:first+1], births[:first], births[first+1:])
	births[0].parents = pair
	for i := range births {
		for role := range births[i].parents {
			if step := &births[i].parents[role].Step; *step == first+1 {
				*step = 1
			} else if *step != 0 && *step <= first {
				*step++
			}
		}
	}
	return births
}

// A route breeds each pair until it gives a good kitten, so its chases keep the best of so many at each birth. That makes
// them short and quick.
const routeLitter, routeChases = 6, 24

// pedigrees returns pedigrees of the target that begin with the first move, and keep the rule of every move that is in
// them. There are none if the first move is for the target itself.
func (p *planner) pedigrees(ctx context.Context, from opening, moves []*Move) (pedigrees [][]birth, err error) {
	if moves[0].Hope.Words == meetsTheTarget {
		return nil, nil
	}
	hopeOf := func(a, b *kitty.Kitty) *Hope {
		for _, m := range moves {
			if m.Matron.Kitty == a && m.Sire.Kitty == b || m.Matron.Kitty == b && m.Sire.Kitty == a {
				return &m.Hope
			}
		}
		return nil
	}
	draw := func(c *policy.Policy, st *policy.State, seed uint64) genetics.Genome {
		if hope := hopeOf(st.Pregnancies[0].Matron, st.Pregnancies[0].Sire); hope != nil && hope.terms != nil {
			return hopedKitten(st, hope, seed)
		}
		return bestKitten(c, st, seed)
	}
	from = p.afterMove(from, moves[0])
	for n, work := 0, 0; n < routeChases && (work < p.budget/5 || pedigrees == nil && work < p.budget); n += batchSize {
		chases, err := p.simulate(ctx, from, n, batchSize, draw)
		if err != nil {
			return nil, err
		}
		for _, c := range chases {
			births := startingWith(c.pedigree, [2]Parent{moves[0].Matron, moves[0].Sire})
			keepsRules := births != nil
			for i := range births {
				b := &births[i]
				b.hope = hopeOf(b.parents[0].Kitty, b.parents[1].Kitty)
				keepsRules = keepsRules && (b.hope == nil || (b.hope.Words == meetsTheTarget) == (i == len(births)-1))
			}
			if work += c.work; keepsRules {
				pedigrees = append(pedigrees, births)
			}
		}
	}
	return pedigrees, nil
}

// afterMove returns the opening for one birth after another, in which the move's kitten is the only one on the way.
func (p *planner) afterMove(from opening, m *Move) opening {
	st := policy.NewState(p.goal(Serial))
	for _, a := range from.Kitties {
		st.Add(a)
	}
	placeOf := func(parent Parent) int {
		return slices.IndexFunc(st.Kitties, func(a policy.Kitty) bool { return a.Kitty == parent.Kitty })
	}
	if pair := [2]int{placeOf(m.Matron), placeOf(m.Sire)}; min(pair[0], pair[1]) >= 0 {
		st.Breed(pair)
	}
	from.State = st
	return from
}

// bestKitten draws a litter for the next birth, and returns the kitten that leaves the fewest births.
func bestKitten(c *policy.Policy, st *policy.State, seed uint64) (best genetics.Genome) {
	fewest, yardstick := math.Inf(1), []genetics.Genome{st.Draw(seed)}
	for n := range uint64(routeLitter) {
		genes := st.Draw(seed + n<<32)
		if births := c.Luck(st, genes, yardstick).Births; births < fewest {
			best, fewest = genes, births
		}
	}
	return best
}

// hopedKitten draws a kitten for the next birth that meets a hope and is no better, so that no route counts on a gene
// that the hope does not ask for.
func hopedKitten(st *policy.State, hope *Hope, seed uint64) genetics.Genome {
	const tries = 1000
	genes := st.Draw(seed)
	for n := uint64(1); n < tries && !holdAll(hope.terms, genes); n++ {
		genes = st.Draw(seed + n<<32)
	}
	for t, useful := range st.UsefulGenes() {
		trait := genetics.Trait(t)
		for slot := range genetics.NumSlots {
			q := genes.Quad(trait)
			if ^useful == 0 || !useful.Has(q[slot]) {
				continue
			}
			q[slot] = uint8(bits.TrailingZeros32(uint32(^useful)))
			if plainer := genes.With(trait, q); holdAll(hope.terms, plainer) {
				genes = plainer
			}
		}
	}
	return genes
}
