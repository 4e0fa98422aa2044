// This file reads the terms that only a census of the whole game can answer: jewel: and rarity:.

package filter

import (
	"cmp"
	"fmt"
	"strings"

	"cattery/genetics"
	"cattery/internal/typed"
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

// readJewel reads a kind of jewel, a cattribute or "any".
func readJewel(catalog *genetics.Catalog, _, value string) (criterion, error) {
	choice, err := catalog.ParseJewelChoice(value)
	if err != nil {
		return criterion{}, err
	}
	var kinds [genetics.Diamond + 1]bool
	for _, kind := range choice.Kinds {
		kinds[kind] = true
	}
	var genes [genetics.NumTraits]genetics.ValueSet
	for _, g := range choice.Genes {
		genes[g.Trait()] |= 1 << g.Value()
	}
	unknown := func(k *kitty.Kitty, given *filterContext) bool { return !given.jewelsOf(k).Known }
	return criterion{unknown: unknown, holds: func(k *kitty.Kitty, given *filterContext) bool {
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
	within, err := parseRange(value, func(s string) (float64, error) {
		if strings.Contains(value, "%") {
			percent, err := typed.Share(strings.TrimSuffix(s, "%") + "%") // one sign serves both ends of "1-5%"
			return percent * float64(catalog.Tally().Kitties) / 100, err
		}
		n, err := typed.Whole(s)
		if err != nil {
			err = fmt.Errorf("%w; give a number of kitties or a share, as in rarity:<500 and rarity:<0.1%%", err)
		}
		return float64(n), err
	}, cmp.Compare)
	return whether(func(k *kitty.Kitty) bool {
		_, shownBy := catalog.Rarest(k.Genes)
		return within(float64(shownBy))
	}), inTerm(key, err)
}
