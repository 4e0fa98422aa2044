// Package birth compares and combines what two records say of the facts that are fixed at a kitty's birth: its genes,
// generation, parents and time of birth.
package birth

import (
	"cmp"

	"cattery/genetics"
	"cattery/kitty"
)

// A Fact is something on which records can disagree. Its value is the name of its column in an export.
type Fact string

// The facts.
const (
	None       Fact = ""
	Genes      Fact = "genes"
	Generation Fact = "generation"
	Matron     Fact = "matron_id"
	Sire       Fact = "sire_id"
)

// Noun names the fact in a message.
func (f Fact) Noun() string {
	if f == Matron || f == Sire {
		return "parents"
	}
	return string(f)
}

// Contradiction returns a fact on which two records disagree, or None.
func Contradiction(a, b *kitty.Kitty) Fact {
	var none kitty.Parents // of generation 0
	differ := func(x, y kitty.ID) bool { return x != 0 && y != 0 && x != y }
	switch p, q := a.Parents.Value, b.Parents.Value; {
	case !SameGenes(a.Genes, b.Genes):
		return Genes
	case a.Generation.Known && b.Generation.Known && a.Generation != b.Generation:
		return Generation
	case differ(p.Matron, q.Matron), a.Parents.Known && b.Parents.Known && (p == none) != (q == none):
		return Matron
	case differ(p.Sire, q.Sire):
		return Sire
	}
	return None
}

// Take copies into k whatever from knows of the kitty's birth, and keeps the rest. That includes the top 16 bits of
// k's genes, if from has the same genes without them.
func Take(k, from *kitty.Kitty) {
	if Inherited(k.Genes) != from.Genes {
		k.Genes = from.Genes
	}
	k.Generation = cmp.Or(from.Generation, k.Generation)
	k.BirthTime = cmp.Or(from.BirthTime, k.BirthTime)
	if p := from.Parents.Value; from.Generation == kitty.Known[uint16](0) && from.Parents.Known {
		k.Parents = from.Parents
	} else if from.Parents.Known {
		old := k.Parents.Value
		k.Parents = kitty.Known(kitty.Parents{Matron: cmp.Or(p.Matron, old.Matron), Sire: cmp.Or(p.Sire, old.Sire)})
	}
}

// SameGenes reports whether two genomes can be the same kitty's. Kai leaves out
// the top 16 bits, so zeros there contradict nothing.
func SameGenes(a, b genetics.Genome) bool {
	return a == b || Inherited(a) == b || a == Inherited(b)
}

// Inherited returns a genome's 48 genes alone.
func Inherited(g genetics.Genome) genetics.Genome {
	g[0], g[1] = 0, 0
	return g
}
