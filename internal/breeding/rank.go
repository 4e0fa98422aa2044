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
}

// Rank returns the best legal pairs among the user's kitties, and between them
// and the market. The pairs point into the two slices, which it does not change.
func Rank(ctx context.Context, own, market []cattery.Kitty, q Query) (Ranking, error) {
	if err := q.check(); err != nil {
		return Ranking{}, err
	}
	goals, err := q.goals()
	if err != nil {
		return Ranking{}, err
	}
	var pairs []Pair
	trim := func(by Sort) {
		slices.SortFunc(pairs, func(x, y Pair) int {
			first := 0
			switch by {
			case ByCost:
				first = x.Cost.Value.Compare(y.Cost.Value)
			case ByTime:
				first = cmp.Compare(x.Time, y.Time)
			}
			return cmp.Or(first, y.Score.Compare(x.Score), cmp.Compare(x.Wait, y.Wait), cmp.Compare(x.Generation, y.Generation),
				cmp.Compare(min(x.Matron.ID, x.Sire.ID), min(y.Matron.ID, y.Sire.ID)),
				cmp.Compare(max(x.Matron.ID, x.Sire.ID), max(y.Matron.ID, y.Sire.ID)))
		})
	}
	with := func(a *cattery.Kitty, partners []cattery.Kitty) {
		for i := 0; i < len(partners) && ctx.Err() == nil; i++ {
			b := &partners[i]
			var score genetics.Chance
			for _, goal := range goals {
				score = score.Add(goal.Chance(a.Genes, b.Genes))
			}
			if !score.IsZero() && cattery.CanBreed(a, b) {
				pairs = append(pairs, q.Prices.pair(a, b, q.Target.Chance(a.Genes, b.Genes), score))
			}
			if !q.Disjoint && len(pairs) > 4*q.Top {
				trim(q.Sort)
				pairs = pairs[:q.Top]
			}
		}
	}
	if q.With != nil {
		with(q.With, own)
		if q.With.Relation == cattery.Own {
			with(q.With, market)
		}
	} else {
		for i := range own {
			with(&own[i], own[i+1:])
			with(&own[i], market)
		}
	}
	if q.Disjoint {
		trim(ByChance)
		used := map[cattery.ID]bool{}
		var batch []Pair
		for _, p := range pairs {
			if len(batch) < q.Top && !used[p.Matron.ID] && !used[p.Sire.ID] {
				batch, used[p.Matron.ID], used[p.Sire.ID] = append(batch, p), true, true
			}
		}
		pairs = batch
	}
	trim(q.Sort)
	return Ranking{pairs[:min(q.Top, len(pairs))], q.Disjoint}, ctx.Err()
}

// Best returns the best pair for each target, where any has a chance.
func Best(ctx context.Context, own []cattery.Kitty, targets []genetics.Target) ([]cattery.Optional[Pair], error) {
	best := make([]cattery.Optional[Pair], len(targets))
	for i, target := range targets {
		ranking, err := Rank(ctx, own, nil, Query{Target: target, Top: 1})
		if err != nil {
			return nil, err
		}
		if len(ranking.Pairs) > 0 {
			best[i] = cattery.Known(ranking.Pairs[0])
		}
	}
	return best, nil
}
