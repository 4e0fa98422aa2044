// Package matching finds a maximum-weight matching of limited size in a graph.
//
// It is Edmonds' primal-dual blossom algorithm. All the vertices start with the
// same dual, so after k augmentations the matching is the heaviest of k edges.
// That limit on the size is what matching libraries do not offer.
package matching

import (
	"context"
	"slices"
)

// WeightBits leaves room in an int64 for sums of doubled weights.
const WeightBits = 56

// maxEdgeVisits is the work after which a matching is given up.
const maxEdgeVisits = 400_000_000

// An Edge joins two vertices, numbered from 0. It has a weight from 1 to 1<<WeightBits.
type Edge struct {
	U, V   int32
	Weight int64
}

// A link is an edge with a direction.
type link struct{ from, to int32 }

func (l link) reversed() link { return link{l.to, l.from} }

const nobody = -1

// A blossom is a vertex, or an odd cycle of blossoms that is matched as fully as
// it can be. Only its base may be matched outside it.
type blossom struct {
	parent *blossom
	cycle  []*blossom // from the one that holds the base
	links  []link     // links[i] goes from cycle[i] to the next; the odd ones are matched
	base   int32
	dual   int64

	// Where it stands in the alternating forest, if it has no parent.
	side  side
	entry link // from its parent in the forest; from is nobody in a root
	mark  int
}

// A side is what a change of the duals does to a vertex's.
type side int8

const (
	outer side = -1
	inner side = 1
)

type matcher struct {
	edges    []Edge
	vertices []blossom
	top      []*blossom // the outermost blossom of each vertex
	dual     []int64    // of each vertex
	mate     []int32
	marks    int
}

// Heaviest returns the indexes of at most limit edges that share no
// vertex and have the greatest total weight, or false if it gave up.
func Heaviest(ctx context.Context, vertices int, edges []Edge, limit int) ([]int, bool) {
	m := &matcher{
		edges: edges, vertices: make([]blossom, vertices), top: make([]*blossom, vertices),
		dual: slices.Repeat([]int64{1 << WeightBits}, vertices), mate: slices.Repeat([]int32{nobody}, vertices),
	}
	for v := range m.vertices {
		m.vertices[v].base, m.top[v] = int32(v), &m.vertices[v]
	}
	m.resetForest()
	// Unmatched vertices all have this dual. At 0, no further edge adds weight.
	free := int64(1 << WeightBits)
	var tight []Edge
	for size, visits := 0, 0; size < min(limit, vertices/2); {
		if visits += len(edges) + vertices; visits > maxEdgeVisits || ctx.Err() != nil {
			return nil, false
		}
		var step int64
		var spent *blossom
		if step, tight, spent = m.nextEvents(free, tight[:0]); step == free {
			break
		}
		free -= step
		m.shiftDuals(step)
		if spent != nil {
			m.expand(spent)
			continue
		}
		for _, e := range tight {
			if m.follow(link{e.U, e.V}) {
				size++
				m.resetForest()
				break
			}
		}
	}
	var chosen []int
	for i, e := range edges {
		if m.mate[e.U] == e.V {
			chosen = append(chosen, i)
		}
	}
	return chosen, true
}

// resetForest starts a new forest, with a root for each unmatched blossom.
func (m *matcher) resetForest() {
	for _, b := range m.top {
		if b.side, b.entry = 0, (link{nobody, b.base}); m.mate[b.base] == nobody {
			b.side = outer
		}
	}
}

// nextEvents returns how far the duals can move, up to a limit, and what stops
// them: edges whose slack runs out, or an inner blossom whose dual does.
func (m *matcher) nextEvents(step int64, tight []Edge) (_ int64, _ []Edge, spent *blossom) {
	for _, e := range m.edges {
		a, b := m.top[e.U], m.top[e.V]
		if a.side+b.side >= 0 || a == b {
			continue
		}
		// Doubled weights keep the slack between two outer vertices even.
		slack := m.dual[e.U] + m.dual[e.V] - 2*e.Weight
		if a.side == b.side {
			slack /= 2
		}
		if slack < step {
			step, tight = slack, tight[:0]
		}
		if slack == step {
			tight = append(tight, e)
		}
	}
	for _, b := range m.top {
		if b.side == inner && b.cycle != nil && b.dual < step {
			step, spent = b.dual, b
		}
	}
	return step, tight, spent
}

func (m *matcher) shiftDuals(step int64) {
	for v, b := range m.top {
		m.dual[v] += int64(b.side) * step
		if b.cycle != nil && b.base == int32(v) {
			b.dual -= int64(b.side) * step
		}
	}
}

