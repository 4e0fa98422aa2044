// This file reads a filter, for a search or for choosing parents.

package session

import (
	"errors"
	"strings"

	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty/filter"
)

// A Filter is a search among kitties, with what the user's words say about it.
// The zero Filter matches every kitty.
type Filter struct {
	filter.Filter
	Text string // as it was typed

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
		p.Check(f, p.reading.NeedsCensus(p.offerNames(err, text, true)))
		return Filter{}
	}
	named := parsed.Genes()
	traits, severalTerms := TraitsOf(named), len(strings.Fields(text)) > 1
	either := len(named) > len(traits) && severalTerms && !strings.ContainsAny(text, "/,") && !strings.Contains(text, " or ")
	return Filter{parsed.At(p.reading.ChainNow).WithJudge(judge), text, either}
}

// Note says what the filter's terms cannot know, and of how many kitties it asked what is not known.
func (f Filter) Note(notes *hint.Notes, unsure int) {
	for _, caveat := range f.Caveats() {
		notes.Add("%s", caveat)
	}
	if unsure > 0 {
		notes.Add("the filter asks what is not known of %s, so it may be wrong about them: a sync reads it",
			display.Plural(unsure, "kitty"))
	}
}
