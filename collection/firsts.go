// This file finds the genes and recipes that new kitties are the first to bring to the collection.

package collection

import (
	"database/sql"
	"slices"

	"cattery"
	"cattery/genetics"
)

// recordFirsts records the genes and recipes that the newcomers are the first
// to bring. It asks the kitties on record and keeps no list of its own, so that
// a recipe which the user adds later is not taken for new.
func (ch *change) recordFirsts(catalog *genetics.Catalog) error {
	if len(ch.newcomers) == 0 {
		return nil
	}
	var everOwned int
	err := ch.Row("SELECT count(*) FROM kitty WHERE relation > 0").Scan(&everOwned)
	if err != nil || everOwned == len(ch.newcomers) {
		return err
	}
	isNew := make(map[cattery.ID]bool, len(ch.newcomers))
	for _, k := range ch.newcomers {
		isNew[k.ID] = true
	}
	seen := seenSoFar{unmatched: slices.Clone(catalog.Recipes())}
	err = ch.Each("SELECT id, genes FROM kitty WHERE relation > 0", func(rows *sql.Rows) error {
		var id int64
		var genes []byte
		err := rows.Scan(&id, &genes)
		if !isNew[cattery.ID(id)] {
			var g genetics.Genome
			copy(g[:], genes)
			seen.add(g, func(EventKind, string) {})
		}
		return err
	})
	for _, k := range ch.newcomers {
		seen.add(k.Genes, func(kind EventKind, detail string) { ch.record(kind, k.ID).Detail = detail })
	}
	return err
}

// seenSoFar is the genes that some kitties carry, and the recipes that none matches.
type seenSoFar struct {
	genes     [genetics.NumTraits]genetics.ValueSet
	unmatched []genetics.Recipe
}

func (s *seenSoFar) add(g genetics.Genome, first func(kind EventKind, detail string)) {
	for t := range genetics.Trait(genetics.NumTraits) {
		values := g.Quad(t).Values()
		for v := range (values &^ s.genes[t]).All() {
			kind := EventNewMutation
			if t.Gene(v).Tier() == genetics.Base {
				kind = EventNewGene
			}
			first(kind, t.Gene(v).String())
		}
		s.genes[t] |= values
	}
	for i := 0; i < len(s.unmatched); i++ {
		if r := &s.unmatched[i]; r.Matches(g) {
			first(EventNewRecipe, string(r.Kind)+":"+r.Key)
			s.unmatched = slices.Delete(s.unmatched, i, i+1)
			i--
		}
	}
}
