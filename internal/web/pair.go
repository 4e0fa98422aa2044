// This file is the view /pair: what two kitties can give.

package web

import (
	"slices"

	"cattery/internal/app/advise"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

type pairView struct {
	page
	Odds *advise.Odds // nil until two kitties are named
}

func (v *pairView) load(reading *session.Reading) error {
	switch a, b := v.Get("a"), v.Get("b"); {
	case a == "" && b == "":
		return nil
	case a == "" || b == "":
		return hint.Usage.Errorf("a pair needs two kitties")
	}
	odds, err := session.Ask(v.ctx, reading, v.typed(), advise.ParseOdds, prepare.PairOdds)
	if err == nil {
		v.Odds, v.Notes = &odds, odds.Notes
	}
	return err
}

// Unavailable returns the parents that are neither the user's nor at auction.
func (v *pairView) Unavailable() []*kitty.Kitty {
	return slices.DeleteFunc([]*kitty.Kitty{v.Odds.Matron, v.Odds.Sire}, func(k *kitty.Kitty) bool {
		return k.ID == 0 || k.Relation == kitty.Own || k.Auction != nil
	})
}
