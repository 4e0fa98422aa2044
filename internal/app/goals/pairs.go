// This file finds the best pair for each goal.

package goals

import (
	"context"
	"slices"

	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/internal/hint"
	"cattery/kitty"
)

// findPairs returns those of the goals that some pair has a chance of, each with its best.
func findPairs(ctx context.Context, reading *session.Reading, search advise.Search, goals []Goal) (reached []Goal, err error) {
	goals = withinReach(search, goals)
	family, market := newLineage(reading), sortMarket(search)
	if len(search.Market) > 0 {
		if err := family.scan(goals); err != nil {
			return nil, err
		}
	}
	for _, g := range goals {
		p := reading.Parser(hint.Input{hint.Target: g.Target})
		target := p.Target(rank.MatchAll)
		if p.Err != nil {
			continue // only a recipe of the user's own can contradict itself
		}
		allowed := func(k *kitty.Kitty) bool { return g.Kind != Jewel || !family.isHeir(k, g.gene) }
		s := search
		if s.Query.Target = target.Target; g.recipe == nil && len(s.Market) > 0 {
			s.Own, s.Market = session.Where(s.Own, allowed), market.shortlist(g.gene, allowed)
		}
		pair, err := bestPair(ctx, s, allowed)
		if err != nil {
			return nil, err
		} else if pair != nil {
			g.Pair = advise.DescribePair(target, *pair)
			reached = append(reached, g)
		}
	}
	return reached, family.failure
}

// withinReach drops the goals whose genes no kitty of the search has, and those that its partner adds nothing to.
func withinReach(search advise.Search, goals []Goal) []Goal {
	var carried geneSet
	for _, kitties := range [][]kitty.Kitty{search.Own, search.Market} {
		for i := range kitties {
			carried.addAll(carriedBy(&kitties[i]))
		}
	}
	with := search.Query.With
	if with != nil {
		carried.addAll(carriedBy(with))
	}
	return slices.DeleteFunc(goals, func(g Goal) bool { return !carried.canGiveAll(g.needs()) || with != nil && !g.gainsFrom(with) })
}

// needs lists genes of which a kitten must show one from each list.
func (g *Goal) needs() [][]genetics.Gene {
	if g.recipe != nil {
		return g.recipe.Needs
	}
	return [][]genetics.Gene{{g.gene}}
}

// gainsFrom reports whether a kitty carries a gene that the goal needs, or one that mutates into it.
func (g *Goal) gainsFrom(k *kitty.Kitty) bool {
	return slices.ContainsFunc(slices.Concat(g.needs()...), func(gene genetics.Gene) bool {
		x, y, mutant := gene.MutatesFrom()
		return k.Carries(gene) || mutant && (k.Carries(x) || k.Carries(y))
	})
}

// bestPair returns the best pair in which both kitties are allowed, or nil if none has a chance. Tracing a family is slow,
// so it asks only about the parents of the best pairs, and looks further down the ranking only when it must. Any listings
// must all be allowed.
func bestPair(ctx context.Context, s advise.Search, allowed func(*kitty.Kitty) bool) (*breeding.Pair, error) {
	if s.Query.With != nil && !allowed(s.Query.With) {
		return nil, nil
	}
	for s.Query.Top = 1; ; s.Query.Top = min(4*s.Query.Top, rank.MaxTop) {
		ranking, err := rank.Rank(ctx, s.Own, s.Market, s.Query)
		if err != nil {
			return nil, err
		}
		out := map[kitty.ID]bool{}
		for _, pair := range ranking.Pairs {
			out[pair.Matron.ID], out[pair.Sire.ID] = !allowed(pair.Matron), !allowed(pair.Sire)
			if !out[pair.Matron.ID] && !out[pair.Sire.ID] {
				return &pair, nil
			}
		}
		if len(ranking.Pairs) < s.Query.Top {
			return nil, nil
		}
		s.Own = session.Where(s.Own, func(k *kitty.Kitty) bool { return !out[k.ID] })
	}
}
