package breeding

import (
	"encoding/binary"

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
		lo, hi := ^uint64(topBits), uint64(0)
		for i := offset; i < len(rows); i += width {
			word := binary.LittleEndian.Uint64(rows[i : i+wordSize])
			if ((hi|topBits)-word)&((word|topBits)-lo)&topBits != topBits {
				lo, _ = order(lo, word)
				_, hi = order(hi, word)
			}
		}
		binary.LittleEndian.PutUint64(b.lo[offset:], lo)
		binary.LittleEndian.PutUint64(b.hi[offset:], hi)
	}
	b.enclosePotency(rows)
}

func (b *box) enclosePotency(rows []byte) {
	width := len(b.lo)
	lo, hi := ^uint32(0), uint32(0)
	for i := width - 4; i < len(rows); i += width {
		p := binary.LittleEndian.Uint32(rows[i : i+4])
		lo, hi = min(lo, p), max(hi, p)
	}
	b.lo.setPotency(lo)
	b.hi.setPotency(hi)
}
