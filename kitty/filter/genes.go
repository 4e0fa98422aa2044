// This file reads the terms that look for genes in some of a kitty's slots.

package filter

import (
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/kitty"
)

// A place is where among a trait's four genes a term looks.
type place struct {
	slots    []genetics.Slot
	purebred bool // all four genes must also be the same
}

var (
	shown    = place{slots: []genetics.Slot{genetics.Primary}}
	purebred = place{slots: shown.slots, purebred: true}
)

// holds reports whether one of the values is in the place.
func (p place) holds(quad genetics.Quad, values genetics.ValueSet) bool {
	for _, slot := range p.slots {
		if values.Has(quad[slot]) {
			return !p.purebred || quad.Purebred()
		}
	}
	return false
}

// readShown reads a term about what a kitty shows. These readers leave the names
// to [genetics.Catalog.ParseTarget], so that a filter and a target always agree on them.
func readShown(catalog *genetics.Catalog, key, value string) (criterion, error) {
	target, err := catalog.ParseTarget(strings.TrimPrefix(key+":"+value, ":"))
	if key == "" && strings.Contains(value, ",") {
		// Bare names joined by commas are alternatives within a trait, and all of the traits must match.
		c := whether(func(k *kitty.Kitty) bool { return target.Matches(k.Genes) })
		c.genes = target.Genes()
		return c, err
	}
	return hasAnyGene(target.Genes(), shown, !isTier(value)), err
}

func readGenesIn(slots []genetics.Slot) reader {
	return func(catalog *genetics.Catalog, _, value string) (criterion, error) {
		target, err := catalog.ParseTarget(value)
		return hasAnyGene(target.Genes(), place{slots: slots}, !isTier(value)), err
	}
}

func readPurebred(catalog *genetics.Catalog, _, value string) (criterion, error) {
	target, err := catalog.ParseTarget(value)
	return hasAnyGene(target.Genes(), purebred, !isTier(value)), err
}

func readAnyPurebred(*genetics.Catalog, string, string) (criterion, error) {
	return hasAnyGene(slices.Collect(genetics.AllGenes()), purebred, false), nil
}

// hasAnyGene looks for genes in a place. If the user did not ask for them by name, but for a
// whole tier or the like, the criterion gives the ones that a kitty has as its reasons.
func hasAnyGene(genes []genetics.Gene, where place, byName bool) criterion {
	var wanted [genetics.NumTraits]genetics.ValueSet
	var traits []genetics.Trait
	for _, g := range genes {
		if wanted[g.Trait()] == 0 {
			traits = append(traits, g.Trait())
		}
		wanted[g.Trait()] |= 1 << g.Value()
	}
	c := whether(func(k *kitty.Kitty) bool {
		return slices.ContainsFunc(traits, func(t genetics.Trait) bool { return where.holds(k.Genes.Quad(t), wanted[t]) })
	})
	if byName {
		c.genes = genes
		return c
	}
	c.reasons = func(k *kitty.Kitty, catalog *genetics.Catalog) (labels []string) {
		for _, g := range genes {
			if where.holds(k.Genes.Quad(g.Trait()), 1<<g.Value()) {
				labels = append(labels, catalog.DistinctLabel(g))
			}
		}
		return labels
	}
	return c
}

func isTier(name string) bool {
	for tier := genetics.Base; tier <= genetics.M5; tier++ {
		if tier.String() == name {
			return true
		}
	}
	return false
}
