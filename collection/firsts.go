// This file finds the genes and recipes that new kitties are the first to bring to the collection.

package collection

import (
	"slices"
	"time"

	"cattery/genetics"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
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
	seen := seenSoFar{now: ch.now, unmatched: slices.Clone(catalog.Recipes())}
	var id sqlitefile.Column[int64]
	var genes sqlitefile.Column[[]byte]
	var born sqlitefile.Column[int64]
	const query = "SELECT id, genes, coalesce(born_at, -1) FROM kitty WHERE +relation > 0 ORDER BY id"
	for _, newcomers := range []bool{false, true} {
		err := ch.EachInto(query, []any{&id, &genes, &born}, func() error {
			k := kitty.Kitty{ID: kitty.ID(id.Value)}
			k.BirthTime = kitty.Optional[int64]{Value: born.Value, Known: born.Value >= 0}
			if _, isNew := slices.BinarySearch(ch.newcomers, k.ID); isNew == newcomers {
				copy(k.Genes[:], genes.Value)
				seen.add(&k, catalog, func(kind EventKind, detail string) {
					if isNew {
						ch.record(kind, k.ID).Detail = detail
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

// seenSoFar is the genes that some kitties carry, and the recipes that none has earned.
type seenSoFar struct {
	genes     [genetics.NumTraits]genetics.ValueSet
	unmatched []genetics.Recipe
	now       time.Time
}

func (s *seenSoFar) add(k *kitty.Kitty, catalog *genetics.Catalog, first func(kind EventKind, detail string)) {
	for t := range genetics.Trait(genetics.NumTraits) {
		values := k.Genes.Quad(t).Values()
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
		if r := &s.unmatched[i]; k.WorthReporting(catalog, r, s.now) {
			first(EventNewRecipe, string(r.Kind)+":"+r.Key)
			s.unmatched = slices.Delete(s.unmatched, i, i+1)
			i--
		}
	}
}
