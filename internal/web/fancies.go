// This file is the view /fancies: every recipe, and how near the user's kitties come to it.

package web

import (
	"cattery/genetics"
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
)

type fanciesView struct {
	page
	Fancies []advise.Fancy
	Closed  int // how many recipes are, whether shown or not
}

func (v *fanciesView) load(reading *session.Reading) error {
	fancies, err := advise.ListFancies(v.ctx, reading)
	v.Notes = fancies.Notes
	for _, f := range fancies.All {
		if f.State == genetics.RecipeClosed {
			v.Closed++
		}
		if f.State != genetics.RecipeClosed || !v.On("open") {
			v.Fancies = append(v.Fancies, f)
		}
	}
	return err
}

// Recipes fills the menu of the template "targets".
func (p *page) Recipes() []session.Recipe { return p.facts.Recipes() }
