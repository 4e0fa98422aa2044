package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cattery"
	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Two kitties that are purebred for FU00 give it at the first birth, whoever
// chooses them.
func twins(t *testing.T) string {
	genes := genetics.Genome{}.With(genetics.Pattern, genetics.Quad{2, 4, 6, 8})
	return write(t, "kitties.csv", fmt.Sprintf("id,genes\n1,%s\n2,%s\n", genes, genes))
}

func TestTable(t *testing.T) {
	var out bytes.Buffer
	cases := write(t, "cases.csv", "kind,target,wallet\nsure,FU00,1 2\n")
	if err := run(t.Context(), []string{"-cases", cases, "-kitties", twins(t), "-chases", "5"}, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	if want := "| sure | FU00 | 1.0 ± 0.0 | 1.0 ± 0.0 | 1.0 ± 0.0 | 5/5 | 1.0 | 1.0 |"; !strings.Contains(out.String(), want) {
		t.Errorf("no row %q in\n%s", want, &out)
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		"kind,target,wallet\n":             "has no cases",
		"kind,wallet\na,1 2\n":             "needs the columns",
		"kind,target,wallet\na,FU00,1 3":   "case 1: kitty #3 is not among",
		"kind,target,wallet\na,ragdol,1 2": "ragdol",
	} {
		err := run(t.Context(), []string{"-cases", write(t, "cases.csv", text), "-kitties", twins(t)}, io.Discard, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if err := run(t.Context(), nil, io.Discard, io.Discard); !errors.Is(err, errUsage) {
		t.Errorf("with no cases: got %v", err)
	}
}

func TestGreedyTakesTheBestPair(t *testing.T) {
	wallet := sample.Family(3, 40, 15, 8)
	g := greedy{target: testkit.Must(genetics.Builtin().ParseTarget("FU01 PA02 EC03")), odds: exactOdds}
	for n := 15; n <= len(wallet); n++ {
		var best float64
		for i := range n {
			for j := range n {
				if cattery.CanBreed(&wallet[i], &wallet[j]) {
					best = math.Max(best, g.target.Chance(wallet[i].Genes, wallet[j].Genes).Float64())
				}
			}
		}
		if a, b := g.next(wallet[:n]); g.target.Chance(a.Genes, b.Genes).Float64() != best || best == 0 {
			t.Fatalf("of %d kitties it takes %s and %s, but the best chance is %v", n, a.ID, b.ID, best)
		}
	}
}

// FU00 and FU01 mutate one time in four, which the simple odds leave out.
func TestSimpleOddsIgnoreMutations(t *testing.T) {
	shows := testkit.Must(genetics.Builtin().ParseTarget("FU00")).Cases()[0][0]
	a, b := genetics.Quad{0, 0, 0, 0}, genetics.Quad{1, 1, 1, 1}
	if simple, exact := simpleOdds(shows, a, b), exactOdds(shows, a, b); simple != 0.5 || exact != 0.375 {
		t.Errorf("got %v and %v, want 0.5 and 0.375", simple, exact)
	}
}

func TestBaseCasesHaveOnlyBaseGenes(t *testing.T) {
	cases := testkit.Must(generateCases(1, 0, 2, 40, nil))
	for _, c := range cases {
		gene := c.target.Genes()[0]
		for v, n := range carriers(c.wallet, gene.Trait()) {
			if (n > 0) != (v < baseValues) || gene.Tier() != genetics.M3 {
				t.Errorf("%s: %d kitties carry gene %d", c.text, n, v)
			}
		}
	}
	if len(cases) != 2 {
		t.Errorf("got %d cases, want 2", len(cases))
	}
}
