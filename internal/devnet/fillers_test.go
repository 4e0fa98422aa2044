// These tests cover the filler kitties.

package devnet

import (
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestFillersHaveFamiliesThatTheGameAllows(t *testing.T) {
	given := founders(400, alice)
	n := ForTest(t, Config{Kitties: given, Supply: 2_030_000})
	bred := 0
	for id := kitty.ID(2_030_000); id > firstBredFiller; id = id * 4 / 5 {
		k := testkit.Must(n.Kitty(id))
		if k.Generation.Value == 0 {
			continue
		}
		bred++
		matron, sire := testkit.Must(n.Kitty(k.Parents.Value.Matron)), testkit.Must(n.Kitty(k.Parents.Value.Sire))
		if !kitty.CanBreed(&matron, &sire) || int(k.Generation.Value) != kitty.KittenGeneration(&matron, &sire) ||
			min(matron.ID, sire.ID) <= 400 || max(matron.BirthTime.Value, sire.BirthTime.Value) > k.BirthTime.Value {
			t.Errorf("%+v cannot be the kitten of %+v and %+v", k, matron, sire)
		}
		for trait := range genetics.Trait(genetics.NumTraits) {
			if genetics.Shows(matron.Genes.Quad(trait), sire.Genes.Quad(trait))[k.Genes.Quad(trait)[0]] == 0 {
				t.Errorf("%s cannot have its %s from its parents", id, trait.Name())
			}
		}
	}
	if bred < 25 {
		t.Errorf("only %d of the fillers have parents", bred)
	}
}
