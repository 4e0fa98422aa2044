// This file is the slow and obvious way to find a matching.

package testkit

import "math/bits"

// HeaviestMatching returns the greatest total of at most limit edges that share no vertex,
// by trying every set of vertices.
func HeaviestMatching[T any](
	vertices, limit int, weight func(u, v int) (T, bool), add func(T, T) T, greater func(T, T) bool,
) (best T) {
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
