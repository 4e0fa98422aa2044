// This file is the filter terms that look for genes in some of a kitty's slots.

package filter

import (
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/kitty"
)

var slotsByKey = map[string][]genetics.Slot{
	"p": {genetics.Primary}, "h1": {genetics.H1}, "h2": {genetics.H2}, "h3": {genetics.H3},
	"d": {genetics.Primary}, "r1": {genetics.H1}, "r2": {genetics.H2}, "r3": {genetics.H3},
	"hidden":  {genetics.H1, genetics.H2, genetics.H3},
	"carries": {genetics.Primary, genetics.H1, genetics.H2, genetics.H3},
}

// readGenes reads names as a target does, so that the two always agree on them.
func readGenes(catalog *genetics.Catalog, key, value string) (criterion, error) {
	text := key + ":" + value
	if key == "" || key == "pure" || slotKeys.MatchString(key) {
		text = value
	}
	target, err := catalog.ParseTarget(text)
	if key == "" && strings.Contains(value, ",") {
		// Bare names joined by commas are alternatives within a trait, and all of the traits.
		c := whether(func(k *kitty.Kitty) bool { return target.Matches(k.Genes) })
		c.genes = target.Genes()
		return c, err
	}
	return hasAnyGene(target.Genes(), key), err
}

// hasAnyGene looks for genes in the slots that a key names. A key that names none means the primary.
func hasAnyGene(genes []genetics.Gene, key string) criterion {
	var slots []genetics.Slot
	for _, part := range alternatives(key) {
		slots = append(slots, slotsByKey[part]...)
	}
	if slots == nil {
		slots = slotsByKey["p"]
	}
	var wanted [genetics.NumTraits]genetics.ValueSet
	for _, g := range genes {
		wanted[g.Trait()] |= 1 << g.Value()
	}
	c := whether(func(k *kitty.Kitty) bool {
		for trait, values := range wanted {
			if values == 0 {
				continue
			}
			quad := k.Genes.Quad(genetics.Trait(trait))
			inSlot := slices.ContainsFunc(slots, func(slot genetics.Slot) bool { return values.Has(quad[slot]) })
			if inSlot && (key != "pure" || quad.Purebred()) {
				return true
			}
		}
		return false
	})
	c.genes = genes
	return c
}

func hasGene(k *kitty.Kitty, g genetics.Gene, key string) bool {
	return k.Genes.Quad(g.Trait()).Values().Has(g.Value()) && hasAnyGene([]genetics.Gene{g}, key).holds(k, nil)
}

func isTier(name string) bool {
	for tier := genetics.Base; tier <= genetics.M5; tier++ {
		if tier.String() == name {
			return true
		}
	}
	return false
}
