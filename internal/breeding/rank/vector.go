// This file is a kitty's feature vector, and the bounding box of several.

package rank

import (
	"encoding/binary"

	"cattery/genetics"
)

// A vector is a kitty's feature vector for one target. It has a byte for each
// feature, padded to whole words, and then the kitty's index and its budget in four
// bytes each.
type vector []byte

const wordSize = 8

func (r vector) index() int { return int(binary.LittleEndian.Uint32(r[len(r)-8:])) }

// budget is the most that this parent can add to the odds of all the scorer's
// budgeted factors together. For any pair, the sum of those odds is at most the sum
// of the two budgets.
func (r vector) budget() uint32 { return binary.LittleEndian.Uint32(r[len(r)-4:]) }

func (r vector) setBudget(p uint32) { binary.LittleEndian.PutUint32(r[len(r)-4:], p) }

// A box is a bounding box: the least and the greatest of each feature among some kitties.
type box struct {
	lo, hi vector
	genes  *genetics.Genome // of any one of them
}

const topBits = 0x8080808080808080

// minMax returns the lesser and the greater of two words, feature by feature.
func minMax(a, b uint64) (lo, hi uint64) {
	atLeast := ((a | topBits) - b) & topBits
	swap := (a ^ b) & (atLeast - atLeast>>7)
	return a ^ swap, b ^ swap
}

// enclose makes the box the smallest that holds the vectors, laid end to end.
func (b *box) enclose(vectors []byte) {
	width := len(b.lo)
	for offset := 0; offset < width-wordSize; offset += wordSize {
		lo, hi := ^uint64(topBits), uint64(0)
		for i := offset; i < len(vectors); i += width {
			word := binary.LittleEndian.Uint64(vectors[i : i+wordSize])
			if ((hi|topBits)-word)&((word|topBits)-lo)&topBits != topBits {
				lo, _ = minMax(lo, word)
				_, hi = minMax(hi, word)
			}
		}
		binary.LittleEndian.PutUint64(b.lo[offset:], lo)
		binary.LittleEndian.PutUint64(b.hi[offset:], hi)
	}
	b.encloseBudgets(vectors)
}

func (b *box) encloseBudgets(vectors []byte) {
	width := len(b.lo)
	lo, hi := ^uint32(0), uint32(0)
	for i := width - 4; i < len(vectors); i += width {
		p := binary.LittleEndian.Uint32(vectors[i : i+4])
		lo, hi = min(lo, p), max(hi, p)
	}
	b.lo.setBudget(lo)
	b.hi.setBudget(hi)
}
