// These tests cover sets of ids, and the form in which they are saved.

package idset

import (
	"cmp"
	"encoding/json"
	"math"
	"math/bits"
	"slices"
	"testing"

	"cattery/kitty"
)

func same(s, t Set) bool { return slices.Equal(slices.Collect(s.All), slices.Collect(t.All)) }

func TestASetIsSavedAndOneOfFormat2IsRead(t *testing.T) {
	const saved = `[{"First":3,"Last":3},{"First":65530,"Last":200000},{"First":4294967295,"Last":4294967295}]`
	want := Of([]kitty.ID{3, math.MaxUint32}).Union(Between(65_529, 200_000)).Union(Between(9, 5))
	var got Set
	if err := json.Unmarshal([]byte(saved), &got); err != nil || !same(got, want) {
		t.Errorf("read %v, %v", got.Ranges(), err)
	}
	for _, want := range []Set{want, {}} {
		text, err := json.Marshal(want)
		if err = cmp.Or(err, json.Unmarshal(text, &got)); err != nil || !same(got, want) {
			t.Errorf("wrote %s, and read %v, %v", text, got.Ranges(), err)
		}
	}
}

// Every pair of sets of 4 ids, against bit masks, at both ends of the id range.
func TestSetsAgreeWithBitMasks(t *testing.T) {
	const width = 4
	for _, first := range []kitty.ID{1, math.MaxUint32 - width + 1} {
		set := func(mask uint) Set {
			var ids []kitty.ID
			for i := width - 1; i >= 0; i-- {
				if mask>>i&1 == 1 {
					ids = append(ids, first+kitty.ID(i), first+kitty.ID(i))
				}
			}
			return Of(ids)
		}
		for a := range uint(1 << width) {
			s := set(a)
			for b := range uint(1 << width) {
				if !same(s.Union(set(b)), set(a|b)) || !same(s.Without(set(b)), set(a&^b)) {
					t.Fatalf("%v and %v: union %v, without %v", s, set(b), s.Union(set(b)), s.Without(set(b)))
				}
			}
			ids := slices.Collect(s.All)
			for n := range width + 1 {
				head, tail := s.Split(uint64(n))
				if cut := min(n, len(ids)); !same(head, Of(ids[:cut])) || !same(tail, Of(ids[cut:])) {
					t.Fatalf("%v split at %d is %v and %v", s, n, head, tail)
				}
				if last := first - 1 + kitty.ID(n); !same(s.UpTo(last), set(a&(1<<n-1))) {
					t.Fatalf("%v up to %d is %v", s, last, s.UpTo(last))
				}
				if id := first + kitty.ID(n); s.Has(id) != (a>>n&1 == 1) {
					t.Fatalf("%v has %d: %t", s, id, s.Has(id))
				}
			}
			if want := bits.OnesCount(a); s.Count() != uint64(want) || len(ids) != want || !same(s, set(a)) {
				t.Fatalf("%b became %v", a, s)
			}
		}
	}
}
