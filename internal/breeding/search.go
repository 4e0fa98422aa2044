package breeding

import (
	"context"
	"time"

	"cattery"
)

// A block is all the pairs between two nodes, or within one. A kitty that is
// not the user's is always in b.
type block struct {
	a, b *node
	standing
}

// A find is a legal pair with a chance.
type find struct {
	a, b member
	standing
}

// A member is a kitty, and a node that holds it.
type member struct {
	node  *node
	index int
}

func (m member) kitty() *cattery.Kitty { return &m.node.tree.kitties[m.index] }

func (m member) removed() bool { return m.node.tree.removed != nil && m.node.tree.removed[m.index] }

// A search finds the best pairs by branch and bound.
type search struct {
	ctx    context.Context
	scorer *scorer
	sort   Sort
	tariff tariff
	now    time.Time

	top      int
	bar      *standing // what a pair must come before, if anything
	found    heap[find]
	frontier heap[block]

	steps int // bounds computed, over all runs
	err   error
}

// These change no result. Tests lower them.
var (
	// smallBlock is the most pairs that are quicker scored than split.
	smallBlock = 8
	// maxFrontier bounds the memory for blocks that wait their turn. Past it,
	// the search goes depth first.
	maxFrontier = 1 << 12
)

func newSearch(ctx context.Context, s *scorer, sort Sort, prices *Prices) *search {
	return &search{
		ctx: ctx, scorer: s, sort: sort, tariff: prices.tariff(), now: prices.Now, err: ctx.Err(),
		found:    heap[find]{before: func(a, b *find) bool { return b.before(&a.standing) }},
		frontier: heap[block]{before: func(a, b *block) bool { return a.before(&b.standing) }},
	}
}

// run returns the top pairs of the blocks that come before the bar, best first.
// They are worthless if s.err is set.
func (s *search) run(blocks []block, top int, bar *standing) []find {
	s.top, s.bar = top, bar
	for _, b := range blocks {
		if top > 0 && b.a != nil && b.b != nil && s.admit(&b) {
			s.frontier.push(b)
		}
	}
	for len(s.frontier.items) > 0 && s.clears(&s.frontier.items[0].standing) {
		b := s.frontier.pop()
		s.open(b.a, b.b)
	}
	s.frontier.items = s.frontier.items[:0]
	finds := make([]find, len(s.found.items))
	for i := len(finds) - 1; i >= 0; i-- {
		finds[i] = s.found.pop()
	}
	return finds
}

func (s *search) clears(st *standing) bool {
	return s.err == nil && (s.bar == nil || st.before(s.bar))
}

// open goes one step into a block.
func (s *search) open(a, b *node) {
	if a.numRows()*b.numRows() <= smallBlock {
		s.scoreAll(a, b)
		return
	}
	parts := make([]block, 0, 3)
	switch {
	case a == b:
		a.split()
		parts = append(parts, block{a: a.high, b: a.high}, block{a: a.high, b: a.low}, block{a: a.low, b: a.low})
	case a.cut.gain > b.cut.gain || a.cut.gain == b.cut.gain && a.numRows() > b.numRows():
		a.split()
		parts = append(parts, block{a: a.high, b: b}, block{a: a.low, b: b})
	default:
		b.split()
		parts = append(parts, block{a: a, b: b.high}, block{a: a, b: b.low})
	}
	count := 0
	for i := range parts {
		if s.admit(&parts[i]) {
			parts[count] = parts[i]
			for j := count; j > 0 && parts[j].before(&parts[j-1].standing); j-- {
				parts[j], parts[j-1] = parts[j-1], parts[j]
			}
			count++
		}
	}
	for i := range count {
		switch part := &parts[i]; {
		case !s.clears(&part.standing):
		case len(s.frontier.items) < maxFrontier:
			s.frontier.push(*part)
		default:
			s.open(part.a, part.b)
		}
	}
}

// admit gives a block its standing, and reports whether it is worth opening.
func (s *search) admit(bl *block) bool {
	a, b := bl.a, bl.b
	if a.size == 0 || b.size == 0 || a == b && a.size == 1 || allSiblings(a, b) {
		return false
	}
	var x, y *facts
	if s.sort != ByChance {
		x, y = a.leastFacts(), b.leastFacts()
	}
	if !s.weigh(&bl.standing, &a.box, &b.box, x, y, b.tree) {
		return false
	}
	// The least facts take a pass over the kitties, so they wait for a likely tie.
	if a.cut.gain+b.cut.gain == 0 || s.bar != nil && bl.compareMerit(s.bar) == 0 {
		bl.breakTies(a.leastFacts(), b.leastFacts())
	}
	return s.clears(&bl.standing)
}

// scoreAll tries every pair of a block.
func (s *search) scoreAll(a, b *node) {
	for i := range a.numRows() {
		x := member{a, a.row(i).index()}
		if x.removed() {
			continue
		}
		p, first := a.tree.point(a.row(i)), 0
		if a == b {
			first = i + 1
		}
		for j := first; j < b.numRows(); j++ {
			if y := (member{b, b.row(j).index()}); !y.removed() {
				q := b.tree.point(b.row(j))
				s.try(x, y, &p, &q)
			}
		}
	}
}

func (s *search) try(a, b member, p, q *box) {
	var x, y facts
	var st standing
	if s.sort != ByChance {
		x, y = a.node.tree.facts(a.index), b.node.tree.facts(b.index)
	}
	if !s.weigh(&st, p, q, &x, &y, b.node.tree) {
		return
	}
	x, y = a.node.tree.facts(a.index), b.node.tree.facts(b.index)
	if st.breakTies(&x, &y); !s.clears(&st) || !cattery.CanBreed(a.kitty(), b.kitty()) {
		return
	}
	if len(s.found.items) == s.top {
		s.found.pop()
	}
	if s.found.push(find{a, b, st}); len(s.found.items) == s.top {
		s.bar = &s.found.items[0].standing
	}
}

// weigh sets the score and outlay of a standing, and reports whether they are at
// least as good as the bar's. It needs the facts only for an outlay.
func (s *search) weigh(st *standing, a, b *box, x, y *facts, second *tree) bool {
	if s.steps++; s.steps%1024 == 0 {
		s.err = s.ctx.Err()
	}
	st.score = s.scorer.bound(a, b)
	if !s.price(st, x, y, second) {
		return false
	}
	if len(s.scorer.deep) == 0 {
		return true
	}
	st.score = s.scorer.refine(a, b)
	return s.price(st, x, y, second)
}

func (s *search) price(st *standing, x, y *facts, second *tree) bool {
	if st.score.IsZero() {
		return false
	}
	switch s.sort {
	case ByCost:
		st.outlay = s.tariff.cost(st.score.Float64(), second.deal, y.price)
	case ByTime:
		matron := min(x.cooldown, y.cooldown)
		if second.sires {
			matron = x.cooldown
		}
		st.outlay = float64(s.tariff.time(st.score.Float64(), second.deal, max(x.wait, y.wait), matron, max(x.cooldown, y.cooldown)))
	}
	return s.bar == nil || st.compareMerit(s.bar) <= 0
}
