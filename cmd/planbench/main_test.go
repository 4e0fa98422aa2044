package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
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
	if want := "| sure | FU00 | fast | 1.0 ± 0.0 | 0.0 ± 0.0 | 1.0 ± 0.0 | 0.0 ± 0.0 | 5/5 | 1.0 | 0.0 |"; !strings.Contains(out.String(), want) {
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

func TestReadyBreederTakesTheBestPairs(t *testing.T) {
	wallet, target := sample.Family(3, 40, 15, 8), testkit.Must(genetics.Builtin().ParseTarget("FU01 PA02 EC03"))
	pairs, _, _ := (&readyBreeder{target: target, pregnancies: 3}).advise(wallet, nil)
	taken := map[kitty.ID]bool{}
	for _, pair := range pairs {
		var best float64
		for _, a := range wallet {
			for _, b := range wallet {
				if kitty.CanBreed(&a, &b) && !taken[a.ID] && !taken[b.ID] {
					best = math.Max(best, target.Chance(a.Genes, b.Genes).Float64())
				}
			}
		}
		if got := target.Chance(pair[0].Genes, pair[1].Genes).Float64(); got != best || best == 0 {
			t.Errorf("%s and %s have a chance of %v, but the best is %v", pair[0].ID, pair[1].ID, got, best)
		}
		taken[pair[0].ID], taken[pair[1].ID] = true, true
	}
	if len(pairs) != 3 {
		t.Errorf("got %d pairs, want 3", len(pairs))
	}
}

// One pair of generation 10 is pregnant for 1, 2, 4, 8 and 16 hours, and then for 1, 2, 4 and 7 days.
func TestTheLoopFollowsTheCooldowns(t *testing.T) {
	wallet := make([]kitty.Kitty, 2)
	for i := range wallet {
		v := uint8(i)
		wallet[i] = kitty.Kitty{ID: kitty.ID(1 + i), Generation: kitty.Known[uint16](10)}
		wallet[i].Genes = wallet[i].Genes.With(genetics.Fur, genetics.Quad{v, v, v, v})
	}
	c, hours := testkit.Must(newCase("pair", "FU16", wallet)), []float64{1, 3, 7, 15, 31, 55, 103, 199, 367}
	for seed := range uint64(8) {
		o := testkit.Must(chase(&c, planning(t.Context(), &c, "cheap")(), rand.New(rand.NewPCG(seed, 0))))
		if !o.reached || o.births <= len(hours) && math.Abs(o.hours-hours[o.births-1]) > 1e-9 {
			t.Errorf("got %+v", o)
		}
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
