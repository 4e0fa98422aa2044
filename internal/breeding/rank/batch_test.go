package rank

import (
	"fmt"
	"slices"
	"testing"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// checkBatch returns a batch's total score, having checked that it is legal.
func checkBatch(t *testing.T, batch, legal []breeding.Pair, top int) (total genetics.Chance) {
	t.Helper()
	used := map[*kitty.Kitty]bool{}
	for _, p := range batch {
		at := slices.Index(legal, p)
		if at < 0 || used[p.Matron] || used[p.Sire] {
			t.Fatalf("%s is illegal, out of order or uses a kitty again", describe(p))
		}
		legal, used[p.Matron], used[p.Sire], total = legal[at+1:], true, true, total.Add(p.Score)
	}
	if len(batch) > top {
		t.Fatalf("got %d pairs, want at most %d", len(batch), top)
	}
	return total
}

func TestBatchEqualsExhaustiveSearch(t *testing.T) {
	for seed := range *trials {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newGenerator(seed)
			set(t, &fewPairs, pick(w.Rand, 1, fewPairs))
			q := w.query()
			q.Disjoint, q.Sort, q.Top = true, ByChance, pick(w.Rand, 1, 2, 2, 3, 4, 10)
			own := w.kitties(4+w.IntN(9), 1)
			market := w.market(pick(w.Rand, 0, 13-len(own)))
			legal := everyPair(own, market, q)
			place := func(k *kitty.Kitty) int { return int(min(k.ID-1, k.ID-5000+kitty.ID(len(own)))) }
			var scores [13][13]genetics.Chance
			for _, p := range legal {
				u, v := place(p.Matron), place(p.Sire)
				scores[min(u, v)][max(u, v)] = p.Score
			}
			want := testkit.HeaviestMatching(len(own)+len(market), q.Top, func(u, v int) (genetics.Chance, bool) { return scores[u][v], !scores[u][v].IsZero() },
				genetics.Chance.Add, func(a, b genetics.Chance) bool { return a.Compare(b) > 0 })
			ranking := mustRank(t, own, market, q)
			if got := checkBatch(t, ranking.Pairs, legal, q.Top); got != want || ranking.Approximate {
				t.Errorf("total %v, approximate %v; want exactly %v", got.Float64(), ranking.Approximate, want.Float64())
			}

			set(t, &maxGreedySteps, w.IntN(100))
			set(t, &maxCandidates, 0)
			ranking = mustRank(t, own, market, q)
			if got := checkBatch(t, ranking.Pairs, legal, q.Top); got != want && !ranking.Approximate {
				t.Errorf("with little work allowed, total %v is called exact; the best is %v", got.Float64(), want.Float64())
			}
		})
	}
}

func TestBatchByCostOrTimeEqualsExhaustiveSearch(t *testing.T) {
	for seed := range *trials {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newGenerator(seed)
			q := w.query()
			q.Disjoint, q.Sort, q.Top = true, pick(w.Rand, ByCost, ByTime), pick(w.Rand, 1, 2, 3, 10)
			q.Deal = pick(w.Rand, "", "", breeding.Hire)
			own, market := w.kitties(6, 1), w.market(5)
			rate := func(p breeding.Pair) float64 {
				if q.Sort == ByCost {
					return 1 / p.Cost.Value.Ether()
				}
				return 1 / p.Time.Hours()
			}
			legal := everyPair(own, market, q)
			place := func(k *kitty.Kitty) int { return int(min(k.ID-1, k.ID-5000+6)) }
			var rates [11][11]float64
			for _, p := range legal {
				u, v := place(p.Matron), place(p.Sire)
				rates[min(u, v)][max(u, v)] = rate(p)
			}
			want := testkit.HeaviestMatching(11, q.Top, func(u, v int) (float64, bool) { return rates[u][v], rates[u][v] > 0 },
				func(a, b float64) float64 { return a + b }, func(a, b float64) bool { return a > b })
			for _, limit := range []int{maxCandidates, 0} {
				set(t, &maxCandidates, limit)
				ranking, got := mustRank(t, own, market, q), 0.0
				checkBatch(t, ranking.Pairs, legal, q.Top)
				for _, p := range ranking.Pairs {
					got += rate(p)
				}
				if ranking.Approximate && limit > 0 || !ranking.Approximate && got < want*(1-1e-12) {
					t.Errorf("by %s: a rate of %v, approximate %v; want %v", q.Sort, got, ranking.Approximate, want)
				}
			}
		})
	}
}

func TestBatchBeatsTakingTheBestPairFirst(t *testing.T) {
	// The two purebreds are the best pair, but leave two siblings who cannot breed.
	own := []kitty.Kitty{newKitty(1, 4, 4, 4, 4), newKitty(2, 4, 4, 4, 4), newKitty(3, 4, 0, 0, 0), newKitty(4, 4, 0, 0, 0)}
	own[2].Parents = kitty.Known(kitty.Parents{Matron: 8, Sire: 9})
	own[3].Parents = own[2].Parents
	for _, candidates := range []int{maxCandidates, 0} {
		set(t, &maxCandidates, candidates)
		got := mustRank(t, own, nil, Query{Target: target("FU04"), Top: 2, Disjoint: true})
		if len(got.Pairs) != 2 || got.Pairs[1].Score.Float64() != 0.875 || got.Approximate != (candidates == 0) {
			t.Errorf("with room for %d rivals: got %+v, want two pairs of 87.5%%", candidates, got)
		}
	}
}

// Too large to exhaust, but the matching can be given every pair instead of a few.
func TestBatchLosesNothingByLeavingPairsOut(t *testing.T) {
	own := sample.Family(5, 150, 30, 6)
	for _, text := range []string{"FU00", "FU16 PA01", "FU00 PA01 EC02 ES03"} {
		q := Query{Target: target(text), Disjoint: true}
		legal := everyPair(own, nil, q)
		pairs := make([]scoredPair, len(legal))
		for i, p := range legal {
			pairs[i] = scoredPair{a: p.Matron, b: p.Sire, score: p.Score}
		}
		for _, q.Top = range []int{5, 20, 75} {
			s := &search{ctx: t.Context(), sort: ByChance}
			best, _ := s.bestOf(pairs, q.Top)
			ranking := mustRank(t, own, nil, q)
			if got := checkBatch(t, ranking.Pairs, legal, q.Top); got != s.yield(best...).perBirth || ranking.Approximate {
				t.Errorf("%s, %d pairs: total %v, want exactly %v", text, q.Top, got.Float64(), s.yield(best...).perBirth.Float64())
			}
		}
	}
}
