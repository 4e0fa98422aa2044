package breeding

import "math"

// A cut divides a node's rows by whether a lane, or the potency, exceeds a pivot.
// The choice of it changes no result, only the time that a search takes, and the
// numbers in this file were tuned on the benchmarks.
type cut struct {
	gain  float32 // how much it should tighten the bounds; 0 if all the rows are alike
	lane  int32   // or one of the below
	pivot uint32
}

const (
	byPotency = -1
	byOther   = -2 // than genes
)

// A sway is what a lane does to the score.
type sway uint8

const (
	swayMinor    sway = iota // it only mutates a wanted gene away, or the like
	swayUnwanted             // it must not show
	swayMutates              // into a wanted gene
	swayWanted
)

// chooseCut prefers what varies most, and cuts it near its median.
func (n *node) chooseCut() cut {
	best := cut{lane: byOther}
	s := n.tree.scorer
	x, y, z := n.row(n.size/4), n.row(n.size/2), n.row(n.size-1-n.size/4)
	for l := range s.lanes {
		if lo, hi := n.lo[l], n.hi[l]; lo < hi {
			if gain, pivot := s.rateLane(l, lo, median(x[l], y[l], z[l]), hi); gain > best.gain {
				best = cut{gain, int32(l), uint32(min(pivot, hi-1))}
			}
		}
	}
	if lo, hi := n.lo.potency(), n.hi.potency(); lo < hi {
		gain := float32(hi-lo) / float32(halfUnit)
		if s.match == MatchAll {
			gain *= 3 / float32(len(s.leads))
		}
		if gain > best.gain {
			best = cut{gain, byPotency, min(median(x.potency(), y.potency(), z.potency()), hi-1)}
		}
	}
	return best
}

func (s *scorer) rateLane(l int, lo, middle, hi uint8) (gain float32, pivot uint8) {
	spread := float32(hi - lo)
	switch sway := s.sway[l]; {
	case s.match == MatchAll && sway >= swayMutates:
		// In a product, it counts for more to find who has none of a rare gene.
		weight := float32(1)
		if sway == swayMutates {
			weight = 0.5
		}
		return weight * spread * 2 / (weight*float32(middle) + 2), middle
	case s.match == MatchAll:
		return spread * (0.002 + 0.01*float32(sway)), middle
	case sway == swayMinor:
		return spread * 0.04, middle
	case sway == swayUnwanted:
		return spread * 10, middle // it cuts every term at once
	case sway == swayMutates:
		return spread * 0.5, middle
	// One term can be certain, and no bound says anything until its best carriers are set apart.
	case s.match == MatchAny && s.lanes[l].weights == copyWeights:
		return spread * 4, max(middle, hi/perCopy*perCopy-1)
	case s.match == MatchAny && hi == fullWeight:
		return math.MaxInt16, hi
	}
	return spread, middle
}

func median[T uint8 | uint32](a, b, c T) T { return max(min(a, b), min(max(a, b), c)) }
