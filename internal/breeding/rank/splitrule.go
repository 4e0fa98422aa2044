// This file chooses the feature by which to split a node of the k-d tree.

package rank

import "math"

// A splitRule divides a node's kitties by whether one feature, or the budget, exceeds
// a pivot. The choice of it changes no result, only the time that a search takes.
// The numbers in this file were tuned on the benchmarks.
type splitRule struct {
	gain    float32 // how much it should tighten the bounds; 0 if all the vectors are alike
	feature int32   // its place in the vector, or one of the constants below
	pivot   uint32
}

const (
	byBudget = -1
	byOther  = -2 // by something other than genes
)

// An influence is what a feature does to the score.
type influence uint8

const (
	minorInfluence     influence = iota // it only mutates a wanted gene away, or the like
	unwantedGene                        // it must not show
	mutationIngredient                  // into a wanted gene
	wantedGene
)

// chooseSplitRule prefers what varies most, and splits it near its median.
func (n *node) chooseSplitRule() splitRule {
	best := splitRule{feature: byOther}
	s := n.tree.scorer
	x, y, z := n.vector(n.size/4), n.vector(n.size/2), n.vector(n.size-1-n.size/4)
	for l := range s.features {
		if lo, hi := n.lo[l], n.hi[l]; lo < hi {
			if gain, pivot := s.rateFeature(l, lo, median(x[l], y[l], z[l]), hi); gain > best.gain {
				best = splitRule{gain, int32(l), uint32(min(pivot, hi-1))}
			}
		}
	}
	if lo, hi := n.lo.budget(), n.hi.budget(); lo < hi {
		gain := float32(hi-lo) / float32(halfUnit)
		if s.match == MatchAll {
			gain *= 3 / float32(len(s.budgeted))
		}
		if gain > best.gain {
			best = splitRule{gain, byBudget, min(median(x.budget(), y.budget(), z.budget()), hi-1)}
		}
	}
	return best
}

func (s *scorer) rateFeature(l int, lo, middle, hi uint8) (gain float32, pivot uint8) {
	spread := float32(hi - lo)
	switch influence := s.influence[l]; {
	case s.match == MatchAll && influence >= mutationIngredient:
		// In a product, it counts for more to find who has none of a rare gene.
		weight := float32(1)
		if influence == mutationIngredient {
			weight = 0.5
		}
		return weight * spread * 2 / (weight*float32(middle) + 2), middle
	case s.match == MatchAll:
		return spread * (0.002 + 0.01*float32(influence)), middle
	case influence == minorInfluence:
		return spread * 0.04, middle
	case influence == unwantedGene:
		return spread * 10, middle // it lowers every term at once
	case influence == mutationIngredient:
		return spread * 0.5, middle
	// One term can be certain, and no bound says anything until its best carriers are set apart.
	case s.match == MatchAny && s.features[l].weights == copyWeights:
		return spread * 4, max(middle, hi/perCopy*perCopy-1)
	case s.match == MatchAny && hi == fullWeight:
		return math.MaxInt16, hi
	}
	return spread, middle
}

func median[T uint8 | uint32](a, b, c T) T { return max(min(a, b), min(max(a, b), c)) }
