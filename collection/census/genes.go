// This file counts how many kitties show and carry each gene.

package census

import (
	"fmt"

	"cattery/genetics"
	"cattery/internal/sqlitefile"
)

type geneTallies = [genetics.NumTraits][genetics.NumValues]genetics.GeneTally

func countGenes(genes *geneTallies, genome genetics.Genome) {
	for t := range genetics.Trait(genetics.NumTraits) {
		q := genome.Quad(t)
		shown := &genes[t][q[genetics.Primary]]
		shown.Shown++
		if q.Purebred() {
			shown.Purebred++
		}
		for value := range q.Values().All() {
			genes[t][value].Carried++
		}
	}
}

// genes returns the counts, and whether the file names every gene as the catalog does.
func (t *tx) genes(catalog *genetics.Catalog) (genes *geneTallies, current bool, err error) {
	var (
		trait, value, shown, carried, purebred, discoverers integer
		name                                                sqlitefile.Column[string]
		named                                               int
	)
	genes = new(geneTallies)
	targets := []any{&trait, &value, &name, &shown, &carried, &purebred, &discoverers}
	err = t.EachInto("SELECT trait, value, name, shown, carried, purebred, discoverers FROM gene", targets, func() error {
		gene, err := geneAt(trait.Value, value.Value)
		if err != nil {
			return err
		}
		if name.Value == catalog.Name(gene) {
			named++
		}
		genes[gene.Trait()][gene.Value()] = genetics.GeneTally{
			Shown: int(shown.Value), Carried: int(carried.Value),
			Purebred: int(purebred.Value), Discoverers: int(discoverers.Value),
		}
		return nil
	})
	return genes, named == genetics.NumTraits*genetics.NumValues, err
}

// geneAt returns the gene that a row names.
func geneAt(trait, value int64) (genetics.Gene, error) {
	if min(trait, value) < 0 || trait >= genetics.NumTraits || value >= genetics.NumValues {
		return genetics.Gene{}, fmt.Errorf("gene %d of trait %d: %w", value, trait, sqlitefile.ErrDamaged)
	}
	return genetics.Trait(trait).Gene(uint8(value)), nil
}

func (t *tx) saveGenes(catalog *genetics.Catalog, genes *geneTallies) error {
	for g := range genetics.AllGenes() {
		n := genes[g.Trait()][g.Value()]
		err := t.ExecPrepared("REPLACE INTO gene VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?)",
			g.Trait(), g.Value(), g.String(), catalog.Name(g), g.Tier().String(),
			n.Shown, n.Carried, n.Purebred, n.Discoverers)
		if err != nil {
			return err
		}
	}
	return nil
}
