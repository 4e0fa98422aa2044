package breeding

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"cattery"
	"cattery/genetics"
	"cattery/internal/sample"
)

// exhaust returns the greatest total of at most limit edges that share no vertex,
// by trying every set of vertices.
func exhaust[T any](vertices, limit int, weight func(u, v int) (T, bool), add func(T, T) T, greater func(T, T) bool) (best T) {
	totals, matched := make([]T, 1<<vertices), make([]bool, 1<<vertices)
	matched[0] = true
	for set := 1; set < len(totals); set++ {
		u := bits.TrailingZeros(uint(set))
		for v := u + 1; v < vertices && bits.OnesCount(uint(set)) <= 2*limit; v++ {
			if rest := set &^ (1<<u | 1<<v); set>>v&1 == 1 && matched[rest] {
				if w, ok := weight(u, v); ok && (!matched[set] || greater(add(w, totals[rest]), totals[set])) {
					totals[set], matched[set] = add(w, totals[rest]), true
				}
			}
		}
		if greater(totals[set], best) {
			best = totals[set]
		}
	}
	return best
}

func TestMatchingEqualsExhaustiveSearch(t *testing.T) {
	for seed := range 12 * *worlds {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		n, density, spread := 2+rng.IntN(11), rng.Float64(), pick[int64](rng, 2, 10, 1000, 1<<weightBits)
		limit := pick(rng, 1+rng.IntN(n/2), n)
		var edges []edge
		var weights [12][12]int64
		for u := range n {
			for v := u + 1; v < n; v++ {
				if rng.Float64() < density {
					weights[u][v] = spread - rng.Int64N(pick(rng, spread, spread/2))
					edges = append(edges, edge{int32(u), int32(v), weights[u][v]})
				}
			}
		}
		chosen, ok := heaviestMatching(t.Context(), n, edges, limit)
		var got int64
		var used uint
		for _, i := range chosen {
			got, used = got+edges[i].weight, used|1<<edges[i].u|1<<edges[i].v
		}
		want := exhaust(n, limit, func(u, v int) (int64, bool) { return weights[u][v], weights[u][v] > 0 },
			func(a, b int64) int64 { return a + b }, func(a, b int64) bool { return a > b })
		if !ok || got != want || len(chosen) > limit || bits.OnesCount(used) != 2*len(chosen) {
			t.Fatalf("seed %d: edges %v weigh %d, want %d from at most %d of %v", seed, chosen, got, want, limit, edges)
		}
	}
}

// checkBatch returns a batch's total score, having checked that it is legal.
func checkBatch(t *testing.T, batch, legal []Pair, top int) (total genetics.Chance) {
	t.Helper()
	used := map[*cattery.Kitty]bool{}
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
	for seed := range *worlds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := newWorld(seed)
			set(t, &smallBlock, pick(w.Rand, 1, smallBlock))
			q := w.query()
			q.Disjoint, q.Top = true, pick(w.Rand, 1, 2, 2, 3, 4, 10)
			own := w.kitties(4+w.IntN(9), 1)
			market := w.market(pick(w.Rand, 0, 13-len(own)))
			legal := everyPair(own, market, q)
			place := func(k *cattery.Kitty) int { return int(min(k.ID-1, k.ID-5000+cattery.ID(len(own)))) }
			var scores [13][13]genetics.Chance
			for _, p := range legal {
				u, v := place(p.Matron), place(p.Sire)
				scores[min(u, v)][max(u, v)] = p.Score
			}
			want := exhaust(len(own)+len(market), q.Top, func(u, v int) (genetics.Chance, bool) { return scores[u][v], !scores[u][v].IsZero() },
				genetics.Chance.Add, func(a, b genetics.Chance) bool { return a.Compare(b) > 0 })
			ranking := rank(t, own, market, q)
			if got := checkBatch(t, ranking.Pairs, legal, q.Top); got != want || ranking.Approximate {
				t.Errorf("total %v, approximate %v; want exactly %v", got.Float64(), ranking.Approximate, want.Float64())
			}

			set(t, &maxGreedySteps, w.IntN(100))
			set(t, &maxRivals, 0)
			ranking = rank(t, own, market, q)
			if got := checkBatch(t, ranking.Pairs, legal, q.Top); got != want && !ranking.Approximate {
				t.Errorf("with little work allowed, total %v is called exact; the best is %v", got.Float64(), want.Float64())
			}
		})
	}
}

func TestBatchBeatsTakingTheBestPairFirst(t *testing.T) {
	// The two purebreds are the best pair, but leave two siblings who cannot breed.
	own := []cattery.Kitty{kitty(1, 4, 4, 4, 4), kitty(2, 4, 4, 4, 4), kitty(3, 4, 0, 0, 0), kitty(4, 4, 0, 0, 0)}
	own[2].Parents = cattery.Known(cattery.Parents{Matron: 8, Sire: 9})
	own[3].Parents = own[2].Parents
	for _, rivals := range []int{maxRivals, 0} {
		set(t, &maxRivals, rivals)
		got := rank(t, own, nil, Query{Target: target("FU04"), Top: 2, Disjoint: true})
		if len(got.Pairs) != 2 || got.Pairs[1].Score.Float64() != 0.875 || got.Approximate != (rivals == 0) {
			t.Errorf("with room for %d rivals: got %+v, want two pairs of 87.5%%", rivals, got)
		}
	}
}

// Too large to exhaust, but the matching can be given every pair instead of a few.
func TestBatchLosesNothingByLeavingPairsOut(t *testing.T) {
	own := sample.Family(5, 150, 30, 6)
	for _, text := range []string{"FU00", "FU16 PA01", "FU00 PA01 EC02 ES03"} {
		q := Query{Target: target(text), Disjoint: true}
		legal := everyPair(own, nil, q)
		couples := make([]couple, len(legal))
		for i, p := range legal {
			couples[i] = couple{p.Matron, p.Sire, p.Score}
		}
		for _, q.Top = range []int{5, 20, 75} {
			best, _ := (&search{ctx: t.Context()}).bestOf(couples, q.Top)
			ranking := rank(t, own, nil, q)
			if got := checkBatch(t, ranking.Pairs, legal, q.Top); got != total(best) || ranking.Approximate {
				t.Errorf("%s, %d pairs: total %v, want exactly %v", text, q.Top, got.Float64(), total(best).Float64())
			}
		}
	}
}

func TestBatchWithOneKittyIsItsBestPair(t *testing.T) {
	own := sample.Family(5, 30, 10, 4)
	q := Query{Target: target("FU00"), With: &own[20], Disjoint: true, Top: 5}
	samePairs(t, rank(t, own, nil, q).Pairs, everyPair(own, nil, q)[:1])
}
