package breeding

import (
	"cmp"
	"slices"

	"cattery/genetics"
)

// A scorer bounds the scores of the pairs between two boxes. It is for one
// goroutine at a time.
//
// A box alone lets a kitty be the best in every trait at once. So some factors
// are leads, whose odds must also add up to no more than the parents' potencies.
type scorer struct {
	layout
	match    Match
	factors  []factor
	goals    []*expr // their chances add up to the score
	led      []*expr // under MatchCount, more goals: each is at most the odds of its leads
	leads    []int
	vetoes   []int  // factors on other traits that every goal with a lead has too
	required []bool // for each factor, whether there is no score without it
	deep     []int  // the factors that look at hidden genes

	caps, spare []genetics.Odds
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
	for _, f := range s.leads {
		s.addShares(s.factors[f].shows)
	}
	s.required = make([]bool, len(s.factors))
	if len(s.goals) == 1 && len(s.led) == 0 {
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
	led := s.match != MatchAll && len(goal.Recipes()) == 0 && s.leadEachCase(cases, goal.Genes())
	e := newExpr(cases, s.factors)
	if s.match == MatchAll {
		s.leadProduct(e)
	}
	if led {
		if len(s.led) == 0 {
			s.vetoes = slices.Clone(e.common)
		}
		s.vetoes = slices.DeleteFunc(s.vetoes, func(f int) bool { return !slices.Contains(e.common, f) || slices.Contains(s.leads, f) })
	}
	if led && s.match == MatchCount {
		s.led = append(s.led, e)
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
	if f.deep != nil {
		s.deep = append(s.deep, len(s.factors))
	}
	s.factors = append(s.factors, f)
	return len(s.factors) - 1
}

// leadProduct takes the wanted primaries that every case has, if they are several.
func (s *scorer) leadProduct(e *expr) {
	for _, f := range e.common {
		if s.factors[f].canLead() {
			s.leads = append(s.leads, f)
		}
	}
	if len(s.leads) == 1 {
		s.leads = nil
	}
}

// leadEachCase takes a wanted primary from every case, so that the goal cannot be
// met without one of them. It takes none unless all are on traits of their own,
// which makes them independent.
func (s *scorer) leadEachCase(cases [][]int, wanted []genetics.Gene) bool {
	leads, before := slices.Clone(s.leads), len(s.leads)
	for _, c := range cases {
		at := slices.IndexFunc(c, func(f int) bool {
			return s.factors[f].canLead() && slices.ContainsFunc(wanted, func(g genetics.Gene) bool {
				shows, _ := s.factors[f].Shows()
				return g.Trait() == s.factors[f].Trait() && shows.Has(g.Value())
			})
		})
		switch {
		case at < 0:
			return false
		case slices.Contains(leads[before:], c[at]):
		case slices.ContainsFunc(leads, func(f int) bool { return s.factors[f].Trait() == s.factors[c[at]].Trait() }):
			return false
		default:
			leads = append(leads, c[at])
		}
	}
	s.leads = leads
	return true
}

// bound returns a score that no pair from the two boxes exceeds. For two single
// points it is their score, unless the target has deep factors: see refine.
func (s *scorer) bound(a, b *box) genetics.Chance {
	for i := range s.factors {
		f := &s.factors[i]
		odds := f.shows.bound(a, b)
		if f.deep != nil {
			odds = min(odds, f.deep.bound(a, b))
		}
		if odds == 0 && s.required[i] {
			return genetics.Chance{}
		}
		s.caps[i] = odds
	}
	return s.combine(a, b)
}

// refine follows a bound of the same boxes that was not zero, and does the slow
// part: the very odds of every deep factor that the boxes settle.
func (s *scorer) refine(a, b *box) genetics.Chance {
	for _, i := range s.deep {
		if f := &s.factors[i]; s.caps[i] > 0 && f.deep.settled(a, b) {
			s.caps[i] = f.deep.odds(&f.Condition, a.genes, b.genes)
		}
	}
	return s.combine(a, b)
}

// score returns the score of two single points.
func (s *scorer) score(a, b *box) genetics.Chance {
	score := s.bound(a, b)
	if len(s.deep) > 0 && !score.IsZero() {
		return s.refine(a, b)
	}
	return score
}

func (s *scorer) combine(a, b *box) genetics.Chance {
	budget := genetics.Odds(a.hi.potency() + b.hi.potency())
	var total genetics.Odds
	for _, f := range s.leads {
		total += s.caps[f]
	}
	switch {
	case total <= budget:
		return s.sum(s.goals).Add(s.sum(s.led))
	case s.match == MatchAll:
		return s.goals[0].bound(s.levelled(budget))
	case s.match == MatchAny:
		return lesser(s.sum(s.goals), s.vetoed(s.anyLead(budget)))
	}
	whole := certain.Times(budget % genetics.Certain)
	for range budget / genetics.Certain {
		whole = whole.Add(certain)
	}
	return s.sum(s.goals).Add(lesser(s.sum(s.led), s.vetoed(whole)))
}

func (s *scorer) sum(goals []*expr) (sum genetics.Chance) {
	for _, goal := range goals {
		sum = sum.Add(goal.bound(s.caps))
	}
	return sum
}

func (s *scorer) vetoed(c genetics.Chance) genetics.Chance {
	for _, f := range s.vetoes {
		c = c.Times(s.caps[f])
	}
	return c
}

// levelled returns the caps with the highest leads cut to one level, so that the
// leads fit the budget. No other way to spend it has a greater product.
func (s *scorer) levelled(budget genetics.Odds) []genetics.Odds {
	var level genetics.Odds
	for {
		left, above := budget, genetics.Odds(0)
		for _, f := range s.leads {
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
	for _, f := range s.leads {
		s.spare[f] = min(s.caps[f], level)
	}
	return s.spare
}

// anyLead returns the best chance of at least one lead, which comes of spending
// the budget on as few as possible.
func (s *scorer) anyLead(budget genetics.Odds) (chance genetics.Chance) {
	caps := s.spare[:len(s.leads)]
	for i, f := range s.leads {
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
