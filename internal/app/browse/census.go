// This file sums up what the census says of the game as a whole.

package browse

import (
	"slices"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

// A CensusReport is the state of the census, and what is scarce by it. Its lists are empty without a census.
type CensusReport struct {
	Summary *session.CensusSummary // nil without a census
	Jewels  []session.Jewel        // that are still to be had
	Capped  []CappedRecipe         // that are not known to be closed
	Genes   []GameGene             // that some kitty carries, the least shown first
	Notes   hint.Notes
}

// A CappedRecipe is a recipe with its cap and its count.
type CappedRecipe struct {
	session.Recipe
	session.RecipeCount
	Cap int
}

// A GameGene is a gene with its counts over the whole game.
type GameGene struct {
	session.Gene
	GeneInGame
	Share float64 // of the kitties that show it
}

// ReportCensus looks at the census, and changes nothing.
func ReportCensus(reading *session.Reading) (r CensusReport) {
	if reading.NoteCensus(&r.Notes, ""); reading.Census == nil {
		return r
	}
	r.Notes.Add(session.SiteIsAuthority)
	r.Summary, r.Jewels = new(session.Summarize(reading.Census.Extent())), reading.JewelsToBeHad()
	for _, recipe := range reading.Catalog.Recipes() {
		if described := reading.Recipe(recipe); recipe.Cap > 0 && described.State != genetics.RecipeClosed {
			r.Capped = append(r.Capped, CappedRecipe{described, reading.RecipeCount(recipe), recipe.Cap})
		}
	}
	tally := reading.Catalog.Tally()
	for g := range genetics.AllGenes() {
		if counts := *geneInGame(tally, g); counts.CarriedInGame > 0 {
			r.Genes = append(r.Genes, GameGene{reading.Gene(g), counts, float64(counts.InGame) / float64(tally.Kitties)})
		}
	}
	slices.SortStableFunc(r.Genes, func(x, y GameGene) int { return x.InGame - y.InGame })
	return r
}
