package rank

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var trials = flag.Int("trials", 250, "how many random collections each property test tries")

// set changes one of the search's limits for the length of a test.
func set(t *testing.T, limit *int, value int) {
	old := *limit
	*limit = value
	t.Cleanup(func() { *limit = old })
}

func TestRankEqualsPlainLoop(t *testing.T) {
	for seed := range *trials {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newGenerator(seed)
			// Small limits take a small collection down the paths of a large one.
			set(t, &fewPairs, pick(w.Rand, 1, 1, fewPairs))
			set(t, &maxFrontier, pick(w.Rand, 0, 4, maxFrontier))
			q := w.query()
			own, market := w.kitties(pick(w.Rand, 0, 1, 2, 15, 30, 30, 70), 1), w.market(pick(w.Rand, 0, 0, 20))
			switch with := w.market(1)[0]; w.IntN(12) {
			case 0:
				with.ID = 4999
				q.With = &with
			case 1:
				q.With = &kitty.Kitty{Genes: with.Genes}
			case 3:
				with.ID, with.Auction = 4999, nil
				q.With = &with
			case 2:
				if len(own) > 0 {
					q.With = &own[0]
				}
			}
			q.Deal = pick(w.Rand, "", "", "", "", breeding.Hire, breeding.Buy)
			before := slices.Clone(own)
			want := everyPair(own, market, q)
			for _, q.Top = range []int{q.Top, 1, 7} {
				samePairs(t, mustRank(t, own, market, q).Pairs, want[:min(q.Top, len(want))])
			}
			if !slices.EqualFunc(own, before, func(a, b kitty.Kitty) bool { return a.ID == b.ID && a.Genes == b.Genes }) {
				t.Error("the kitties were changed")
			}
		})
	}
}

// A bound that is too low changes a ranking only now and then, so it is checked directly.
func TestNoPairExceedsItsBound(t *testing.T) {
	for seed := range *trials {
		w := newGenerator(seed)
		q := w.query()
		s, goals := testkit.Must(newScorer(&q)), testkit.Must(plainGoals(q))
		for range 6 {
			xs, ys := w.kitties(1+w.IntN(3), 1), w.kitties(1+w.IntN(3), 10)
			bound := s.score(&newTree(s, xs, "").root.box, &newTree(s, ys, "").root.box)
			for _, x := range xs {
				for _, y := range ys {
					var score genetics.Chance
					for _, goal := range goals {
						score = score.Add(goal.Chance(x.Genes, y.Genes))
					}
					if score.Compare(bound) > 0 || len(xs)+len(ys) == 2 && score != bound {
						t.Fatalf("seed %d, %s %v: score %v, bound %v", seed, q.Match, q.Target, score.Float64(), bound.Float64())
					}
				}
			}
		}
	}
}

func TestRankRealKitties(t *testing.T) {
	all := testkit.RealKitties(t)
	for i, text := range []string{"ragamuffin", "totesbasic munchkin", "fancy:ducat", "raisedbrow", "sphynx luckystripe topaz crazy", "fancy:furmione", "carries:himalayan"} {
		t.Run(text, func(t *testing.T) {
			own, q := all[i*14000:][:120], Query{Target: target(text), Top: 20}
			want := everyPair(own, nil, q)
			samePairs(t, mustRank(t, own, nil, q).Pairs, want[:min(20, len(want))])
		})
	}
}

func TestBestIsTheTopOfEachRanking(t *testing.T) {
	own := sample.Family(3, 60, 20, 32)
	var targets []genetics.Target
	for g := range genetics.AllGenes() {
		if g.Trait() < 2 {
			targets = append(targets, target(g.String()), target("pure:"+g.String()))
		}
	}
	targets = targets[80:]
	for _, r := range genetics.Builtin().Recipes() {
		targets = append(targets, target(string(r.Kind)+":"+r.Key))
	}
	best, err := Best(t.Context(), own, targets)
	if err != nil {
		t.Fatal(err)
	}
	found := 0
	for i, goal := range targets {
		var want kitty.Optional[breeding.Pair]
		if pairs := everyPair(own, nil, Query{Target: goal}); len(pairs) > 0 {
			want, found = kitty.Known(pairs[0]), found+1
		}
		if best[i] != want {
			t.Errorf("%v: got %+v, want %+v", goal, best[i], want)
		}
	}
	if found == 0 || found == len(targets) {
		t.Errorf("%d of %d targets are in reach, so one outcome is untested", found, len(targets))
	}
}

