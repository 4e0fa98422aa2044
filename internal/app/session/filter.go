// This file reads a filter, for a search or for choosing parents.

package session

import (
	"errors"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty/filter"
)

// A Filter is a search among kitties, with what the user's words say about it.
// The zero Filter matches every kitty.
type Filter struct {
	filter.Filter
	Text   string           // as it was typed
	Traits []genetics.Trait // those that it names a gene of

	// It names two genes of one trait, and has no "or": the user may mean either gene.
	MayMeanEither bool
}

// Filter reads a filter, and gives it the reading's wallets, time and judgements.
func (p *Parser) Filter(f hint.Field) Filter {
	text := p.in[f]
	parsed, err := filter.Parse(p.reading.Catalog, text)
	if err == nil {
		parsed, err = parsed.WithWallets(p.reading.Wallets)
	}
	if err == nil && f == hint.Only && parsed.AsksForSpare() {
		err = errors.New("is:spare cannot choose parents, since what is spare depends on what the chases choose")
	}
	var judge filter.Judge
	if err == nil {
		judge, err = p.reading.judgeFor(parsed)
	}
	if err != nil {
		p.Check(f, p.reading.NeedsCensus(p.suggestTag(err)))
		return Filter{}
	}
	named := parsed.Genes()
	traits, severalTerms := TraitsOf(named), len(strings.Fields(text)) > 1
	either := len(named) > len(traits) && severalTerms && !strings.ContainsAny(text, "/,") && !strings.Contains(text, " or ")
	return Filter{parsed.At(p.reading.ChainNow).WithJudge(judge), text, traits, either}
}

// suggestTag adds advice to an error about an unknown cattribute, if the user has a tag of that name.
func (p *Parser) suggestTag(err error) error {
	if name, ok := errors.AsType[*genetics.NameError](err); ok {
		if tags, _ := p.reading.Collection.Tags(); slices.Contains(tags, name.Name) {
			name.Suggestion = "tag:" + name.Name
		}
	}
	return err
}

// NoteUnsure says of how many kitties a filter asked what is not known.
func NoteUnsure(notes *hint.Notes, kitties int) {
	if kitties > 0 {
		notes.Add("the filter asks what is not known of %s, so it may be wrong about them: a sync reads it",
			display.Plural(kitties, "kitty"))
	}
}
