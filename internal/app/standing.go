// This file says where a kitty stands in the whole game: its rarity, its jewels and its numbers.

package app

import (
	"cmp"
	"context"
	"fmt"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/nullable"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// A Standing is what the census says of one kitty. Jewels and Awards are nil for a kitty that it does not cover.
type Standing struct {
	Jewels []Jewel       `json:"jewels"` // the best first
	Awards []Award       `json:"awards"`
	Rarity int           `json:"rarity"` // how many kitties show its rarest cattribute
	Rarest genetics.Gene `json:"rarest"` // that cattribute

	RarestGene Gene `json:"-"`
	tally      *genetics.Tally
}

// A Jewel is one family jewel.
type Jewel struct {
	Code       genetics.Gene  `json:"code"`
	Name       *string        `json:"name"`
	Kind       genetics.Jewel `json:"jewel"`
	Position   int            `json:"position"`
	Discoverer *kitty.ID      `json:"discoverer"` // null for a jewel that is still to be had

	Gene Gene `json:"-"`
}

// String returns the jewel in brief, as in "gilded laperm".
func (j Jewel) String() string { return j.Kind.String() + " " + j.Gene.Label() }

// Detail gives the position, and who discovered the cattribute unless that was the kitty itself.
func (j Jewel) Detail(holder kitty.ID) string {
	switch {
	case j.Discoverer == nil:
		return fmt.Sprintf("no. %d, still to be had", j.Position)
	case *j.Discoverer == holder:
		return fmt.Sprintf("no. %d, its own discovery", j.Position)
	}
	return fmt.Sprintf("no. %d, from %s", j.Position, j.Discoverer)
}

// An Award is a fancy or a purrstige that a kitty was born as, with its number.
type Award struct {
	Key    string              `json:"key"`
	Number int                 `json:"number"`
	Kind   genetics.RecipeKind `json:"kind"`
	Name   string              `json:"name"`
	Cap    *int                `json:"cap"`
}

// String returns the award in brief, as in "Du Cat no. 12 of 10,000".
func (a Award) String() string {
	text := a.Name + " no. " + display.Count(a.Number)
	if a.Cap != nil {
		text += " of " + display.Count(*a.Cap)
	}
	return text
}

// InGame says how many kitties show a gene, and what share of them that is, as in "412 (0.0203%)".
func (s *Standing) InGame(g genetics.Gene) string {
	shown := s.tally.Of(g).Shown
	return fmt.Sprintf("%s (%s)", display.Count(shown), display.Percent(float64(shown)/float64(s.tally.Kitties)))
}

// standing returns nil without a census.
func (a *App) standing(v *census.View, k *kitty.Kitty) (*Standing, error) {
	if v == nil {
		return nil, nil
	}
	catalog := a.Catalog()
	if catalog.Tally() == nil {
		return nil, census.ErrNone // it has just been deleted
	}
	s := &Standing{tally: catalog.Tally()}
	s.Rarest, s.Rarity = catalog.Rarest(k.Genes)
	s.RarestGene = a.Gene(s.Rarest)
	if covered, err := v.Covers(k); !covered {
		return s, err
	}
	jewels, err := v.Jewels(k)
	if err != nil {
		return nil, err
	}
	s.Jewels, s.Awards = make([]Jewel, len(jewels)), []Award{}
	for i, jewel := range jewels {
		s.Jewels[i] = a.jewel(jewel)
	}
	awards, err := v.Awards(k)
	for _, award := range awards {
		if r, err := catalog.Recipe(award.Kind, award.Key); err == nil {
			s.Awards = append(s.Awards, Award{r.Key, award.Number, r.Kind, r.Name, nullable.Of(r.Cap)})
		}
	}
	return s, err
}

func (a *App) jewel(j census.Jewel) Jewel {
	gene := a.Gene(j.Gene)
	return Jewel{j.Gene, gene.Name, j.Kind(), j.Position, nullable.Of(j.Discoverer), gene}
}

// siteIsAuthority goes with every jewel and number that is shown.
const siteIsAuthority = "jewels and numbers are worked out by the game's rules and can be a few places off: " +
	"the game's site is the authority"

// addStanding gives a profile its standing, and the notes that go with it.
func (a *App) addStanding(ctx context.Context, p *Profile) error {
	err := a.withCensus(ctx, func(v *census.View) (err error) {
		p.Standing, err = a.standing(v, p.Kitty)
		return err
	})
	a.noteCensus(&p.Notes, "its rarity, jewels and fancy number")
	switch s := p.Standing; {
	case s == nil:
	case s.Jewels == nil && p.Kitty.ID != 0:
		p.Notes.add("the census does not have %s with these genes, so its jewels and numbers are unknown", p.Kitty.ID)
	case len(s.Jewels)+len(s.Awards) > 0:
		p.Notes.add(siteIsAuthority)
	}
	return err
}

// A censusReader asks the census about one kitty after another, for callers that have no place for an error. It keeps
// the first in err. Its view is nil without a census.
type censusReader struct {
	app  *App
	view *census.View
	err  error
}

// readingCensus calls f with a reader, and returns the error of either.
func (a *App) readingCensus(ctx context.Context, f func(*censusReader) error) error {
	return a.withCensus(ctx, func(v *census.View) error {
		r := &censusReader{app: a, view: v}
		err := f(r)
		return cmp.Or(r.err, err)
	})
}

// jewels is a [filter.JewelSource].
func (r *censusReader) jewels(k *kitty.Kitty) (positions kitty.Optional[genetics.JewelPositions]) {
	if r.view != nil && r.err == nil {
		positions, r.err = r.view.Positions(k)
	}
	return positions
}

func (r *censusReader) standing(k *kitty.Kitty) (s *Standing) {
	if r.err == nil {
		s, r.err = r.app.standing(r.view, k)
	}
	return s
}

// jewelsOf looks up the jewels of some kitties, for a filter that is applied to them later.
func (a *App) jewelsOf(ctx context.Context, groups ...[]kitty.Kitty) (filter.JewelSource, error) {
	byID := map[kitty.ID]kitty.Optional[genetics.JewelPositions]{}
	err := a.readingCensus(ctx, func(r *censusReader) error {
		for _, kitties := range groups {
			for i := range kitties {
				byID[kitties[i].ID] = r.jewels(&kitties[i])
			}
		}
		return nil
	})
	return func(k *kitty.Kitty) kitty.Optional[genetics.JewelPositions] { return byID[k.ID] }, err
}
