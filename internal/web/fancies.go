// This file is the view /fancies: every recipe, and how near the user's kitties come to it.

package web

import "cattery/internal/app"

type fanciesView struct {
	page
	Fancies []app.Fancy
}

func (v *fanciesView) load() error {
	fancies, err := v.app.Fancies(v.ctx)
	v.Fancies, v.Notes = fancies.All, fancies.Notes
	return err
}

// Recipes fills the menu of the template "targets".
func (p *page) Recipes() []app.Recipe { return p.app.Recipes() }
