// This file bounds the score of all the pairs between two groups of kitties.

package rank

import (
	"cmp"
	"slices"

	"cattery/genetics"
)

// A scorer bounds the scores of the pairs between two boxes. It is for one goroutine
// at a time.
//
// A box alone gives a loose bound, as it lets one kitty be the best in every trait at
// once. So the odds of some factors, the budgeted ones, must also add up to no more
// than the two parents' budgets: see [vector.budget].
type scorer struct {
	layout
	match         Match
	factors       []factor
	goals         []*decisionTree // their chances add up to the score
	budgetedGoals []*decisionTree // under MatchCount, more goals: each is at most the odds of its budgeted factors
	budgeted      []int
	sharedFactors []int  // factors on other traits that every budgeted goal has too
	required      []bool // for each factor, whether there is no score without it
	hidden        []int  // the factors that look at hidden genes

	caps, spare []genetics.Odds // the most that each factor's odds can be; and scratch space
}

func newScorer(q *Query) (*scorer, error) {
	goals, err := q.goals()
	if err != nil {
		return nil, err
	}
	s := &scorer{match: cmp.Or(q.Match, MatchAll)}
	for _, goal := range goals {
		if goal.Possible() {
			s.addGoal(goal)
		}
	}
	for _, f := range s.budgeted {
		s.addShares(s.factors[f].shows)
	}
	s.required = make([]bool, len(s.factors))
	if len(s.goals) == 1 && len(s.budgetedGoals) == 0 {
		for _, f := range s.goals[0].common {
			s.required[f] = true
		}
	}
	s.caps, s.spare = make([]genetics.Odds, len(s.factors)), make([]genetics.Odds, len(s.factors))
	s.finish()
	return s, nil
}

func (s *scorer) addGoal(goal genetics.Target) {
	cases := make([][]int, len(goal.Cases()))
	for i, c := range goal.Cases() {
		for _, cond := range c {
			cases[i] = append(cases[i], s.addFactor(cond))
		}
	}
	isBudgeted := s.match != MatchAll && len(goal.Recipes()) == 0 && s.budgetEachCase(cases, goal.Genes())
	e := newDecisionTree(cases, s.factors)
	if s.match == MatchAll {
		s.budgetProduct(e)
	}
	if isBudgeted {
		if len(s.budgetedGoals) == 0 {
			s.sharedFactors = slices.Clone(e.common)
		}
		s.sharedFactors = slices.DeleteFunc(s.sharedFactors, func(f int) bool {
			return !slices.Contains(e.common, f) || slices.Contains(s.budgeted, f)
		})
	}
	if isBudgeted && s.match == MatchCount {
		s.budgetedGoals = append(s.budgetedGoals, e)
	} else {
		s.goals = append(s.goals, e)
	}
}

func (s *scorer) addFactor(c genetics.Condition) int {
	for i := range s.factors {
		if sameCondition(s.factors[i].Condition, c) {
			return i
		}
	}
	f := s.newFactor(c)
	if f.hidden != nil {
		s.hidden = append(s.hidden, len(s.factors))
	}
	s.factors = append(s.factors, f)
	return len(s.factors) - 1
}

// budgetProduct budgets the wanted primaries that every case has, if they are several.
func (s *scorer) budgetProduct(e *decisionTree) {
	for _, f := range e.common {
		if s.factors[f].canBeBudgeted() {
			s.budgeted = append(s.budgeted, f)
		}
	}
	if len(s.budgeted) == 1 {
		s.budgeted = nil
	}
}

// budgetEachCase budgets a wanted primary of every case, so that the goal cannot be
// met without one of them. It budgets none unless all are on traits of their own,
// which makes them independent.
func (s *scorer) budgetEachCase(cases [][]int, wanted []genetics.Gene) bool {
	budgeted, before := slices.Clone(s.budgeted), len(s.budgeted)
	for _, c := range cases {
		at := slices.IndexFunc(c, func(f int) bool {
			return s.factors[f].canBeBudgeted() && slices.ContainsFunc(wanted, func(g genetics.Gene) bool {
				shows, _ := s.factors[f].Shows()
				return g.Trait() == s.factors[f].Trait() && shows.Has(g.Value())
			})
		})
		switch {
		case at < 0:
			return false
		case slices.Contains(budgeted[before:], c[at]):
		case slices.ContainsFunc(budgeted, func(f int) bool { return s.factors[f].Trait() == s.factors[c[at]].Trait() }):
			return false
		default:
			budgeted = append(budgeted, c[at])
		}
	}
	s.budgeted = budgeted
	return true
}

