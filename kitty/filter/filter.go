// Package filter is the language of a search among kitties, such as "hidden:ragdoll gen:0-3". [Parse] reads one, and
// [Filter.Matches] tries it on a kitty.
package filter

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// A Filter is a search among kitties. The zero Filter matches every kitty.
type Filter struct {
	terms   []filterTerm
	context *filterContext // nil if nothing was given
}

// A filterContext is what a filter needs to know beyond the kitty in hand.
type filterContext struct {
	now     time.Time      // for prices
	wallets []kitty.Wallet // for owners that are given by name
	jewels  JewelSource    // may be nil
}

// A filterTerm is one word of a filter. It holds if any of its criteria does,
// or if it is negated, if none does.
type filterTerm struct {
	criteria []criterion
	negated  bool
}

// A criterion is one thing that can be true of a kitty.
type criterion struct {
	key, value string
	holds      func(*kitty.Kitty, *filterContext) bool
	// unknown reports whether the criterion asks what is not known of a kitty. It may be nil.
	unknown func(*kitty.Kitty) bool
	// genes are those that it looks for, and recipes those that it asks about.
	genes   []genetics.Gene
	recipes []genetics.Recipe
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

// WithWallets returns the filter with the wallets that "owner:" can name. It is
// an error if the filter names a wallet that is not among them.
func (f Filter) WithWallets(wallets []kitty.Wallet) (Filter, error) {
	for c := range f.criteria {
		named := func(w kitty.Wallet) bool { return w.IsCalled(c.value) }
		if c.key == "owner" && isWalletName(c.value) && !slices.ContainsFunc(wallets, named) {
			return Filter{}, fmt.Errorf("owner: none of your wallets is %.80q; for anybody else, give the address", c.value)
		}
	}
	context := *f.given()
	context.wallets, f.context = wallets, &context
	return f, nil
}

// criteria yields every criterion of every term.
func (f Filter) criteria(yield func(*criterion) bool) {
	for _, t := range f.terms {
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
	for i := range f.terms {
		if !f.terms[i].holds(k, context) {
			return false
		}
	}
	return true
}

func (t *filterTerm) holds(k *kitty.Kitty, context *filterContext) bool {
	for i := range t.criteria {
		if t.criteria[i].holds(k, context) {
			return !t.negated
		}
	}
	return t.negated
}

// AsksForGone reports whether the filter has is:gone, and so wants kitties that
// a search of the collection otherwise leaves out.
func (f Filter) AsksForGone() bool {
	isGone := func(c criterion) bool { return c.key == "is" && c.value == string(kitty.StateGone) }
	return slices.ContainsFunc(f.terms, func(t filterTerm) bool {
		return !t.negated && slices.ContainsFunc(t.criteria, isGone)
	})
}

// Unsure reports whether the kitty passes or fails only on terms that ask what
// is not known of it, as is:ready does of a kitty that only a file told of.
func (f Filter) Unsure(k *kitty.Kitty) bool {
	given := f.given()
	if !slices.ContainsFunc(f.terms, func(t filterTerm) bool { return t.asksUnknown(k, given) }) {
		return false
	}
	return !slices.ContainsFunc(f.terms, func(t filterTerm) bool { return !t.asksUnknown(k, given) && !t.holds(k, given) })
}

func (t *filterTerm) asksUnknown(k *kitty.Kitty, given *filterContext) bool {
	for i := range t.criteria {
		c := &t.criteria[i]
		if c.unknown != nil && c.unknown(k) || c.key == "jewel" && !given.jewelsOf(k).Known {
			return true
		}
	}
	return false
}

// Genes returns the genes that the filter asks about by name or code.
func (f Filter) Genes() (genes []genetics.Gene) {
	for c := range f.criteria {
		if !c.isBroad() {
			genes = append(genes, c.genes...)
		}
	}
	return genes
}

// isBroad reports whether the criterion is about a whole tier or the like, and not about genes by name.
func (c *criterion) isBroad() bool { return c.key == "is" || isTier(c.value) }

// Reasons says what made a kitty match where the filter does not say it itself:
// the genes that it has of a tier, or the names of its fancies.
func (f Filter) Reasons(k *kitty.Kitty, catalog *genetics.Catalog) (reasons []string) {
	for _, t := range f.terms {
		for _, c := range t.criteria {
			if t.negated || !c.holds(k, f.given()) {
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

func (c *criterion) reasons(k *kitty.Kitty, catalog *genetics.Catalog) (reasons []string) {
	for i, r := range c.recipes {
		if k.Earned(catalog, &c.recipes[i]) || c.key == "recipe" && r.Matches(k.Genes) {
			reasons = append(reasons, r.Name)
		}
	}
	if c.key == "exclusive" || c.key == "is" && c.value == "exclusive" {
		reasons = append(reasons, kitty.Exclusive(k.ID))
	}
	if !c.isBroad() {
		return reasons
	}
	for _, g := range c.genes {
		if hasGene(k, g, c.where()) {
			reasons = append(reasons, catalog.DistinctLabel(g))
		}
	}
	return reasons
}

// where returns the key that says in which slots the criterion looks for its genes.
func (c *criterion) where() string {
	if c.key == "is" {
		return c.value
	}
	return c.key
}

func isWalletName(text string) bool { return strings.ContainsAny(text, ".…") }
