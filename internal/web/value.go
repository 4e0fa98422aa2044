// This file is the view /value: what is notable about one kitty or the whole collection, and what others ask for it.

package web

import (
	"strconv"

	"cattery/internal/app"
	"cattery/internal/hint"
)

type valueView struct {
	page
	Valuation *app.Valuation // if a kitty was named
	Portfolio *app.Portfolio // if none was
}

func (v *valueView) load() error {
	in := v.typed()
	if in[hint.Kitty] == "" {
		portfolio, err := app.Ask(v.ctx, in, v.app.ParsePortfolio, v.app.Portfolio)
		if err == nil {
			v.Portfolio, v.Notes = &portfolio, portfolio.Notes
		}
		return err
	}
	valuation, err := app.Ask(v.ctx, in, v.app.ParseShow, v.app.Value)
	if err == nil {
		v.Valuation, v.Notes = &valuation, valuation.Notes
	}
	return err
}

// More returns the URL of a portfolio that shows more kitties.
func (v *valueView) More() string { return v.With("limit", strconv.Itoa(len(v.Portfolio.Best)+100)) }
