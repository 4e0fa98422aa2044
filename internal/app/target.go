// This file reads a target, and splits its chance into shares.

package app

import (
	"fmt"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding/rank"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Target is what the user wants of a kitten, with how its terms are to be
// matched. The zero Target is none.
type Target struct {
	genetics.Target // all of the terms
	match           rank.Match
	reading         string            // how it was understood
	parts           []genetics.Target // what the shares are of; nil for the traits of the only case
}

func (t Target) given() bool { return t.reading != "" }

// optionalTarget is target for a question that can do without one.
func (p *parser) optionalTarget() Target {
	if p.in[hint.Target] == "" && p.in[hint.Without] == "" {
		return Target{}
	}
	return p.target(rank.MatchAll)
}

// target reads the fields Target and Without.
func (p *parser) target(match rank.Match) Target {
	wanted, err := p.app.Catalog().ParseTarget(p.in[hint.Target])
	p.check(hint.Target, p.app.needsCensus(err))
	wanted, err = p.app.catalog.Without(wanted, p.in[hint.Without])
	p.check(hint.Without, err)
	t, err := p.app.newTarget(wanted, match)
	p.check(hint.Target, err)
	return t
}

func (a *App) newTarget(wanted genetics.Target, match rank.Match) (t Target, err error) {
	scored := wanted
	if match != rank.MatchAll {
		if scored, err = wanted.Any(); err != nil {
			return t, err
		}
	}
	t = Target{Target: wanted, match: match, reading: scored.String()}
	if match == rank.MatchCount {
		t.reading = "as many as possible of " + wanted.String()
	}
	if !scored.Possible() {
		return t, hint.With(fmt.Errorf("the target contradicts itself: %s", t.reading),
			"a trait has one primary gene and four slots in all")
	}
	if match != rank.MatchAll || len(wanted.Cases()) > 1 {
		t.parts, err = a.parts(wanted)
	}
	return t, err
}

// recipeNotes warns of the target's recipes that may earn nothing, and says what is left of a cap or of a jewel.
func (a *App) recipeNotes(t Target) (notes Notes) {
	a.noteScarcity(&notes, t)
	for _, r := range t.Recipes() {
		switch state, reason := a.Catalog().State(r, a.Now()); state {
		case genetics.RecipeClosed:
			notes.add("%s %s is closed (%s): a kitten that matches it earns nothing", r.Kind, r.Name, reason)
		case genetics.RecipeUnknown:
			notes.add("the state of %s %s is unknown (%s): it may be closed, so check before you breed",
				r.Kind, r.Name, reason)
		}
	}
	return notes
}

// parts splits a target that is no plain product over traits into its terms,
// or a lone recipe into its needs.
func (a *App) parts(t genetics.Target) ([]genetics.Target, error) {
	terms, err := t.Terms()
	recipes := t.Recipes()
	if err != nil || len(terms) > 1 || len(recipes) != 1 {
		return terms, err
	}
	var needs []genetics.Target
	for _, genes := range recipes[0].Needs {
		need, err := a.catalog.Showing(genes...)
		if err != nil {
			return nil, err
		}
		needs = append(needs, need)
	}
	return needs, nil
}

// A Share is the chance of one part of a target: one trait, unless the target
// has alternatives across traits or is matched term by term.
type Share struct {
	Of     string  `json:"of"` // a trait's code, or a term
	Chance float64 `json:"chance"`
}

func (t Target) shares(matron, sire *kitty.Kitty) (shares []Share) {
	for _, part := range t.parts {
		shares = append(shares, Share{part.Label(), part.Chance(matron.Genes, sire.Genes).Float64()})
	}
	if t.parts == nil {
		for _, c := range t.Cases()[0] {
			odds := c.Odds(matron.Genes.Quad(c.Trait()), sire.Genes.Quad(c.Trait()))
			shares = append(shares, Share{c.Trait().String(), odds.Float64()})
		}
	}
	return shares
}

// traitsOf returns the traits of some genes, in order.
func traitsOf(genes []genetics.Gene) []genetics.Trait {
	traits := make([]genetics.Trait, len(genes))
	for i, g := range genes {
		traits[i] = g.Trait()
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}
