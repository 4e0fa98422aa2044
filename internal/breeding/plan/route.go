// This file turns the pedigree of a simulated chase into a route: fixed steps, each with a filter for its kitten.

package plan

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
	"cattery/kitty"
)

// A Step is a pair to breed until it gives the kitten that is hoped for. The Hope's chance is exact if both parents exist,
// and otherwise an average over the kittens that earlier steps may keep.
type Step struct {
	Matron, Sire Parent
	Hope
	Generation    int // of the kitten
	NeedsApproval bool
}

// routeWork bounds the work of comparing routes: so many pairs of parents are
// looked at for each unit of the budget.
const routeWork = 8

// steps turns pedigrees into routes, and returns the cheapest.
func (p *planner) steps(ctx context.Context, from opening, advice Advice) ([]Step, error) {
	pedigrees, err := p.pedigrees(ctx, from, advice.pairs())
	if err != nil {
		return nil, err
	}
	// Short pedigrees are quick to work out, and easy to read.
	slices.SortStableFunc(pedigrees, func(a, b []birth) int { return len(a) - len(b) })

	var best *route
	tables := newRouteTables()
	for _, births := range pedigrees {
		if best != nil && (best.births() < deadEndBirths/100 && tables.work > routeWork*p.budget || tables.work > 3*routeWork*p.budget) {
			break
		}
		r := newRoute(from.Ways, births, tables)
		if err := r.loosen(ctx); err != nil {
			return nil, err
		}
		if best == nil || r.births() < best.births() {
			best = r
		}
	}
	if first := advice.Next; best == nil || math.IsInf(best.births(), 1) {
		return []Step{{
			Matron: first.Matron, Sire: first.Sire, Hope: first.Hope, NeedsApproval: first.NeedsApproval,
			Generation: kitty.KittenGeneration(first.Matron.Kitty, first.Sire.Kitty),
		}}, nil
	}
	steps := best.steps(p.Catalog)
	last := &steps[len(steps)-1]
	if len(from.Ways) > 1 {
		last.Chance = max(last.Chance, best.targetChance(p.Target))
	}
	last.Hope = p.hopeForTarget([2]Parent{last.Matron, last.Sire}, last.Chance)
	return steps, nil
}

// A route is a pedigree with a filter in place of each kitten.
type route struct {
	pedigree []birth
	traits   []traitRoute // one for each trait of the target
}

func newRoute(ways []policy.Way, pedigree []birth, tables *routeTables) *route {
	r := &route{pedigree: pedigree}
	winner := pedigree[len(pedigree)-1].kitten.Genes
	met := ways[slices.IndexFunc(ways, func(w policy.Way) bool {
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
			for i := 0; i < len(r.traits) && r.pedigree[step].hope == nil; i++ {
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
	kittens := make([]kitty.Kitty, len(r.pedigree)) // only their owners
	bought := map[*kitty.Kitty]bool{}
	for i, b := range r.pedigree {
		for role, parent := range b.parents {
			if bought[parent.Kitty] {
				b.parents[role] = Parent{Kitty: parent.Kitty}
			} else if parent.Deal == breeding.Buy {
				bought[parent.Kitty] = true
			}
		}
		// A kitten is born into its matron's wallet, and a matron from the market is bought into the sire's.
		var holders [2]kitty.Kitty
		for role, parent := range b.parents {
			if parent.Kitty == nil {
				holders[role] = kittens[parent.Step-1]
			} else if parent.Kitty.Relation == kitty.Own {
				holders[role] = kitty.Kitty{Relation: kitty.Own, Owner: parent.Kitty.Owner}
			}
		}
		kittens[i] = holders[0]
		if holders[0].Owner.IsZero() {
			kittens[i] = holders[1]
		}
		terms := r.terms(i)
		steps[i] = Step{
			Matron: b.parents[0], Sire: b.parents[1], Generation: int(b.kitten.Generation.Value),
			Hope:          Hope{keepWords(catalog, terms), keepFilter(catalog, b.parents, terms), r.chance(i), terms},
			NeedsApproval: breeding.NeedsApproval(&holders[0], &holders[1]),
		}
		if b.hope != nil {
			steps[i].Hope = *b.hope
		}
	}
	return steps
}

func (r *route) terms(step int) (terms []term) {
	for _, l := range r.traits {
		terms = append(terms, l.stages[step].terms...)
	}
	return terms
}

// targetChance returns the chance that the last step meets the target in any of its ways, although the route follows
// only one. Unless both parents exist, it is an average over parents that are drawn by walking the earlier steps.
func (r *route) targetChance(target genetics.Target) (chance float64) {
	const walks, maxTries = 128, 500
	rng := rand.New(rand.NewPCG(1, 1))
	kept := make([]genetics.Genome, len(r.pedigree))
	parents := func(step int) (genes [2]genetics.Genome) {
		for role, parent := range r.pedigree[step].parents {
			if parent.Kitty != nil {
				genes[role] = parent.Kitty.Genes
			} else {
				genes[role] = kept[parent.Step-1]
			}
		}
		return genes
	}
	last := len(r.pedigree) - 1
	for range walks {
		for step := range last {
			of, terms := parents(step), r.terms(step)
			for range maxTries {
				var hash [32]byte
				binary.BigEndian.PutUint64(hash[:], rng.Uint64())
				kept[step] = genetics.Mix(of[0], of[1], 0, hash)
				if holdAll(terms, kept[step]) {
					break
				}
			}
		}
		of := parents(last)
		chance += target.Chance(of[0], of[1]).Float64()
	}
	return chance / walks
}
