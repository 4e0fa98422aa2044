// Package filter is the language of a search among kitties, such as "hidden:ragdoll gen:0-3". [Parse] reads one, and
// [Filter.Matches] tries it on a kitty. [Terms] describes the language, and [Vocabulary.Complete] finishes a word of it.
package filter

import (
	"fmt"
	"slices"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// A Filter is a search among kitties. The zero Filter matches every kitty.
type Filter struct {
	clauses []clause
	context *filterContext // nil if nothing was given
}

// A filterContext is what a filter needs to know beyond the kitty in hand.
type filterContext struct {
	now     time.Time      // for prices
	wallets []kitty.Wallet // for owners that are given by name
	judge   *Judge         // may be nil

	soldFor kitty.Optional[kitty.Wei] // the price of a sale, which stands for that of any auction
}

// A clause is one term as the user typed it. It holds if any of its criteria does, or if it is negated, if none does.
type clause struct {
	criteria []criterion
	negated  bool
}

// A criterion is one thing that can be true of a kitty. A reader must give it holds, and may give what follows that.
type criterion struct {
	term *Term  // the row that read it
	key  string // as it was typed

	holds func(*kitty.Kitty, *filterContext) bool
	// unknown reports whether the criterion asks what is not known of a kitty.
	unknown func(*kitty.Kitty, *filterContext) bool
	// reasons says what made the criterion hold for a kitty, where the term's own words do not.
	reasons  func(*kitty.Kitty, *genetics.Catalog) []string
	genes    []genetics.Gene  // those that it asks for by name
	sought   *genetics.Recipe // one that the user may want to breed for
	wallet   string           // the name by which it asks for one of the user's wallets
	ofAwards bool             // it asks about a fancy or a purrstige
}

// whether returns the criterion that a test of the kitty alone holds.
func whether(holds func(*kitty.Kitty) bool) criterion {
	return criterion{holds: func(k *kitty.Kitty, _ *filterContext) bool { return holds(k) }}
}

// unless marks the kitties of which the criterion asks what is not known.
func (c criterion) unless(unknown func(*kitty.Kitty) bool) criterion {
	c.unknown = func(k *kitty.Kitty, _ *filterContext) bool { return unknown(k) }
	return c
}

var noContext filterContext

func (f Filter) given() *filterContext {
	if f.context == nil {
		return &noContext
	}
	return f.context
}

// At returns the filter with the time at which it works out auction prices.
// Without one, a kitty's price is its starting price.
func (f Filter) At(now time.Time) Filter {
	context := *f.given()
	context.now, f.context = now, &context
	return f
}

// SoldFor returns the filter for a kitty that was sold, so that "price:" asks about the price of that sale.
func (f Filter) SoldFor(price kitty.Wei) Filter {
	context := *f.given()
	context.soldFor, f.context = kitty.Known(price), &context
	return f
}

// WithWallets returns the filter with the wallets that "owner:" can name. It is
// an error if the filter names a wallet that is not among them.
func (f Filter) WithWallets(wallets []kitty.Wallet) (Filter, error) {
	for c := range f.criteria {
		named := func(w kitty.Wallet) bool { return w.IsCalled(c.wallet) }
		if c.wallet != "" && !slices.ContainsFunc(wallets, named) {
			return Filter{}, fmt.Errorf("owner: none of your wallets is %.80q; for anybody else, give the address", c.wallet)
		}
	}
	context := *f.given()
	context.wallets, f.context = wallets, &context
	return f, nil
}

// criteria yields every criterion of every term.
func (f Filter) criteria(yield func(*criterion) bool) {
	for _, t := range f.clauses {
		for i := range t.criteria {
			if !yield(&t.criteria[i]) {
				return
			}
		}
	}
}

// Matches reports whether every term holds for the kitty.
func (f Filter) Matches(k *kitty.Kitty) bool {
	context := f.given()
	for i := range f.clauses {
		if !f.clauses[i].holds(k, context) {
			return false
		}
	}
	return true
}

func (t *clause) holds(k *kitty.Kitty, context *filterContext) bool {
	for i := range t.criteria {
		if t.criteria[i].holds(k, context) {
			return !t.negated
		}
	}
	return t.negated
}

// Unsure reports whether the kitty passes or fails only on terms that ask what
// is not known of it, as is:ready does of a kitty that only a file told of.
func (f Filter) Unsure(k *kitty.Kitty) bool {
	given := f.given()
	if !slices.ContainsFunc(f.clauses, func(t clause) bool { return t.asksUnknown(k, given) }) {
		return false
	}
	return !slices.ContainsFunc(f.clauses, func(t clause) bool { return !t.asksUnknown(k, given) && !t.holds(k, given) })
}

func (t *clause) asksUnknown(k *kitty.Kitty, given *filterContext) bool {
	for i := range t.criteria {
		c := &t.criteria[i]
		if c.unknown != nil && c.unknown(k, given) {
			return true
		}
	}
	return false
}

// Genes returns the genes that the filter asks about by name or code.
func (f Filter) Genes() (genes []genetics.Gene) {
	for c := range f.criteria {
		genes = append(genes, c.genes...)
	}
	return genes
}

// Sought returns the recipes that the filter looks for parents of.
func (f Filter) Sought() (recipes []genetics.Recipe) {
	for c := range f.criteria {
		if c.sought != nil {
			recipes = append(recipes, *c.sought)
		}
	}
	return recipes
}

// Caveats says what the filter's terms cannot know.
func (f Filter) Caveats() (caveats []string) {
	for c := range f.criteria {
		if c.term.caveat != "" && !slices.Contains(caveats, c.term.caveat) {
			caveats = append(caveats, c.term.caveat)
		}
	}
	return caveats
}

// Reasons says what made a kitty match where the filter does not say it itself:
// the genes that it has of a tier, the names of its fancies, or what it lacks of a recipe.
func (f Filter) Reasons(k *kitty.Kitty, catalog *genetics.Catalog) (reasons []string) {
	for _, t := range f.clauses {
		for _, c := range t.criteria {
			if t.negated || c.reasons == nil || !c.holds(k, f.given()) {
				continue
			}
			for _, reason := range c.reasons(k, catalog) {
				if !slices.Contains(reasons, reason) {
					reasons = append(reasons, reason)
				}
			}
		}
	}
	return reasons
}
