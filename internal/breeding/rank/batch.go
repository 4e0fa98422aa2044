// This file finds a batch: the best pairs that share no kitty.

package rank

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/matching"
	"cattery/kitty"
)

// The work that a batch may take. It is counted and not timed, so that every
// machine gives the same answer. Tests lower it.
var (
	maxGreedySteps = 4_000_000 // for taking the best pair again and again
	maxCandidates  = 250_000   // pairs that the exact matching may choose from
	maxSwaps       = 4_000_000 // exchanges of partners to try, failing that
)

// batch returns at most top pairs that share no kitty, with the highest
// yield unless it says that they are approximate.
//
// Only a few pairs can be in the best batch of k. Take 2k-1 pairs greedily. The
// other k-1 pairs of a batch cannot touch them all, so one is always free to
// replace a pair that is no better than the last of them. Every better pair has
// a kitty among them. For the same reason, it is one of that kitty's best 2k-1.
func (s *search) batch(own, market []kitty.Kitty, top int) (_ []scoredPair, approximate bool) {
	if top == 0 {
		return nil, false
	}
	f := s.newForest(own, market)
	picks, done := s.greedy(f, nil, top)
	if done && (len(picks) == 0 || len(picks) == top && s.yield(picks[0]) == s.yield(picks[top-1])) {
		return picks, false
	}
	if !done {
		picks = s.quickGreedy(f, picks, top)
	} else if cover, done := s.greedy(f, picks, 2*top-1); done {
		if candidates, ok := s.candidates(own, market, cover, 2*top-1); ok {
			if best, ok := s.bestOf(candidates, top); ok {
				if s.yield(best...).exceeds(s.yield(picks...)) {
					return best, false
				}
				return picks, false
			}
		}
	}
	return s.swapped(withSpares(picks, own, top)), true
}

// A yield is the successes that some pairs bring. Yields add up, and a pair that
// comes earlier in the order never has a lower one.
type yield struct {
	perExpense float64 // for each wei or nanosecond spent on each pair; 0 in the order by chance
	perBirth   genetics.Chance
}

func (s *search) yield(pairs ...scoredPair) (sum yield) {
	for _, c := range pairs {
		sum.perBirth = sum.perBirth.Add(c.score)
		if s.sort != ByChance && !c.score.IsZero() {
			sum.perExpense += 1 / max(c.expense, 1)
		}
	}
	return sum
}

func (y yield) exceeds(other yield) bool {
	return cmp.Or(cmp.Compare(y.perExpense, other.perExpense), y.perBirth.Compare(other.perBirth)) > 0
}

// weight is the part of a yield that a matching adds up.
func (y yield) weight() float64 { return cmp.Or(y.perExpense, y.perBirth.Float64()) }

// greedy takes the best pair left in the forest until it has enough or there is
// none. It reports false if it ran out of steps first.
func (s *search) greedy(f forest, picks []scoredPair, enough int) (_ []scoredPair, done bool) {
	// One run gives several picks, unless its best pairs all share a kitty.
	const pairsPerPick = 16
	for taken := 4; len(picks) < enough && s.steps < maxGreedySteps; {
		before := len(picks)
		found := s.run(f.nodePairs(f.own.root), pairsPerPick*min(taken, enough-before), nil)
		if len(found) == 0 {
			return picks, true
		}
		picks = take(picks, found, enough)
		taken = len(picks) - before
	}
	return picks, len(picks) == enough
}

// take moves pairs from the forest to the picks, in order, while their kitties last.
func take(picks []scoredPair, found []foundPair, enough int) []scoredPair {
	for _, f := range found {
		if len(picks) < enough && !f.a.removed() && !f.b.removed() {
			f.a.node.remove(f.a.index)
			f.b.node.remove(f.b.index)
			picks = append(picks, f.scoredPair())
		}
	}
	return picks
}

// quickGreedy fills the batch when greedy has run out of steps. It gives the kitty
// with the highest budget its best partner, again and again.
func (s *search) quickGreedy(f forest, picks []scoredPair, enough int) []scoredPair {
	for len(picks) < enough && f.own.root.size > 0 && s.err == nil {
		n := f.own.root
		for n.numVectors() > 1 {
			n.split()
			if low, high := n.low, n.high; high.size == 0 || low.size > 0 && low.hi.budget() > high.hi.budget() {
				n = low
			} else {
				n = high
			}
		}
		if found := s.run(f.nodePairs(n), 1, nil); len(found) > 0 {
			picks = take(picks, found, enough)
		} else {
			n.remove(n.vector(0).index())
		}
	}
	return picks
}

