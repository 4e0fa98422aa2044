package breeding

import (
	"cmp"
	"context"
	"slices"

	"cattery"
	"cattery/genetics"
)

// A Ranking is the best pairs, best first.
type Ranking struct {
	Pairs       []Pair
	Approximate bool // a batch with a higher total Score may exist

	steps int // how many pairs and groups of pairs were weighed
}

// Rank returns the best legal pairs among the user's kitties, and between them
// and the market. The pairs point into the two slices, which it does not change.
//
// Pairs come in the query's order, then by higher Score, shorter Wait, lower
// Generation, the lower of their lower ids, and the lower of their higher ids.
func Rank(ctx context.Context, own, market []cattery.Kitty, q Query) (Ranking, error) {
	if err := q.check(); err != nil {
		return Ranking{}, err
	}
	scorer, err := newScorer(&q)
	if err != nil {
		return Ranking{}, err
	}
	s := newSearch(ctx, scorer, cmp.Or(q.Sort, ByChance), &q.Prices)
	if q.Disjoint {
		s.sort = ByChance
	}
	var ranking Ranking
	var couples []couple
	switch {
	case q.With != nil:
		if q.Disjoint {
			q.Top = min(q.Top, 1)
		}
		couples = s.partners(s.newField(own, market), q.With, q.Top, nil)
	case q.Disjoint:
		couples, ranking.Approximate = s.batch(own, market, q.Top)
	default:
		f := s.newField(own, market)
		for _, found := range s.run(f.blocks(f.own.root), q.Top, nil) {
			couples = append(couples, found.couple())
		}
	}
	ranking.Pairs, ranking.steps = make([]Pair, len(couples)), s.steps
	for i := 0; i < len(couples) && ctx.Err() == nil; i++ {
		c := &couples[i]
		chance := c.score
		if q.Match == MatchAny || q.Match == MatchCount {
			chance = q.Target.Chance(c.a.Genes, c.b.Genes)
		}
		ranking.Pairs[i] = q.Prices.pair(c.a, c.b, chance, c.score)
	}
	if err := ctx.Err(); err != nil {
		return Ranking{}, err
	}
	if q.Disjoint {
		slices.SortFunc(ranking.Pairs, q.Sort.compare)
	}
	return ranking, nil
}

// A couple is two kitties in no particular roles.
type couple struct {
	a, b  *cattery.Kitty
	score genetics.Chance
}

func (f *find) couple() couple { return couple{f.a.kitty(), f.b.kitty(), f.score} }

// compare orders finished pairs as their standings would.
func (by Sort) compare(p, q Pair) int {
	outlay := 0
	switch by {
	case ByCost:
		outlay = p.Cost.Value.Compare(q.Cost.Value)
	case ByTime:
		outlay = cmp.Compare(p.Time, q.Time)
	}
	return cmp.Or(outlay, q.Score.Compare(p.Score), cmp.Compare(p.Wait, q.Wait), cmp.Compare(p.Generation, q.Generation),
		cmp.Compare(min(p.Matron.ID, p.Sire.ID), min(q.Matron.ID, q.Sire.ID)),
		cmp.Compare(max(p.Matron.ID, p.Sire.ID), max(q.Matron.ID, q.Sire.ID)))
}
