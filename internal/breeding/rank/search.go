// This file is the branch and bound.

package rank

import (
	"cmp"
	"context"
	"time"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A nodePair stands for all the pairs of kitties between two nodes, or within one.
// Its key is a bound: none of those pairs comes before it. A kitty that is not the
// user's is always in b.
type nodePair struct {
	a, b *node
	sortKey
}

// A foundPair is a legal pair with a chance.
type foundPair struct {
	a, b member
	sortKey
}

// A member is a kitty, and a node that holds it.
type member struct {
	node  *node
	index int
}

func (m member) kitty() *kitty.Kitty { return &m.node.tree.kitties[m.index] }

func (m member) removed() bool { return m.node.tree.removed != nil && m.node.tree.removed[m.index] }

// A search finds the best pairs by branch and bound. Invariant: every pair that
// comes before the cutoff is either in found or in a nodePair of the frontier.
type search struct {
	ctx    context.Context
	scorer *scorer
	sort   Sort
	costs  breeding.CostModel
	deal   breeding.Deal // that every pair must have, if any
	now    time.Time

	top      int
	cutoff   *sortKey // what a pair must come before, if anything
	found    heap[foundPair]
	frontier heap[nodePair]

	steps int // bounds computed, over all runs
	err   error
}

// These change no result. Tests lower them.
var (
	// fewPairs is the most pairs that are quicker scored than split.
	fewPairs = 8
	// maxFrontier bounds the memory for node pairs that wait their turn. Past it,
	// the search goes depth first.
	maxFrontier = 1 << 12
)

func newSearch(ctx context.Context, s *scorer, q *Query) *search {
	return &search{
		ctx: ctx, scorer: s, sort: cmp.Or(q.Sort, ByChance), deal: q.Deal,
		costs: q.Prices.CostModel(), now: q.Prices.Now, err: ctx.Err(),
		found:    heap[foundPair]{before: func(a, b *foundPair) bool { return b.before(&a.sortKey) }},
		frontier: heap[nodePair]{before: func(a, b *nodePair) bool { return a.before(&b.sortKey) }},
	}
}

// run returns the top pairs of the node pairs that come before the cutoff, best first.
// They are worthless if s.err is set.
func (s *search) run(nodePairs []nodePair, top int, cutoff *sortKey) []foundPair {
	s.top, s.cutoff = top, cutoff
	for _, b := range nodePairs {
		if top > 0 && b.a != nil && b.b != nil && s.allows(b.b.tree.deal) && s.admit(&b) {
			s.frontier.push(b)
		}
	}
	for len(s.frontier.items) > 0 && s.beatsCutoff(&s.frontier.items[0].sortKey) {
		b := s.frontier.pop()
		s.open(b.a, b.b)
	}
	s.frontier.items = s.frontier.items[:0]
	found := make([]foundPair, len(s.found.items))
	for i := len(found) - 1; i >= 0; i-- {
		found[i] = s.found.pop()
	}
	return found
}

func (s *search) allows(deal breeding.Deal) bool { return s.deal == "" || s.deal == deal }

func (s *search) beatsCutoff(key *sortKey) bool {
	return s.err == nil && (s.cutoff == nil || key.before(s.cutoff))
}

// open branches: it splits one of two nodes and queues the halves, or scores the
// pairs one by one if they are few.
func (s *search) open(a, b *node) {
	if a.numVectors()*b.numVectors() <= fewPairs {
		s.scoreAll(a, b)
		return
	}
	parts := make([]nodePair, 0, 3)
	switch {
	case a == b:
		a.split()
		parts = append(parts, nodePair{a: a.high, b: a.high}, nodePair{a: a.high, b: a.low}, nodePair{a: a.low, b: a.low})
	case a.splitRule.gain > b.splitRule.gain || a.splitRule.gain == b.splitRule.gain && a.numVectors() > b.numVectors():
		a.split()
		parts = append(parts, nodePair{a: a.high, b: b}, nodePair{a: a.low, b: b})
	default:
		b.split()
		parts = append(parts, nodePair{a: a, b: b.high}, nodePair{a: a, b: b.low})
	}
	count := 0
	for i := range parts {
		if s.admit(&parts[i]) {
			parts[count] = parts[i]
			for j := count; j > 0 && parts[j].before(&parts[j-1].sortKey); j-- {
				parts[j], parts[j-1] = parts[j-1], parts[j]
			}
			count++
		}
	}
	for i := range count {
		switch part := &parts[i]; {
		case !s.beatsCutoff(&part.sortKey):
		case len(s.frontier.items) < maxFrontier:
			s.frontier.push(*part)
		default:
			s.open(part.a, part.b)
		}
	}
}

// admit gives a node pair its sort key, and reports whether it is worth opening.
func (s *search) admit(np *nodePair) bool {
	a, b := np.a, np.b
	if a.size == 0 || b.size == 0 || a == b && a.size == 1 || allSiblings(a, b) {
		return false
	}
	var x, y *sortFacts
	if s.sort != ByChance {
		x, y = a.leastFacts(), b.leastFacts()
	}
	if !s.weigh(&np.sortKey, &a.box, &b.box, x, y, b.tree) {
		return false
	}
	// The least facts take a pass over the kitties, so they wait for a likely tie.
	if a.splitRule.gain+b.splitRule.gain == 0 || s.cutoff != nil && np.compareBeforeTies(s.cutoff) == 0 {
		np.breakTies(a.leastFacts(), b.leastFacts(), &s.costs, b.tree.deal)
	}
	return s.beatsCutoff(&np.sortKey)
}

// scoreAll tries every pair of a node pair.
func (s *search) scoreAll(a, b *node) {
	for i := range a.numVectors() {
		x := member{a, a.vector(i).index()}
		if x.removed() {
			continue
		}
		p, first := a.tree.point(a.vector(i)), 0
		if a == b {
			first = i + 1
		}
		for j := first; j < b.numVectors(); j++ {
			if y := (member{b, b.vector(j).index()}); !y.removed() {
				q := b.tree.point(b.vector(j))
				s.try(x, y, &p, &q)
			}
		}
	}
}

func (s *search) try(a, b member, p, q *box) {
	var x, y sortFacts
	var key sortKey
	if s.sort != ByChance {
		x, y = a.node.tree.sortFacts(a.index), b.node.tree.sortFacts(b.index)
	}
	if !s.weigh(&key, p, q, &x, &y, b.node.tree) {
		return
	}
	x, y = a.node.tree.sortFacts(a.index), b.node.tree.sortFacts(b.index)
	key.breakTies(&x, &y, &s.costs, b.node.tree.deal)
	if !s.beatsCutoff(&key) || !kitty.CanBreed(a.kitty(), b.kitty()) {
		return
	}
	if len(s.found.items) == s.top {
		s.found.pop()
	}
	s.found.push(foundPair{a, b, key})
	if len(s.found.items) == s.top {
		s.cutoff = &s.found.items[0].sortKey
	}
}

// weigh sets the score and expense of a sort key, and reports whether they are at
// least as good as the cutoff's. It needs the facts only for an expense.
func (s *search) weigh(key *sortKey, a, b *box, x, y *sortFacts, second *tree) bool {
	s.steps++
	if s.steps%1024 == 0 {
		s.err = s.ctx.Err()
	}
	key.score = s.scorer.bound(a, b)
	if !s.price(key, x, y, second) {
		return false
	}
	if len(s.scorer.hidden) == 0 {
		return true
	}
	key.score = s.scorer.refine(a, b)
	return s.price(key, x, y, second)
}

func (s *search) price(key *sortKey, x, y *sortFacts, second *tree) bool {
	if key.score.IsZero() {
		return false
	}
	if s.sort != ByChance {
		key.expense = s.expense(key.score, x, y, second.deal, second.sires)
	}
	return s.cutoff == nil || key.compareBeforeTies(s.cutoff) <= 0
}

// expense returns the cost or the time of a success. The deal is for the second
// parent, and secondSires says that it cannot be the matron.
func (s *search) expense(score genetics.Chance, x, y *sortFacts, deal breeding.Deal, secondSires bool) float64 {
	if s.sort == ByCost {
		return s.costs.Cost(score.Float64(), deal, y.price)
	}
	matron := min(x.cooldown, y.cooldown)
	if secondSires {
		matron = x.cooldown
	}
	return float64(s.costs.Time(score.Float64(), deal, max(x.wait, y.wait), matron, max(x.cooldown, y.cooldown)))
}
