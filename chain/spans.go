package chain

import (
	"cmp"
	"slices"

	"cattery"
)

// A span is the ids from First to Last, both included.
type span struct{ First, Last cattery.ID }

func (s span) count() uint64 { return uint64(s.Last-s.First) + 1 }

// spans is a set of ids: rising spans that neither touch nor overlap. No method
// changes its receiver.
type spans []span

// between returns the ids above after, up to last.
func between(after, last cattery.ID) spans {
	if after >= last {
		return nil
	}
	return spans{{after + 1, last}}
}

func spansOf(ids []cattery.ID) spans {
	s := make(spans, len(ids))
	for i, id := range ids {
		s[i] = span{id, id}
	}
	return s.union(nil)
}

func (s spans) count() (n uint64) {
	for _, each := range s {
		n += each.count()
	}
	return n
}

// ids yields each id in rising order.
func (s spans) ids(yield func(cattery.ID) bool) {
	for _, each := range s {
		for i := range each.count() {
			if !yield(each.First + cattery.ID(i)) {
				return
			}
		}
	}
}

func (s spans) has(id cattery.ID) bool {
	i, _ := slices.BinarySearchFunc(s, id, func(each span, id cattery.ID) int { return cmp.Compare(each.Last, id) })
	return i < len(s) && s[i].First <= id
}

// split returns the lowest n ids, and the rest.
func (s spans) split(n uint64) (head, tail spans) {
	for i, each := range s {
		if n == 0 {
			return s[:i:i], s[i:]
		}
		if n < each.count() {
			cut := each.First + cattery.ID(n)
			return append(s[:i:i], span{each.First, cut - 1}), slices.Concat(spans{{cut, each.Last}}, s[i+1:])
		}
		n -= each.count()
	}
	return s, nil
}

func (s spans) union(t spans) spans {
	all := slices.Concat(t, s)
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.First, b.First) })
	merged := all[:0]
	for _, each := range all {
		if last := len(merged) - 1; last >= 0 && uint64(each.First) <= uint64(merged[last].Last)+1 {
			merged[last].Last = max(merged[last].Last, each.Last)
		} else {
			merged = append(merged, each)
		}
	}
	return merged
}

func (s spans) without(t spans) (rest spans) {
next:
	for _, each := range s {
		for ; len(t) > 0 && t[0].First <= each.Last; t = t[1:] {
			if t[0].First > each.First {
				rest = append(rest, span{each.First, t[0].First - 1})
			}
			if t[0].Last >= each.Last {
				continue next
			}
			each.First = max(each.First, t[0].Last+1)
		}
		rest = append(rest, each)
	}
	return rest
}
