// This file works out the chance of each step of a route, one trait at a time.

package plan

import (
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding/plan/policy"
)

// A traitRoute follows one trait through a route. Traits are inherited independently
// and a filter's terms must all hold, so a step's chance is the product of its
// traits' chances.
type traitRoute struct {
	trait  genetics.Trait
	stages []stage // one for each step
}

// A stage is one trait of one step.
type stage struct {
	terms []term
	table *kittenTable

	deadEnd float64          // the chance of parents whose kittens all fail the terms
	chance  float64          // that a kitten passes
	kept    []policy.Outcome // the kittens that do, as shares of those kept
}

func newTraitRoute(needs []policy.Need, pedigree []birth, tables *routeTables) traitRoute {
	l := traitRoute{trait: needs[0].Trait, stages: make([]stage, len(pedigree))}
	last := len(pedigree) - 1
	wanted := make([][]genetics.ValueSet, len(pedigree)) // the genes that later steps can use
	for _, n := range needs {
		t := finalTerm(n, pedigree[last].kitten.Genes.Quad(l.trait))
		l.stages[last].terms = append(l.stages[last].terms, t)
		wanted[last] = append(wanted[last], t.values)
	}
	for step := last; step >= 0; step-- {
		s, q := &l.stages[step], pedigree[step].kitten.Genes.Quad(l.trait)
		hope := pedigree[step].hope
		if hope != nil && step != last {
			s.terms = slices.DeleteFunc(slices.Clone(hope.terms), func(t term) bool { return t.trait != l.trait })
			for _, t := range s.terms {
				wanted[step] = append(wanted[step], t.values)
			}
		}
		slices.Sort(wanted[step])
		wanted[step] = slices.Compact(wanted[step])
		s.table = tables.table(policy.StandIns(wanted[step]))
		passed := slices.Clone(wanted[step])
		for _, set := range wanted[step] {
			for slot, v := range q {
				if set.Has(v) && step != last && hope == nil {
					s.terms = append(s.terms, term{trait: l.trait, values: set, slots: 1 << slot, had: genetics.Slot(slot)})
				}
			}
			if x, y, ok := l.mutation(pedigree, step); ok && set.Has(q[genetics.Primary]) {
				passed = append(passed, 1<<x, 1<<y)
			}
		}
		for _, parent := range pedigree[step].parents {
			if parent.Kitty == nil {
				wanted[parent.Step-1] = append(wanted[parent.Step-1], passed...)
			}
		}
	}
	for step := range l.stages {
		l.breed(pedigree, step)
	}
	return l
}

// mutation returns the ingredients of a pedigree kitten's primary, if its
// parents had them.
func (l *traitRoute) mutation(pedigree []birth, step int) (x, y uint8, ok bool) {
	var had [2]genetics.ValueSet
	for role, parent := range pedigree[step].parents {
		k := parent.Kitty
		if k == nil {
			k = pedigree[parent.Step-1].kitten
		}
		had[role] = k.Genes.Quad(l.trait).Values()
	}
	a, b, ok := pedigree[step].kitten.Genes.Gene(l.trait, genetics.Primary).MutatesFrom()
	x, y = a.Value(), b.Value()
	return x, y, ok && (had[0].Has(x) && had[1].Has(y) || had[0].Has(y) && had[1].Has(x))
}

// update works out a step whose terms have changed, and the steps that follow from it.
func (l *traitRoute) update(pedigree []birth, step int) {
	changed := make([]bool, len(pedigree)+1) // by Parent.Step
	for s := step; s < len(pedigree); s++ {
		if p := pedigree[s].parents; s == step || changed[p[0].Step] || changed[p[1].Step] {
			l.breed(pedigree, s)
			changed[s+1] = true
		}
	}
}

