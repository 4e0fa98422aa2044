// This file counts how each gene is spread over the user's kitties.

package browse

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/appraisal"
	"cattery/internal/count"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A GeneCount says how one gene is spread over the user's kitties.
type GeneCount struct {
	session.Gene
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

// GeneCounts count every gene.
type GeneCounts struct {
	Genes []GeneCount // by trait, then value
	Notes hint.Notes
}

// ParseGenes reads the traits in the field Trait, between commas.
func ParseGenes(reading *session.Reading, in hint.Input) ([]genetics.Trait, error) {
	p := reading.Parser(in)
	var traits []genetics.Trait
	for name := range strings.FieldsFuncSeq(in[hint.Trait], func(r rune) bool { return r == ',' }) {
		traits = append(traits, p.Trait(name))
	}
	return traits, p.Err
}

// CountGenes counts the genes of the given traits, or of all. Gene 31, which no real
// kitty has, is listed only if it is carried.
func CountGenes(_ context.Context, reading *session.Reading, traits []genetics.Trait) (all GeneCounts, err error) {
	var counts [genetics.NumTraits][genetics.NumValues]GeneCount
	err = reading.Collection.Each(collection.Own, func(k *kitty.Kitty) error {
		for t := range counts {
			q := k.Genes.Quad(genetics.Trait(t))
			for value := range q.Values().All() {
				counts[t][value].add(k, q, value)
			}
		}
		return nil
	})
	err = cmp.Or(err, reading.NoteAge(&all.Notes, false))
	tally := reading.Catalog.Tally()
	reading.NoteCensus(&all.Notes, "how rare each gene is")
	for g := range genetics.AllGenes() {
		c := counts[g.Trait()][g.Value()]
		c.Gene, c.Missing, c.GeneInGame = reading.Gene(g), c.Carried == 0, geneInGame(tally, g)
		if (len(traits) == 0 || slices.Contains(traits, g.Trait())) && (g.Tier() != genetics.M5 || !c.Missing) {
			all.Genes = append(all.Genes, c)
		}
	}
	return all, err
}

func (c *GeneCount) add(k *kitty.Kitty, q genetics.Quad, value uint8) {
	shown, hidden := count.If(q[genetics.Primary] == value), count.If(slices.Contains(q[genetics.H1:], value))
	c.Carried++
	c.Shown, c.Hidden = c.Shown+shown, c.Hidden+hidden
	if k.Auction == nil {
		c.ShownAtHome, c.HiddenAtHome = c.ShownAtHome+shown, c.HiddenAtHome+hidden
	}
	c.Purebred += count.If(q.Purebred())
	passes := appraisal.Passes(q, value).Float64()
	if passes > c.Passes || passes == c.Passes && c.Listed && k.Auction == nil {
		c.Best, c.Passes, c.Listed = new(k.ID), passes, k.Auction != nil
	}
}
