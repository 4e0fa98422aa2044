package genetics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestNamesAndColoursEqualTheReference(t *testing.T) {
	want := map[string][2]string{}
	for _, row := range testkit.DataRows(t, "cattributes.csv") {
		want[row[0]] = [2]string{row[1], row[2]}
	}
	for g := range genetics.AllGenes() {
		if got := [2]string{genetics.Builtin().Name(g), g.Color()}; got != want[g.String()] {
			t.Errorf("%s: got %q, want %q", g, got, want[g.String()])
		}
	}
}

func TestRecipesEqualTheReference(t *testing.T) {
	rows, recipes := testkit.DataRows(t, "recipes.csv"), genetics.Builtin().Recipes()
	recipes = slices.DeleteFunc(slices.Clone(recipes), genetics.Recipe.Inferred)
	if len(rows) != len(recipes) {
		t.Fatalf("%d recipes, want %d", len(recipes), len(rows))
	}
	for i, r := range recipes {
		needs := strings.NewReplacer("] [", " ", " ", "/", "[", "", "]", "").Replace(fmt.Sprint(r.Needs))
		got := fmt.Sprintf("%s,%s,%s,%s,%d,%d,%s,%s", r.Kind, r.Key, r.Name, needs, r.Cap, r.Born, r.Opens.Format(time.DateOnly), r.Closes.Format(time.DateOnly))
		got = strings.NewReplacer(",0,", ",,", "0001-01-01", "").Replace(got)
		if want := strings.TrimSuffix(strings.Join(rows[i], ","), "unknown"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRealFanciesMatchTheirRecipes(t *testing.T) {
	genes := map[kitty.ID]genetics.Genome{}
	for _, k := range testkit.RealKitties(t) {
		genes[k.ID] = k.Genes
	}
	rows := testkit.DataRows(t, "fancy-labels.csv")
	if len(rows) != 1433 {
		t.Fatalf("%d labels, want 1433", len(rows))
	}
	for _, row := range rows {
		recipe, g := testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, row[1])), genes[testkit.ID(row[0])]
		if !recipe.Matches(g) || !target("fancy:"+row[1]).Matches(g) {
			t.Errorf("kitty %s does not match %s", row[0], row[1])
		}
	}
}

func TestRecipeState(t *testing.T) {
	for _, tt := range []struct {
		key, now string
		want     genetics.RecipeState
	}{
		{"ducat", "2026-01-01 00:00:00", genetics.RecipeClosed}, // sold out
		{"page", "2026-01-01 00:00:00", genetics.RecipeUnknown}, // below its cap when last counted
		{"abby", "2026-01-01 00:00:00", genetics.RecipeUnknown}, // no closing date known
		{"holly", "2020-12-18 23:59:59", genetics.RecipeClosed}, // not yet
		{"holly", "2021-01-09 23:59:59", genetics.RecipeOpen},   // its last day
		{"holly", "2021-01-10 00:00:00", genetics.RecipeClosed},
	} {
		recipe := testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, tt.key))
		if got, why := recipe.State(testkit.Must(time.Parse(time.DateTime, tt.now))); got != tt.want {
			t.Errorf("%s at %s is %s (%s), want %s", tt.key, tt.now, got, why, tt.want)
		}
	}
}

func TestAmendingACatalogLeavesTheOriginal(t *testing.T) {
	we05 := genetics.WildElement.Gene(5)
	named := testkit.Must(genetics.Builtin().WithName(we05, "Antenna"))
	needs := testkit.Must(named.ParseNeeds("antenna ragdoll/sphynx"))
	amended := testkit.Must(named.WithRecipe(genetics.Recipe{Kind: genetics.KindFancy, Key: "ducat", Name: "Du Cat", Needs: needs}))
	if got := testkit.Must(amended.ParseTarget("fancy:ducat")).String(); got != "fancy Du Cat [antenna ragdoll/sphynx]" || len(amended.Recipes()) != 153 {
		t.Errorf("got %s among %d recipes", got, len(amended.Recipes()))
	}
	if genetics.Builtin().Name(we05) != "" || target("fancy:ducat").String() != "fancy Du Cat [cymric tongue]" {
		t.Error("the built-in catalog changed")
	}
	for _, name := range []string{"ragdoll", "two words", "FU01", "a:b", ""} {
		if _, err := named.WithName(we05, name); err == nil {
			t.Errorf("the name %q was taken", name)
		}
	}
	if _, err := named.WithRecipe(genetics.Recipe{Kind: genetics.KindFancy, Key: "x", Needs: testkit.Must(named.ParseNeeds("ragdoll sphynx"))}); err == nil {
		t.Error("a recipe with two furs was taken")
	}
}

func TestOtherToolsSpellings(t *testing.T) {
	for name, want := range map[string]string{
		"se6": "[SE06]", "PU9": "[PU09]", "pu12": "[PU12]", "Wild_7": "[WE06]", "secret_a": "[SE09]", "prestige_x": "[PU31]",
		"totesbasic_f": "[PA14]", "totesbasic_g": "[PA15]", "Totesbasic_p": "[PA23]", "EN00…EN02": "[EN00 EN01 EN02]",
		"totesbasic_a": "[]", "wild_l": "[]", "zz6": "[]", "EN02…PU05": "[]",
	} {
		genes, err := genetics.Builtin().Lookup(name)
		if got := fmt.Sprint(genes); got != want || (err != nil) != (want == "[]") {
			t.Errorf("%s is %s (%v), want %s", name, got, err, want)
		}
	}
}
