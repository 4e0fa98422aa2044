package breeding

import (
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
	led      []*expr // under MatchCount, more goals: each is at most one lead's odds
	leads    []int
	required []bool // for each factor, whether there is no score without it
	deep     []int  // the factors that look at hidden genes

	caps, spare []genetics.Odds
}

func newScorer(q *Query) (*scorer, error) {
	goals, err := q.goals()
	if err != nil {
		return nil, err
	}
	s := &scorer{match: q.Match}
	for _, goal := range goals {
		if !goal.Possible() {
			continue
		}
		e := s.addGoal(goal)
		if q.Match == MatchCount && s.addLead(goal) {
			s.led = append(s.led, e)
		} else {
			s.goals = append(s.goals, e)
		}
	}
	switch {
	case q.Match == MatchCount || len(s.goals) == 0:
	case q.Match == MatchAny:
		err = s.addAnyLeads(q.Target)
	default:
		s.match = MatchAll
		s.addAllLeads()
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
	return s, err
}

func (s *scorer) addGoal(goal genetics.Target) *expr {
	cases := make([][]int, len(goal.Cases()))
	for i, c := range goal.Cases() {
		for _, cond := range c {
			cases[i] = append(cases[i], s.addFactor(cond))
		}
	}
	return newExpr(cases, s.factors)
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

// addAllLeads takes the wanted primaries that every case has.
func (s *scorer) addAllLeads() {
	for _, f := range s.goals[0].common {
		if s.factors[f].canLead() {
			s.leads = append(s.leads, f)
		}
	}
	if len(s.leads) == 1 {
		s.leads = nil
	}
}

// addAnyLeads takes every term, or none: they must be independent.
func (s *scorer) addAnyLeads(target genetics.Target) error {
	terms, err := target.Terms()
	for _, term := range terms {
		if term.Possible() && !s.addLead(term) {
			s.leads = nil
			break
		}
	}
	return err
}

// addLead takes a term that asks for the primary of one trait, if no lead does yet.
func (s *scorer) addLead(term genetics.Target) bool {
	genes := term.Genes()
	t := genes[0].Trait()
	if len(term.Cases()) != 1 || slices.ContainsFunc(genes, func(g genetics.Gene) bool { return g.Trait() != t }) {
		return false
	}
	at := slices.IndexFunc(term.Cases()[0], func(c genetics.Condition) bool { return c.Trait() == t })
	f := s.addFactor(term.Cases()[0][at])
	if !s.factors[f].canLead() || slices.ContainsFunc(s.leads, func(g int) bool { return s.factors[g].Trait() == t }) {
		return false
	}
	s.leads = append(s.leads, f)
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
		return lesser(s.sum(s.goals), s.anyLead(budget))
	}
	whole := certain.Times(budget % genetics.Certain)
	for range budget / genetics.Certain {
		whole = whole.Add(certain)
	}
	return s.sum(s.goals).Add(lesser(s.sum(s.led), whole))
}

func (s *scorer) sum(goals []*expr) (sum genetics.Chance) {
	for _, goal := range goals {
		sum = sum.Add(goal.bound(s.caps))
	}
	return sum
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
