// This file says which family jewels a kitten can still get: by inheriting them, or as a new discoverer.

package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/display"
)

// A KittenJewel is a jewel that a kitten gets if it shows the cattribute.
type KittenJewel struct {
	Jewel
	Chance float64 `json:"chance"`
}

// addKittenJewels lists the jewels that a kitten of the pair can inherit or discover, the best first.
func (a *App) addKittenJewels(ctx context.Context, o *Odds) error {
	var heritage []census.Jewel
	covered := false
	err := a.withCensus(ctx, func(v *census.View) (err error) {
		if v != nil {
			heritage, covered, err = v.Heritage(o.Matron, o.Sire)
		}
		return err
	})
	tally := a.Catalog().Tally()
	if err != nil {
		return err
	}
	a.noteCensus(&o.Notes, "")
	if tally == nil {
		return nil
	} else if !covered {
		o.Notes.add("the census does not have both parents, so the jewels that a kitten can get are unknown")
		return nil
	}
	o.Jewels = []KittenJewel{}
	for _, outcome := range o.Outcomes {
		jewel := census.Jewel{Gene: outcome.Code}
		_, jewel.Position = tally.NextJewel(outcome.Code)
		if i := slices.IndexFunc(heritage, func(j census.Jewel) bool { return j.Gene == outcome.Code }); i >= 0 {
			jewel = heritage[i]
		}
		if jewel.Kind() != genetics.NoJewel {
			o.Jewels = append(o.Jewels, KittenJewel{a.jewel(jewel), outcome.Chance})
		}
	}
	slices.SortStableFunc(o.Jewels, func(x, y KittenJewel) int { return x.Position - y.Position })
	if len(o.Jewels) > 0 {
		o.Notes.add(siteIsAuthority)
	}
	return nil
}

// JewelsToBeHad lists the cattributes that still earn a new jewel, with the next position of each, the best first.
func (a *App) JewelsToBeHad() (jewels []Jewel) {
	tally := a.Catalog().Tally()
	if tally == nil {
		return nil
	}
	for g := range genetics.AllGenes() {
		if kind, position := tally.NextJewel(g); kind != genetics.NoJewel {
			jewels = append(jewels, a.jewel(census.Jewel{Gene: g, Position: position}))
		}
	}
	slices.SortStableFunc(jewels, func(x, y Jewel) int { return x.Position - y.Position })
	return jewels
}

// noteScarcity says how much is left of what a target aims at: of a recipe's cap, and of new jewels.
func (a *App) noteScarcity(notes *Notes, t Target) {
	if !t.given() || a.Catalog().Tally() == nil {
		return
	}
	before := len(*notes)
	for _, r := range t.Recipes() {
		if left := a.recipeCount(r).Left; left.Value > 0 {
			notes.add("%s of %s %s are left, by the census", display.Count(left.Value), r.Kind, r.Name)
		}
	}
	if jewelPrefix.MatchString(t.reading) {
		const most = 8
		wanted := t.Genes()
		var next []string
		for _, j := range a.JewelsToBeHad() {
			if slices.Contains(wanted, j.Code) {
				next = append(next, fmt.Sprintf("%s no. %d", j, j.Position))
			}
		}
		if len(next) > most {
			next = append(next[:most], fmt.Sprintf("and %d more", len(next)-most))
		}
		notes.add("the jewels to be had are %s; another breeder's kitten may come first, "+
			"and the game's site is the authority",
			strings.Join(next, ", "))
	}
	if len(*notes) > before {
		a.noteCensus(notes, "")
	}
}
