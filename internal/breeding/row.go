package breeding

import (
	"encoding/binary"
	"slices"

	"cattery/genetics"
)

// A row is one kitty as one target sees it: a byte for each lane, padded to
// whole words, then the kitty's index and its potency in four bytes each.
type row []byte

const wordSize = 8

func (r row) index() int { return int(binary.LittleEndian.Uint32(r[len(r)-8:])) }

// potency is the kitty's share of a limit on the odds of the scorer's lead
// factors: for any pair, those odds add up to at most the two potencies.
func (r row) potency() uint32 { return binary.LittleEndian.Uint32(r[len(r)-4:]) }

func (r row) setPotency(p uint32) { binary.LittleEndian.PutUint32(r[len(r)-4:], p) }

// A box encloses the rows of some kitties.
type box struct {
	lo, hi row
	genes  *genetics.Genome // of any one of them
}

// A lane adds up a weight for each slot of a trait that holds one of some
// values. No lane exceeds 127, so eight of them compare in one word.
type lane struct {
	trait   genetics.Trait
	values  genetics.ValueSet
	weights [genetics.NumSlots]uint8
}

// fullWeight is the sum of the frontWeights.
const fullWeight = 64

// frontWeights is how often, out of fullWeight, each slot's gene is the one that
// a parent offers as the kitten's primary. Their sum tells which slots went into it.
var frontWeights = func() (weights [genetics.NumSlots]uint8) {
	q := genetics.Quad{0, 2, 4, 6} // no two of these mutate
	odds := genetics.Shows(q, q)
	for slot, v := range q {
		weights[slot] = uint8(odds[v] / (genetics.Certain / fullWeight))
	}
	return weights
}()

// A layout says what the rows for one target hold.
type layout struct {
	lanes  []lane
	sway   []float32 // how much each lane moves the score, roughly; it only guides the splits
	shares [genetics.NumTraits][genetics.NumValues]uint32
	steps  []step
	width  int // of a row, in bytes
}

// A step adds what one trait gives to one word of a row, and to its potency.
type step struct {
	trait  genetics.Trait
	offset int
	adds   [genetics.NumSlots][genetics.NumValues]struct{ word, tail uint64 }
}

// add returns a lane's place in the row.
func (l *layout) add(n lane, sway float32) int {
	i := slices.Index(l.lanes, n)
	if i < 0 {
		i = len(l.lanes)
		l.lanes, l.sway = append(l.lanes, n), append(l.sway, 0)
	}
	l.sway[i] = max(l.sway[i], sway)
	return i
}

// finish prepares the steps, once every lane and share is known.
func (l *layout) finish() {
	l.width = (len(l.lanes)+wordSize-1)/wordSize*wordSize + wordSize
	l.steps = make([]step, 0, min(len(l.lanes), genetics.NumTraits))
	var shared [genetics.NumTraits]bool
	for i, n := range l.lanes {
		offset, at := i/wordSize*wordSize, len(l.steps)-1
		for at >= 0 && (l.steps[at].trait != n.trait || l.steps[at].offset != offset) {
			at--
		}
		if at < 0 {
			at, l.steps = len(l.steps), append(l.steps, step{trait: n.trait, offset: offset})
		}
		for slot, weight := range n.weights {
			adds := &l.steps[at].adds[slot]
			for v := range n.values.All() {
				adds[v].word += uint64(weight) << (i % wordSize * 8)
			}
			if !shared[n.trait] {
				for v, share := range l.shares[n.trait] {
					adds[v].tail = uint64(share) * uint64(frontWeights[slot]) << 32
				}
			}
		}
		shared[n.trait] = true
	}
}

// encode fills a row that is all zeros.
func (l *layout) encode(r row, genes *genetics.Genome, index int) {
	tail := uint64(index)
	for i := range l.steps {
		s := &l.steps[i]
		q := genes.Quad(s.trait)
		p, h1, h2, h3 := &s.adds[0][q[0]%32], &s.adds[1][q[1]%32], &s.adds[2][q[2]%32], &s.adds[3][q[3]%32]
		word := r[s.offset:][:wordSize]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)+p.word+h1.word+h2.word+h3.word)
		tail += p.tail + h1.tail + h2.tail + h3.tail
	}
	binary.LittleEndian.PutUint64(r[len(r)-wordSize:], tail)
}

const topBits = 0x8080808080808080

// order returns the lesser and the greater of two words, lane by lane.
func order(a, b uint64) (lo, hi uint64) {
	atLeast := ((a | topBits) - b) & topBits
	swap := (a ^ b) & (atLeast - atLeast>>7)
	return a ^ swap, b ^ swap
}

// enclose makes the box the smallest that holds the rows, laid end to end.
func (b *box) enclose(rows []byte) {
	width := len(b.lo)
	for offset := 0; offset < width-wordSize; offset += wordSize {
		lo, hi := uint64(^uint64(topBits)), uint64(0)
		for i := offset; i < len(rows); i += width {
			word := binary.LittleEndian.Uint64(rows[i:])
			if ((hi|topBits)-word)&((word|topBits)-lo)&topBits != topBits {
				lo, _ = order(lo, word)
				_, hi = order(hi, word)
			}
		}
		binary.LittleEndian.PutUint64(b.lo[offset:], lo)
		binary.LittleEndian.PutUint64(b.hi[offset:], hi)
	}
	lo, hi := ^uint32(0), uint32(0)
	for i := width - 4; i < len(rows); i += width {
		p := binary.LittleEndian.Uint32(rows[i:])
		lo, hi = min(lo, p), max(hi, p)
	}
	b.lo.setPotency(lo)
	b.hi.setPotency(hi)
}
