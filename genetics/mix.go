// This file is the contract's mixGenes: the kitten that one birth gives.

package genetics

import (
	"encoding/binary"

	"golang.org/x/crypto/sha3"
)

// Mix is the contract's mixGenes: the kitten that two parents give when the
// birth draws on the given block. See [SeedBlock] for which block that is.
func Mix(matron, sire Genome, block uint64, blockHash [32]byte) Genome {
	var number [32]byte
	binary.BigEndian.PutUint64(number[24:], block)
	keccak := sha3.NewLegacyKeccak256()
	for _, word := range [...][32]byte{blockHash, matron, sire, number} {
		keccak.Write(word[:])
	}
	var random bitSource
	keccak.Sum(random.hash[:0])

	var m, s [NumTraits]Quad
	for t := range Trait(NumTraits) {
		m[t], s[t] = matron.Quad(t), sire.Quad(t)
		for j := H3; j > Primary; j-- {
			if random.draw(2) == 0 {
				m[t][j], m[t][j-1] = m[t][j-1], m[t][j]
			}
			if random.draw(2) == 0 {
				s[t][j], s[t][j-1] = s[t][j-1], s[t][j]
			}
		}
	}

	var kitten Genome
	for t := range Trait(NumTraits) {
		var q Quad
		for j := range Slot(NumSlots) {
			a, b := m[t][j], s[t][j]
			// The three bits are spent whenever the parities differ, even if
			// the genes are no pair.
			if j == Primary && (a^b)&1 == 1 {
				if mutant, eighths := mutation(a, b); Odds(random.draw(3)) < eighths {
					q[j] = mutant
					continue
				}
			}
			q[j] = a
			if random.draw(1) == 1 {
				q[j] = b
			}
		}
		kitten = kitten.With(t, q)
	}
	return kitten
}

// mutation gives the gene that two primaries mutate into, and in how many
// births of eight. Only 2k and 2k+1 do.
func mutation(a, b uint8) (mutant uint8, eighths Odds) {
	switch {
	case a^b != 1:
		return 0, 0
	case a < 24:
		return a/2 + 16, 2
	default:
		return a/2 + 16, 1
	}
}

// A bitSource deals out a hash from its least significant end. A birth takes at
// most 144 bits for the swaps and 84 to inherit, so it never runs dry.
type bitSource struct {
	hash [32]byte
	used int
}

func (b *bitSource) draw(n int) (v uint8) {
	for i := range n {
		v |= b.hash[31-b.used/8] >> (b.used % 8) & 1 << i
		b.used++
	}
	return v
}

// SeedBlock returns the block that decides a birth in block birth, and the last
// block in which a birth gives that same kitten. The target is the matron's
// cooldownEndBlock - 1, and birth must come after it. The contract sees only
// 256 block hashes, so a late birth draws on a later block than its target.
func SeedBlock(target, birth uint64) (seed, lastBirth uint64) {
	seed = birth - 1 - (birth-1-target)%256
	return seed, seed + 256
}
