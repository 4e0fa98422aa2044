// This file reads a filter, for a search or for choosing parents.

package app

import (
	"strings"
	"unicode"

	"cattery"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// A Filter is a search among kitties, with what the user's words say about it.
// The zero Filter matches every kitty.
type Filter struct {
	cattery.Filter
	text   string           // as it was typed
	traits []genetics.Trait // those that it names a gene of
	// It names two genes of one trait, and has no "or": the user may mean either gene.
	mayMeanEither bool
}

func (p *parser) filter(f hint.Field) Filter {
	text := p.in[f]
	filter, err := cattery.ParseFilter(p.app.catalog, text)
	if err != nil {
		p.check(f, err)
		return Filter{}
	}
	var named []genetics.Gene
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":/,", r) }
	for word := range strings.FieldsFuncSeq(text, separates) {
		if genes, err := p.app.catalog.Lookup(word); err == nil {
			named = append(named, genes...)
		}
	}
	traits, severalTerms := traitsOf(named), len(strings.Fields(text)) > 1
	either := len(named) > len(traits) && severalTerms && !strings.ContainsAny(text, "/,")
	return Filter{filter.At(p.app.Now()), text, traits, either}
}

func (n *Notes) addUnsure(kitties int) {
	if kitties > 0 {
		n.add("the filter asks what is not known of %s, so it may be wrong about them: a sync reads it",
			display.Plural(kitties, "kitty"))
	}
}