func TestRankRefusesBadQueries(t *testing.T) {
	for want, q := range map[string]Query{
		`no match "most": the ways to match are all, any and count`: {Match: "most"},
		`no order "luck": the orders are chance, cost and time`:     {Sort: "luck"},
		"cannot rank 100001 pairs: the most is 100000":              {Top: MaxTop + 1},
		"cannot sort by cost: the birth fee is not known":           {Sort: ByCost},
	} {
		q.Target = target("FU00")
		if _, err := Rank(t.Context(), nil, nil, q); err == nil || err.Error() != want {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
}

// A countdown is cancelled once it has been asked a number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestRankStopsWhenCancelled(t *testing.T) {
	own := sample.Family(1, 400, 100, 4)
	for _, q := range []Query{{Top: MaxTop}, {Top: 40, Disjoint: true}} {
		q.Target = target("FU00 PA01 EC02")
		for _, left := range []int{0, 3, 20} {
			ctx := &countdown{t.Context(), left}
			if _, err := Rank(ctx, own, nil, q); !errors.Is(err, context.Canceled) || ctx.left < -6 {
				t.Errorf("cancelled at look %d: got error %v after %d more looks", left, err, -ctx.left)
			}
		}
	}
}

func TestScoreFollowsMatchAndChanceDoesNot(t *testing.T) {
	// Each of the two terms is a coin toss.
	a, b := newKitty(1, 4, 4, 4, 4), newKitty(2, 6, 6, 6, 6)
	a.Genes = a.Genes.With(genetics.Mouth, purebred(8))
	for match, want := range map[Match]float64{MatchAll: 0.25, MatchAny: 0.75, MatchCount: 1} {
		q := Query{Target: target("FU04 MO08"), Match: match, Top: 1}
		for _, p := range []breeding.Pair{testkit.Must(Evaluate(&a, &b, q)), mustRank(t, []kitty.Kitty{a, b}, nil, q).Pairs[0]} {
			if p.Score.Float64() != want || p.Chance.Float64() != 0.25 || p.ExpectedBirths != 1/want {
				t.Errorf("%s: score %v, chance %v, births %v; want a score of %v", match, p.Score.Float64(), p.Chance.Float64(), p.ExpectedBirths, want)
			}
		}
	}
}

func TestMarketPairsOnlyWithTheUsers(t *testing.T) {
	own := []kitty.Kitty{newKitty(1, 4, 0, 0, 0)}
	market := []kitty.Kitty{
		listed(newKitty(2, 4, 4, 4, 4), kitty.Siring, ether("1")),
		listed(newKitty(3, 4, 4, 4, 4), kitty.Sale, ether("1")),
		listed(newKitty(4, 4, 4, 4, 4), kitty.Siring, ether("1")),
	}
	market[2].Relation = kitty.Own
	pairs := mustRank(t, own, market, Query{Target: target("FU04"), Top: 10}).Pairs
	if len(pairs) != 2 || pairs[0].Matron != &own[0] || pairs[0].Sire != &market[1] || pairs[1].Matron != &own[0] || pairs[1].Sire != &market[0] {
		t.Errorf("got %+v, want kitty 1 with 3 and with 2", pairs)
	}
}

func TestAGapMeansThatNoPairHasAChance(t *testing.T) {
	gaps := 0
	for seed := range 4 * *trials {
		w := newGenerator(seed)
		q := Query{Target: w.query().Target}
		kitties := w.kitties(2+w.IntN(2), 2000)
		if found := breeding.Gaps(q.Target, kitties[:1], kitties[1:]); len(found) > 0 {
			if gaps++; len(everyPair(kitties, nil, q)) > 0 {
				t.Errorf("seed %d: %v has a pair, and the gaps %v", seed, q.Target, found)
			}
		}
	}
	if gaps == 0 {
		t.Error("no collection had a gap")
	}
}
