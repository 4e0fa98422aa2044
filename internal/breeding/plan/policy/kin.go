// This file keeps the two ingredients of a mutation in unrelated kitties when generations are limited.

package policy

import (
	"slices"

	"cattery/genetics"
)

// Two carriers that are kin can usually be joined through a kitten of one of
// them. Under a generation limit there may be no generation to spare for that.
// Then the two ingredients of a mutation must be bred in separate lines, and one
// must be bred again if they turn out to be kin.

// lastCarriers returns the carriers of a gene that are of the given generation,
// or none if there is an earlier one.
func (st *State) lastCarriers(g genetics.Gene, generation int) []*Kitty {
	if st.inventory.held(g, generation) == never || st.inventory.held(g, generation-1) < never {
		return nil
	}
	var carriers []*Kitty
	for i := range st.Kitties {
		if a := &st.Kitties[i]; a.generation() == generation && a.Carries(g) {
			carriers = append(carriers, a)
		}
	}
	return carriers
}

func (a *Kitty) Carries(g genetics.Gene) bool {
	return !a.goneHome && a.Genes.Quad(g.Trait()).Values().Has(g.Value())
}

// partnerOf returns the gene that g mutates with.
func partnerOf(g genetics.Gene) genetics.Gene { return g.Trait().Gene(g.Value() ^ 1) }

// maxPartners bounds the carriers that a rung's kitten is checked against.
const maxPartners = 8

// partners returns the mates that are left for a kitten of the given generation that mutates into g: the last
// carriers of g's partner to which such a kitten need not be related.
func (st *State) partners(g genetics.Gene, generation int) []*Kitty {
	x, y, ok := g.MutatesFrom()
	if !ok {
		return nil
	}
	var partners []*Kitty
	for _, partner := range st.lastCarriers(partnerOf(g), generation) {
		apart := func(ingredient genetics.Gene) bool {
			parents := st.lastCarriers(ingredient, generation-1)
			return parents == nil ||
				slices.ContainsFunc(parents, func(a *Kitty) bool { return partner.unrelatedToKittenOf(a, a) })
		}
		if len(partners) < maxPartners && apart(x) && apart(y) {
			partners = append(partners, partner)
		}
	}
	return partners
}

// avoidKin returns the aim, or if it needs a mutation whose ingredients cannot
// be bred together in time, the rung that makes one of them afresh.
func (st *State) avoidKin(a aim) aim {
	for _, w := range a.wants {
		if !w.mutates || !st.ingredientsAreKin(w, a.limit-1) {
			continue
		}
		x, y, _ := w.mutant.MutatesFrom()
		best := climb{births: never}
		for _, g := range [...]genetics.Gene{x, y} {
			if c := st.inventory.mutate(g, a.limit-1, noOffer); c.births < best.births && len(st.partners(g, a.limit-1)) > 0 {
				best = c
				if !c.hasRung {
					best.rung, best.by, best.hasRung, best.paired = g, a.limit-1, true, true
				}
			}
		}
		if best.hasRung {
			a.wants = slices.Concat(a.wants, a.extras)
			return st.avoidKin(st.inventory.aimAtRung(a, best))
		}
	}
	return a
}

// ingredientsAreKin reports whether a want rests on a mutation, and the carriers of one
// ingredient are all kin of the other's.
func (st *State) ingredientsAreKin(w want, generation int) bool {
	for v := range w.Values.All() {
		if st.inventory.held(w.Trait.Gene(v), generation) < never {
			return false
		}
	}
	x, y, _ := w.mutant.MutatesFrom()
	xs, ys := st.lastCarriers(x, generation), st.lastCarriers(y, generation)
	return xs != nil && ys != nil && !slices.ContainsFunc(xs, func(a *Kitty) bool {
		return slices.ContainsFunc(ys, func(b *Kitty) bool { return canBreed(a, b) })
	})
}
