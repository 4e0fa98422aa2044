// This file says which kitten to hope for from a pair.

package plan

import (
	"cmp"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding/plan/policy"
	"cattery/kitty"
)

// A Hope is the kitten that a pair is bred for.
type Hope struct {
	Words  string // such as "shows dali and carries wingtips"
	Keep   string // the same as a filter
	Chance float64
}

// addHopes says of each move which kitten it is for.
func (p *planner) addHopes(advice *Advice) {
	for i := range advice.Now {
		advice.Now[i].Hope = p.hope(&advice.Now[i])
	}
	if len(advice.Now) == 0 && advice.Next != nil {
		advice.Next.Hope = p.hope(advice.Next)
	}
}

func (p *planner) hope(m *Move) Hope {
	parents := [2]Parent{m.Matron, m.Sire}
	_, _, isRung := m.choice.Needs()
	last := p.MaxGeneration.Known && kitty.KittenGeneration(m.Matron.Kitty, m.Sire.Kitty) == p.MaxGeneration.Value
	if m.Chance >= fairChance || last && !isRung {
		return p.hopeForTarget(parents, m.Chance)
	}
	terms, chance := hopedTerms(m.choice, m.Matron.Kitty.Genes, m.Sire.Kitty.Genes)
	return Hope{keepWords(p.Catalog, terms), keepFilter(p.Catalog, parents, terms), chance}
}

func (p *planner) hopeForTarget(parents [2]Parent, chance float64) Hope {
	return Hope{"meets the target", targetFilter(p.Target, parents), chance}
}

// fairChance is the least chance of a kitten that is worth calling a hope.
const fairChance = 0.12

// hopedTerms describes a good kitten of a pair, by as much of the aim as it has a fair chance to get: first the genes in
// any slot, the likeliest first, and then those genes showing. On a rung of a ladder it is the mutation, if it can occur.
func hopedTerms(choice policy.Choice, matron, sire genetics.Genome) (terms []term, chance float64) {
	chanceOf := func(terms ...term) float64 { return termsChance(terms, matron, sire) }
	needs, ingredients, isRung := choice.Needs()
	var wishes []term
	for _, n := range slices.Concat(needs, ingredients) {
		t := term{trait: n.Trait, values: n.Values, slots: inAnySlot}
		if !n.Excludes() && chanceOf(t) > 0 {
			wishes = append(wishes, t)
		}
	}
	if t := (term{trait: needs[0].Trait, values: needs[0].Values, slots: inFront}); isRung && chanceOf(t) >= fairChance/2 {
		return []term{t}, chanceOf(t)
	}
	slices.SortStableFunc(wishes, func(a, b term) int { return cmp.Compare(chanceOf(b), chanceOf(a)) })
	isNeed := func(t term) bool {
		return slices.ContainsFunc(needs, func(n policy.Need) bool { return n.Trait == t.trait && n.Values == t.values })
	}
	for _, t := range wishes {
		// An ingredient is of no interest where the gene itself is to be had.
		if !isNeed(t) && slices.ContainsFunc(wishes, func(w term) bool {
			return w.trait == t.trait && isNeed(w) && chanceOf(w) >= fairChance
		}) {
			continue
		}
		if more := append(slices.Clip(terms), t); len(terms) == 0 || chanceOf(more...) >= fairChance {
			terms = more
		}
	}
	for i := range terms {
		terms[i].slots = inFront
		if chanceOf(terms...) < fairChance {
			terms[i].slots = inAnySlot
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
