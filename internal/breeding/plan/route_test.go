package plan

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// TestSteps walks each route as a user would: with mixGenes, and the filters as
// list reads them.
func TestSteps(t *testing.T) {
	for name, r := range requests() {
		t.Run(name, func(t *testing.T) {
			plan := quick(t, r)
			if !plan.Reachable || plan.Unfinished > 0 {
				t.Fatalf("got %+v", plan)
			}
			if next := testkit.Must(new(Adviser).Next(t.Context(), r)).Next; plan.Steps[0].Matron != next.Matron || plan.Steps[0].Sire != next.Sire {
				t.Errorf("the first step is not the next pair")
			}
			for _, m := range plan.pairs() {
				for i, step := range plan.Steps {
					if step.Matron == m.Matron && step.Sire == m.Sire && !reflect.DeepEqual(step.Hope, m.Hope) {
						t.Errorf("step %d keeps %+v, and the same pair's move %+v", i+1, step.Hope, m.Hope)
					}
				}
			}
			rng := rand.New(rand.NewPCG(1, 2))
			kept := make([][]kitty.Kitty, len(plan.Steps))
			for i, step := range plan.Steps {
				kept[i] = walk(t, rng, i, step, kept)
				if r.MaxGeneration.Known && step.Generation > r.MaxGeneration.Value {
					t.Errorf("step %d is of generation %d", i+1, step.Generation)
				}
			}
			for _, k := range kept[len(kept)-1] {
				if !r.Target.Matches(k.Genes) {
					t.Fatalf("the last step keeps %s, which misses the target", k.Genes.Kai())
				}
			}
		})
	}
}

// walk breeds one step many times over, checks its figures, and returns the
// kittens that it keeps. They all share one id, so that kinship can be checked.
func walk(t *testing.T, rng *rand.Rand, i int, step Step, kept [][]kitty.Kitty) (kittens []kitty.Kitty) {
	t.Helper()
	filter, err := filter.Parse(genetics.Builtin(), step.Keep)
	if err != nil {
		t.Fatalf("step %d: %v", i+1, err)
	}
	pick := func(p Parent) *kitty.Kitty {
		if p.Kitty != nil {
			return p.Kitty
		}
		return &kept[p.Step-1][rng.IntN(len(kept[p.Step-1]))]
	}
	const expected = 300
	births := int(expected / step.Chance)
	for range births {
		matron, sire := pick(step.Matron), pick(step.Sire)
		kitten := sample.Kitten(rng, kitty.ID(9000+i), matron, sire)
		if !kitty.CanBreed(matron, sire) || int(kitten.Generation.Value) != step.Generation {
			t.Fatalf("step %d: kinship %q, generation %d for %d", i+1, kitty.Kinship(matron, sire), kitten.Generation.Value, step.Generation)
		}
		if filter.Matches(&kitten) {
			kittens = append(kittens, kitten)
		}
	}
	tolerance := 4 / math.Sqrt(expected)
	if step.Matron.Kitty == nil || step.Sire.Kitty == nil {
		tolerance *= 2
	}
	if got := float64(len(kittens)) / float64(births); math.Abs(got/step.Chance-1) > tolerance {
		t.Errorf("step %d: %q came %v of the time, not %v", i+1, step.Keep, got, step.Chance)
	}
	return kittens
}

func TestChanceOfRealParentsIsExact(t *testing.T) {
	own := sample.Family(5, 2, 2, 4)
	for _, text := range []string{"FU16 FU17 PA00 PA01", "carries:FU00/FU01 carries:EC02/EC17"} {
		want := target(text).Chance(own[0].Genes, own[1].Genes).Float64()
		if got := quick(t, Request{Target: target(text), Own: own}).Steps[0].Chance; math.Abs(got-want) > 1e-15 {
			t.Errorf("%s: chance %v, want %v", text, got, want)
		}
	}
}

func TestNamesThatCoverSeveralGenes(t *testing.T) {
	for text, want := range map[string]string{"PA15": "PA15", "totesbasic": "totesbasic"} {
		values, _ := target(text).Cases()[0][0].Shows()
		if got := names(genetics.Builtin(), genetics.Pattern, values); got != want {
			t.Errorf("%s is written %s", text, got)
		}
	}
}

func TestTheLastStepKeepsEveryKittenThatMeetsTheTarget(t *testing.T) {
	own := []kitty.Kitty{founder(1, "FU01", "PA02"), founder(2)}
	plan := quick(t, Request{Target: target("FU01/PA02"), Own: own})
	filter := testkit.Must(filter.Parse(genetics.Builtin(), plan.Steps[0].Keep))
	for _, codes := range [][]string{{"FU01"}, {"PA02"}, {"FU01", "PA02"}, {}} {
		if kitten := childOf(founder(3, codes...), 1, 2); filter.Matches(&kitten) != (len(codes) > 0) {
			t.Errorf("%q is wrong about a kitten with %v", plan.Steps[0].Keep, codes)
		}
	}
	if chance := plan.Steps[0].Chance; chance != 0.75 {
		t.Errorf("chance %v, want 0.75", chance)
	}
}

// A move's hope is checked as a step is: with mixGenes, and the filter as list reads it.
func TestHopes(t *testing.T) {
	for name, r := range requests() {
		p := newPlanner(&r)
		advice := p.advise(p.open(p.Pace, p.market))
		m := advice.Now[0]
		step := Step{Matron: m.Matron, Sire: m.Sire, Hope: m.Hope, Generation: kitty.KittenGeneration(m.Matron.Kitty, m.Sire.Kitty)}
		t.Run(name, func(t *testing.T) { walk(t, rand.New(rand.NewPCG(1, 2)), 0, step, nil) })
	}
}

func TestTheHopeForAPurebredCountsCopies(t *testing.T) {
	r := Request{Target: target("pure:FU00")}
	for id := range kitty.ID(8) {
		r.Own = append(r.Own, withCopies(founder(1+id), genetics.Slot(id%4)))
	}
	m := testkit.Must(Advise(t.Context(), r)).Now[0]
	if m.Hope.Words != "has at least two copies of savannah" {
		t.Errorf("the hope is %+v", m.Hope)
	}
	walk(t, rand.New(rand.NewPCG(1, 2)), 0, Step{Matron: m.Matron, Sire: m.Sire, Hope: m.Hope, Generation: 1}, nil)
}