// breed works out a step from what its parents may be.
func (l *traitRoute) breed(pedigree []birth, step int) {
	var parents [2][]policy.Outcome
	for role, parent := range pedigree[step].parents {
		if parent.Kitty != nil {
			parents[role] = []policy.Outcome{{Quad: parent.Kitty.Genes.Quad(l.trait), Chance: 1}}
		} else {
			parents[role] = l.stages[parent.Step-1].kept
		}
	}
	s := &l.stages[step]
	s.kept, s.deadEnd = s.table.breed(parents, s.terms)
	s.chance = 0
	for _, o := range s.kept {
		s.chance += o.Chance
	}
	s.kept = thin(s.kept, s.chance)
}

// maxKinds bounds the kinds of kitten that a stage passes on. One gene in four
// slots makes 16 kinds, so only mutations and purebreds of several genes exceed it.
const maxKinds = 16

// thin scales the outcomes to add up to 1, and if they are too many, takes an
// even sample of them.
func thin(all []policy.Outcome, total float64) []policy.Outcome {
	for i := range all {
		all[i].Chance /= total
	}
	if len(all) <= maxKinds {
		return all
	}
	kept, covered, taken := all[:0], 0.0, 0
	for _, o := range all {
		covered += o.Chance
		if due := int(covered*maxKinds + 0.5); due > taken {
			kept, taken = append(kept, policy.Outcome{Quad: o.Quad, Chance: float64(due-taken) / maxKinds}), due
		}
	}
	return kept
}

// routeTables are the caches that all the routes of a plan share.
type routeTables struct {
	byStandIns map[[genetics.NumValues]uint8]*kittenTable
	work       int
}

func newRouteTables() *routeTables {
	return &routeTables{byStandIns: map[[genetics.NumValues]uint8]*kittenTable{}}
}

func (r *routeTables) table(standIn [genetics.NumValues]uint8) *kittenTable {
	if r.byStandIns[standIn] == nil {
		r.byStandIns[standIn] = &kittenTable{
			standIn: standIn, work: &r.work, places: map[genetics.Quad]int{}, kittens: map[[2]genetics.Quad][]kindChance{},
		}
	}
	return r.byStandIns[standIn]
}

// A kittenTable caches the kittens of pairs of parents, under one set of stand-ins.
type kittenTable struct {
	standIn [genetics.NumValues]uint8
	kinds   []genetics.Quad
	places  map[genetics.Quad]int // in kinds
	kittens map[[2]genetics.Quad][]kindChance
	work    *int
}

// A kindChance is a place in a table's kinds, with the chance of such a kitten.
type kindChance struct {
	kind   int
	chance float64
}

func (t *kittenTable) of(a, b genetics.Quad) []kindChance {
	*t.work++
	kittens, ok := t.kittens[[2]genetics.Quad{a, b}]
	if !ok {
		*t.work += 50
		for _, o := range policy.Outcomes(a, b, &t.standIn) {
			if _, seen := t.places[o.Quad]; !seen {
				t.places[o.Quad], t.kinds = len(t.kinds), append(t.kinds, o.Quad)
			}
			kittens = append(kittens, kindChance{t.places[o.Quad], o.Chance})
		}
		t.kittens[[2]genetics.Quad{a, b}] = kittens
	}
	return kittens
}

// breed returns the kittens that pass the terms, and the chance of parents that
// can give none.
func (t *kittenTable) breed(parents [2][]policy.Outcome, terms []term) (passed []policy.Outcome, deadEnd float64) {
	var chances []float64
	var passes []bool
	for _, a := range parents[0] {
		for _, b := range parents[1] {
			kittens := t.of(a.Quad, b.Quad)
			for _, q := range t.kinds[len(passes):] {
				passes = append(passes, !slices.ContainsFunc(terms, func(t term) bool { return !t.holds(q) }))
				chances = append(chances, 0)
			}
			possible := false
			for _, k := range kittens {
				if passes[k.kind] {
					chances[k.kind] += a.Chance * b.Chance * k.chance
					possible = true
				}
			}
			if !possible {
				deadEnd += a.Chance * b.Chance
			}
		}
	}
	for i, chance := range chances {
		if chance > 0 {
			passed = append(passed, policy.Outcome{Quad: t.kinds[i], Chance: chance})
		}
	}
	return passed, deadEnd
}
