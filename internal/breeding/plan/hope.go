// This file says which kitten to hope for from a pair.

package plan

import (
	"cmp"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
)

// A Hope is the kitten that a pair is bred for.
type Hope struct {
	Words  string // such as "shows dali and carries wingtips"
	Keep   string // the same as a filter
	Chance float64

	terms []term // none if it is the target itself
}

// hope says which kitten a move is for. It is the one rule for that pair, which the route follows too.
func (p *planner) hope(m *Move) Hope {
	parents, fair := [2]Parent{m.Matron, m.Sire}, fairChance
	if m.Sire.Deal == breeding.Hire {
		fair = fairChanceOfOneBirth
	}
	if m.Chance >= fair || m.choice.Final {
		return p.hopeForTarget(parents, m.Chance)
	}
	terms, chance := hopedTerms(m.choice, m.Matron.Kitty.Genes, m.Sire.Kitty.Genes, fair)
	return Hope{keepWords(p.Catalog, terms), keepFilter(p.Catalog, parents, terms), chance, terms}
}

func (p *planner) hopeForTarget(parents [2]Parent, chance float64) Hope {
	return Hope{Words: meetsTheTarget, Keep: targetFilter(p.Target, parents), Chance: chance}
}

const meetsTheTarget = "meets the target"

// The least chance of a kitten that is worth calling a hope: from a pair that can breed again, and from a hired sire.
const fairChance, fairChanceOfOneBirth = 0.12, 0.6

// hopedTerms describes a good kitten of a pair, by as much of the aim as it has a fair chance to get: first the genes in
// any slot, the likeliest first, and then those genes showing, or more copies of those that are to be purebred. On a rung
// of a ladder it is the mutation, if it can occur.
func hopedTerms(choice policy.Choice, matron, sire genetics.Genome, fair float64) (terms []term, chance float64) {
	chanceOf := func(terms ...term) float64 { return termsChance(terms, matron, sire) }
	needs, ingredients, isRung := choice.Needs()
	var wishes []term
	for _, n := range slices.Concat(needs, ingredients) {
		t := term{trait: n.Trait, values: n.Values, slots: inAnySlot}
		if !n.Excludes() && chanceOf(t) > 0 {
			wishes = append(wishes, t)
		}
	}
	if t := (term{trait: needs[0].Trait, values: needs[0].Values, slots: inFront}); isRung && chanceOf(t) >= fair/2 {
		return []term{t}, chanceOf(t)
	}
	slices.SortStableFunc(wishes, func(a, b term) int { return cmp.Compare(chanceOf(b), chanceOf(a)) })
	needOf := func(t term) int {
		return slices.IndexFunc(needs, func(n policy.Need) bool { return n.Trait == t.trait && n.Values == t.values })
	}
	for _, t := range wishes {
		// An ingredient is of no interest where the gene itself is to be had.
		if needOf(t) < 0 && slices.ContainsFunc(wishes, func(w term) bool {
			return w.trait == t.trait && needOf(w) >= 0 && chanceOf(w) >= fair
		}) {
			continue
		}
		if more := append(slices.Clip(terms), t); len(terms) == 0 || chanceOf(more...) >= fair {
			terms = more
		}
	}
	for copies := 2; copies <= genetics.NumSlots; copies++ {
		for i, was := range terms {
			if n := needOf(was); n >= 0 && needs[n].Kind == policy.Pure {
				terms[i].copies = copies
			} else if copies == 2 {
				terms[i].slots = inFront
			}
			if terms[i] != was && chanceOf(terms...) < fair {
				terms[i] = was
			}
		}
	}
	return terms, chanceOf(terms...)
}

// termsChance returns the exact chance that a kitten of the two passes all the terms.
func termsChance(terms []term, matron, sire genetics.Genome) float64 {
	chance := 1.0
	for t := range genetics.Trait(genetics.NumTraits) {
		if !slices.ContainsFunc(terms, func(x term) bool { return x.trait == t }) {
			continue
		}
		var passing genetics.Odds
		for q, odds := range genetics.Kittens(matron.Quad(t), sire.Quad(t)) {
			if !slices.ContainsFunc(terms, func(x term) bool { return x.trait == t && !x.holds(q) }) {
				passing += odds
			}
		}
		chance *= passing.Float64()
	}
	return chance
}
