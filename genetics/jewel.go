// This file has the kinds of family jewel, and says which genes earn them.
// Package census works out which kitties hold them.

package genetics

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Jewel is the mark that the game's site gives to the first kitties that
// showed a cattribute, and to their descendants that show it. A greater Jewel is
// a better one.
type Jewel uint8

// The jewels, from the commonest to the rarest.
const (
	NoJewel Jewel = iota
	Lapis
	Amethyst
	Gilded
	Diamond
)

// LastJewelPosition is how many discoverers of a cattribute get a jewel.
const LastJewelPosition = 500

var jewels = [...]struct {
	name         string
	lastPosition int
}{
	NoJewel: {"none", 0}, Lapis: {"lapis", LastJewelPosition}, Amethyst: {"amethyst", 100},
	Gilded: {"gilded", 10}, Diamond: {"diamond", 1},
}

// JewelAt returns the jewel for a position among a cattribute's discoverers,
// counted from 1. Position 0 stands for none.
func JewelAt(position int) Jewel {
	for j := Diamond; j > NoJewel && position > 0; j-- {
		if position <= jewels[j].lastPosition {
			return j
		}
	}
	return NoJewel
}

// ParseJewel reads "diamond", "gilded", "amethyst" or "lapis", in any letter case.
func ParseJewel(name string) (Jewel, error) {
	for j := Diamond; j > NoJewel; j-- {
		if strings.EqualFold(name, j.String()) {
			return j, nil
		}
	}
	return NoJewel, fmt.Errorf("no jewel %q: the jewels are diamond, gilded, amethyst and lapis", name)
}

// String returns the jewel's name, such as "diamond".
func (j Jewel) String() string { return jewels[j].name }

// MarshalText returns the jewel's name.
func (j Jewel) MarshalText() ([]byte, error) { return []byte(j.String()), nil }

// JewelPositions are a kitty's jewels: for each trait, the position that it has
// for the cattribute that it shows, or 0 if that has no jewel.
type JewelPositions [NumTraits]uint16

// Best returns the best of the jewels.
func (p JewelPositions) Best() (best Jewel) {
	for _, position := range p {
		best = max(best, JewelAt(int(position)))
	}
	return best
}

// EarnsJewels reports whether the game gives jewels for showing the gene. It
// gives none for the cattributes that it began with, and none is known for a gene
// that it has not named.
func (g Gene) EarnsJewels() bool { return jewelGenes()[g.trait].Has(g.value) }

var jewelGenes = sync.OnceValue(func() (sets [NumTraits]ValueSet) {
	original := strings.Fields(`aquamarine beard chestnut chocolate coffee crazy granitegrey greymatter happygokitty
		himalayan jaguar kittencream lemonade luckystripe mintgreen munchkin orangesoda pouty ragamuffin royalpurple
		salmon shadowgrey simple sizzurp soserious sphynx strawberry swampgreen thicccbrowz topaz totesbasic`)
	for g := range AllGenes() {
		if name := geneNames[g.trait][g.value]; name != "" && !slices.Contains(original, name) {
			sets[g.trait] |= 1 << g.value
		}
	}
	return sets
})
