// This file is the way in: it runs a query and prices the pairs that were found.

package rank

import (
	"cmp"
	"context"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A Ranking is the best pairs, best first.
type Ranking struct {
	Pairs       []breeding.Pair
	Approximate bool // a batch with a higher total may exist

	steps int // how many pairs and groups of pairs were weighed
}

// Rank returns the best legal pairs among the user's kitties, and between them
// and the market. The pairs point into the two slices, which it does not change.
//
// Pairs come in the query's order, then by higher Score, lower Cost, shorter Wait,
// lower Generation, the lower of their lower ids, and the lower of their higher ids.
func Rank(ctx context.Context, own, market []kitty.Kitty, q Query) (Ranking, error) {
	if err := q.check(); err != nil {
		return Ranking{}, err
	}
	scorer, err := newScorer(&q)
	if err != nil {
		return Ranking{}, err
	}
	s := newSearch(ctx, scorer, &q)
	var ranking Ranking
	var pairs []scoredPair
	switch {
	case q.With != nil:
		pairs = s.partners(s.newForest(own, market), q.With, q.Top, nil)
	case q.Disjoint:
		pairs, ranking.Approximate = s.batch(own, market, q.Top)
	default:
		f := s.newForest(own, market)
		for _, found := range s.run(f.nodePairs(f.own.root), q.Top, nil) {
			pairs = append(pairs, found.scoredPair())
		}
	}
	ranking.Pairs, ranking.steps = make([]breeding.Pair, len(pairs)), s.steps
	for i := 0; i < len(pairs) && ctx.Err() == nil; i++ {
		c := &pairs[i]
		chance := c.score
		if q.Match == MatchAny || q.Match == MatchCount {
			chance = q.Target.Chance(c.a.Genes, c.b.Genes)
		}
		ranking.Pairs[i] = q.Prices.Pair(c.a, c.b, chance, c.score)
	}
	if err := ctx.Err(); err != nil {
		return Ranking{}, err
	}
	if q.Disjoint {
		slices.SortFunc(ranking.Pairs, s.compare)
	}
	return ranking, nil
}

// A scoredPair is two kitties in no particular roles.
type scoredPair struct {
	a, b    *kitty.Kitty
	score   genetics.Chance
	expense float64 // as in a sortKey
}

func (f *foundPair) scoredPair() scoredPair {
	return scoredPair{f.a.kitty(), f.b.kitty(), f.score, f.expense}
}

// Evaluate returns two kitties as a pair, whether or not they may breed.
func Evaluate(a, b *kitty.Kitty, q Query) (breeding.Pair, error) {
	goals, err := q.goals()
	if err != nil {
		return breeding.Pair{}, err
	}
	var score genetics.Chance
	for _, goal := range goals {
		score = score.Add(goal.Chance(a.Genes, b.Genes))
	}
	return q.Prices.Pair(a, b, q.Target.Chance(a.Genes, b.Genes), score), nil
}

// compare orders finished pairs as their sort keys would.
func (s *search) compare(p, q breeding.Pair) int {
	cost := func(p breeding.Pair) float64 {
		return s.costs.Cost(p.Score.Float64(), p.Deal, breeding.WeiAsFloat(p.Price))
	}
	expense := 0
	switch s.sort {
	case ByCost:
		expense = cmp.Compare(cost(p), cost(q))
	case ByTime:
		expense = cmp.Compare(p.Time, q.Time)
	}
	return cmp.Or(expense, q.Score.Compare(p.Score), cmp.Compare(cost(p), cost(q)),
		cmp.Compare(p.Wait, q.Wait), cmp.Compare(p.Generation, q.Generation),
		cmp.Compare(min(p.Matron.ID, p.Sire.ID), min(q.Matron.ID, q.Sire.ID)),
		cmp.Compare(max(p.Matron.ID, p.Sire.ID), max(q.Matron.ID, q.Sire.ID)))
}
