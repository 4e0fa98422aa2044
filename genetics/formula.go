// This file turns a target's "and", "or" and "not" into cases that exclude each
// other, so that their chances can be added.

package genetics

import (
	"cmp"
	"fmt"
	"slices"
)

// maxCases bounds the work that alternatives across traits can ask for.
const maxCases = 256

var errTooManyCases = fmt.Errorf(
	"the target has too many alternatives across traits: they combine in more than %d ways", maxCases)

// A formula is a statement about a kitten's genes.
type formula interface {
	// narrow cuts mutually exclusive cases down to where the formula has the
	// given truth. The result is mutually exclusive too, so its chances add up.
	narrow(cases []Case, truth bool) ([]Case, error)
}

// A place says which slots an atom looks at.
type place uint8

const (
	inPrimary place = iota
	inAnySlot
	inAllSlots
)

// An atom says that one of a trait's values stands in a place.
type atom struct {
	trait  Trait
	place  place
	values ValueSet
}

func (a atom) narrow(cases []Case, truth bool) ([]Case, error) {
	var narrowed []Case
	for _, c := range cases {
		c = slices.Clone(c)
		i, found := slices.BinarySearchFunc(c, a.trait, func(c Condition, t Trait) int { return cmp.Compare(c.trait, t) })
		if !found {
			c = slices.Insert(c, i, Condition{trait: a.trait, shows: allValues})
		}
		a.add(&c[i], truth)
		if c[i].satisfiable() {
			narrowed = append(narrowed, c)
		}
	}
	return narrowed, nil
}

func (a atom) add(c *Condition, truth bool) {
	switch {
	case a.place == inPrimary && truth:
		c.shows &= a.values
	case a.place == inPrimary:
		c.shows &^= a.values
	case a.place == inAnySlot && truth:
		c.carries = append(slices.Clip(c.carries), a.values)
	case a.place == inAnySlot:
		c.lacks |= a.values
	case truth:
		c.shows &= a.values
		c.pure = true
	default:
		c.impure |= a.values
	}
}

type (
	allOf []formula
	anyOf []formula
	not   struct{ formula }
)

func (f not) narrow(cases []Case, truth bool) ([]Case, error) {
	return f.formula.narrow(cases, !truth)
}

func (f allOf) narrow(cases []Case, truth bool) ([]Case, error) {
	if truth {
		return every(f, cases, true)
	}
	return first(f, cases, false)
}

func (f anyOf) narrow(cases []Case, truth bool) ([]Case, error) {
	if truth {
		return first(f, cases, true)
	}
	return every(f, cases, false)
}

// every narrows to where all the parts have the given truth.
func every(parts []formula, cases []Case, truth bool) (_ []Case, err error) {
	for _, part := range parts {
		if cases, err = part.narrow(cases, truth); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// first narrows to where some part has the given truth. It splits by which part
// is the first to have it, so that no kitten is counted twice.
func first(parts []formula, cases []Case, truth bool) ([]Case, error) {
	var all []Case
	for i, part := range parts {
		some, err := part.narrow(cases, truth)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
		if len(all) > maxCases {
			return nil, errTooManyCases
		}
		if i < len(parts)-1 {
			if cases, err = part.narrow(cases, !truth); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// oneOf is the formula for any of the genes in a place.
func oneOf(genes []Gene, p place) formula {
	var sets [NumTraits]ValueSet
	for _, g := range genes {
		sets[g.trait] |= 1 << g.value
	}
	var f anyOf
	for t, values := range sets {
		if values != 0 {
			f = append(f, atom{Trait(t), p, values})
		}
	}
	return f
}
