// This file is the filter terms that only a census of the whole game can answer: jewel: and rarity:.

package filter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cattery/genetics"
	"cattery/kitty"
)

// A JewelSource gives a kitty's family jewels, if they are known.
type JewelSource func(*kitty.Kitty) kitty.Optional[genetics.JewelPositions]

// WithJewels returns the filter with the source of kitties' jewels. Without one, every kitty's jewels are unknown.
func (f Filter) WithJewels(source JewelSource) Filter {
	context := *f.given()
	context.jewels, f.context = source, &context
	return f
}

func (c *filterContext) jewelsOf(k *kitty.Kitty) (jewels kitty.Optional[genetics.JewelPositions]) {
	if c.jewels != nil {
		jewels = c.jewels(k)
	}
	return jewels
}

// AsksForJewels reports whether the filter has a jewel: term, and so needs [Filter.WithJewels].
func (f Filter) AsksForJewels() bool { return f.hasKey("jewel") }

// AsksForCensus reports whether the filter has a jewel: or a rarity: term.
func (f Filter) AsksForCensus() bool { return f.hasKey("jewel") || f.hasKey("rarity") }

// AsksForAwards reports whether the filter asks about a fancy or a purrstige.
func (f Filter) AsksForAwards() bool {
	for c := range f.criteria {
		if len(c.recipes) > 0 {
			return true
		}
	}
	return false
}

// AsksOnlyOfBirth reports whether the filter can be answered from what never changes about a kitty, which is all that
// a census has.
func (f Filter) AsksOnlyOfBirth() bool {
	for c := range f.criteria {
		isKind := slices.Contains([]string{"exclusive", "pure", "fancy", "purrstige"}, c.value)
		if c.key == "is" && !isKind ||
			slices.Contains([]string{"price", "cooldown", "owner", "tag", "name", "note", "virgin"}, c.key) {
			return false
		}
	}
	return true
}

// AsksForFamily reports whether the filter asks about a kitty's generation or parents.
func (f Filter) AsksForFamily() bool {
	return slices.ContainsFunc([]string{"gen", "generation", "parent", "matron", "sire"}, f.hasKey)
}

func (f Filter) hasKey(key string) bool {
	for c := range f.criteria {
		if c.key == key {
			return true
		}
	}
	return false
}

// readJewel reads a kind of jewel, a cattribute or "any". The site's word for a jewel is "mewtation".
func readJewel(catalog *genetics.Catalog, _, value string) (criterion, error) {
	choice, err := catalog.ParseJewelChoice(value)
	if err != nil {
		return criterion{}, err
	}
	if catalog.Tally() == nil {
		return criterion{}, genetics.ErrNoTally
	}
	var kinds [genetics.Diamond + 1]bool
	for _, kind := range choice.Kinds {
		kinds[kind] = true
	}
	var genes [genetics.NumTraits]genetics.ValueSet
	for _, g := range choice.Genes {
		genes[g.Trait()] |= 1 << g.Value()
	}
	return criterion{key: "jewel", value: value, holds: func(k *kitty.Kitty, given *filterContext) bool {
		for t, position := range given.jewelsOf(k).Value {
			if position > 0 && kinds[genetics.JewelAt(int(position))] &&
				genes[t].Has(k.Genes.Quad(genetics.Trait(t))[genetics.Primary]) {
				return true
			}
		}
		return false
	}}, nil
}

// readRarity reads a range for how many kitties show a kitty's rarest cattribute: a number, or a share such as "<0.1%".
func readRarity(catalog *genetics.Catalog, key, value string) (criterion, error) {
	tally := catalog.Tally()
	if tally == nil {
		return criterion{}, genetics.ErrNoTally
	}
	isShare := strings.Contains(value, "%")
	within, err := parseRange(strings.ReplaceAll(value, "%", ""), func(s string) (float64, error) {
		n, err := strconv.ParseFloat(s, 64)
		if err != nil || strings.Trim(s, "0123456789.") != "" || !isShare && strings.Contains(s, ".") {
			return 0, fmt.Errorf("%q is not a number of kitties or a share, as in rarity:<500 and rarity:<0.1%%", s)
		}
		if isShare {
			return n * float64(tally.Kitties) / 100, nil
		}
		return n, nil
	}, cmp.Compare)
	return whether(func(k *kitty.Kitty) bool {
		_, shownBy := catalog.Rarest(k.Genes)
		return within(float64(shownBy))
	}), inTerm(key, err)
}
