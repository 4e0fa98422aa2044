package matching

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"cattery/internal/testkit"
)

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func TestMatchingEqualsExhaustiveSearch(t *testing.T) {
	for seed := range 3000 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		n, density, spread := 2+rng.IntN(11), rng.Float64(), pick[int64](rng, 2, 10, 1000, 1<<WeightBits)
		limit := pick(rng, 1+rng.IntN(n/2), n)
		var edges []Edge
		var weights [12][12]int64
		for u := range n {
			for v := u + 1; v < n; v++ {
				if rng.Float64() < density {
					weights[u][v] = spread - rng.Int64N(pick(rng, spread, spread/2))
					edges = append(edges, Edge{int32(u), int32(v), weights[u][v]})
				}
			}
		}
		chosen, ok := Heaviest(t.Context(), n, edges, limit)
		var got int64
		var used uint
		for _, i := range chosen {
			got, used = got+edges[i].Weight, used|1<<edges[i].U|1<<edges[i].V
		}
		want := testkit.HeaviestMatching(n, limit, func(u, v int) (int64, bool) { return weights[u][v], weights[u][v] > 0 },
			func(a, b int64) int64 { return a + b }, func(a, b int64) bool { return a > b })
		if !ok || got != want || len(chosen) > limit || bits.OnesCount(used) != 2*len(chosen) {
			t.Fatalf("seed %d: edges %v weigh %d, want %d from at most %d of %v", seed, chosen, got, want, limit, edges)
		}
	}
}
