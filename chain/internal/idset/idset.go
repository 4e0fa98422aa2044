// Package idset keeps sets of kitty ids as compressed bitmaps. It gives them as ranges,
// which is how the scanner's requests hold them.
package idset

import (
	"bytes"
	"encoding/json"

	"github.com/RoaringBitmap/roaring/v2"

	"cattery/kitty"
)

// A Set never changes once it is made. The zero Set is empty.
type Set struct{ bitmap *roaring.Bitmap }

// A Range is the ids from First to Last, both included.
type Range struct{ First, Last kitty.ID }

// Between returns the ids above after, up to last.
func Between(after, last kitty.ID) Set {
	s := Set{roaring.New()}
	s.bitmap.AddRange(uint64(after)+1, uint64(last)+1)
	return s
}

// Of returns the set of some ids, which may repeat and come in any order.
func Of(ids []kitty.ID) Set {
	s := Set{roaring.New()}
	for _, id := range ids {
		s.bitmap.Add(uint32(id))
	}
	return s
}

func (s Set) bits() *roaring.Bitmap {
	if s.bitmap == nil {
		return roaring.New()
	}
	return s.bitmap
}

// Count returns how many ids the set has.
func (s Set) Count() uint64 { return s.bits().GetCardinality() }

// Has reports whether an id is in the set.
func (s Set) Has(id kitty.ID) bool { return s.bits().Contains(uint32(id)) }

// All yields each id in rising order.
func (s Set) All(yield func(kitty.ID) bool) {
	s.bits().Iterate(func(id uint32) bool { return yield(kitty.ID(id)) })
}

// Union returns the ids that are in either set.
func (s Set) Union(t Set) Set { return Set{roaring.Or(s.bits(), t.bits())} }

// Without returns the ids of s that are not in t.
func (s Set) Without(t Set) Set { return Set{roaring.AndNot(s.bits(), t.bits())} }

// UpTo returns the ids of s that are not above last.
func (s Set) UpTo(last kitty.ID) Set {
	bitmap := s.bits().Clone()
	bitmap.RemoveRange(uint64(last)+1, roaring.MaxRange)
	return Set{bitmap}
}

// Split returns the lowest n ids, and the rest.
func (s Set) Split(n uint64) (head, tail Set) {
	if n >= s.Count() {
		return s, Set{}
	}
	firstOfTail, _ := s.bitmap.Select(uint32(n))
	head = s.UpTo(kitty.ID(firstOfTail - 1))
	return head, s.Without(head)
}

// Ranges returns the set as rising ranges that neither touch nor overlap.
func (s Set) Ranges() (ranges []Range) {
	for first, end := range s.bits().Ranges() {
		ranges = append(ranges, Range{kitty.ID(first), kitty.ID(end - 1)})
	}
	return ranges
}

// MarshalJSON writes the bitmap in base 64. The ranges of a market's ids would be many times as long.
func (s Set) MarshalJSON() ([]byte, error) {
	bitmap, err := s.bits().ToBytes()
	if err != nil {
		return nil, err
	}
	return json.Marshal(bitmap)
}

// UnmarshalJSON reads what [Set.MarshalJSON] writes, or a list of ranges, which a collection of format 2 has.
func (s *Set) UnmarshalJSON(data []byte) error {
	s.bitmap = roaring.New()
	if bytes.HasPrefix(data, []byte(`"`)) {
		var bitmap []byte
		if err := json.Unmarshal(data, &bitmap); err != nil {
			return err
		}
		if err := s.bitmap.UnmarshalBinary(bitmap); err != nil {
			return err
		}
		return s.bitmap.Validate()
	}
	var ranges []Range
	err := json.Unmarshal(data, &ranges)
	for _, r := range ranges {
		s.bitmap.AddRange(uint64(r.First), uint64(r.Last)+1)
	}
	return err
}
