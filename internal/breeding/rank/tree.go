// This file is the k-d tree of kitties.

package rank

import (
	"slices"
	"time"

	"cattery/internal/breeding"
	"cattery/kitty"
)

// A tree is a k-d tree of the kitties on one side of a search. Its nodes are split only
// when the search opens them, so most kitties are never sorted.
type tree struct {
	scorer  *scorer
	kitties []kitty.Kitty
	deal    breeding.Deal
	sort    Sort
	now     time.Time   // for prices
	sires   bool        // its kitties are never the matron
	known   []sortFacts // by index, if the order needs them throughout
	removed []bool      // by index, once any kitty is
	root    *node       // nil if there are no kitties
}

// A node is a group of kitties, whose vectors lie together.
type node struct {
	box
	tree      *tree
	vectors   []byte
	size      int // not counting removed kitties
	depth     int
	parent    *node
	low, high *node // nil until it is split
	splitRule splitRule

	least      sortFacts // once hasLeast
	shared     kitty.Parents
	hasLeast   bool
	hasParents bool
}

// newTree takes all the kitties if there is no deal, and otherwise those that
// are on the market for that deal.
func newTree(s *scorer, kitties []kitty.Kitty, deal breeding.Deal) *tree {
	t := &tree{scorer: s, kitties: kitties, deal: deal, sires: deal == breeding.Hire}
	wanted := func(k *kitty.Kitty) bool { return breeding.DealFor(k) == deal }
	count := len(kitties)
	for i := 0; i < len(kitties) && deal != ""; i++ {
		if !wanted(&kitties[i]) {
			count--
		}
	}
	if count > 0 {
		t.root = t.newNode(nil, s.vectors(kitties, count, wanted))
	}
	return t
}

func (t *tree) newNode(parent *node, vectors []byte) *node {
	width := t.scorer.width
	n := &node{tree: t, parent: parent, vectors: vectors, size: len(vectors) / width}
	if parent != nil {
		n.depth = parent.depth + 1
	}
	n.box = t.point(vectors[:width])
	if n.size > 1 {
		ends := make([]byte, 2*width)
		n.lo, n.hi = ends[:width], ends[width:]
		n.fit()
	}
	return n
}

func (t *tree) point(r vector) box { return box{r, r, &t.kitties[r.index()].Genes} }

func (t *tree) sortFacts(index int) sortFacts {
	if t.known != nil {
		return t.known[index]
	}
	return sortFactsOf(&t.kitties[index], t.now)
}

// vector returns the node's ith vector, which may be of a removed kitty.
func (n *node) vector(i int) vector { return n.vectors[i*len(n.lo):][:len(n.lo)] }

func (n *node) numVectors() int { return len(n.vectors) / len(n.lo) }

func (n *node) kitty(i int) *kitty.Kitty { return &n.tree.kitties[n.vector(i).index()] }

// leastFacts returns the least of each fact among the node's kitties.
func (n *node) leastFacts() *sortFacts {
	switch {
	case n.hasLeast:
	case n.low == nil:
		n.least = n.tree.sortFacts(n.vector(0).index())
		for i := 1; i < n.size; i++ {
			f := n.tree.sortFacts(n.vector(i).index())
			n.least.lower(&f)
		}
	case n.low.size == 0:
		n.least = *n.high.leastFacts()
	case n.high.size == 0:
		n.least = *n.low.leastFacts()
	default:
		n.least = *n.low.leastFacts()
		n.least.lower(n.high.leastFacts())
	}
	n.hasLeast = true
	return &n.least
}

// sharedParents returns the parents that all the node's kitties have, in either
// role, with 0 for the others.
func (n *node) sharedParents() kitty.Parents {
	if !n.hasParents {
		n.shared, n.hasParents = n.kitty(0).Parents.Value, true
		for i := 1; i < n.numVectors() && n.shared != (kitty.Parents{}); i++ {
			parents := n.kitty(i).Parents.Value
			if !hasParent(parents, n.shared.Matron) {
				n.shared.Matron = 0
			}
			if !hasParent(parents, n.shared.Sire) {
				n.shared.Sire = 0
			}
		}
	}
	return n.shared
}

func hasParent(p kitty.Parents, id kitty.ID) bool {
	return id != 0 && (p.Matron == id || p.Sire == id)
}

// allSiblings reports whether every kitty of one node is a sibling of every one
// of the other.
func allSiblings(a, b *node) bool {
	p, q := a.sharedParents(), b.sharedParents()
	return hasParent(p, q.Matron) || hasParent(p, q.Sire)
}

// remove takes one of the node's kitties out of the tree. Only a node of one
// kitty is ever emptied, so a node that is yet to be split has lost none.
func (n *node) remove(index int) {
	t := n.tree
	if t.removed == nil {
		t.removed = make([]bool, len(t.kitties))
	}
	t.removed[index] = true
	for n.numVectors() > 1 {
		n.split()
		n = n.low
		if !n.holds(index) {
			n = n.parent.high
		}
	}
	n.size = 0
	var corners []byte
	for n = n.parent; n != nil; n = n.parent {
		n.size--
		if n.size == 0 {
			continue
		}
		corners = corners[:0]
		for _, child := range [...]*node{n.low, n.high} {
			if child.size > 0 {
				corners, n.genes = append(append(corners, child.lo...), child.hi...), child.genes
			}
		}
		n.enclose(corners)
		n.hasLeast = false
	}
}

func (n *node) holds(index int) bool {
	for r := range slices.Chunk(n.vectors, len(n.lo)) {
		if vector(r).index() == index {
			return true
		}
	}
	return false
}
