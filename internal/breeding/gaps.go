// This file explains why no pair has a chance, by the genes that are missing.

package breeding

import (
	"bytes"
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

// A Gap is a gene that a target needs and that no two of the kitties can give.
type Gap struct {
	Gene         genetics.Gene
	Alternatives []genetics.Gene // others that would do, and are out of reach too
	From         []genetics.Gene // the two that mutate into Gene; nil for a base gene
	Lacking      []genetics.Gene // those of From that nobody carries
	Carriers     int             // of Gene: 0, unless the kitten must be purebred
	Copies       int             // the most that one of those has
}

// Gaps says why no pair from the groups has a chance. It returns nothing if every
// gene can be had, though not from any one legal pair. Where the target can be
// met in several ways, it reports the way that lacks least.
func Gaps(target genetics.Target, groups ...[]kitty.Kitty) []Gap {
	return newSupply(groups, target).gaps(target)
}

// GapsOfEach is [Gaps] for many targets, in one pass over the kitties.
func GapsOfEach(kitties []kitty.Kitty, targets []genetics.Target) [][]Gap {
	s := newSupply([][]kitty.Kitty{kitties}, targets...)
	all := make([][]Gap, len(targets))
	for i, target := range targets {
		all[i] = s.gaps(target)
	}
	return all
}

func (s *supply) gaps(target genetics.Target) []Gap {
	var wanted [genetics.NumTraits]genetics.ValueSet
	for _, g := range target.Genes() {
		wanted[g.Trait()] |= 1 << g.Value()
	}
	var ways [][]need
	for _, c := range target.Cases() {
		ways = append(ways, s.unmet(c, wanted))
	}
	if len(ways) == 0 {
		return nil
	}
	nearest := slices.MinFunc(ways, func(a, b []need) int { return len(a) - len(b) })
	var gaps []Gap
	for _, n := range nearest {
		genes := n.genes()
		for _, way := range ways {
			if other, ok := replacement(nearest, way, n); ok {
				genes = append(genes, other.genes()...)
			}
		}
		gaps = append(gaps, s.gap(genes))
	}
	return gaps
}

// A need is met by any one of some genes of a trait.
type need struct {
	trait  genetics.Trait
	values genetics.ValueSet
}

func (n need) genes() (genes []genetics.Gene) {
	for v := range n.values.All() {
		genes = append(genes, n.trait.Gene(v))
	}
	return genes
}

// replacement returns the need that takes the place of n in another way to meet the
// target, if that is all that the two ways differ in.
func replacement(way, other []need, n need) (need, bool) {
	extra := slices.DeleteFunc(slices.Clone(other), func(m need) bool { return m != n && slices.Contains(way, m) })
	if len(extra) != 1 {
		return need{}, false
	}
	return extra[0], true
}

// A supply counts the carriers of each gene, in the traits that some targets name.
type supply struct {
	groups   [][]kitty.Kitty
	carriers [genetics.NumTraits][genetics.NumValues]struct {
		count int
		last  *kitty.Kitty
	}
}

func newSupply(groups [][]kitty.Kitty, targets ...genetics.Target) *supply {
	s := &supply{groups: groups}
	var traits []genetics.Trait
	for _, target := range targets {
		for _, g := range target.Genes() {
			if !slices.Contains(traits, g.Trait()) {
				traits = append(traits, g.Trait())
			}
		}
	}
	for k := range s.kitties {
		for _, t := range traits {
			for v := range k.Genes.Quad(t).Values().All() {
				s.carriers[t][v].count++
				s.carriers[t][v].last = k
			}
		}
	}
	return s
}

func (s *supply) kitties(yield func(*kitty.Kitty) bool) {
	for _, group := range s.groups {
		for i := range group {
			if !yield(&group[i]) {
				return
			}
		}
	}
}

func (s *supply) count(g genetics.Gene) int { return s.carriers[g.Trait()][g.Value()].count }

func (s *supply) unmet(c genetics.Case, wanted [genetics.NumTraits]genetics.ValueSet) (unmet []need) {
	for _, cond := range c {
		t := cond.Trait()
		ask := func(values genetics.ValueSet, within func(genetics.Gene) bool) {
			if n := (need{t, values}); !slices.Contains(unmet, n) && !slices.ContainsFunc(n.genes(), within) {
				unmet = append(unmet, n)
			}
		}
		switch shows, _ := cond.Shows(); {
		case cond.Pure():
			ask(shows, s.canBreedPure)
			continue
		case shows&^wanted[t] == 0: // otherwise it only says what must not show
			ask(shows, s.canGive)
		}
		for _, values := range cond.Carries() {
			ask(values, s.canGive)
		}
	}
	return unmet
}

// canGive reports whether a kitten can inherit g, or get it by a mutation.
func (s *supply) canGive(g genetics.Gene) bool {
	a, b, mutant := g.MutatesFrom()
	if s.count(g) > 0 || !mutant {
		return s.count(g) > 0
	}
	p, q := s.carriers[g.Trait()][a.Value()], s.carriers[g.Trait()][b.Value()]
	return p.count > 0 && q.count > 0 && (p.count > 1 || p != q)
}

// canBreedPure reports whether any two kitties, kin or not, can fill all four
// slots with g.
func (s *supply) canBreedPure(g genetics.Gene) bool {
	relevant := genetics.ValueSet(1) << g.Value()
	if a, b, ok := g.MutatesFrom(); ok {
		relevant |= 1<<a.Value() | 1<<b.Value()
	}
	type class struct{ kitties, copies int }
	classes := map[genetics.Quad]class{}
	for k := range s.kitties {
		q, copies := k.Genes.Quad(g.Trait()), 0
		for slot, v := range q {
			if v == g.Value() {
				copies++
			} else if !relevant.Has(v) {
				q[slot] = g.Value() ^ 1
			}
		}
		classes[q] = class{classes[q].kitties + 1, copies}
	}
	pure := genetics.Quad{g.Value(), g.Value(), g.Value(), g.Value()}
	for a, x := range classes {
		for b, y := range classes {
			// A mutation can fill the primary slot, but no other.
			if x.copies+y.copies < genetics.NumSlots-1 || a == b && x.kitties == 1 {
				continue
			}
			for kitten := range genetics.Kittens(a, b) {
				if kitten == pure {
					return true
				}
			}
		}
	}
	return false
}

func (s *supply) gap(genes []genetics.Gene) Gap {
	gap := Gap{Gene: genes[0], Carriers: s.count(genes[0])}
	for k := range s.kitties {
		if gap.Carriers == 0 {
			break
		}
		q := k.Genes.Quad(gap.Gene.Trait())
		gap.Copies = max(gap.Copies, bytes.Count(q[:], []byte{gap.Gene.Value()}))
	}
	for _, g := range genes {
		if g != gap.Gene && !slices.Contains(gap.Alternatives, g) {
			gap.Alternatives = append(gap.Alternatives, g)
		}
	}
	if a, b, ok := gap.Gene.MutatesFrom(); ok {
		gap.From = []genetics.Gene{a, b}
		for _, g := range gap.From {
			if s.count(g) == 0 {
				gap.Lacking = append(gap.Lacking, g)
			}
		}
	}
	return gap
}
