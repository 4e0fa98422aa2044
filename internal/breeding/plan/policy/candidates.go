// This file cuts a large collection down to the kitties that a chase could have a use for, so that simulated chases need
// not copy the rest.

package policy

import (
	"cmp"
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

// smallCollection is the most kitties that are all kept.
const smallCollection = 1000

// Kitties compete only within a tier: of generation if that is limited, and otherwise of cooldown.
const numTiers = 6

func (g *Goal) tier(k *kitty.Kitty) int {
	if g.limit == noLimit {
		return int(k.Cooldown()) / 4
	}
	return min(g.limit-1-int(k.Generation.Value), numTiers-1)
}

// Candidates returns, by id, the kitties that are worth keeping in a state: the best for each aim, from many families,
// and the best carriers of each useful gene. It reads each kitty a few times, and copies none.
func (g *Goal) Candidates(own []kitty.Kitty) []*kitty.Kitty {
	// Ties go by place, which must not depend on the caller's order.
	kitties := make([]*kitty.Kitty, len(own))
	for i := range own {
		kitties[i] = &own[i]
	}
	slices.SortStableFunc(kitties, func(a, b *kitty.Kitty) int { return cmp.Compare(a.ID, b.ID) })
	if len(kitties) <= smallCollection || len(g.Ways) == 0 {
		return kitties[:min(len(kitties), smallCollection)]
	}
	st := NewState(g)
	for _, k := range kitties {
		st.inventory.add(&Kitty{Kitty: k}, g.traits)
	}
	places := g.bestCarriers(kitties)
	aims := st.inventory.aims(g.Ways, g.limit)
	if len(aims) == 0 || aims[0].rung {
		aims = append(aims, st.wholeAim())
	}
	for _, a := range aims {
		places = append(places, g.bestFor(newAimIndex(a), kitties)...)
	}
	slices.Sort(places)
	var kept []*kitty.Kitty
	for _, i := range slices.Compact(places) {
		kept = append(kept, kitties[i])
	}
	return kept
}

// bestFor returns the places of the best kitties for an aim. They compete in groups by matron and again by sire, so the
// kittens of one parent, which cannot breed together, never fill the list.
func (g *Goal) bestFor(v *aimIndex, kitties []*kitty.Kitty) (places []int) {
	const groups = 31
	var best [numTiers][2 * groups][2]entry
	strengths := make([]strength, len(v.factors))
	for i, k := range kitties {
		tier, of := g.tier(k), k.Parents.Value
		if tier < 0 {
			continue
		}
		for f := range v.factors {
			strengths[f] = v.factors[f].strength(k.Genes.Quad(v.factors[f].Trait))
		}
		e := entry{i, v.solo(strengths)}
		keepBest(best[tier][cmp.Or(of.Matron, k.ID)%groups][:], e)
		keepBest(best[tier][groups+cmp.Or(of.Sire, k.ID)%groups][:], e)
	}
	for tier := range best {
		for _, list := range &best[tier] {
			places = appendPlaces(places, list[:])
		}
	}
	return places
}

// bestCarriers returns the places of the kitties that have each useful gene nearest the front.
func (g *Goal) bestCarriers(kitties []*kitty.Kitty) (places []int) {
	useful := g.UsefulGenes()
	for _, t := range g.traits {
		var best [genetics.NumValues][numTiers][3]entry
		for i, k := range kitties {
			tier, q := g.tier(k), k.Genes.Quad(t)
			for _, value := range q {
				if tier < 0 || !useful[t].Has(value) {
					continue
				}
				shown := factor{want: want{Need: Need{Trait: t, Values: 1 << value}}}
				e := entry{i, shown.strength(q).gene}
				if list := best[value][tier][:]; !slices.Contains(list, e) {
					keepBest(list, e)
				}
			}
		}
		for value := range useful[t].All() {
			for _, list := range &best[value] {
				places = appendPlaces(places, list[:])
			}
		}
	}
	return places
}

func appendPlaces(places []int, list []entry) []int {
	for _, e := range list {
		if e.worth > 0 {
			places = append(places, e.index)
		}
	}
	return places
}

// Prospects returns the kitties that a chase may well breed with: the best for each aim, more of them the longer the
// chase, and the best carriers of the genes that it needs now or later.
func (c *Policy) Prospects(st *State) (prospects []*kitty.Kitty) {
	kitties := make([]*kitty.Kitty, len(st.Kitties))
	for i, a := range st.Kitties {
		kitties[i] = a.Kitty
	}
	places := st.bestCarriers(kitties)
	for _, v := range st.currentIndexes() {
		c.survey(st, v)
		places = appendPlaces(places, v.ranked[:min(len(v.ranked), 4+int(2*c.left.Births))])
	}
	for _, i := range places {
		prospects = append(prospects, kitties[i])
	}
	return prospects
}
