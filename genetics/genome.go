// This file is a genome, and how it is written out.

package genetics

import (
	"encoding/binary"
	"encoding/hex"
	"math/big"
)

// A Genome is the contract's uint256, most significant byte first. Its low 240
// bits are 48 genes. The top 16 are not inherited, but enter the hash in [Mix].
type Genome [32]byte

// A Quad is the four gene values of one trait, indexed by [Slot].
type Quad [NumSlots]uint8

// Values returns the values that stand in any slot.
func (q Quad) Values() ValueSet { return 1<<q[0] | 1<<q[1] | 1<<q[2] | 1<<q[3] }

// Purebred reports whether all four slots hold the same gene.
func (q Quad) Purebred() bool { return q[0] == q[1] && q[0] == q[2] && q[0] == q[3] }

// window gives the four bytes that hold a trait's 20 bits, and their shift.
func (t Trait) window() (start, shift int) { return 28 - int(t)*20/8, int(t) * 20 % 8 }

// Quad returns the four genes of a trait.
func (g Genome) Quad(t Trait) Quad {
	start, shift := t.window()
	w := binary.BigEndian.Uint32(g[start:]) >> shift
	return Quad{uint8(w & 31), uint8(w >> 5 & 31), uint8(w >> 10 & 31), uint8(w >> 15 & 31)}
}

// With returns the genome with the four genes of a trait replaced.
func (g Genome) With(t Trait, q Quad) Genome {
	start, shift := t.window()
	w := binary.BigEndian.Uint32(g[start:]) &^ (0xfffff << shift)
	for slot, v := range q {
		w |= uint32(v&31) << (shift + 5*slot)
	}
	binary.BigEndian.PutUint32(g[start:], w)
	return g
}

// Gene returns the gene in one slot of a trait.
func (g Genome) Gene(t Trait, s Slot) Gene { return Gene{t, g.Quad(t)[s]} }

func (g *Genome) shows(gene Gene) bool {
	start, shift := gene.trait.window()
	return uint8(binary.BigEndian.Uint32(g[start:])>>shift&31) == gene.value
}

// String returns "0x" and 64 hex digits.
func (g Genome) String() string { return "0x" + hex.EncodeToString(g[:]) }

// Decimal returns the genome as a decimal number.
func (g Genome) Decimal() string { return new(big.Int).SetBytes(g[:]).String() }

const (
	kaiDigits = "123456789abcdefghijkmnopqrstuvwx"
	kaiLength = NumTraits * NumSlots
)

// Kai returns the 48 genes in kai notation: 12 groups, with fur last.
func (g Genome) Kai() string {
	text := make([]byte, 0, kaiLength+NumTraits)
	for t := NumTraits - 1; t >= 0; t-- {
		q := g.Quad(Trait(t))
		text = append(text, ' ', kaiDigits[q[H3]], kaiDigits[q[H2]], kaiDigits[q[H1]], kaiDigits[q[Primary]])
	}
	return string(text[1:])
}

// MarshalText returns the genome in hex.
func (g Genome) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads what [ParseGenome] reads.
func (g *Genome) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGenome(string(text))
	return err
}
