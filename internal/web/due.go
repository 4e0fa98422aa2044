// This file is the view /due: the pregnant kitties, and what they will give.

package web

import "cattery/internal/app"

type dueView struct {
	page
	Due *app.Pregnancies
}

func (v *dueView) load() error {
	due, err := app.Ask(v.ctx, v.typed(), v.app.ParseDue, v.app.Due)
	if err == nil {
		v.Due, v.Notes = &due, due.Notes
	}
	return err
}
