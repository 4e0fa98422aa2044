package chain

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"cattery"
)

// Every pair of sets of 7 ids, against bit masks, at both ends of the id range.
func TestSpansAgreeWithBitMasks(t *testing.T) {
	const width = 7
	for _, first := range []cattery.ID{1, math.MaxUint32 - width + 1} {
		set := func(mask uint) spans {
			var ids []cattery.ID
			for i := width - 1; i >= 0; i-- {
				if mask>>i&1 == 1 {
					ids = append(ids, first+cattery.ID(i), first+cattery.ID(i))
				}
			}
			return spansOf(ids)
		}
		for a := range uint(1 << width) {
			s := set(a)
			for b := range uint(1 << width) {
				if !slices.Equal(s.union(set(b)), set(a|b)) || !slices.Equal(s.without(set(b)), set(a&^b)) {
					t.Fatalf("%v and %v: union %v, without %v", s, set(b), s.union(set(b)), s.without(set(b)))
				}
			}
			ids := slices.Collect(s.ids)
			for n := range width + 1 {
				head, tail := s.split(uint64(n))
				if cut := min(n, len(ids)); !slices.Equal(head, spansOf(ids[:cut])) || !slices.Equal(tail, spansOf(ids[cut:])) {
					t.Fatalf("%v split at %d is %v and %v", s, n, head, tail)
				}
				if id := first + cattery.ID(n); s.has(id) != (a>>n&1 == 1) {
					t.Fatalf("%v has %d: %t", s, id, s.has(id))
				}
			}
			if want := bits.OnesCount(a); s.count() != uint64(want) || len(ids) != want || !slices.Equal(s, set(a)) {
				t.Fatalf("%b became %v", a, s)
			}
		}
	}
}
