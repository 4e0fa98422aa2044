// This file describes one kitty in full.

package app

import (
	"context"

	"cattery/collection"
	"cattery/collection/kittyfile"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Kitty is a kitty as the commands print it.
type Kitty struct {
	kittyfile.Record
	Price     kitty.Optional[kitty.Wei] `json:"current_price_wei"`
	*Standing                           // nil without a census
}

// Describe gives a kitty's JSON form, without its standing.
func (a *App) Describe(k *kitty.Kitty) Kitty {
	return Kitty{kittyfile.NewRecord(k, a.catalog), a.Price(k), nil}
}

// Price returns what a kitty at auction costs now.
func (a *App) Price(k *kitty.Kitty) kitty.Optional[kitty.Wei] {
	if k.Auction == nil {
		return kitty.Optional[kitty.Wei]{}
	}
	return kitty.Known(k.Auction.PriceAt(a.chainNow()))
}

// A Profile is one kitty in full.
type Profile struct {
	Kitty    *kitty.Kitty  // its ID is 0 for a bare genome
	Recipes  []RecipeMatch // those that its genes match, which is no proof of an award
	Standing *Standing     // nil without a census
	Notes    Notes

	Removable bool // only a file told of it, or made it the user's
}

// ParseShow reads the field Kitty.
func (a *App) ParseShow(in hint.Input) (KittyRef, error) {
	p := a.parser(in)
	ref := p.kitty(hint.Kitty)
	return ref, p.err
}

// Show finds one kitty, by id or genome.
func (a *App) Show(ctx context.Context, kitty KittyRef) (Profile, error) {
	var notes Notes
	kitties, _, err := a.current(ctx, &notes, kitty)
	if err != nil {
		return Profile{}, err
	}
	p := a.profile(kitties[0])
	p.Notes = notes
	if err := a.addStanding(ctx, &p); err != nil {
		return p, err
	}
	err = a.db.View(ctx, func(v *collection.View) (err error) {
		if p.Removable, err = v.Removable(p.Kitty.ID); err != nil {
			return err
		}
		return a.noteAgeOf(v, &p.Notes, p.Kitty)
	})
	return p, err
}

func (a *App) profile(k *kitty.Kitty) Profile {
	return Profile{Kitty: k, Recipes: a.recipeMatches(k)}
}
