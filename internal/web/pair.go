// This file is the view /pair: what two kitties can give.

package web

import "cattery/internal/app"

type pairView struct {
	page
	Odds *app.Odds // nil until two kitties are named
}

func (v *pairView) load() error {
	switch a, b := v.Get("a"), v.Get("b"); {
	case a == "" && b == "":
		return nil
	case a == "" || b == "":
		return app.Usagef("a pair needs two kitties")
	}
	odds, err := app.Ask(v.ctx, v.typed(), v.app.ParseOdds, v.app.Odds)
	if err == nil {
		v.Odds, v.Notes = &odds, odds.Notes
	}
	return err
}
