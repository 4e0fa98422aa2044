package plan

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
func (h *herd) lastCarriers(g genetics.Gene, generation int) []*animal {
	if h.stock.held(g, generation) == never || h.stock.held(g, generation-1) < never {
		return nil
	}
	var carriers []*animal
	for i := range h.animals {
		if a := &h.animals[i]; a.generation() == generation && a.carries(g) {
			carriers = append(carriers, a)
		}
	}
	return carriers
}

func (a *animal) carries(g genetics.Gene) bool {
	return !a.spent && a.Genes.Quad(g.Trait()).Values().Has(g.Value())
}

// partnerOf returns the gene that g mutates with.
func partnerOf(g genetics.Gene) genetics.Gene { return g.Trait().Gene(g.Value() ^ 1) }

// maxPartners bounds the carriers that a rung's kitten is checked against.
const maxPartners = 8

// partners returns the last carriers of g's partner that a kitten of the given
// generation could both mutate into g and be no kin of.
func (h *herd) partners(g genetics.Gene, generation int) []*animal {
	x, y, ok := g.MutatesFrom()
	if !ok {
		return nil
	}
	var partners []*animal
	for _, partner := range h.lastCarriers(partnerOf(g), generation) {
		apart := func(ingredient genetics.Gene) bool {
			parents := h.lastCarriers(ingredient, generation-1)
			return parents == nil || slices.ContainsFunc(parents, func(a *animal) bool { return partner.unrelatedToKittenOf(a, a) })
		}
		if len(partners) < maxPartners && apart(x) && apart(y) {
			partners = append(partners, partner)
		}
	}
	return partners
}

// untangle returns the aim, or if it needs a mutation whose ingredients cannot
// be bred together in time, the rung that makes one of them afresh.
func (h *herd) untangle(a aim) aim {
	for _, w := range a.wants {
		if !w.mutates || !h.tangled(w, a.limit-1) {
			continue
		}
		x, y, _ := w.mutant.MutatesFrom()
		best := climb{births: never}
		for _, g := range [...]genetics.Gene{x, y} {
			if c := h.stock.mutate(g, a.limit-1); c.births < best.births && len(h.partners(g, a.limit-1)) > 0 {
				if best = c; !c.hasRung {
					best.rung, best.by, best.hasRung, best.paired = g, a.limit-1, true, true
				}
			}
		}
		if best.hasRung {
			a.wants = slices.Concat(a.wants, a.riders)
			return h.untangle(h.stock.detour(a, best))
		}
	}
	return a
}

// tangled reports whether a want rests on a mutation, and the carriers of one
// ingredient are all kin of the other's.
func (h *herd) tangled(w want, generation int) bool {
	for v := range w.values.All() {
		if h.stock.held(w.trait.Gene(v), generation) < never {
			return false
		}
	}
	x, y, _ := w.mutant.MutatesFrom()
	xs, ys := h.lastCarriers(x, generation), h.lastCarriers(y, generation)
	return xs != nil && ys != nil && !slices.ContainsFunc(xs, func(a *animal) bool {
		return slices.ContainsFunc(ys, func(b *animal) bool { return canBreed(a, b) })
	})
}
