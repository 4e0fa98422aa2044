// This file reads a genome in each of the notations that players use.

package genetics

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrRounded is the error for a genome that has been through a floating-point
// number, which keeps about 10 of its 48 genes.
var ErrRounded = errors.New(
	"the genes were rounded, as a spreadsheet does to long numbers; store them as text, in kai or 0x hex")

// A number with no more digits than a kitty's id can have is taken for one, and not for a genome.
const (
	maxIDDigits    = 10
	maxIDHexDigits = 8
)

var (
	scientific    = regexp.MustCompile(`^\d([.,]\d+)?e\+?\d{1,3}$`)
	grouped       = regexp.MustCompile(`^\d{1,3}(,\d{3})+$|^\d{1,3}(\.\d{3})+$`)
	binaryDigits  = regexp.MustCompile(`^0b[01]{33,256}$|^[01]{200,256}$`)
	twoDigitCodes = regexp.MustCompile(`^\d\d([-,]?\d\d){47}$`)
	someCodes     = regexp.MustCompile(`^\d\d(-?\d\d){20,}$`)
	zeroCents     = regexp.MustCompile(`[.,]00?$`)
)

// ParseGenome reads a genome in hex, decimal, binary or kai, in any letter case, or as
// 48 two-digit codes in kai's order, such as "09-09-09-09 06-07-07-04 …".
// Without "0x", 48 characters (spaces aside) are always kai, and hex needs at
// least 56 digits, so that a kai string with a character lost is not misread.
// What is more likely an id, an address or a damaged genome is refused.
func ParseGenome(s string) (Genome, error) {
	if len(s) > 512 {
		return Genome{}, fmt.Errorf("%d characters are too many for a genome", len(s))
	}
	groups := strings.Fields(strings.ToLower(s))
	text := strings.Join(groups, "")
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		return parseHex(digits)
	}
	switch {
	case utf8.RuneCountInString(text) == kaiLength && strings.Trim(text, "0123456789e+-.,") != "" &&
		!strings.Contains(text, "-"):
		return parseKai(text) // first, because an import may have millions and the patterns below are slow
	case binaryDigits.MatchString(text):
		return parseBinary(strings.TrimPrefix(text, "0b"))
	case twoDigitCodes.MatchString(text):
		return parseCodes(strings.NewReplacer("-", "", ",", "").Replace(text))
	case strings.Contains(text, "-") && someCodes.MatchString(text):
		return Genome{}, fmt.Errorf("a genome has 48 two-digit codes, and this has %d", (len(text)-strings.Count(text, "-"))/2)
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
	var values [kaiLength]uint8
	for i, r := range []rune(text) {
		v := strings.IndexRune(kaiDigits, r)
		if v < 0 {
			return Genome{}, fmt.Errorf("kai has no %q (character %d of 48): it uses 1 to 9 and a to x, without l", r, i+1)
		}
		values[i] = uint8(v)
	}
	return inKaiOrder(values), nil
}

// parseCodes reads 48 genes of two decimal digits each.
func parseCodes(digits string) (Genome, error) {
	var values [kaiLength]uint8
	for i := range values {
		v, err := strconv.ParseUint(digits[2*i:2*i+2], 10, 5)
		if err != nil {
			return Genome{}, fmt.Errorf("code %d of 48 is %s, but a gene runs from 00 to 31", i+1, digits[2*i:2*i+2])
		}
		values[i] = uint8(v)
	}
	return inKaiOrder(values), nil
}

// inKaiOrder makes a genome of its genes, given from the last to the first.
func inKaiOrder(values [kaiLength]uint8) (g Genome) {
	for t := range Trait(NumTraits) {
		v := values[kaiLength-NumSlots*(int(t)+1):]
		g = g.With(t, Quad{v[3], v[2], v[1], v[0]})
	}
	return g
}

func parseBinary(digits string) (Genome, error) {
	if n := len(digits); digits[0] == '0' && n != 240 && n != 256 {
		return Genome{}, fmt.Errorf(
			"the genes are padded with zeros, but have %d bits and not 240 or 256: one lost or added shifts the rest", n)
	}
	return parseNumber(digits, 2)
}

func parseHex(digits string) (Genome, error) {
	switch n := len(digits); {
	case n <= maxIDHexDigits:
		return Genome{}, fmt.Errorf("%q is too short to be genes", "0x"+digits)
	case n == 40:
		return Genome{}, fmt.Errorf("0x%s has 40 digits, like an address: a genome has 60 or 64", digits)
	case strings.HasPrefix(digits, "00") && n != 60 && n != 64:
		return Genome{}, fmt.Errorf(
			"the genes are padded with zeros, but have %d hex digits and not 64: one lost or added shifts the rest", n)
	}
	return parseNumber(digits, 16)
}

func parseDecimal(digits string) (Genome, error) {
	if len(digits) <= maxIDDigits {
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
