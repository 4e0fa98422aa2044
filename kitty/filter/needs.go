// This file answers what a filter must be given, so that a caller reads no more than that.

package filter

import "slices"

// has reports whether any of the filter's terms has one of the needs.
func (f Filter) has(wanted needs) bool {
	return slices.ContainsFunc(f.clauses, func(c clause) bool { return c.has(wanted) })
}

func (t *clause) has(wanted needs) bool {
	return slices.ContainsFunc(t.criteria, func(c criterion) bool { return c.term.needs&wanted != 0 })
}

// AsksForCensus reports whether the filter has a term that only a census can answer.
func (f Filter) AsksForCensus() bool { return f.has(needsCensus) }

// AsksForJewels reports whether the filter asks about jewels, or what is notable, which a census has to tell.
func (f Filter) AsksForJewels() bool { return f.has(needsJewels) }

// AsksForSpare reports whether the filter needs [Judge.Spare].
func (f Filter) AsksForSpare() bool { return f.has(needsSpare) }

// AsksOnlyOfSale reports whether the filter can be answered from the id and the price of a kitty that was sold.
func (f Filter) AsksOnlyOfSale() bool {
	for c := range f.criteria {
		if c.term.Name != bareID && c.term.Name != "price:" {
			return false
		}
	}
	return true
}

// AsksForWallets reports whether the filter needs [Filter.WithWallets].
func (f Filter) AsksForWallets() bool { return f.has(needsWallets) }

// AsksForFamily reports whether the filter asks about a kitty's generation or parents.
func (f Filter) AsksForFamily() bool { return f.has(needsFamily) }

// AsksOnlyOfBirth reports whether the filter can be answered from what never changes about a kitty, which is all that
// a census has.
func (f Filter) AsksOnlyOfBirth() bool { return !f.has(needsRecords) }

// AsksForGone reports whether the filter wants kitties that have left the user's wallets, which a search of the
// collection otherwise leaves out.
func (f Filter) AsksForGone() bool {
	return slices.ContainsFunc(f.clauses, func(c clause) bool { return !c.negated && c.has(needsGone) })
}

// AsksForAwards reports whether the filter asks about a fancy or a purrstige. That depends on a term's
// value as well as its row, since "purrstige:" is also the name of a trait.
func (f Filter) AsksForAwards() bool {
	for c := range f.criteria {
		if c.ofAwards {
			return true
		}
	}
	return false
}
