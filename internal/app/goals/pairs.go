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
	family := lineage{reading, map[kitty.ID]geneSet{}}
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
	for _, g := range goals {
		if !carried.canGiveAll(g.needs()) || with != nil && !g.gainsFrom(with) {
			continue
		}
		p := reading.Parser(hint.Input{hint.Target: g.Target})
		target := p.Target(rank.MatchAll)
		if p.Err != nil {
			continue // only a recipe of the user's own can contradict itself
		}
		search.Query.Target = target.Target
		pair, err := bestPair(ctx, search, func(k *kitty.Kitty) (bool, error) {
			if g.Kind != Jewel {
				return false, nil
			}
			jewels, err := family.jewelsOf(k)
			return jewels.has(g.gene), err
		})
		if err != nil {
			return nil, err
		} else if pair != nil {
			g.Pair = advise.DescribePair(target, *pair)
			reached = append(reached, g)
		}
	}
	return reached, nil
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

// bestPair returns the best pair in which neither kitty is barred, or nil if none has a chance. Tracing a family is slow,
// so it asks only about the parents of the best pairs, and looks further down the ranking only when it must.
func bestPair(ctx context.Context, s advise.Search, barred func(*kitty.Kitty) (bool, error)) (*breeding.Pair, error) {
	for s.Query.Top = 1; ; s.Query.Top = min(4*s.Query.Top, rank.MaxTop) {
		ranking, err := rank.Rank(ctx, s.Own, s.Market, s.Query)
		if err != nil {
			return nil, err
		}
		out := map[kitty.ID]bool{}
		for _, pair := range ranking.Pairs {
			for _, k := range []*kitty.Kitty{pair.Matron, pair.Sire} {
				if out[k.ID], err = barred(k); err != nil {
					return nil, err
				}
			}
			if !out[pair.Matron.ID] && !out[pair.Sire.ID] {
				return &pair, nil
			}
		}
		if len(ranking.Pairs) < s.Query.Top || s.Query.With != nil && out[s.Query.With.ID] {
			return nil, nil
		}
		allowed := func(k *kitty.Kitty) bool { return !out[k.ID] }
		s.Own, s.Market = session.Where(s.Own, allowed), session.Where(s.Market, allowed)
	}
}

// A lineage traces families through the census, and reads each ancestor once.
type lineage struct {
	reading *session.Reading
	traced  map[kitty.ID]geneSet
}

// jewelsOf returns the cattributes that a kitty or an ancestor has discovered, or may have for all that the census knows.
// No kitten of that kitty can discover those.
func (l lineage) jewelsOf(k *kitty.Kitty) (jewels geneSet, err error) {
	if !k.Parents.Known {
		return everyGene, nil
	}
	if covered, err := l.reading.Census.Covers(k); err != nil {
		return jewels, err
	} else if !covered {
		jewels = shownBy(k)
	}
	positions, err := l.reading.Census.Discoveries(k)
	if err != nil {
		return jewels, err
	}
	for t, position := range positions {
		if position > 0 {
			jewels[t] = shownBy(k)[t]
		}
	}
	for _, id := range []kitty.ID{k.Parents.Value.Matron, k.Parents.Value.Sire} {
		inherited, err := l.jewelsOfID(id)
		if err != nil {
			return jewels, err
		}
		jewels.addAll(inherited)
	}
	return jewels, nil
}

func (l lineage) jewelsOfID(id kitty.ID) (geneSet, error) {
	if jewels, traced := l.traced[id]; traced || id == 0 {
		return jewels, nil
	}
	k, err := l.reading.Census.Kitty(id) // one that it lacks has no known parents
	if err == nil {
		l.traced[id], err = l.jewelsOf(&k.Value)
	}
	return l.traced[id], err
}
