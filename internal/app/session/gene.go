// This file describes a gene by its code, name, trait and tier.

package session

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

	label string
}

// Gene describes a gene.
func (f *Facts) Gene(g genetics.Gene) Gene {
	return Gene{g, nullable.Of(f.Catalog.Name(g)), g.Trait(), g.Tier(), f.Catalog.DistinctLabel(g)}
}

// Label returns the gene's name, or its code if it has none. A name that several
// genes share comes with the code, as in "totesbasic (PA14)".
func (g Gene) Label() string { return g.label }

// Genes describes some genes.
func (f *Facts) Genes(genes []genetics.Gene) []Gene {
	described := make([]Gene, len(genes))
	for i, g := range genes {
		described[i] = f.Gene(g)
	}
	return described
}

// Cattributes returns the genes that a genome shows, but for those with no name.
func (f *Facts) Cattributes(genome genetics.Genome) (shown []Gene) {
	for t := range genetics.Trait(genetics.NumTraits) {
		if gene := f.Gene(genome.Gene(t, genetics.Primary)); gene.Name != nil {
			shown = append(shown, gene)
		}
	}
	return shown
}
