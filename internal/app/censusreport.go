// This file sums up what the census says of the game as a whole.

package app

import (
	"slices"

	"cattery/genetics"
)

// A CensusReport is the state of the census, and what is scarce by it. Its lists are empty without a census.
type CensusReport struct {
	Summary *CensusSummary // nil without a census
	Jewels  []Jewel        // that are still to be had
	Capped  []CappedRecipe // that are not known to be closed
	Genes   []GameGene     // that some kitty carries, the least shown first
	Notes   Notes
}

// A CappedRecipe is a recipe with its cap and its count.
type CappedRecipe struct {
	Recipe
	RecipeCount
	Cap int
}

// A GameGene is a gene with its counts over the whole game.
type GameGene struct {
	Gene
	GeneInGame
	Share float64 // of the kitties that show it
}

// CensusReport looks at the census, and changes nothing.
func (a *App) CensusReport() (r CensusReport) {
	s := a.censusState()
	if a.noteCensus(&r.Notes, ""); s.db == nil {
		return r
	}
	r.Notes.add(siteIsAuthority)
	r.Summary, r.Jewels = new(summarize(s.extent)), a.JewelsToBeHad()
	for _, recipe := range s.catalog.Recipes() {
		if described := a.recipe(recipe); recipe.Cap > 0 && described.State != genetics.RecipeClosed {
			r.Capped = append(r.Capped, CappedRecipe{described, a.recipeCount(recipe), recipe.Cap})
		}
	}
	tally := s.catalog.Tally()
	for g := range genetics.AllGenes() {
		if counts := *geneInGame(tally, g); counts.CarriedInGame > 0 {
			r.Genes = append(r.Genes, GameGene{a.Gene(g), counts, float64(counts.InGame) / float64(tally.Kitties)})
		}
	}
	slices.SortStableFunc(r.Genes, func(x, y GameGene) int { return x.InGame - y.InGame })
	return r
}
