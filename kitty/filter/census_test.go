package filter_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
	"cattery/kitty/filter"
)

func TestJewelAndRarityFilters(t *testing.T) {
	laperm, ragdoll := genetics.Fur.Gene(22), genetics.Fur.Gene(15)
	tally := &genetics.Tally{Kitties: 1000}
	for g := range genetics.AllGenes() {
		tally.Genes[g.Trait()][g.Value()].Shown = 100
	}
	tally.Genes[genetics.Fur][22].Shown = 4
	tally.Genes[genetics.Secret][0].Shown = 1 // it has no name, and so makes no kitty rare
	catalog := genetics.Builtin().WithTally(tally)

	// Kitties 1 to 5 have the first and last positions of the kinds, and nothing is known of kitty 6.
	positions, furs := []uint16{1, 10, 11, 500, 0}, []genetics.Gene{laperm, ragdoll, laperm, ragdoll, ragdoll, ragdoll}
	jewels := func(k *kitty.Kitty) (unknown kitty.Optional[genetics.JewelPositions]) {
		if k.ID == 6 {
			return unknown
		}
		return kitty.Known(genetics.JewelPositions{genetics.Fur: positions[k.ID-1]})
	}
	judge := filter.Judge{Jewels: jewels, Discoveries: func(k *kitty.Kitty) (none genetics.JewelPositions) {
		if k.ID%2 == 0 { // an heir
			return none
		}
		return jewels(k).Value
	}}
	for text, want := range map[string][]kitty.ID{
		"jewel:diamond": {1}, "jewel:gilded": {2}, "jewel:amethyst/lapis": {3, 4}, "Jewel:Any": {1, 2, 3, 4},
		"jewel:amethyst-laperm": {3}, "jewel:gilded-laperm": nil,
		"jewel:laperm": {1, 3}, "not:jewel:any": {5, 6}, "rarity:<5": {1, 3}, "rarity:<4": nil, "rarity:<0.5%": {1, 3},
		"rarity:1%-10%": {2, 4, 5, 6}, "rarity:1-10%": {2, 4, 5, 6}, "rarity:5-1,500": {2, 4, 5, 6},
		"mewtation:gilded": nil, "mewtation:diamond": {1}, "mewtation:laperm": {1, 3}, "is:discoverer": {1, 3},
	} {
		filter := testkit.Must(filter.Parse(catalog, text)).WithJudge(judge)
		var got []kitty.ID
		for i, fur := range furs {
			k := &kitty.Kitty{ID: kitty.ID(i + 1), Genes: genetics.Genome{}.With(genetics.Fur, genetics.Quad{fur.Value()})}
			if filter.Matches(k) {
				got = append(got, k.ID)
			}
			if filter.Unsure(k) != (k.ID == 6 && filter.AsksForJewels()) {
				t.Errorf("%s is wrongly sure or unsure of %s", text, k.ID)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s matches %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"jewel:ruby": "the jewels are diamond", "jewel:sphynx": "gives no jewels for sphynx",
		"rarity:0.5": "a number of kitties or a share", "rarity:<2,5%": "as in 2.5%",
	} {
		if _, err := filter.Parse(catalog, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{"jewel:diamond", "rarity:<5"} {
		if _, err := filter.Parse(genetics.Builtin(), text); !errors.Is(err, genetics.ErrNoTally) {
			t.Errorf("without a census, %s gives %v", text, err)
		}
	}
}
