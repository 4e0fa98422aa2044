// This file reads a target, and splits its chance into shares.

package session

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/breeding/rank"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Target is what the user wants of a kitten, with how its terms are to be
// matched. The zero Target is none.
type Target struct {
	genetics.Target // all of the terms
	Match           rank.Match
	Words           string            // how it was understood
	parts           []genetics.Target // what the shares are of; nil for the traits of the only case
}

// Given reports whether there is a target.
func (t Target) Given() bool { return t.Words != "" }

// OptionalTarget is target for a question that can do without one.
func (p *Parser) OptionalTarget() Target {
	if p.in[hint.Target] == "" && p.in[hint.Without] == "" {
		return Target{}
	}
	return p.Target(rank.MatchAll)
}

// Target reads the fields Target and Without.
func (p *Parser) Target(match rank.Match) Target {
	wanted, err := p.reading.Catalog.ParseTarget(p.in[hint.Target])
	p.Check(hint.Target, p.reading.NeedsCensus(p.offerNames(err, p.in[hint.Target], false)))
	wanted, err = p.reading.Catalog.Without(wanted, p.in[hint.Without])
	p.Check(hint.Without, err)
	t, err := p.reading.newTarget(wanted, match)
	p.Check(hint.Target, err)
	return t
}

func (f *Facts) newTarget(wanted genetics.Target, match rank.Match) (t Target, err error) {
	scored := wanted
	if match != rank.MatchAll {
		if scored, err = wanted.Any(); err != nil {
			return t, err
		}
	}
	t = Target{Target: wanted, Match: match, Words: scored.String()}
	if match == rank.MatchCount {
		t.Words = "as many as possible of " + wanted.String()
	}
	if !scored.Possible() {
		return t, hint.With(fmt.Errorf("the target contradicts itself: %s", t.Words),
			"a trait has one primary gene and four slots in all")
	}
	if match != rank.MatchAll || len(wanted.Cases()) > 1 {
		t.parts, err = f.Parts(wanted)
	}
	return t, err
}

// TargetNotes warns of the target's recipes that may earn nothing, and says what is left of a cap or of a jewel.
func (f *Facts) TargetNotes(t Target) (notes hint.Notes) {
	f.noteScarcity(&notes, t)
	f.NoteStates(&notes, t.Recipes())
	return notes
}

// NoteStates warns of the recipes that are not known to be open.
func (f *Facts) NoteStates(notes *hint.Notes, recipes []genetics.Recipe) {
	for _, r := range recipes {
		switch state, reason := f.Catalog.State(r, f.Now); state {
		case genetics.RecipeClosed:
			notes.AddOn(hint.OnTarget, "%s %s is closed (%s): a kitten that matches it earns nothing", r.Kind, r.Name, reason)
		case genetics.RecipeUnknown:
			notes.AddOn(hint.OnTarget, "the state of %s %s is unknown (%s): it may be closed, so check before you breed",
				r.Kind, r.Name, reason)
		}
	}
}

// Parts splits a target that is no plain product over traits into its terms,
// or a lone recipe into its needs.
func (f *Facts) Parts(t genetics.Target) ([]genetics.Target, error) {
	terms, err := t.Terms()
	recipes := t.Recipes()
	if err != nil || len(terms) > 1 || len(recipes) != 1 {
		return terms, err
	}
	var needs []genetics.Target
	for _, genes := range recipes[0].Needs {
		need, err := f.Catalog.Showing(genes...)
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
	Name   string  `json:"-"` // Of in the player's words
}

// String returns the share as in "fur 76%". One that is nearly 0 or 100 keeps its decimals.
func (s Share) String() string {
	if s.Chance < 0.1 || s.Chance > 0.99 {
		return s.Name + " " + display.Percent(s.Chance)
	}
	return fmt.Sprintf("%s %.0f%%", s.Name, s.Chance*100)
}

// Shares splits a pair's chance of the target.
func (t Target) Shares(matron, sire *kitty.Kitty) (shares []Share) {
	for _, part := range t.parts {
		shares = append(shares, Share{part.Label(), part.Chance(matron.Genes, sire.Genes).Float64(), part.Label()})
	}
	if t.parts == nil && t.Possible() {
		for _, c := range t.Cases()[0] {
			odds := c.Odds(matron.Genes.Quad(c.Trait()), sire.Genes.Quad(c.Trait()))
			shares = append(shares, Share{c.Trait().String(), odds.Float64(), strings.ToLower(c.Trait().Name())})
		}
	}
	return shares
}

// TraitsOf returns the traits of some genes, in order.
func TraitsOf(genes []genetics.Gene) []genetics.Trait {
	traits := make([]genetics.Trait, len(genes))
	for i, g := range genes {
		traits[i] = g.Trait()
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}

// noteScarcity says how much is left of what a target aims at: of a recipe's cap, and of new jewels.
func (f *Facts) noteScarcity(notes *hint.Notes, t Target) {
	if !t.Given() || f.Catalog.Tally() == nil {
		return
	}
	before := len(*notes)
	for _, r := range t.Recipes() {
		if left := f.RecipeCount(r).Left; left.Value > 0 {
			notes.AddOn(hint.OnTarget, "%s of %s %s are left, by the census",
				display.Count(left.Value), r.Kind, r.Name)
		}
	}
	if NamesJewel(t.Words) {
		const most = 8
		wanted := t.Genes()
		var next []string
		for _, j := range f.JewelsToBeHad() {
			if slices.Contains(wanted, j.Code) {
				next = append(next, fmt.Sprintf("%s no. %d", j, j.Position))
			}
		}
		if len(next) > most {
			next = append(next[:most], fmt.Sprintf("and %d more", len(next)-most))
		}
		notes.AddOn(hint.OnTarget, "the jewels to be had are %s; another breeder's kitten may come first, "+
			"and the game's site is the authority",
			strings.Join(next, ", "))
	}
	if len(*notes) > before {
		f.NoteCensus(notes, "")
	}
}

// ForKittenOf returns a target as it holds for the kitten of two kitties. It differs only if it asks for a discoverer,
// since a kitten cannot discover a cattribute whose jewel an ancestor has.
func (r *Reading) ForKittenOf(t Target, matron, sire *kitty.Kitty, notes *hint.Notes) (Target, error) {
	wanted := t.Discoveries()
	if len(wanted) == 0 {
		return t, nil
	}
	heritage, known, err := r.Census.Heritage(matron, sire)
	if err != nil {
		return t, err
	} else if !known {
		notes.Merge(hint.Notes{hint.Textf("the census lacks a parent, so a kitten may only inherit the jewel asked for")})
	}
	var inherited []genetics.Gene
	for _, jewel := range heritage {
		if slices.Contains(wanted, jewel.Gene) {
			inherited = append(inherited, jewel.Gene)
		}
	}
	if inherited == nil {
		return t, nil
	}
	notes.AddOn(hint.OnTarget, "a kitten of %s cannot discover %s, since it would inherit the jewel",
		strings.Join(slices.Compact([]string{matron.ID.String(), sire.ID.String()}), " and "),
		strings.Join(r.Catalog.Labels(inherited), ", "))
	t.parts = slices.Clone(t.parts)
	for i := range t.parts {
		if t.parts[i], err = t.parts[i].Inheriting(inherited); err != nil {
			return t, err
		}
	}
	t.Target, err = t.Inheriting(inherited)
	return t, err
}

// NamesJewel reports whether the text of a target asks for a jewel.
func NamesJewel(target string) bool { return jewelPrefix.MatchString(target) }

var jewelPrefix = regexp.MustCompile(`(?i)\b(jewel|mewtation):`)