// bound returns a score that no pair from the two boxes exceeds. For two single
// points it is their score, unless the target looks at hidden genes: see refine.
func (s *scorer) bound(a, b *box) genetics.Chance {
	for i := range s.factors {
		f := &s.factors[i]
		odds := f.shows.bound(a, b)
		if f.hidden != nil {
			odds = min(odds, f.hidden.bound(a, b))
		}
		if odds == 0 && s.required[i] {
			return genetics.Chance{}
		}
		s.caps[i] = odds
	}
	return s.combine(a, b)
}

// refine follows a bound of the same boxes that was not zero, and does the slow
// part: the exact odds of every hidden factor that the boxes settle.
func (s *scorer) refine(a, b *box) genetics.Chance {
	for _, i := range s.hidden {
		if f := &s.factors[i]; s.caps[i] > 0 && f.hidden.settled(a, b) {
			s.caps[i] = f.hidden.odds(&f.Condition, a.genes, b.genes)
		}
	}
	return s.combine(a, b)
}

// score returns the score of two single points.
func (s *scorer) score(a, b *box) genetics.Chance {
	score := s.bound(a, b)
	if len(s.hidden) > 0 && !score.IsZero() {
		return s.refine(a, b)
	}
	return score
}

func (s *scorer) combine(a, b *box) genetics.Chance {
	budget := genetics.Odds(a.hi.budget() + b.hi.budget())
	var total genetics.Odds
	for _, f := range s.budgeted {
		total += s.caps[f]
	}
	switch {
	case total <= budget:
		return s.sum(s.goals).Add(s.sum(s.budgetedGoals))
	case s.match == MatchAll:
		return s.goals[0].bound(s.levelled(budget))
	case s.match == MatchAny:
		return lesser(s.sum(s.goals), s.timesSharedFactors(s.bestChanceOfAny(budget)))
	}
	whole := certain.Times(budget % genetics.Certain)
	for range budget / genetics.Certain {
		whole = whole.Add(certain)
	}
	return s.sum(s.goals).Add(lesser(s.sum(s.budgetedGoals), s.timesSharedFactors(whole)))
}

func (s *scorer) sum(goals []*decisionTree) (sum genetics.Chance) {
	for _, goal := range goals {
		sum = sum.Add(goal.bound(s.caps))
	}
	return sum
}

func (s *scorer) timesSharedFactors(c genetics.Chance) genetics.Chance {
	for _, f := range s.sharedFactors {
		c = c.Times(s.caps[f])
	}
	return c
}

// levelled returns the caps with the highest budgeted ones lowered to one level, so
// that they fit the budget. No other way to spend it has a greater product.
func (s *scorer) levelled(budget genetics.Odds) []genetics.Odds {
	var level genetics.Odds
	for {
		left, above := budget, genetics.Odds(0)
		for _, f := range s.budgeted {
			if s.caps[f] < level {
				left -= s.caps[f]
			} else {
				above++
			}
		}
		next := (left + above - 1) / above
		if next <= level {
			break
		}
		level = next
	}
	copy(s.spare, s.caps)
	for _, f := range s.budgeted {
		s.spare[f] = min(s.caps[f], level)
	}
	return s.spare
}

// bestChanceOfAny returns the best chance of at least one budgeted factor, which
// comes of spending the budget on as few as possible.
func (s *scorer) bestChanceOfAny(budget genetics.Odds) (chance genetics.Chance) {
	caps := s.spare[:len(s.budgeted)]
	for i, f := range s.budgeted {
		caps[i] = s.caps[f]
	}
	slices.Sort(caps)
	none := certain
	for i := len(caps) - 1; i >= 0 && budget > 0; i-- {
		odds := min(caps[i], budget)
		chance, none, budget = chance.Add(none.Times(odds)), none.Times(genetics.Certain-odds), budget-odds
	}
	return chance
}
