// This file describes a gene by its code, name, trait and tier.

package app

import (
	"cattery/genetics"
	"cattery/internal/nullable"
)

// A Gene is a gene with all that the catalog says of it.
type Gene struct {
	Code  genetics.Gene  `json:"code"`
	Name  *string        `json:"name"`
	Trait genetics.Trait `json:"trait"`
	Tier  genetics.Tier  `json:"tier"`
}

// Gene describes a gene.
func (a *App) Gene(g genetics.Gene) Gene {
	return Gene{Code: g, Name: nullable.Of(a.catalog.Name(g)), Trait: g.Trait(), Tier: g.Tier()}
}

// Label returns the gene's name, or its code if it has none.
func (g Gene) Label() string {
	if g.Name == nil {
		return g.Code.String()
	}
	return *g.Name
}

func (a *App) genes(genes []genetics.Gene) []Gene {
	described := make([]Gene, len(genes))
	for i, g := range genes {
		described[i] = a.Gene(g)
	}
	return described
}

// Cattributes returns the genes that a genome shows, but for those with no name.
func (a *App) Cattributes(genome genetics.Genome) (shown []Gene) {
	for t := range genetics.Trait(genetics.NumTraits) {
		if gene := a.Gene(genome.Gene(t, genetics.Primary)); gene.Name != nil {
			shown = append(shown, gene)
		}
	}
	return shown
}