// follow uses a tight edge, and reports whether the matching grew.
func (m *matcher) follow(l link) bool {
	if m.top[l.from].side != outer {
		l = l.reversed()
	}
	a, b := m.top[l.from], m.top[l.to]
	switch {
	case a == b || a.side != outer || b.side == inner:
	case b.side != outer:
		b.side, b.entry = inner, l
		next := m.top[m.mate[b.base]]
		next.side, next.entry = outer, link{b.base, next.base}
	default:
		if meeting := m.meeting(a, b); meeting != nil {
			m.shrink(meeting, l)
			break
		}
		m.augment(l)
		m.augment(l.reversed())
		return true
	}
	return false
}

func (m *matcher) above(b *blossom) *blossom {
	if b.entry.from == nobody {
		return nil
	}
	return m.top[b.entry.from]
}

// meeting returns the nearest common ancestor of two blossoms in the forest, if any.
func (m *matcher) meeting(a, b *blossom) *blossom {
	for m.marks++; a != nil; a = m.above(a) {
		a.mark = m.marks
	}
	for b != nil && b.mark != m.marks {
		b = m.above(b)
	}
	return b
}

// shrink makes a blossom of the cycle that a link closes below an ancestor.
func (m *matcher) shrink(ancestor *blossom, l link) {
	b := &blossom{base: ancestor.base, side: outer, entry: ancestor.entry}
	for c := m.top[l.from]; c != ancestor; c = m.above(c) {
		b.cycle, b.links = append(b.cycle, c), append(b.links, c.entry)
	}
	b.cycle = append(b.cycle, ancestor)
	slices.Reverse(b.cycle)
	slices.Reverse(b.links)
	b.links = append(b.links, l)
	for c := m.top[l.to]; c != ancestor; c = m.above(c) {
		b.cycle, b.links = append(b.cycle, c), append(b.links, c.entry.reversed())
	}
	for _, c := range b.cycle {
		c.parent = b
	}
	m.setTop(b, b)
}

func (m *matcher) setTop(b, top *blossom) {
	if b.cycle == nil {
		m.top[b.base] = top
	}
	for _, c := range b.cycle {
		m.setTop(c, top)
	}
}

// orient returns where a vertex is in a blossom's cycle, having turned the cycle
// round if need be so that the place is even: the way back from it to the base
// then starts with a matched link.
func (m *matcher) orient(b *blossom, v int32) int {
	c := &m.vertices[v]
	for c.parent != b {
		c = c.parent
	}
	at := slices.Index(b.cycle, c)
	if at%2 == 0 {
		return at
	}
	slices.Reverse(b.cycle[1:])
	slices.Reverse(b.links)
	for i, l := range b.links {
		b.links[i] = l.reversed()
	}
	return len(b.cycle) - at
}

// expand undoes an inner blossom. The even way through it stays in the forest.
func (m *matcher) expand(b *blossom) {
	at := m.orient(b, b.entry.to)
	for i, c := range b.cycle {
		c.parent, c.side = nil, 0
		m.setTop(c, c)
		switch {
		case i == at:
			c.side, c.entry = inner, b.entry
		case i < at && i%2 == 0:
			c.side, c.entry = inner, b.links[i].reversed()
		case i < at:
			c.side, c.entry = outer, b.links[i].reversed()
		}
	}
}

// augment matches a link's first vertex to its second, and flips the path from
// there to the root.
func (m *matcher) augment(l link) {
	for {
		b := m.top[l.from]
		m.rebase(b, l.from)
		m.mate[l.from] = l.to
		if b = m.above(b); b == nil {
			return
		}
		l = b.entry
		m.rebase(b, l.to)
		m.mate[l.to] = l.from
	}
}

// rebase matches the inside of a blossom anew, so that v is its base.
func (m *matcher) rebase(b *blossom, v int32) {
	if b.cycle == nil {
		return
	}
	at := m.orient(b, v)
	m.rebase(b.cycle[at], v)
	for i := 0; i < at; i += 2 {
		l := b.links[i]
		m.rebase(b.cycle[i], l.from)
		m.rebase(b.cycle[i+1], l.to)
		m.mate[l.from], m.mate[l.to] = l.to, l.from
	}
	b.cycle, b.links, b.base = slices.Concat(b.cycle[at:], b.cycle[:at]), slices.Concat(b.links[at:], b.links[:at]), v
}
