package genetics_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
)

var readings = map[string]string{
	"ragdoll sphynx wingtips":        "(ragdoll or sphynx) and wingtips",
	"Ragdoll,ES25, fu13 ragdoll":     "(ragdoll or sphynx) and wingtips",
	"carries:ragdoll/sphynx ragdoll": "(carries ragdoll or sphynx) and ragdoll",
	"carries:ragdoll carries: fox":   "carries ragdoll and carries fox",
	"ragdoll/wingtips sphynx":        "(ragdoll or wingtips) and sphynx",
	"ragdoll /wingtips/ fox":         "ragdoll or wingtips or fox",
	"pure:totesbasic":                "purebred totesbasic",
	"PA14 WE05":                      "totesbasic (PA14) and WE05",
	"purrstige:brassard":             "purrstige Brassard [WE00…WE07 PU24/PU25/PU26/PU27]",
	"FANCY:Du-Cat":                   "fancy Du Cat [cymric tongue]",
	"fancy:schrodingerscat":          "fancy Schrödinger's Cat [forgetmenot tinybox PU20 SE25]",
}

func TestATargetSaysHowItWasRead(t *testing.T) {
	for text, want := range readings {
		if got := target(text).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestContradictions(t *testing.T) {
	for text, possible := range map[string]bool{
		"pure:ragdoll sphynx": false, "pure:ragdoll carries:sphynx": false, "pure:ragdoll pure:sphynx": false, "fancy:ducat ragdoll": false,
		"carries:fu01 carries:fu02 carries:fu03 carries:fu04 carries:fu05": false, "fu00 carries:fu01 carries:fu02 carries:fu03 carries:fu04": false,
		"carries:fu01 carries:fu02 carries:fu03 carries:fu04": true, "pure:ragdoll ragdoll sphynx": true, "fancy:ducat cymric ragdoll": true,
		"carries:fu01/fu05 carries:fu02 carries:fu03 carries:fu04 carries:fu05": true,
	} {
		if target(text).Possible() != possible {
			t.Errorf("%q: possible should be %v", text, possible)
		}
	}
	if testkit.Must(genetics.Builtin().Without(target("ragdoll"), "ragdoll")).Possible() {
		t.Error("ragdoll without ragdoll is possible")
	}
}

func TestMisspeltNamesGetASuggestion(t *testing.T) {
	for text, want := range map[string]string{
		"ragdol": "ragdoll", "carries:sphinx": "sphynx", "norwegian": "norwegianforest", "fancy:dukat": "ducat",
		"ducat": "fancy:ducat", "fancy:lit": "purrstige:lit", "carry:ragdoll": "carries:", "hidden:ragdoll": "carries:", "zzzzzzzz": "",
	} {
		_, err := genetics.Builtin().ParseTarget(text)
		if name, ok := errors.AsType[*genetics.NameError](err); !ok || name.Suggestion != want {
			t.Errorf("%q: got %#v, want the suggestion %q", text, err, want)
		}
	}
}

func TestOversizedTargetsAreRefused(t *testing.T) {
	var crossed []string
	for i := range 12 {
		for _, pair := range [][2]genetics.Trait{{0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}, {10, 11}} {
			crossed = append(crossed, "carries:"+pair[0].Gene(uint8(i)).String()+"/"+pair[1].Gene(uint8(i)).String())
		}
	}
	for _, text := range []string{strings.Repeat("ragdoll ", 201), strings.Join(crossed, " ")} {
		if _, err := genetics.Builtin().ParseTarget(text); err == nil || !strings.Contains(err.Error(), "more than") {
			t.Errorf("%.30q: got %v", text, err)
		}
	}
}

// Each target is over fur and pattern, and is restated as plain Go. Its chance
// is then a sum over every pair of quads that the kitten can have.
func TestChanceOfTermsThatAreNotIndependent(t *testing.T) {
	type quad = genetics.Quad
	has := func(q quad, v uint8) bool { return slices.Contains(q[:], v) }
	pure := func(q quad, v uint8) bool { return q == quad{v, v, v, v} }
	anyOf := func(text string) genetics.Target { return testkit.Must(target(text).Any()) }
	without := func(t genetics.Target, names string) genetics.Target {
		return testkit.Must(genetics.Builtin().Without(t, names))
	}
	rng := rand.New(rand.NewPCG(7, 8))
	for _, tt := range []struct {
		target genetics.Target
		holds  func(f, p quad) bool
	}{
		{target("fu00 carries:fu01"), func(f, _ quad) bool { return f[0] == 0 && has(f, 1) }},
		{target("carries:fu16 carries:fu02 pa01"), func(f, p quad) bool { return has(f, 16) && has(f, 2) && p[0] == 1 }},
		{target("pure:fu00/fu01"), func(f, _ quad) bool { return pure(f, 0) || pure(f, 1) }},
		{target("fu00/pa00 fu01/pa16"), func(f, p quad) bool { return (f[0] == 0 || p[0] == 0) && (f[0] == 1 || p[0] == 16) }},
		{target("carries:fu00/pa00 pure:fu01/pa01"), func(f, p quad) bool { return (has(f, 0) || has(p, 0)) && (pure(f, 1) || pure(p, 1)) }},
		{anyOf("pure:fu00 carries:fu01 fu00 pa02"), func(f, p quad) bool { return has(f, 1) || f[0] == 0 || p[0] == 2 }},
		{without(anyOf("carries:fu00 pa01"), "fu00, pa00"), func(f, p quad) bool { return (has(f, 0) || p[0] == 1) && f[0] != 0 && p[0] != 0 }},
	} {
		for range 20 {
			matron, sire := sample.Genome(rng, 3), sample.Genome(rng, 3)
			kittens := [2]map[quad]genetics.Odds{{}, {}}
			for trait, all := range kittens {
				for q, odds := range genetics.Kittens(matron.Quad(genetics.Trait(trait)), sire.Quad(genetics.Trait(trait))) {
					all[q] += odds
				}
			}
			var want genetics.Chance
			for f, furOdds := range kittens[0] {
				for p, patternOdds := range kittens[1] {
					if tt.holds(f, p) {
						want = want.Add(genetics.Product(furOdds, patternOdds))
					}
					if tt.target.Matches(genetics.Genome{}.With(0, f).With(1, p)) != tt.holds(f, p) {
						t.Fatalf("%s: wrong about fur %v with pattern %v", tt.target, f, p)
					}
				}
			}
			if got := tt.target.Chance(matron, sire); got != want {
				t.Fatalf("%s: got %v, want %v", tt.target, got.Float64(), want.Float64())
			}
		}
	}
}

func FuzzParseTarget(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	matron, sire := genome(hex1001), genome(hex1111)
	f.Fuzz(func(t *testing.T, text string) {
		all, err := genetics.Builtin().ParseTarget(text)
		if err != nil {
			return
		}
		chance := all.Chance(matron, sire)
		if chance.Float64() > 1 || chance != all.Chance(sire, matron) {
			t.Fatalf("%q has chance %v", text, chance.Float64())
		}
		if some, err := all.Any(); err == nil && some.Chance(matron, sire).Compare(chance) < 0 {
			t.Fatalf("one term of %q is less likely than all of them", text)
		}
	})
}
