// This file is a set of genes of any traits.

package goals

import (
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

type geneSet [genetics.NumTraits]genetics.ValueSet

var everyGene = geneSet(slices.Repeat([]genetics.ValueSet{^genetics.ValueSet(0)}, genetics.NumTraits))

func shownBy(k *kitty.Kitty) (s geneSet) {
	for t := range genetics.Trait(genetics.NumTraits) {
		s[t] = 1 << k.Genes.Quad(t)[genetics.Primary]
	}
	return s
}

func carriedBy(k *kitty.Kitty) (s geneSet) {
	for t := range genetics.Trait(genetics.NumTraits) {
		s[t] = k.Genes.Quad(t).Values()
	}
	return s
}

func (s *geneSet) has(g genetics.Gene) bool { return s[g.Trait()].Has(g.Value()) }

func (s *geneSet) addAll(more geneSet) {
	for t := range s {
		s[t] |= more[t]
	}
}

// canGiveAll reports whether the set has, for each list, one of its genes or the two that mutate into one.
func (s *geneSet) canGiveAll(needs [][]genetics.Gene) bool {
	canGive := func(g genetics.Gene) bool {
		x, y, mutant := g.MutatesFrom()
		return s.has(g) || mutant && s.has(x) && s.has(y)
	}
	return !slices.ContainsFunc(needs, func(genes []genetics.Gene) bool { return !slices.ContainsFunc(genes, canGive) })
}
