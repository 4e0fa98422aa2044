// This file is what a target asks of one trait, and the odds of that.

package genetics

import "slices"

// A Condition is everything that a [Case] asks of one trait. Its parts are not
// independent, so they are tested and computed together.
type Condition struct {
	trait   Trait
	shows   ValueSet   // the primary is one of these
	carries []ValueSet // for each set, some slot holds one of its values
	lacks   ValueSet   // no slot holds any of these
	pure    bool       // all four slots are equal
	impure  ValueSet   // the kitten is purebred for none of these
}

// Trait returns the trait that the condition is about.
func (c Condition) Trait() Trait { return c.trait }

// Shows returns the values that the primary may have, and whether that is all
// that the condition asks.
func (c Condition) Shows() (values ValueSet, only bool) {
	return c.shows, len(c.carries) == 0 && c.lacks == 0 && !c.pure && c.impure == 0
}

// Carries returns sets of values: some slot must hold a value from each.
func (c Condition) Carries() []ValueSet { return slices.Clone(c.carries) }

// Excludes returns the values that no slot may hold, and those for which the
// kitten may not be purebred.
func (c Condition) Excludes() (anywhere, purebred ValueSet) { return c.lacks, c.impure }

// Pure reports whether all four slots must be equal.
func (c Condition) Pure() bool { return c.pure }

// Holds reports whether a kitty with these four genes meets the condition.
func (c Condition) Holds(q Quad) bool {
	values := q.Values()
	if !c.shows.Has(q[Primary]) || values&c.lacks != 0 {
		return false
	}
	if purebred := q.Purebred(); c.pure && !purebred || purebred && values&c.impure != 0 {
		return false
	}
	for _, set := range c.carries {
		if values&set == 0 {
			return false
		}
	}
	return true
}

// Odds returns the odds that a kitten of these parents meets the condition.
// The order of the parents makes no difference.
func (c Condition) Odds(matron, sire Quad) (odds Odds) {
	if values, only := c.Shows(); only {
		for p := range Paths(matron, sire) {
			if values.Has(p.Value) {
				odds += p.Odds
			}
		}
		return odds
	}
	for kitten, o := range Kittens(matron, sire) {
		if c.Holds(kitten) {
			odds += o
		}
	}
	return odds
}

// satisfiable reports whether any four genes meet the condition.
func (c Condition) satisfiable() bool {
	for v := range (c.shows &^ c.lacks).All() {
		if c.complete(Quad{v, v, v, v}, H1) {
			return true
		}
	}
	return false
}

// complete reports whether the slots of q from next on can be filled so that it meets the condition.
func (c Condition) complete(q Quad, next Slot) bool {
	if c.Holds(q) {
		return true
	}
	if next == NumSlots || c.pure {
		return false
	}
	// The slot is best spent on a set that q does not carry yet. If it carries them all, q can have failed only by
	// being purebred, which any other value mends.
	useful := ^q.Values()
	if i := slices.IndexFunc(c.carries, func(set ValueSet) bool { return set&q.Values() == 0 }); i >= 0 {
		useful = c.carries[i]
	}
	for v := range (useful &^ c.lacks).All() {
		q[next] = v
		if c.complete(q, next+1) {
			return true
		}
	}
	return false
}

// A Case is one way to meet a [Target]: conditions on different traits, in the
// order of the traits, that must all hold.
type Case []Condition

// Matches reports whether a genome meets every condition.
func (c Case) Matches(g Genome) bool {
	for i := range c {
		if !c[i].Holds(g.Quad(c[i].trait)) {
			return false
		}
	}
	return true
}

// Chance returns the chance that a kitten of these parents meets every condition.
func (c Case) Chance(matron, sire Genome) Chance {
	var odds [NumTraits]Odds
	for i := range c {
		odds[i] = c[i].Odds(matron.Quad(c[i].trait), sire.Quad(c[i].trait))
		if odds[i] == 0 {
			return Chance{}
		}
	}
	return Product(odds[:len(c)]...)
}
