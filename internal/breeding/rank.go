package breeding

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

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
	var ranking Ranking
	var couples []couple
	switch {
	case q.With != nil:
		couples = s.partners(own, market, &q)
	case q.Disjoint:
		s.sort = ByChance
		couples, ranking.Approximate = s.batch(own, market, q.Top)
	default:
		f := s.newField(own, market, &q.Prices)
		couples = toCouples(s.run(f.blocks(f.own.root), q.Top, nil))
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

func toCouples(finds []find) []couple {
	couples := make([]couple, len(finds))
	for i, f := range finds {
		couples[i] = couple{f.a.kitty(), f.b.kitty(), f.score}
	}
	return couples
}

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

// A field is every kitty that a search may use.
type field struct{ own, hire, buy *tree }

func (s *search) newField(own, market []cattery.Kitty, prices *Prices) field {
	f := field{newTree(s.scorer, own, ""), newTree(s.scorer, market, Hire), newTree(s.scorer, market, Buy)}
	if s.sort == ByCost {
		f.hire.prices = prices.of(market)
		f.buy.prices = f.hire.prices
	}
	return f
}

// blocks pairs some of the user's kitties with everybody.
func (f field) blocks(own *node) []block {
	return []block{{a: own, b: f.own.root}, {a: own, b: f.hire.root}, {a: own, b: f.buy.root}}
}

// partnerBlocks pairs a kitty with everybody that it may meet, and returns the
// copy of it that the blocks hold.
func (s *search) partnerBlocks(f field, k *cattery.Kitty, own bool, prices *Prices) ([]block, *cattery.Kitty) {
	alone := newTree(s.scorer, []cattery.Kitty{*k}, dealFor(k))
	if own {
		return f.blocks(alone.root), &alone.kitties[0]
	}
	if s.sort == ByCost {
		alone.prices = prices.of(alone.kitties)
	}
	return []block{{a: f.own.root, b: alone.root}}, &alone.kitties[0]
}

// bestWith returns a kitty's best pairs that come before the bar. It is the a of each.
func (s *search) bestWith(f field, k *cattery.Kitty, own bool, top int, bar *standing, prices *Prices) []couple {
	blocks, double := s.partnerBlocks(f, k, own, prices)
	couples := toCouples(s.run(blocks, top, bar))
	for i := range couples {
		if c := &couples[i]; c.b == double {
			c.b = c.a
		}
		couples[i].a = k
	}
	return couples
}

func (s *search) partners(own, market []cattery.Kitty, q *Query) []couple {
	top, isOwn := q.Top, q.With.Relation == cattery.Own
	if !isOwn {
		market = nil
	}
	if q.Disjoint {
		top, s.sort = min(top, 1), ByChance
	}
	return s.bestWith(s.newField(own, market, &q.Prices), q.With, isOwn, top, nil, &q.Prices)
}

// Best returns the best pair for each target, where any has a chance.
func Best(ctx context.Context, own []cattery.Kitty, targets []genetics.Target) ([]cattery.Optional[Pair], error) {
	best := make([]cattery.Optional[Pair], len(targets))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, target := range targets {
		group.Go(func() error {
			ranking, err := Rank(ctx, own, nil, Query{Target: target, Top: 1})
			if len(ranking.Pairs) > 0 {
				best[i] = cattery.Known(ranking.Pairs[0])
			}
			return err
		})
	}
	return best, group.Wait()
}
