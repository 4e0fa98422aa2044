// This file bounds a target's chance from the bounds of its factors.

package rank

import (
	"slices"

	"cattery/genetics"
)

var certain = genetics.Product()

// A decisionTree is the ways to meet a target, with the factors that they share taken
// out. It gives a tighter bound than a sum over the ways, which would count the best
// odds of "ragdoll" and of "not ragdoll" in full although no pair has both.
type decisionTree struct {
	common   []int // factors that every case has
	branches []branch
	// exclusive says that the branches' factors are on one trait and rule each
	// other out. Otherwise each branch is one case, and has no factor.
	exclusive bool
}

type branch struct {
	factor    int
	rest      *decisionTree
	restBound genetics.Chance // as last worked out
}

// newDecisionTree takes each case as a list of factors, and changes the lists.
func newDecisionTree(cases [][]int, factors []factor) *decisionTree {
	e := new(decisionTree)
	for _, f := range slices.Clone(cases[0]) {
		if !slices.ContainsFunc(cases, func(c []int) bool { return !slices.Contains(c, f) }) {
			e.common = append(e.common, f)
			for i := range cases {
				cases[i] = without(cases[i], f)
			}
		}
	}
	if len(cases) == 1 {
		return e
	}
	for _, f := range cases[0] {
		if heads, groups := divide(cases, factors, factors[f].Trait()); heads != nil {
			e.exclusive = true
			for i, head := range heads {
				e.branches = append(e.branches, branch{factor: head, rest: newDecisionTree(groups[i], factors)})
			}
			return e
		}
	}
	for _, c := range cases {
		e.branches = append(e.branches, branch{rest: &decisionTree{common: c}})
	}
	return e
}

func without(c []int, f int) []int {
	return slices.DeleteFunc(slices.Clone(c), func(g int) bool { return g == f })
}

// divide groups the cases by their factor on a trait. It returns nothing unless
// each has one, and those that differ rule each other out.
func divide(cases [][]int, factors []factor, t genetics.Trait) (heads []int, groups [][][]int) {
	for _, c := range cases {
		at := slices.IndexFunc(c, func(f int) bool { return factors[f].Trait() == t })
		if at < 0 {
			return nil, nil
		}
		head := c[at]
		group := slices.Index(heads, head)
		if group < 0 {
			for _, other := range heads {
				if x, y := factors[head].Condition, factors[other].Condition; !rulesOut(x, y) && !rulesOut(y, x) {
					return nil, nil
				}
			}
			group, heads, groups = len(heads), append(heads, head), append(groups, nil)
		}
		groups[group] = append(groups[group], without(c, head))
	}
	return heads, groups
}

// bound returns the most that the chance can be if no factor's odds exceed its
// cap. If the caps are the exact odds, it is the exact chance.
func (e *decisionTree) bound(caps []genetics.Odds) genetics.Chance {
	chance := certain
	if len(e.branches) > 0 {
		for _, f := range e.common {
			if caps[f] == 0 {
				return genetics.Chance{}
			}
		}
		chance = e.branchesBound(caps)
	}
	for _, f := range e.common {
		chance = chance.Times(caps[f])
	}
	return chance
}

func (e *decisionTree) branchesBound(caps []genetics.Odds) (sum genetics.Chance) {
	if !e.exclusive {
		for i := range e.branches {
			sum = sum.Add(e.branches[i].rest.bound(caps))
		}
		return lesser(sum, certain)
	}
	// The trait has only so many odds to give: the branches whose rest is best get theirs first.
	bs := e.branches
	for i := range bs {
		bs[i].restBound = genetics.Chance{}
		if caps[bs[i].factor] > 0 {
			bs[i].restBound = bs[i].rest.bound(caps)
		}
		for j := i; j > 0 && bs[j].restBound.Compare(bs[j-1].restBound) > 0; j-- {
			bs[j], bs[j-1] = bs[j-1], bs[j]
		}
	}
	left := genetics.Certain
	for i := range bs {
		odds := min(caps[bs[i].factor], left)
		sum, left = sum.Add(bs[i].restBound.Times(odds)), left-odds
	}
	return sum
}

func lesser(c, d genetics.Chance) genetics.Chance {
	if d.Compare(c) < 0 {
		return d
	}
	return c
}
