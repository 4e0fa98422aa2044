// This file is a genome, and the notations that it is written in.

package genetics

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"unicode/utf8"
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

// ErrRounded is the error for a genome that has been through a floating-point
// number, which keeps about 10 of its 48 genes.
var ErrRounded = errors.New(
	"the genes were rounded, as a spreadsheet does to long numbers; store them as text, in kai or 0x hex")

var (
	scientific = regexp.MustCompile(`^\d([.,]\d+)?e\+?\d{1,3}$`)
	grouped    = regexp.MustCompile(`^\d{1,3}(,\d{3})+$|^\d{1,3}(\.\d{3})+$`)
	zeroCents  = regexp.MustCompile(`[.,]00?$`)
)

// ParseGenome reads a genome in hex, decimal or kai, in any letter case.
// Without "0x", 48 characters (spaces aside) are always kai, and hex needs at
// least 56 digits, so that a kai string with a character lost is not misread.
// What is more likely an id, an address or a damaged genome is refused.
func ParseGenome(s string) (Genome, error) {
	if len(s) > 256 {
		return Genome{}, fmt.Errorf("%d characters are too many for a genome", len(s))
	}
	groups := strings.Fields(strings.ToLower(s))
	text := strings.Join(groups, "")
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		return parseHex(digits)
	}
	if scientific.MatchString(text) {
		return Genome{}, ErrRounded
	}
	length := utf8.RuneCountInString(text)
	if length == kaiLength {
		return parseKai(text)
	}
	text = zeroCents.ReplaceAllString(text, "")
	if grouped.MatchString(text) {
		return parseDecimal(strings.NewReplacer(",", "", ".", "").Replace(text))
	}
	decimal := text != "" && strings.Trim(text, "0123456789") == ""
	switch {
	case decimal && (length == 60 || length == 64) && text[0] != '0':
		return Genome{}, fmt.Errorf("%s could be hex or decimal: write hex with 0x", text)
	case decimal && length != 60 && length != 64 && (len(groups) == 1 || length > 64):
		return parseDecimal(text)
	case length >= 56:
		return parseNumber(text, 16)
	}
	return Genome{}, fmt.Errorf("%q is not a genome: kai has 48 characters and this has %d; hex starts with 0x", s, length)
}

func parseKai(text string) (Genome, error) {
	var quads [NumTraits]Quad
	for i, r := range []rune(text) {
		v := strings.IndexRune(kaiDigits, r)
		if v < 0 {
			return Genome{}, fmt.Errorf("kai has no %q (character %d of 48): it uses 1 to 9 and a to x, without l", r, i+1)
		}
		position := kaiLength - 1 - i
		quads[position/NumSlots][position%NumSlots] = uint8(v)
	}
	var g Genome
	for t, q := range quads {
		g = g.With(Trait(t), q)
	}
	return g, nil
}

func parseHex(digits string) (Genome, error) {
	switch n := len(digits); {
	case n == 40:
		return Genome{}, fmt.Errorf("0x%s has 40 digits, like an address: a genome has 60 or 64", digits)
	case strings.HasPrefix(digits, "00") && n != 60 && n != 64:
		return Genome{}, fmt.Errorf(
			"the genes are padded with zeros, but have %d hex digits and not 64: one lost or added shifts the rest", n)
	}
	return parseNumber(digits, 16)
}

func parseDecimal(digits string) (Genome, error) {
	if len(digits) <= 10 {
		return Genome{}, fmt.Errorf("%q is too short to be genes", digits)
	}
	g, err := parseNumber(digits, 10)
	if err != nil || len(digits) <= 40 {
		return g, err
	}
	// A float64 prints as at most 17 digits and then zeros, or in full as 53
	// bits and then zero bits.
	n := new(big.Int).SetBytes(g[:])
	if len(strings.TrimRight(digits, "0")) <= 17 || n.BitLen()-int(n.TrailingZeroBits()) <= 53 {
		return Genome{}, ErrRounded
	}
	return g, nil
}

func parseNumber(digits string, base int) (g Genome, err error) {
	n, ok := new(big.Int).SetString(digits, base)
	if !ok || strings.ContainsAny(digits, "+-") {
		return g, fmt.Errorf("%q is not a genome in hex, decimal or kai", digits)
	}
	if n.BitLen() > 256 {
		return g, fmt.Errorf("%s is too large for a genome, which has 256 bits", digits)
	}
	n.FillBytes(g[:])
	return g, nil
}
