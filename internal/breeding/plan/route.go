// This file turns the pedigree of a simulated chase into a route: fixed steps, each with a filter for its kitten.

package plan

import (
	"context"
	"slices"

	"cattery"
	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
)

// A birth is one kitten of a pedigree.
type birth struct {
	kitten  *cattery.Kitty
	parents [2]Parent // matron and sire
}

// pedigreeOf returns the births of this chase that led to a kitty, in order.
func pedigreeOf(st *policy.State, last int) []birth {
	places := []int{last}
	for i := 0; i < len(places); i++ {
		for _, parent := range st.Kitties[places[i]].From {
			if st.Kitties[parent].Born && !slices.Contains(places, parent) {
				places = append(places, parent)
			}
		}
	}
	slices.Sort(places)
	births := make([]birth, len(places))
	for i, place := range places {
		births[i].kitten = st.Kitties[place].Kitty
		for role, parent := range st.Kitties[place].From {
			if a := &st.Kitties[parent]; a.Born {
				births[i].parents[role].Step = slices.Index(places, parent) + 1
			} else {
				births[i].parents[role] = parentOf(a)
			}
		}
	}
	return births
}

// startingWith returns the pedigree with a kitten of the pair moved to the
// front, or nil if it has none.
func startingWith(births []birth, pair [2]Parent) []birth {
	swapped := [2]Parent{pair[1], pair[0]}
	first := slices.IndexFunc(births, func(b birth) bool { return b.parents == pair || b.parents == swapped })
	if first < 0 {
		return nil
	}
	births = slices.Concat(births[first:first+1], births[:first], births[first+1:])
	births[0].parents = pair
	for i := range births {
		for role := range births[i].parents {
			if step := &births[i].parents[role].Step; *step == first+1 {
				*step = 1
			} else if *step != 0 && *step <= first {
				*step++
			}
		}
	}
	return births
}

// routeWork bounds the work of comparing routes: so many pairs of parents are
// looked at for each birth of the budget.
const routeWork = 150

// steps turns the chases' pedigrees into routes, and returns the cheapest.
func (p *planner) steps(ctx context.Context, st *policy.State, first [2]int, chases []chase) ([]Step, error) {
	matron, sire := &st.Kitties[first[0]], &st.Kitties[first[1]]
	pair := [2]Parent{parentOf(matron), parentOf(sire)}
	var pedigrees [][]birth
	for _, c := range chases {
		if births := startingWith(c.pedigree, pair); births != nil {
			pedigrees = append(pedigrees, births)
		}
	}
	// Short pedigrees are quick to work out, and easy to read.
	slices.SortStableFunc(pedigrees, func(a, b []birth) int { return len(a) - len(b) })

	var best *route
	tables := newRouteTables()
	for _, births := range pedigrees {
		if best != nil && tables.work > routeWork*p.budget {
			break
		}
		r := newRoute(st.Ways, births, tables)
		if err := r.loosen(ctx); err != nil {
			return nil, err
		}
		if best == nil || r.births() < best.births() {
			best = r
		}
	}
	if best == nil {
		return []Step{{
			Matron: pair[0], Sire: pair[1], Keep: keepFilter(p.Catalog, pair, nil), Chance: 1, ExpectedBirths: 1,
			Generation: cattery.KittenGeneration(matron.Kitty, sire.Kitty),
		}}, nil
	}
	return best.steps(p.Catalog), nil
}

// A route is a pedigree with a filter in place of each kitten.
type route struct {
	pedigree []birth
	traits   []traitRoute // one for each trait of the target
}

func newRoute(Ways []policy.Way, pedigree []birth, tables *routeTables) *route {
	r := &route{pedigree: pedigree}
	winner := pedigree[len(pedigree)-1].kitten.Genes
	met := Ways[slices.IndexFunc(Ways, func(w policy.Way) bool {
		return !slices.ContainsFunc(w, func(n policy.Need) bool { return !n.Holds(winner.Quad(n.Trait)) })
	})]
	for len(met) > 0 {
		n := 1
		for n < len(met) && met[n].Trait == met[0].Trait {
			n++
		}
		r.traits, met = append(r.traits, newTraitRoute(met[:n], pedigree, tables)), met[n:]
	}
	return r
}

func (r *route) chance(step int) float64 {
	chance := 1.0
	for i := range r.traits {
		chance *= r.traits[i].stages[step].chance
	}
	return chance
}

// births returns the expected births of all the steps, and a little more for
// each term of a filter, so that none stands without need.
func (r *route) births() (births float64) {
	for step := range r.pedigree {
		tries := 1 / r.chance(step)
		births += tries
		if r.pedigree[step].parents[1].Deal == breeding.Hire {
			births += (tries - 1) * rehireBirths
		}
		for i := range r.traits {
			stage := &r.traits[i].stages[step]
			births += stage.deadEnd * deadEndBirths
			for _, t := range stage.terms {
				if t.slots != 0 {
					births += 0.02
				}
			}
		}
	}
	return births
}

// deadEndBirths is the penalty for keeping kittens with which a later step
// cannot succeed at all.
const deadEndBirths = 1e4

// rehireBirths is the penalty for each further birth by a hired sire, who may
// not be there to hire again. It makes such a step keep any kitten of use.
const rehireBirths = 100

// loosen tunes the filters one term at a time, for the fewest births in all.
// They start as the very genes that the pedigree's kittens had.
func (r *route) loosen(ctx context.Context) error {
	best := r.births()
	for improved := true; improved; {
		improved = false
		for step := len(r.pedigree) - 2; step >= 0; step-- {
			if err := ctx.Err(); err != nil {
				return err
			}
			for i := range r.traits {
				l := &r.traits[i]
				for t := range l.stages[step].terms {
					term := &l.stages[step].terms[t]
					for _, slots := range term.choices() {
						if slots == term.slots {
							continue
						}
						was, saved := term.slots, slices.Clone(l.stages)
						term.slots = slots
						l.update(r.pedigree, step)
						if births := r.births(); births < best-1e-3 {
							best, improved = births, true
						} else {
							term.slots, l.stages = was, saved
						}
					}
				}
			}
		}
	}
	return nil
}

func (r *route) steps(catalog *genetics.Catalog) []Step {
	steps := make([]Step, len(r.pedigree))
	bought := map[*cattery.Kitty]bool{}
	for i, b := range r.pedigree {
		for role, parent := range b.parents {
			if bought[parent.Kitty] {
				b.parents[role] = Parent{Kitty: parent.Kitty}
			} else if parent.Deal == breeding.Buy {
				bought[parent.Kitty] = true
			}
		}
		var terms []term
		for _, l := range r.traits {
			terms = append(terms, l.stages[i].terms...)
		}
		steps[i] = Step{
			Matron: b.parents[0], Sire: b.parents[1], Keep: keepFilter(catalog, b.parents, terms),
			Chance: r.chance(i), ExpectedBirths: 1 / r.chance(i), Generation: int(b.kitten.Generation.Value),
		}
	}
	return steps
}