// candidates returns the greedy pairs and all that could take their place, or false
// if they are too many.
func (s *search) candidates(own, market []kitty.Kitty, cover []scoredPair, each int) ([]scoredPair, bool) {
	var cutoff *sortKey
	if len(cover) == each {
		cutoff = &sortKey{expense: cover[each-1].expense, score: cover[each-1].score}
	}
	f := s.newForest(own, market)
	candidates := slices.Clone(cover)
	seen := map[[2]kitty.ID]bool{}
	ids := func(c scoredPair) [2]kitty.ID { return [2]kitty.ID{min(c.a.ID, c.b.ID), max(c.a.ID, c.b.ID)} }
	for _, c := range cover {
		seen[ids(c)] = true
	}
	for _, c := range cover {
		for _, k := range [...]*kitty.Kitty{c.a, c.b} {
			for _, candidate := range s.partners(f, k, each, cutoff) {
				if !seen[ids(candidate)] {
					candidates, seen[ids(candidate)] = append(candidates, candidate), true
				}
			}
			if len(candidates) > maxCandidates || s.err != nil {
				return nil, false
			}
		}
	}
	return candidates, true
}

// bestOf returns the best batch among pairs of which the first is the best, or
// false if finding it takes too long.
func (s *search) bestOf(pairs []scoredPair, top int) ([]scoredPair, bool) {
	vertices := map[kitty.ID]int32{}
	vertex := func(k *kitty.Kitty) int32 {
		if _, ok := vertices[k.ID]; !ok {
			vertices[k.ID] = int32(len(vertices))
		}
		return vertices[k.ID]
	}
	_, scale := math.Frexp(s.yield(pairs[0]).weight())
	edges := make([]matching.Edge, len(pairs))
	for i, c := range pairs {
		weight := math.Ceil(math.Ldexp(s.yield(c).weight(), matching.WeightBits-scale))
		edges[i] = matching.Edge{U: vertex(c.a), V: vertex(c.b), Weight: int64(weight)}
	}
	chosen, ok := matching.Heaviest(s.ctx, len(vertices), edges, top)
	best := make([]scoredPair, len(chosen))
	for i, e := range chosen {
		best[i] = pairs[e]
	}
	return best, ok
}

// withSpares fills a short batch with pairs of the user's unused kitties. They
// have no score, but can trade partners with pairs that do.
func withSpares(picks []scoredPair, own []kitty.Kitty, top int) []scoredPair {
	used := map[kitty.ID]bool{}
	for _, c := range picks {
		used[c.a.ID], used[c.b.ID] = true, true
	}
	var waiting *kitty.Kitty
	for i := 0; i < len(own) && len(picks) < top; i++ {
		switch {
		case used[own[i].ID]:
		case waiting == nil:
			waiting = &own[i]
		default:
			picks, waiting = append(picks, scoredPair{a: waiting, b: &own[i]}), nil
		}
	}
	return picks
}

// swapped improves a batch by letting two pairs at a time exchange partners.
func (s *search) swapped(batch []scoredPair) []scoredPair {
	type parent struct {
		*kitty.Kitty
		box
	}
	parents := make([][2]parent, len(batch))
	for i, c := range batch {
		for j, k := range [...]*kitty.Kitty{c.a, c.b} {
			r := s.scorer.vectors([]kitty.Kitty{*k}, 1, nil)
			parents[i][j] = parent{k, box{r, r, &k.Genes}}
		}
	}
	join := func(a, b *parent) scoredPair {
		c := scoredPair{a: a.Kitty, b: b.Kitty}
		if breeding.DealFor(c.a) != "" {
			c.a, c.b = c.b, c.a
		}
		deal := breeding.DealFor(c.b)
		if !kitty.CanBreed(c.a, c.b) || breeding.DealFor(c.a) != "" || !s.allows(deal) {
			return c
		}
		c.score = s.scorer.score(&a.box, &b.box)
		if s.sort != ByChance && !c.score.IsZero() {
			x, y := sortFactsOf(c.a, s.now), sortFactsOf(c.b, s.now)
			c.expense = s.expense(c.score, &x, &y, deal, deal == breeding.Hire)
		}
		return c
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for try := range min(int64(maxSwaps), 16*int64(len(batch))*int64(len(batch))) {
		if try%1024 == 0 && s.ctx.Err() != nil {
			break
		}
		i, j, side := rng.IntN(len(batch)), rng.IntN(len(batch)), rng.IntN(2)
		if i == j {
			continue
		}
		p, q := &parents[i], &parents[j]
		c, d := join(&p[0], &q[side]), join(&p[1], &q[1-side])
		if s.yield(c, d).exceeds(s.yield(batch[i], batch[j])) {
			batch[i], batch[j] = c, d
			*p, *q = [2]parent{p[0], q[side]}, [2]parent{p[1], q[1-side]}
		}
	}
	return slices.DeleteFunc(batch, func(c scoredPair) bool { return c.score.IsZero() })
}
