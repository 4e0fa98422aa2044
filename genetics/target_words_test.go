package genetics_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
	"cattery/kitty/filter"
)

func TestTargetsInOtherWords(t *testing.T) {
	for text, want := range map[string]string{
		"laperm and cloudwhite":          "laperm and cloudwhite",
		"Ragdoll OR sphynx AND wingtips": "(ragdoll or sphynx) and wingtips",
		"body:sphynx+eyes:wingtips":      "sphynx and wingtips",
		"totesbasic (PA14) se6":          "totesbasic (PA14) and SE06",
		"tier:m1":                        "tier m1",
		"carries:M2/m3":                  "carries m2 or m3",
		"fur:m3":                         "lykoi or burmilla",
		"purrstige:pu9":                  "PU09",
		"fancy Du Cat":                   "fancy Du Cat [cymric tongue]",
		"ragdoll not:topaz":              "ragdoll, without topaz",
		"carries:ragdoll/pure:sphynx":    "(carries ragdoll) or (purebred sphynx)",
		"carries:ragdoll/shows:sphynx":   "(carries ragdoll) or sphynx",
	} {
		if got := target(text).String(); got != want {
			t.Errorf("%q was read as %q, want %q", text, got, want)
		}
	}
	if target("ragdoll and sphynx").Possible() {
		t.Error(`"and" between two furs was read as "or"`)
	}
	for text, want := range map[string]string{
		"(ragdoll and topaz) or sphynx": "parentheses", "(ragdoll": "parentheses", "ragdoll or": "each side", "or ragdoll": "each side",
		"eyes:sphynx": "sphynx is a cattribute of fur", "tier:m9": "no tier", "without topaz": "empty", "and": "empty",
		"topaz not:ragdoll or sphynx": "ambiguous",
	} {
		if _, err := genetics.Builtin().ParseTarget(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

// Two purebreds of genes 0 and 1 mutate one time in four, in each of 12 traits.
func TestChanceOfATier(t *testing.T) {
	var matron, sire genetics.Genome
	none := 1.0
	for trait := range genetics.Trait(genetics.NumTraits) {
		sire, none = sire.With(trait, genetics.Quad{1, 1, 1, 1}), none*0.75
	}
	if got := target("tier:m1").Chance(matron, sire).Float64(); got != 1-none {
		t.Errorf("got %v, want %v", got, 1-none)
	}
}

func TestAPrintedTargetCanBeTypedBack(t *testing.T) {
	catalog, rng := genetics.Builtin(), rand.New(rand.NewPCG(1, 1))
	terms := []string{
		"FU00", "FU01/FU02", "PA14", "totesbasic", "PA14/PA15/EC01", "carries:ES01", "carries:BC00/HC01", "pure:MO01/MO02",
		"carries:AC01/shows:WE02", "PA14/pure:SE01", "tier:m1", "fancy:ducat", "fancy:ducat/dracula", "purrstige:celebration",
	}
	for _, r := range catalog.Recipes() {
		for _, text := range []string{target(string(r.Kind) + ":" + r.Key).String(), string(r.Kind) + " " + r.Name} {
			if again := target(text).Recipes(); len(again) != 1 || again[0].Key != r.Key {
				t.Errorf("%q was read as %v", text, again)
			}
		}
		if got := catalog.Needs(genetics.Recipe{Needs: testkit.Must(catalog.ParseNeeds(catalog.Needs(r)))}); got != catalog.Needs(r) {
			t.Errorf("%q was read as %q", catalog.Needs(r), got)
		}
	}
	for range 300 {
		var words []string
		for range 1 + rng.IntN(3) {
			words = append(words, terms[rng.IntN(len(terms))])
		}
		first := testkit.Must(catalog.Without(target(strings.Join(words, " ")), []string{"", "EN01", "EN01 PA15"}[rng.IntN(3)]))
		if rng.IntN(3) == 0 {
			first = testkit.Must(first.Any())
		}
		again, err := catalog.ParseTarget(first.String())
		filter, filterErr := filter.Parse(catalog, first.String())
		if err != nil || filterErr != nil {
			t.Fatalf("%q: as a target, %v; as a filter, %v", first, err, filterErr)
		}
		for range 20 {
			a, b := sample.Genome(rng, 3+rng.IntN(2)*21), sample.Genome(rng, 3)
			if again.Matches(a) != first.Matches(a) || filter.Matches(&kitty.Kitty{Genes: a}) != first.Matches(a) {
				t.Fatalf("%q, read as %q or as a filter, differs on %s", first, again, a.Kai())
			}
			if len(first.Cases()) < 20 && again.Chance(a, b) != first.Chance(a, b) {
				t.Fatalf("%q was read as %q, which has another chance", first, again)
			}
		}
	}
}
