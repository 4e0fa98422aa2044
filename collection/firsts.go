// This file finds the genes and recipes that new kitties are the first to bring to the collection.

package collection

import (
	"slices"

	"cattery"
	"cattery/genetics"
	"cattery/internal/sqlitefile"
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
	slices.Sort(ch.newcomers)
	seen := seenSoFar{unmatched: slices.Clone(catalog.Recipes())}
	var id sqlitefile.Column[int64]
	var genes sqlitefile.Column[[]byte]
	for _, newcomers := range []bool{false, true} {
		err := ch.EachInto("SELECT id, genes FROM kitty WHERE +relation > 0 ORDER BY id", []any{&id, &genes}, func() error {
			if _, isNew := slices.BinarySearch(ch.newcomers, cattery.ID(id.Value)); isNew == newcomers {
				var g genetics.Genome
				copy(g[:], genes.Value)
				seen.add(g, func(kind EventKind, detail string) {
					if isNew {
						ch.record(kind, cattery.ID(id.Value)).Detail = detail
					}
				})
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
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
