// This file reads the names that the game's API and other tools give to traits and genes.

package genetics

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// siteTraitNames are the traits' names in the game's API and search box.
var siteTraitNames = [NumTraits][]string{
	Fur: {"body"}, EyeColor: {"coloreyes"}, EyeShape: {"eyes"}, BaseColor: {"colorprimary"},
	HighlightColor: {"colorsecondary"}, AccentColor: {"colortertiary"}, WildElement: {"wild"}, Purrstige: {"prestige"},
}

var (
	shortCode = regexp.MustCompile(`^([a-z]{2})(\d)$`)
	kaiSuffix = regexp.MustCompile(`^(.+)_([` + kaiDigits + `])$`)
)

// foreignSpelling reads a gene as the game's API spells it ("se6"), or as a trait
// or a name with the gene's kai letter after it ("wild_7", "totesbasic_g").
func (c *Catalog) foreignSpelling(name string) (Gene, bool) {
	if parts := shortCode.FindStringSubmatch(name); parts != nil {
		trait, err := ParseTrait(parts[1])
		value, _ := strconv.Atoi(parts[2])
		return trait.Gene(uint8(value)), err == nil
	}
	parts := kaiSuffix.FindStringSubmatch(name)
	if parts == nil {
		return Gene{}, false
	}
	value := uint8(strings.Index(kaiDigits, parts[2]))
	if trait, err := ParseTrait(parts[1]); err == nil {
		return trait.Gene(value), true
	}
	genes := c.named(parts[1])
	if at := slices.IndexFunc(genes, func(g Gene) bool { return g.value == value }); at >= 0 {
		return genes[at], true
	}
	return Gene{}, false
}

// geneRun reads a run of one trait's genes by its ends, as [Catalog.Needs] writes it.
func geneRun(text string) (genes []Gene) {
	from, to, _ := strings.Cut(strings.Replace(text, "...", "…", 1), "…")
	first, firstErr := ParseGene(from)
	last, lastErr := ParseGene(to)
	if firstErr != nil || lastErr != nil || first.trait != last.trait {
		return nil
	}
	for value := first.value; value <= last.value; value++ {
		genes = append(genes, first.trait.Gene(value))
	}
	return genes
}

// tierGenes returns every gene of the tier with that name, or nil if there is no such tier.
func tierGenes(tier string) (genes []Gene) {
	for g := range AllGenes() {
		if strings.EqualFold(g.Tier().String(), tier) {
			genes = append(genes, g)
		}
	}
	return genes
}
