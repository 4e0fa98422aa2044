// This file reads the terms that only a census of the whole game can answer: jewel:, mewtation: and rarity:.

package filter

import (
	"cmp"
	"fmt"
	"strings"

	"cattery/genetics"
	"cattery/internal/typed"
	"cattery/kitty"
)

// readJewel reads a kind of jewel, a cattribute or "any". After "mewtation:" only a kitty's own discoveries count.
func readJewel(catalog *genetics.Catalog, key, value string) (criterion, error) {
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
	jewelsOf := func(k *kitty.Kitty, judge *Judge) genetics.JewelPositions { return judge.Jewels(k).Value }
	if key == discoveryKey {
		jewelsOf = func(k *kitty.Kitty, judge *Judge) genetics.JewelPositions { return judge.Discoveries(k) }
	}
	unknown := func(k *kitty.Kitty, given *filterContext) bool {
		return given.judge == nil || !given.judge.Jewels(k).Known
	}
	return criterion{unknown: unknown, holds: func(k *kitty.Kitty, given *filterContext) bool {
		if given.judge == nil {
			return false
		}
		for t, position := range jewelsOf(k, given.judge) {
			if position > 0 && kinds[genetics.JewelAt(int(position))] &&
				genes[t].Has(k.Genes.Quad(genetics.Trait(t))[genetics.Primary]) {
				return true
			}
		}
		return false
	}}, nil
}

const discoveryKey = "mewtation"

func readDiscoverer(catalog *genetics.Catalog, _, _ string) (criterion, error) {
	return readJewel(catalog, discoveryKey, "any")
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
