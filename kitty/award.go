// This file says which fancies and purrstiges a kitty is: genes alone are not
// enough, since it must also have been born while the recipe was open.

package kitty

import (
	"iter"
	"slices"
	"time"

	"cattery/genetics"
)

// Earned reports whether the kitty matches a recipe and was born while that was
// open, so far as is known: within its dates and, where the catalog has a census's
// tally, before its cap was reached. If its birth time is unknown, the dates are left out.
func (k *Kitty) Earned(catalog *genetics.Catalog, r *genetics.Recipe) bool {
	return r.Matches(k.Genes) && (!k.BirthTime.Known || r.WithinDates(time.Unix(k.BirthTime.Value, 0))) &&
		!catalog.PastCap(r, uint32(k.ID))
}

// Awards returns the recipes that the kitty has [Kitty.Earned]. The game's site
// makes the awards, and is the authority.
func (k *Kitty) Awards(catalog *genetics.Catalog) (earned []genetics.Recipe) {
	recipes := catalog.Recipes()
	for i := range recipes {
		if k.Earned(catalog, &recipes[i]) {
			earned = append(earned, recipes[i])
		}
	}
	return earned
}

// A RecipeIndex finds the few recipes that a genome can match, so that it need not be tried against them all.
type RecipeIndex struct {
	byGene [genetics.NumTraits][genetics.NumValues][]*genetics.Recipe // each recipe is listed under the genes of its first need
	traits []genetics.Trait                                           // of those genes
}

// IndexRecipes returns an index that points into the slice.
func IndexRecipes(recipes []genetics.Recipe) *RecipeIndex {
	index := new(RecipeIndex)
	for i, r := range recipes {
		for _, genes := range r.Needs[:min(1, len(r.Needs))] {
			for _, g := range genes {
				index.byGene[g.Trait()][g.Value()] = append(index.byGene[g.Trait()][g.Value()], &recipes[i])
				index.traits = append(index.traits, g.Trait())
			}
		}
	}
	index.traits = slices.Compact(slices.Sorted(slices.Values(index.traits)))
	return index
}

// Candidates yields the recipes whose first need the genome meets. They include all that it matches.
func (index *RecipeIndex) Candidates(g genetics.Genome) iter.Seq[*genetics.Recipe] {
	return func(yield func(*genetics.Recipe) bool) {
		for _, t := range index.traits {
			for _, r := range index.byGene[t][g.Quad(t)[genetics.Primary]] {
				if !yield(r) {
					return
				}
			}
		}
	}
}
