// This file finds every mutation that one breeding can give.

package advise

import (
	"cmp"
	"context"
	"slices"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/breeding/rank"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Mutation is a gene that some pair can give by mutation, with the pair that
// is likeliest to.
type Mutation struct {
	session.Gene
	From       []session.Gene `json:"mutates_from"`
	New        bool           `json:"new"` // no kitty of the user's carries it
	Matron     kitty.ID       `json:"matron"`
	Sire       kitty.ID       `json:"sire"`
	Chance     float64        `json:"chance"`          // that the kitten shows it, inherited copies included
	ByMutation float64        `json:"mutation_chance"` // the part that comes from the mutation
}

// Mutations are those within one breeding: the new ones first, then the likeliest. Those with no name, which
// cannot be seen, come last.
type Mutations struct {
	All   []Mutation
	Notes hint.Notes
}

// ParseMutations reads the fields Only and MaxGen.
func ParseMutations(reading *session.Reading, in hint.Input) (Limits, error) {
	p := reading.Parser(hint.Input{hint.Only: in[hint.Only], hint.MaxGen: in[hint.MaxGen]})
	limits := parseLimits(p)
	return limits, p.Err
}

// FindMutations finds every mutation within one breeding of the kitties that pass the limits.
func FindMutations(ctx context.Context, reading *session.Reading, limits Limits) (Mutations, error) {
	s, err := readStock(reading, limits)
	if err != nil {
		return Mutations{}, err
	}
	carried := carriedBy(s.own, s.listed)
	if n := s.narrow(limits.Only, RecommendRequest{Limits: limits}.fits); n > 0 {
		s.notes.Add("the limits rule out %s", display.Plural(n, "kitty"))
	}
	result := Mutations{Notes: s.notes}
	masked := slices.Clone(s.own)
	genomeOf := func(k *kitty.Kitty) genetics.Genome {
		i, _ := slices.BinarySearchFunc(s.own, k.ID, func(k kitty.Kitty, id kitty.ID) int {
			return cmp.Compare(k.ID, id)
		})
		return s.own[i].Genes
	}
	// With a tier's own genes hidden from the ranking, only a mutation can give
	// one. The highest tier goes first, since no lower one mutates from it.
	for tier := genetics.M4; tier >= genetics.M1; tier-- {
		var genes []genetics.Gene
		var targets []genetics.Target
		for g := range genetics.AllGenes() {
			x, y, _ := g.MutatesFrom()
			if g.Tier() == tier && carried[g.Trait()].Has(x.Value()) && carried[g.Trait()].Has(y.Value()) {
				target, err := reading.Catalog.Showing(g)
				if err != nil {
					return result, err
				}
				genes, targets = append(genes, g), append(targets, target)
			}
		}
		hideTier(masked, tier)
		pairs, err := rank.Best(ctx, masked, targets)
		if err != nil {
			return result, err
		}
		for i, g := range genes {
			if p := pairs[i].Value; pairs[i].Known {
				x, y, _ := g.MutatesFrom()
				result.All = append(result.All, Mutation{
					Gene: reading.Gene(g), From: []session.Gene{reading.Gene(x), reading.Gene(y)}, New: !carried[g.Trait()].Has(g.Value()),
					Matron: p.Matron.ID, Sire: p.Sire.ID, ByMutation: p.Chance.Float64(),
					Chance: targets[i].Chance(genomeOf(p.Matron), genomeOf(p.Sire)).Float64(),
				})
			}
		}
	}
	slices.SortFunc(result.All, func(m, n Mutation) int {
		return cmp.Or(count.If(m.Name == nil)-count.If(n.Name == nil),
			count.If(n.New)-count.If(m.New), cmp.Compare(n.ByMutation, m.ByMutation),
			cmp.Compare(m.Trait, n.Trait), cmp.Compare(m.Code.Value(), n.Code.Value()))
	})
	return result, nil
}

func carriedBy(groups ...[]kitty.Kitty) (carried [genetics.NumTraits]genetics.ValueSet) {
	for _, kitties := range groups {
		for i := range kitties {
			for t := range carried {
				carried[t] |= kitties[i].Genes.Quad(genetics.Trait(t)).Values()
			}
		}
	}
	return carried
}

// hideTier replaces a tier's genes with gene 31, which mutates only into itself.
func hideTier(kitties []kitty.Kitty, tier genetics.Tier) {
	for i := range kitties {
		genes := &kitties[i].Genes
		for t := range genetics.Trait(genetics.NumTraits) {
			q := genes.Quad(t)
			for slot, v := range q {
				if t.Gene(v).Tier() == tier {
					q[slot] = genetics.NumValues - 1
					*genes = genes.With(t, q)
				}
			}
		}
	}
}
