package app

import (
	"fmt"
	"slices"
	"strings"

	"cattery"
	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
)

// A goal is a target as the user gave it, with how its terms are to be matched.
type goal struct {
	target  genetics.Target // all of the terms
	match   rank.Match
	reading string
	parts   []genetics.Target // what the shares are of; nil for the traits of the only case
}

func (a *App) goal(text, without, match string, notes *Notes) (g goal, err error) {
	if g.target, err = a.catalog.ParseTarget(text); err != nil {
		return g, usage(err)
	}
	if g.target, err = a.catalog.Without(g.target, without); err != nil {
		return g, usage(err)
	}
	scored := g.target
	switch g.match = rank.Match(strings.ToLower(match)); g.match {
	case "", rank.MatchAll:
		g.match, g.reading = rank.MatchAll, g.target.String()
	case rank.MatchAny, rank.MatchCount:
		if scored, err = g.target.Any(); err != nil {
			return g, usage(err)
		}
		if g.reading = scored.String(); g.match == rank.MatchCount {
			g.reading = "as many as possible of " + g.target.String()
		}
	default:
		return g, Usagef("cannot match by %q: choose all, any or count", match)
	}
	if !scored.Possible() {
		return g, usageHint("a trait has one primary gene and four slots in all", "the target contradicts itself: %s", g.reading)
	}
	if g.match != rank.MatchAll || len(g.target.Cases()) > 1 {
		if g.parts, err = a.parts(g); err != nil {
			return g, usage(err)
		}
	}
	for _, r := range g.target.Recipes() {
		switch state, reason := r.State(a.Now()); state {
		case genetics.RecipeClosed:
			notes.add("%s %s is closed (%s): a kitten that matches it earns nothing", r.Kind, r.Name, reason)
		case genetics.RecipeUnknown:
			notes.add("the state of %s %s is unknown (%s): it may be closed, so check before you breed", r.Kind, r.Name, reason)
		}
	}
	return g, nil
}

// parts splits a target that is no plain product over traits into its terms,
// or a lone recipe into its needs.
func (a *App) parts(g goal) ([]genetics.Target, error) {
	terms, err := g.target.Terms()
	recipes := g.target.Recipes()
	if err != nil || len(terms) > 1 || len(recipes) != 1 {
		return terms, err
	}
	var needs []genetics.Target
	for _, genes := range recipes[0].Needs {
		need, err := a.showing(genes...)
		if err != nil {
			return nil, err
		}
		needs = append(needs, need)
	}
	return needs, nil
}

// showing is the target of showing any of the genes.
func (a *App) showing(genes ...genetics.Gene) (genetics.Target, error) {
	codes := make([]string, len(genes))
	for i, g := range genes {
		codes[i] = g.String()
	}
	return a.catalog.ParseTarget(strings.Join(codes, "/"))
}

// A Share is the chance of one part of a target: one trait, unless the target
// has alternatives across traits or is matched term by term.
type Share struct {
	Of     string  `json:"of"` // a trait's code, or a term
	Chance float64 `json:"chance"`
}

func (g goal) shares(matron, sire *cattery.Kitty) (shares []Share) {
	for _, part := range g.parts {
		label, _, _ := strings.Cut(part.String(), " [")
		label, _, _ = strings.Cut(label, ", without ")
		shares = append(shares, Share{label, part.Chance(matron.Genes, sire.Genes).Float64()})
	}
	if g.parts == nil {
		for _, c := range g.target.Cases()[0] {
			odds := c.Odds(matron.Genes.Quad(c.Trait()), sire.Genes.Quad(c.Trait()))
			shares = append(shares, Share{c.Trait().String(), odds.Float64()})
		}
	}
	return shares
}

// A Gap is a gene that a target needs, and that no pair can give.
type Gap struct {
	Gene
	From         []Gene `json:"mutates_from"`
	Alternatives int    `json:"alternatives"` // other genes that would do
	Text         string `json:"text"`
}

func (a *App) gaps(target genetics.Target, groups ...[]cattery.Kitty) []Gap {
	gaps := []Gap{}
	for _, gap := range breeding.Gaps(target, groups...) {
		wanted := a.coded(append([]genetics.Gene{gap.Gene}, gap.Alternatives...), " or ")
		text := "no kitty carries " + wanted
		if gap.Carriers > 0 {
			text = "too few kitties carry " + wanted + ": both parents must pass it on"
		}
		switch {
		case gap.Gene.Tier() == genetics.Base:
			text += fmt.Sprintf("; %s is a base gene, so no mutation gives it", a.catalog.Label(gap.Gene))
		case gap.From == nil:
			text += "; no two other genes mutate into it"
		default:
			text += fmt.Sprintf("; %s mutates from %s", a.catalog.Label(gap.Gene), a.coded(gap.From, " with "))
			if len(gap.Lacking) > 0 {
				text += ", and no kitty carries " + a.coded(gap.Lacking, " or ")
			}
		}
		gaps = append(gaps, Gap{a.Gene(gap.Gene), a.genes(gap.From), len(gap.Alternatives), text})
	}
	return gaps
}

// coded lists genes by name and code.
func (a *App) coded(genes []genetics.Gene, separator string) string {
	const most = 4
	var labels []string
	for _, g := range genes[:min(len(genes), most)] {
		label := g.String()
		if name := a.catalog.Name(g); name != "" {
			label = name + " (" + label + ")"
		}
		labels = append(labels, label)
	}
	if len(genes) > most {
		labels = append(labels, fmt.Sprintf("%d more", len(genes)-most))
	}
	return strings.Join(labels, separator)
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
