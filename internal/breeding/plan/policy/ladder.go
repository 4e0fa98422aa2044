// This file decides what to breed for next: the target, or a gene that must first be made by mutation.

package policy

import (
	"cmp"
	"math"
	"slices"

	"cattery/genetics"
)

// noLimit stands for the generation limit when there is none.
const noLimit = 1 << 20

var never = math.Inf(1)

// An inventory holds, for each gene and slot, one more than the lowest generation of
// a kitty that has the gene there, or 0 if none has.
type inventory [genetics.NumTraits][genetics.NumValues][genetics.NumSlots]int32

// add notes a kitty's genes in the given traits, and reports whether any was news.
func (s *inventory) add(a *Kitty, traits []genetics.Trait) (changed bool) {
	next := int32(a.generation()) + 1
	for _, t := range traits {
		for slot, v := range a.Genes.Quad(t) {
			if have := &s[t][v][slot]; *have == 0 || next < *have {
				*have, changed = next, true
			}
		}
	}
	return changed
}

// birthsToFront is roughly the births that it takes to bring a gene from each slot to
// the front. It only decides which genes to go for.
var birthsToFront = [genetics.NumSlots]float64{0, 3, 9, 16}

// held returns the births to bring forward a gene that a kitty of at most the
// given generation carries, or never if none does.
func (s *inventory) held(g genetics.Gene, generation int) float64 {
	for slot, next := range s[g.Trait()][g.Value()] {
		if next != 0 && int(next) <= generation+1 {
			return birthsToFront[slot]
		}
	}
	return never
}

// A climb is the cheapest way up a mutation ladder to one gene.
type climb struct {
	births float64 // roughly; never if there is no way
	// If a gene has to be made on the way, rung is the first, and by is the
	// highest generation in which it is of use.
	rung    genetics.Gene
	by      int
	hasRung bool
	paired  bool // the rung is an ingredient of the next

	listing *Listing // the first that it takes, if any
}

// An offer returns the cheapest listing of at most the given generation that carries a gene, as a climb.
type offer func(g genetics.Gene, generation int) climb

func noOffer(genetics.Gene, int) climb { return climb{births: never} }

// obtain returns the climb to a kitty of at most the given generation that carries the gene.
func (s *inventory) obtain(g genetics.Gene, generation int, market offer) climb {
	held, made := climb{births: s.held(g, generation)}, s.mutate(g, generation, market)
	if bought := market(g, generation); bought.births < held.births {
		held = bought
	}
	if held.births <= made.births {
		return held
	}
	if !made.hasRung {
		made.rung, made.by, made.hasRung = g, generation, true
	}
	return made
}

// mutate returns the climb to a kitten of at most the given generation that
// mutates into the gene. That last mutation does not count as a rung.
func (s *inventory) mutate(g genetics.Gene, generation int, market offer) climb {
	x, y, ok := g.MutatesFrom()
	if !ok || generation < 1 {
		return climb{births: never}
	}
	c, other := s.obtain(x, below(generation), market), s.obtain(y, below(generation), market)
	births, listing := c.births+other.births+mutationBirths(g), cmp.Or(c.listing, other.listing)
	if !c.hasRung {
		c = other
	}
	c.paired = c.paired || c.hasRung && (c.rung == x || c.rung == y)
	c.births, c.listing = births, listing
	return c
}

// mutationBirths is roughly the births that a mutation takes from parents that show
// its ingredients but are not purebred.
func mutationBirths(g genetics.Gene) float64 { return 1.7 / mutationRate(g) }

// below returns the highest generation that the parents of a kitten may have.
func below(generation int) int {
	if generation == noLimit {
		return noLimit
	}
	return generation - 1
}

// meet returns the cheapest of a need's genes and the climb to it.
func (s *inventory) meet(n Need, limit int, market offer) (genetics.Gene, climb) {
	var gene genetics.Gene
	best := climb{births: never}
	for v := range n.Values.All() {
		g := n.Trait.Gene(v)
		c := s.obtain(g, below(limit), market)
		if made := s.mutate(g, limit, market); n.metByMutation() && made.births <= c.births {
			c = made
		}
		if c.births < best.births {
			gene, best = g, c
		}
	}
	return gene, best
}

