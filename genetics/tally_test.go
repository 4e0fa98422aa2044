package genetics_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/testkit"
)

func TestAJewelAsATarget(t *testing.T) {
	tally := &genetics.Tally{}
	for g := range genetics.AllGenes() {
		tally.Genes[g.Trait()][g.Value()].Discoverers = 500
	}
	tally.Genes[genetics.Fur][22].Discoverers = 99    // laperm's next is the last amethyst
	tally.Genes[genetics.Mouth][23].Discoverers = 100 // tongue's is the first lapis
	tally.Genes[genetics.Fur][13].Discoverers = 0     // sphynx earns none
	catalog := genetics.Builtin().WithTally(tally)
	for text, want := range map[string][]string{
		"jewel:amethyst": {"laperm"}, "jewel:lapis": {"laperm", "tongue"}, "jewel:any": {"laperm", "tongue"},
		"mewtation:tongue": {"tongue"},
	} {
		target := testkit.Must(catalog.ParseTarget(text))
		again := testkit.Must(catalog.ParseTarget(target.String()))
		if got := catalog.Labels(again.Genes()); !slices.Equal(got, want) {
			t.Errorf("%s asks for %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"jewel:gilded": "the best that is left is jewel:amethyst", "jewel:ragdoll": "a kitten can only inherit it",
	} {
		if _, err := catalog.ParseTarget(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
	if _, err := genetics.Builtin().ParseTarget("jewel:lapis"); !errors.Is(err, genetics.ErrNoTally) {
		t.Errorf("without a census, got %v", err)
	}
}

func TestOnlyACompleteTallyOpensACappedRecipe(t *testing.T) {
	now := time.Date(2026, 10, 1, 0, 0, 0, 0, time.UTC)
	for _, tt := range []struct {
		key      string
		born     int
		complete bool
		want     string
	}{
		{"ellie", 2400, true, "open: 100 of 2500 are left"},
		{"ellie", 2400, false, "unknown: 2400 of 2500 were born when last counted"},
		{"ellie", 2500, false, "closed: all 2500 were born"},
		{"page", 10, false, "unknown: 3936 of 50000 were born when last counted"},
		{"ducat", 9990, true, "closed: all 10000 were born"},
	} {
		catalog := genetics.Builtin().WithTally(&genetics.Tally{
			Complete: tt.complete,
			Recipes: map[genetics.RecipeName]genetics.RecipeTally{
				{Kind: genetics.KindFancy, Key: tt.key}: {Born: tt.born},
			},
		})
		state, reason := catalog.State(testkit.Must(catalog.Recipe(genetics.KindFancy, tt.key)), now)
		if got := string(state) + ": " + reason; got != tt.want {
			t.Errorf("%+v gives %q", tt, got)
		}
	}
}
