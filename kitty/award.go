// This file says which fancies and purrstiges a kitty is: genes alone are not
// enough, since it must also have been born while the recipe was open.

package kitty

import (
	"iter"
	"slices"
	"time"

	"cattery/genetics"
)

// A Verdict says whether a kitty is a fancy or a purrstige, and why. The game's site is the authority on all of them.
type Verdict int

// The verdicts, from those that say no to the one that says yes.
const (
	NoMatch      Verdict = iota // its genes are not the recipe's
	BornTooEarly                // before the recipe opened
	BornTooLate                 // after it closed
	BornPastCap                 // after all that the cap allows

	BirthUnknown   // it may be one
	ClosingUnknown // it may be one: it is newer than the catalogue, and the recipe may have closed since
	NearClosing    // it may be one: it was born within a day of a closing whose hour is unknown
	GenerationZero // it may be one: the game has labelled only a few matches that were not bred

	BornInTime // so far as the recipe's dates and a census tell
)

// Possible reports whether the kitty is one, or may be.
func (v Verdict) Possible() bool { return v >= BirthUnknown }

// Doubtful reports whether the kitty may or may not be one.
func (v Verdict) Doubtful() bool { return v.Possible() && v != BornInTime }

// Verdict judges the kitty by a recipe's genes and dates and, where the catalog has a census's tally, by its cap.
func (k *Kitty) Verdict(catalog *genetics.Catalog, r *genetics.Recipe) Verdict {
	if !r.Matches(k.Genes) {
		return NoMatch
	}
	born, dated := time.Unix(k.BirthTime.Value, 0), k.BirthTime.Known
	last, exact := r.Closing()
	nearClosing := dated && !exact && !last.IsZero() && born.Sub(last).Abs() <= 24*time.Hour
	counted := catalog.Tally() != nil && catalog.Tally().Complete
	switch {
	case dated && !nearClosing && !last.IsZero() && born.After(last):
		return BornTooLate
	case dated && r.SoldOutBy(born):
		return BornPastCap
	case dated && !r.WithinDates(born) && (last.IsZero() || !born.After(last)):
		return BornTooEarly
	case catalog.PastCap(r, uint32(k.ID)):
		return BornPastCap
	case !dated:
		return BirthUnknown
	case nearClosing:
		return NearClosing
	case born.After(genetics.CatalogueEnd()) && (r.Cap == 0 && last.IsZero() || r.Cap > 0 && !counted):
		return ClosingUnknown
	case k.Generation == Known[uint16](0):
		return GenerationZero
	}
	return BornInTime
}

// Earned reports whether the kitty is the recipe's fancy or purrstige, or may be.
func (k *Kitty) Earned(catalog *genetics.Catalog, r *genetics.Recipe) bool {
	return k.Verdict(catalog, r).Possible()
}

// WorthReporting reports whether history should tell of the kitty's match. One that is in doubt is worth it only while
// the recipe may still be open.
func (k *Kitty) WorthReporting(catalog *genetics.Catalog, r *genetics.Recipe, now time.Time) bool {
	verdict := k.Verdict(catalog, r)
	if !verdict.Doubtful() {
		return verdict == BornInTime
	}
	state, _ := catalog.State(*r, now)
	return state != genetics.RecipeClosed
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

// Only returns the index with just the recipes that pass a test.
func (index *RecipeIndex) Only(wanted func(*genetics.Recipe) bool) *RecipeIndex {
	only := *index
	for t := range only.byGene {
		for value, recipes := range only.byGene[t] {
			only.byGene[t][value] = slices.DeleteFunc(slices.Clone(recipes), func(r *genetics.Recipe) bool { return !wanted(r) })
		}
	}
	return &only
}

// Matching yields the recipes that a genome matches.
func (index *RecipeIndex) Matching(g genetics.Genome) iter.Seq[*genetics.Recipe] {
	return func(yield func(*genetics.Recipe) bool) {
		var primaries [genetics.NumTraits]uint8
		for t := range primaries {
			primaries[t] = g.Quad(genetics.Trait(t))[genetics.Primary]
		}
		shows := func(gene genetics.Gene) bool { return primaries[gene.Trait()] == gene.Value() }
		unmet := func(need []genetics.Gene) bool { return !slices.ContainsFunc(need, shows) }
		for _, t := range index.traits {
			for _, r := range index.byGene[t][primaries[t]] {
				if !slices.ContainsFunc(r.Needs[1:], unmet) && !yield(r) {
					return
				}
			}
		}
	}
}