// mutant returns the need's gene that the inventory can most cheaply make in one birth.
func (s *inventory) mutant(n Need, limit int) (gene genetics.Gene, ok bool) {
	best := never
	for v := range n.Values.All() {
		g := n.Trait.Gene(v)
		x, y, mutates := g.MutatesFrom()
		if !mutates || !n.metByMutation() || n.Values.Has(x.Value()) || n.Values.Has(y.Value()) {
			continue
		}
		if births := s.held(x, below(limit)) + s.held(y, below(limit)) + mutationBirths(g); births < best {
			gene, best, ok = g, births, true
		}
	}
	return gene, ok
}

// A want is a need as the inventory can meet it.
type want struct {
	Need
	mutant  genetics.Gene // if mutates: a gene of the need whose ingredients are in the inventory
	mutates bool
}

// An aim is what the next births are for: one way to the target, or a rung of
// a ladder that has to be climbed first.
type aim struct {
	wants  []want
	extras []want  // on a rung: what the target needs in other traits, welcome but not required
	rung   bool    // it is not the target itself
	paired bool    // the rung's kitten must be able to breed with a carrier of its partner
	limit  int     // the highest generation of a kitten that meets it
	births float64 // roughly what the whole way takes
}

// ladderBirths is roughly what the whole way takes from a rung. Gathering several genes takes more than the ladder allows for.
func (a *aim) ladderBirths() float64 { return a.births + birthsPerNeed*float64(len(a.extras)) }

// maxAims is how many ways to the target are weighed against each other.
const maxAims = 3

// aims returns the most promising aims, or none if the target is out of reach.
func (s *inventory) aims(ways []Way, limit int) []aim {
	var aims []aim
	for _, w := range ways {
		if a := s.aim(w, limit); a.births < never {
			aims = append(aims, a)
		}
	}
	slices.SortStableFunc(aims, func(a, b aim) int { return cmp.Compare(a.births, b.births) })
	if len(aims) > 0 && aims[0].rung {
		return aims[:1]
	}
	aims = slices.DeleteFunc(aims, func(a aim) bool { return a.rung })
	return aims[:min(len(aims), maxAims)]
}

// birthsPerNeed is roughly the births that one more need adds to a chase.
const birthsPerNeed = 4

func (s *inventory) aim(w Way, limit int) aim {
	a := aim{limit: limit}
	var first climb
	for _, n := range w {
		gene, c := s.meet(n, limit, noOffer)
		a.births += c.births
		if !n.Excludes() {
			a.births += birthsPerNeed
		}
		if n.Kind == Pure {
			n.Values = 1 << gene.Value()
			a.births += birthsPerNeed * (genetics.NumSlots - 1)
		}
		if !c.hasRung {
			a.wants = append(a.wants, s.want(n, limit))
		} else if !first.hasRung {
			first = c
		}
	}
	if first.hasRung {
		return s.aimAtRung(a, first)
	}
	return a
}

// aimAtRung turns an aim to the first rung of a climb.
func (s *inventory) aimAtRung(a aim, c climb) aim {
	t := c.rung.Trait()
	a.extras = slices.DeleteFunc(a.wants, func(w want) bool { return w.Trait == t })
	a.wants = []want{s.want(Need{Trait: t, Kind: Shows, Values: 1 << c.rung.Value()}, c.by)}
	a.rung, a.paired, a.limit = true, c.paired, c.by
	return a
}

func (s *inventory) want(n Need, limit int) want {
	w := want{Need: n}
	w.mutant, w.mutates = s.mutant(n, limit)
	return w
}

// missing returns the fewest genes that would bring the target within reach,
// whatever the generation. A gene that can be made from ingredients in the inventory
// is not missing.
func (s *inventory) missing(ways []Way) []genetics.Gene {
	var best []genetics.Gene
	fewest := math.MaxInt
	for _, w := range ways {
		var genes []genetics.Gene
		unmet := 0
		for _, n := range w {
			if _, c := s.meet(n, noLimit, noOffer); c.births == never {
				unmet++
				for v := range n.Values.All() {
					if g := n.Trait.Gene(v); !slices.Contains(genes, g) {
						genes = append(genes, g)
					}
				}
			}
		}
		if unmet < fewest {
			best, fewest = genes, unmet
		}
	}
	return best
}
