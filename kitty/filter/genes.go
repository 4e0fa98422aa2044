// This file reads the terms that look for genes in some of a kitty's slots.

package filter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/typed"
	"cattery/kitty"
)

// A place is where among a trait's four genes a term looks.
type place struct {
	slots    []genetics.Slot
	purebred bool // all four genes must also be the same
}

var (
	shown    = place{slots: []genetics.Slot{genetics.Primary}}
	anywhere = place{slots: []genetics.Slot{genetics.Primary, genetics.H1, genetics.H2, genetics.H3}}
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

// readCopies reads a range and a name. It counts the slots that hold any gene that the name stands for.
func readCopies(catalog *genetics.Catalog, key, value string) (criterion, error) {
	count, name, _ := strings.Cut(value, ":")
	target, err := catalog.ParseTarget(name)
	if err != nil {
		return criterion{}, err
	}
	within, err := parseRange(count, typed.Whole, cmp.Compare)
	if err != nil {
		return criterion{}, inTerm(key, err)
	}
	sets := byTrait(target.Genes())
	wanted := make([]bool, len(sets)*genetics.NumSlots+1)
	for n := range wanted {
		wanted[n] = within(uint64(n))
	}
	if !slices.Contains(wanted, true) {
		return criterion{}, fmt.Errorf("%s:%s can never hold: a kitty has from 0 to %d", key, value, len(wanted)-1)
	}
	c := hasAnyGene(target.Genes(), anywhere, !isTier(name))
	c.holds = func(k *kitty.Kitty, _ *filterContext) bool {
		copies := 0
		for _, set := range sets {
			for _, v := range k.Genes.Quad(set.trait) {
				copies += int(set.values >> v & 1)
			}
		}
		return wanted[copies]
	}
	return c, nil
}

// A geneSet is some genes of one trait.
type geneSet struct {
	trait  genetics.Trait
	values genetics.ValueSet
}

func byTrait(genes []genetics.Gene) (sets []geneSet) {
	for _, g := range genes {
		at := slices.IndexFunc(sets, func(set geneSet) bool { return set.trait == g.Trait() })
		if at < 0 {
			at, sets = len(sets), append(sets, geneSet{trait: g.Trait()})
		}
		sets[at].values |= 1 << g.Value()
	}
	return sets
}

// anyIn reports whether a kitty has a gene of one of the sets in the place.
func (p place) anyIn(k *kitty.Kitty, sets []geneSet) bool {
	return slices.ContainsFunc(sets, func(set geneSet) bool { return p.holds(k.Genes.Quad(set.trait), set.values) })
}

// hasAnyGene looks for genes in a place. If the user did not ask for them by name, but for a
// whole tier or the like, the criterion gives the ones that a kitty has as its reasons.
func hasAnyGene(genes []genetics.Gene, where place, byName bool) criterion {
	sets := byTrait(genes)
	c := whether(func(k *kitty.Kitty) bool { return where.anyIn(k, sets) })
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
