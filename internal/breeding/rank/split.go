// This file splits a node of the k-d tree. No choice made here can change a
// result, only the time that it takes.

package rank

import (
	"cmp"
	"encoding/binary"
	"slices"

	"cattery/kitty"
)

// fit gives a new node its box and its split rule. One that keeps most of a large parent
// would have nearly the same box, so it saves a pass by starting from that.
func (n *node) fit() {
	if p := n.parent; p != nil && p.splitRule.feature >= 0 && n.size > 64 && n.size > p.size/3*2 {
		copy(n.lo, p.lo)
		copy(n.hi, p.hi)
		if feature, pivot := p.splitRule.feature, uint8(p.splitRule.pivot); n.vector(0)[feature] <= pivot {
			n.hi[feature] = pivot
		} else {
			n.lo[feature] = pivot + 1
		}
		n.encloseBudgets(n.vectors)
	} else {
		n.enclose(n.vectors)
	}
	n.splitRule = n.chooseSplitRule()
}

// split gives a node of two or more kitties its children, unless it has them.
// A large family is set apart first, so that its pairs can be ruled out together.
func (n *node) split() {
	if n.low != nil {
		return
	}
	low := n.partitionFamily()
	if low == 0 {
		low = n.partitionByExpense()
	}
	if low > 0 {
		n.splitRule.feature = byOther
	} else if low = n.applySplitRule(); low == 0 || low == n.size {
		// The box was its parent's, and too wide.
		n.enclose(n.vectors)
		n.splitRule = n.chooseSplitRule()
		low = n.applySplitRule()
	}
	at := low * len(n.lo)
	n.low, n.high = n.tree.newNode(n, n.vectors[:at]), n.tree.newNode(n, n.vectors[at:])
}

// applySplitRule divides the node by its rule, and returns the size of the low side.
func (n *node) applySplitRule() int {
	switch n.splitRule.feature {
	case byOther:
		return n.partitionByFacts()
	case byBudget:
		return n.partition(len(n.lo)-4, ^uint32(0), n.splitRule.pivot)
	}
	return n.partition(int(n.splitRule.feature), 0xff, n.splitRule.pivot)
}

// partition moves the vectors whose masked number at an offset is at most the
// pivot to the front, and counts them.
func (n *node) partition(offset int, mask, pivot uint32) int {
	vectors, width := n.vectors, len(n.lo)
	i, j := 0, len(vectors)-width
	for {
		for i <= j && binary.LittleEndian.Uint32(vectors[i+offset:i+offset+4])&mask <= pivot {
			i += width
		}
		for i <= j && binary.LittleEndian.Uint32(vectors[j+offset:j+offset+4])&mask > pivot {
			j -= width
		}
		if i > j {
			return i / width
		}
		swapVectors(vectors[i:i+width], vectors[j:j+width])
	}
}

// partitionFunc is partition for any test of a kitty's index.
func (n *node) partitionFunc(low func(index int) bool) (count int) {
	for i := range n.size {
		if low(n.vector(i).index()) {
			swapVectors(n.vector(i), n.vector(count))
			count++
		}
	}
	return count
}

func swapVectors(a, b vector) {
	for i := 0; i < len(a); i += wordSize {
		x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:])
		binary.LittleEndian.PutUint64(a[i:], y)
		binary.LittleEndian.PutUint64(b[i:], x)
	}
}

// samples is how many kitties are asked what a node's families and facts are like.
const samples = 15

// sample returns the index of one of them. They are unevenly spaced, so as not
// to fall in step with a pattern in the ids.
func (n *node) sample(i int) int {
	const goldenRatio = 0x9e3779b9
	return n.vector(int(uint64(uint32(i)*goldenRatio) * uint64(n.size) >> 32)).index()
}

// partitionFamily sets apart the children of a parent that many of the kitties
// have, but not all. It returns 0 if there is none.
func (n *node) partitionFamily() int {
	if n.size < 4*samples {
		return 0
	}
	kitties, shared := n.tree.kitties, n.sharedParents()
	seen := make([]kitty.ID, 0, 2*samples)
	for i := range samples {
		parents := kitties[n.sample(i)].Parents.Value
		seen = append(seen, parents.Matron, parents.Sire)
	}
	slices.Sort(seen)
	const many = samples / 3
	for i, id := range seen[many-1:] {
		if id == seen[i] && id != 0 && !hasParent(shared, id) {
			return n.partitionFunc(func(index int) bool { return hasParent(kitties[index].Parents.Value, id) })
		}
	}
	return 0
}

type measure func(sortFacts) float64

func byPrice(f sortFacts) float64      { return f.price }
func byWait(f sortFacts) float64       { return float64(f.wait) }
func byGeneration(f sortFacts) float64 { return float64(f.generation) }
func byCooldown(f sortFacts) float64   { return float64(f.cooldown) }

// partitionByExpense halves the cheapest or quickest kitties again and again before
// their genes are looked at, if the order is by cost or time. Otherwise every
// large node would have one cheap kitty, and the bound of a bargain.
func (n *node) partitionByExpense() int {
	t := n.tree
	lowest := &n.vectors[0] == &t.root.vectors[0]
	switch {
	case t.sort != ByCost && t.sort != ByTime || n.size < 4*samples || !lowest:
		return 0
	case t.sort == ByCost:
		return n.partitionBy(byPrice)
	}
	return n.partitionBy(byCooldown, byWait)
}

// partitionByFacts divides kitties whose genes are alike, so that a node's least
// sortFacts come to be those of one kitty. Ids need no sorting: the least id below
// each node leads straight to it.
func (n *node) partitionByFacts() int {
	return cmp.Or(n.partitionBy(byPrice, byWait, byGeneration, byCooldown), n.size/2)
}

// partitionBy cuts near the median of one of the measures. It returns 0 if none
// of them seems to vary.
func (n *node) partitionBy(measures ...measure) int {
	t := n.tree
	var sample [samples]sortFacts
	for i := range sample {
		sample[i] = t.sortFacts(n.sample(i))
	}
	for turn := range measures {
		// Taking turns keeps a fact with many values from crowding out the others.
		measure := measures[(n.depth+turn)%len(measures)]
		var values [samples]float64
		for i, f := range sample {
			values[i] = measure(f)
		}
		slices.Sort(values[:])
		if top := slices.Index(values[:], values[samples-1]); top > 0 {
			pivot := values[min(samples/2, top-1)]
			return n.partitionFunc(func(index int) bool { return measure(t.sortFacts(index)) <= pivot })
		}
	}
	return 0
}
