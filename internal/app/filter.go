// This file reads a filter, for a search or for choosing parents.

package app

import (
	"errors"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty/filter"
)

// A Filter is a search among kitties, with what the user's words say about it.
// The zero Filter matches every kitty.
type Filter struct {
	filter.Filter
	text   string           // as it was typed
	traits []genetics.Trait // those that it names a gene of
	// It names two genes of one trait, and has no "or": the user may mean either gene.
	mayMeanEither bool
}

func (p *parser) filter(f hint.Field) Filter {
	text := p.in[f]
	filter, err := filter.Parse(p.app.Catalog(), text)
	if err == nil && filter.AsksForWallets() {
		wallets, _ := lookUp(p, ownWallets)
		filter, err = filter.WithWallets(wallets)
	}
	if err != nil {
		p.check(f, p.app.needsCensus(p.suggestTag(err)))
		return Filter{}
	}
	named := filter.Genes()
	traits, severalTerms := traitsOf(named), len(strings.Fields(text)) > 1
	either := len(named) > len(traits) && severalTerms && !strings.ContainsAny(text, "/,") && !strings.Contains(text, " or ")
	return Filter{filter.At(p.app.chainNow()), text, traits, either}
}

// suggestTag adds advice to an error about an unknown cattribute, if the user has a tag of that name.
func (p *parser) suggestTag(err error) error {
	if name, ok := errors.AsType[*genetics.NameError](err); ok {
		if tags, _ := lookUp(p, (*collection.View).Tags); slices.Contains(tags, name.Name) {
			name.Suggestion = "tag:" + name.Name
		}
	}
	return err
}

func (n *Notes) addUnsure(kitties int) {
	if kitties > 0 {
		n.add("the filter asks what is not known of %s, so it may be wrong about them: a sync reads it",
			display.Plural(kitties, "kitty"))
	}
}
