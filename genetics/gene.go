// This file is the parts of a genome: traits, slots, genes and their tiers.

package genetics

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A Trait is one of the twelve groups of four genes in a genome.
type Trait uint8

// The traits, from the least significant end of a genome.
const (
	Fur Trait = iota
	Pattern
	EyeColor
	EyeShape
	BaseColor
	HighlightColor
	AccentColor
	WildElement
	Mouth
	Environment
	Secret
	Purrstige
)

// The dimensions of a genome.
const (
	NumTraits = 12 // traits in a genome
	NumSlots  = 4  // genes in a trait
	NumValues = 32 // values that a gene can take
)

var traits = [NumTraits]struct{ code, name string }{
	{"FU", "Fur"}, {"PA", "Pattern"}, {"EC", "Eye color"}, {"ES", "Eye shape"},
	{"BC", "Base color"}, {"HC", "Highlight color"}, {"AC", "Accent color"}, {"WE", "Wild element"},
	{"MO", "Mouth"}, {"EN", "Environment"}, {"SE", "Secret"}, {"PU", "Purrstige"},
}

// ParseTrait reads a trait's code ("ES") or name ("eye shape", "eye-shape"), or the
// name that the game's site has for it ("eyes").
func ParseTrait(s string) (Trait, error) {
	want := strings.ReplaceAll(fold(s), "colour", "color")
	for t, trait := range traits {
		if want == fold(trait.code) || want == fold(trait.name) || slices.Contains(siteTraitNames[t], want) {
			return Trait(t), nil
		}
	}
	return 0, fmt.Errorf("no trait %q: the traits are FU, PA, EC, ES, BC, HC, AC, WE, MO, EN, SE and PU", s)
}

// String returns the trait's code, such as "FU".
func (t Trait) String() string { return traits[t].code }

// Name returns the trait's name, such as "Fur".
func (t Trait) Name() string { return traits[t].name }

// Gene returns the trait's gene of the given value, which is taken modulo 32.
func (t Trait) Gene(value uint8) Gene { return Gene{t, value % NumValues} }

// MarshalText returns the trait's code.
func (t Trait) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what [ParseTrait] reads.
func (t *Trait) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTrait(string(text))
	return err
}

// A Slot is one of the four places in a trait.
type Slot uint8

// A kitty shows the gene in its primary slot, and hides the others.
const (
	Primary Slot = iota
	H1
	H2
	H3
)

// String returns "P", "H1", "H2" or "H3".
func (s Slot) String() string { return [NumSlots]string{"P", "H1", "H2", "H3"}[s] }

// MarshalText returns the slot's name.
func (s Slot) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// A Tier counts the mutations between a gene and the base genes.
type Tier uint8

// The tiers. M5 is gene 31, which the formula allows but no kitty is known to have.
const (
	Base Tier = iota
	M1
	M2
	M3
	M4
	M5
)

// String returns "base", or "m1" to "m5".
func (t Tier) String() string {
	if t == Base {
		return "base"
	}
	return "m" + strconv.Itoa(int(t))
}

// MarshalText returns the tier's name.
func (t Tier) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// A Gene is one of the 32 values of one trait. The zero Gene is FU00.
type Gene struct {
	trait Trait
	value uint8
}

// ParseGene reads a gene's code, such as "FU14", in any letter case. For names,
// see [Catalog.Lookup].
func ParseGene(code string) (Gene, error) {
	if len(code) == 4 {
		t, traitErr := ParseTrait(code[:2])
		v, valueErr := strconv.ParseUint(code[2:], 10, 5)
		if traitErr == nil && valueErr == nil {
			return t.Gene(uint8(v)), nil
		}
	}
	return Gene{}, fmt.Errorf("%q is not a gene code such as FU14", code)
}

// Trait returns the trait that the gene belongs to.
func (g Gene) Trait() Trait { return g.trait }

// Value returns the gene's number within its trait, from 0 to 31.
func (g Gene) Value() uint8 { return g.value }

// Tier returns the gene's tier.
func (g Gene) Tier() Tier {
	// Each mutation halves the distance to 32, which adds a leading one bit.
	return Tier(bits.LeadingZeros8(^(g.value << 3)))
}

// MutatesFrom returns the two other genes that mutate into g. A base gene has
// none, and nor has gene 31: the formula makes it only from gene 30 and itself.
func (g Gene) MutatesFrom() (a, b Gene, ok bool) {
	if g.Tier() == Base || g.Tier() == M5 {
		return Gene{}, Gene{}, false
	}
	even := (g.value - 16) * 2
	return Gene{g.trait, even}, Gene{g.trait, even + 1}, true
}

var codes = func() (all [NumTraits][NumValues]string) {
	for t := range all {
		for v := range all[t] {
			all[t][v] = fmt.Sprintf("%s%02d", Trait(t), v)
		}
	}
	return all
}()

// String returns the gene's code, such as "FU14".
func (g Gene) String() string { return codes[g.trait][g.value] }

// MarshalText returns the gene's code.
func (g Gene) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads a gene's code.
func (g *Gene) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGene(string(text))
	return err
}

// AllGenes yields all 384 genes, by trait and then by value.
func AllGenes() iter.Seq[Gene] {
	return func(yield func(Gene) bool) {
		for t := range Trait(NumTraits) {
			for v := range uint8(NumValues) {
				if !yield(Gene{t, v}) {
					return
				}
			}
		}
	}
}

// A ValueSet is a set of the gene values of one trait: bit v stands for value v.
type ValueSet uint32

const allValues = ^ValueSet(0)

// Has reports whether the set holds the value.
func (s ValueSet) Has(value uint8) bool { return s>>value&1 != 0 }

// All yields the set's values in rising order.
func (s ValueSet) All() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for rest := uint32(s); rest != 0; rest &= rest - 1 {
			if !yield(uint8(bits.TrailingZeros32(rest))) {
				return
			}
		}
	}
}
