// This file is the view /due: the pregnant kitties, and what they will give.

package web

import "cattery/internal/app"

type dueView struct {
	page
	Due *app.Pregnancies
}

func (v *dueView) load() error {
	due, err := v.app.Due(v.ctx, v.Get("target"))
	if err == nil {
		v.Due, v.Notes = &due, due.Notes
	}
	return err
}
