package genetics_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
)

func target(text string) genetics.Target { return testkit.Must(genetics.Builtin().ParseTarget(text)) }

func TestOddsEqualThePublishedTable(t *testing.T) {
	for name, want := range map[string]float64{
		"ragamuffin": 0.4921875, "munchkin": 0.3984375, "sphynx": 0.1015625, "himalayan": 0.0078125,
		"luckystripe": 0.49786376953125, "totesbasic": 0.46875, "PA15": 0.375, "PA14": 0.09375,
		"calicool": 0.02911376953125, "tigerpunk": 0.0042724609375,
		"crazy": 0.421875, "thicccbrowz": 0.3046875, "raisedbrow": 0.140625, "simple": 0.1328125,
		"ragamuffin raisedbrow": 0.4921875 * 0.140625, "ragdoll": 0,
	} {
		if got := target(name).Chance(genome(hex1001), genome(hex1111)).Float64(); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestMutationOdds(t *testing.T) {
	for _, tt := range []struct {
		a, b   genetics.Quad
		mutant uint8
		want   float64
	}{
		{genetics.Quad{0, 8, 8, 8}, genetics.Quad{1, 8, 8, 8}, 16, 0.140625},
		{genetics.Quad{22, 22, 22, 22}, genetics.Quad{23, 23, 23, 23}, 27, 0.25},
		{genetics.Quad{25, 25, 25, 25}, genetics.Quad{24, 24, 24, 24}, 28, 0.125},
		{genetics.Quad{30, 30, 30, 30}, genetics.Quad{31, 31, 31, 31}, 31, 0.5625},
		{genetics.Quad{1, 1, 1, 1}, genetics.Quad{2, 2, 2, 2}, 16, 0},
	} {
		if got := genetics.Shows(tt.a, tt.b)[tt.mutant].Float64(); got != tt.want {
			t.Errorf("%v with %v: got %v, want %v", tt.a, tt.b, got, tt.want)
		}
	}
}

// The parents have mutation pairs at every tier, and repeated genes.
func TestOddsAgreeWithASampleOfMix(t *testing.T) {
	const births = 100_000
	rng := rand.New(rand.NewPCG(1, 2))
	var matron, sire genetics.Genome
	for trait := range genetics.Trait(genetics.NumTraits) {
		var m, s genetics.Quad
		for slot := range m {
			m[slot], s[slot] = uint8(rng.IntN(5))+uint8(trait)*5/2, uint8(rng.IntN(5))+uint8(trait)*5/2
		}
		matron, sire = matron.With(trait, m), sire.With(trait, s)
	}
	var shown, carried [genetics.NumTraits][genetics.NumValues]int
	for i := range uint64(births) {
		var hash [32]byte
		binary.BigEndian.PutUint64(hash[:], rng.Uint64())
		kitten := genetics.Mix(matron, sire, i, hash)
		for trait := range genetics.Trait(genetics.NumTraits) {
			q := kitten.Quad(trait)
			shown[trait][q[0]]++
			for v := range q.Values().All() {
				carried[trait][v]++
			}
		}
	}
	check := func(what string, g genetics.Gene, odds genetics.Odds, count int) {
		p := odds.Float64()
		if math.Abs(float64(count)-births*p) > 4.5*math.Sqrt(births*p*(1-p)) {
			t.Errorf("%s %s: %d kittens, expected %.1f", what, g, count, births*p)
		}
	}
	for g := range genetics.AllGenes() {
		m, s := matron.Quad(g.Trait()), sire.Quad(g.Trait())
		check("shows", g, genetics.Shows(m, s)[g.Value()], shown[g.Trait()][g.Value()])
		check("carries", g, genetics.Carries(m, s)[g.Value()], carried[g.Trait()][g.Value()])
	}
}

func TestBothDerivationsOfThePrimaryAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 500 {
		m, s := sample.Genome(rng, 2+i%31).Quad(0), sample.Genome(rng, 2+i%31).Quad(0)
		var shows [genetics.NumValues]genetics.Odds
		var total genetics.Odds
		for kitten, odds := range genetics.Kittens(m, s) {
			shows[kitten[0]] += odds
			total += odds
		}
		if total != genetics.Certain || shows != genetics.Shows(m, s) || shows != genetics.Shows(s, m) {
			t.Fatalf("%v with %v: kittens give %v, paths give %v", m, s, shows, genetics.Shows(m, s))
		}
	}
}

func TestEqualChancesAreEqualInAnyOrder(t *testing.T) {
	odds := []genetics.Odds{3, 524287, 77777, 1, 12345, 999, 31, 500001, 7, 262145, 4099, 9}
	want := genetics.Product(odds...)
	rng := rand.New(rand.NewPCG(5, 6))
	for range 50 {
		if rng.Shuffle(len(odds), func(i, j int) { odds[i], odds[j] = odds[j], odds[i] }); genetics.Product(odds...) != want {
			t.Fatalf("%v gives another product", odds)
		}
	}
	if genetics.Product(6, 10) != genetics.Product(4, 15, genetics.Certain) || genetics.Product().Float64() != 1 {
		t.Error("equal products differ")
	}
	if least := genetics.Product(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1); least.Float64() != math.Ldexp(1, -228) {
		t.Errorf("the least chance is %v", least.Float64())
	}
}
