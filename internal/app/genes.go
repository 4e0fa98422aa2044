// This file counts how each gene is spread over the user's kitties.

package app

import (
	"context"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/appraisal"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A GeneCount says how one gene is spread over the user's kitties.
type GeneCount struct {
	Gene
	Shown    int       `json:"shown"`
	Hidden   int       `json:"hidden"` // in H1 to H3, whatever shows
	Purebred int       `json:"purebred"`
	Carried  int       `json:"carried"`
	Missing  bool      `json:"missing"`
	Best     *kitty.ID `json:"best_carrier"`
	Listed   bool      `json:"best_at_auction"`
	Passes   float64   `json:"best_chance"` // that a kitten of Best shows it from Best, mutations aside

	*GeneInGame // nil without a census

	// Shown and Hidden again, without the kitties at auction, which cannot breed.
	ShownAtHome  int `json:"-"`
	HiddenAtHome int `json:"-"`
}

// A GeneInGame says how one gene is spread over the whole game.
type GeneInGame struct {
	InGame         int             `json:"in_game"` // how many show it
	CarriedInGame  int             `json:"carried_in_game"`
	PurebredInGame int             `json:"purebred_in_game"`
	NextJewel      *genetics.Jewel `json:"next_jewel"` // that its next discoverer gets
}

func geneInGame(tally *genetics.Tally, g genetics.Gene) *GeneInGame {
	if tally == nil {
		return nil
	}
	next, _ := tally.NextJewel(g)
	return &GeneInGame{tally.Of(g).Shown, tally.Of(g).Carried, tally.Of(g).Purebred, nullable.Of(next)}
}

// A Census counts every gene.
type Census struct {
	Genes []GeneCount // by trait, then value
	Notes Notes
}

// ParseGenes reads the traits in the field Trait, between commas.
func (a *App) ParseGenes(in hint.Input) ([]genetics.Trait, error) {
	p := a.parser(in)
	var traits []genetics.Trait
	for name := range strings.FieldsFuncSeq(in[hint.Trait], func(r rune) bool { return r == ',' }) {
		traits = append(traits, p.trait(name))
	}
	return traits, p.err
}

func (p *parser) trait(name string) genetics.Trait {
	t, err := genetics.ParseTrait(name)
	p.check(hint.Trait, err)
	return t
}

// Genes counts the genes of the given traits, or of all. Gene 31, which no real
// kitty has, is listed only if it is carried.
func (a *App) Genes(ctx context.Context, traits []genetics.Trait) (census Census, err error) {
	var counts [genetics.NumTraits][genetics.NumValues]GeneCount
	err = a.db.View(ctx, func(v *collection.View) error {
		err := v.Each(collection.Own, func(k *kitty.Kitty) error {
			for t := range counts {
				q := k.Genes.Quad(genetics.Trait(t))
				for value := range q.Values().All() {
					counts[t][value].add(k, q, value)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		return a.noteAge(v, false, &census.Notes)
	})
	tally := a.Catalog().Tally()
	a.noteCensus(&census.Notes, "how rare each gene is")
	for g := range genetics.AllGenes() {
		c := counts[g.Trait()][g.Value()]
		c.Gene, c.Missing, c.GeneInGame = a.Gene(g), c.Carried == 0, geneInGame(tally, g)
		if (len(traits) == 0 || slices.Contains(traits, g.Trait())) && (g.Tier() != genetics.M5 || !c.Missing) {
			census.Genes = append(census.Genes, c)
		}
	}
	return census, err
}

func (c *GeneCount) add(k *kitty.Kitty, q genetics.Quad, value uint8) {
	shown, hidden := count(q[genetics.Primary] == value), count(slices.Contains(q[genetics.H1:], value))
	c.Carried++
	c.Shown, c.Hidden = c.Shown+shown, c.Hidden+hidden
	if k.Auction == nil {
		c.ShownAtHome, c.HiddenAtHome = c.ShownAtHome+shown, c.HiddenAtHome+hidden
	}
	c.Purebred += count(q.Purebred())
	passes := appraisal.Passes(q, value).Float64()
	if passes > c.Passes || passes == c.Passes && c.Listed && k.Auction == nil {
		c.Best, c.Passes, c.Listed = new(k.ID), passes, k.Auction != nil
	}
}
