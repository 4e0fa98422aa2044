// This file is the view /value: what is notable about one kitty or the whole collection, and what others ask for it.

package web

import (
	"strconv"

	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/hint"
)

type valueView struct {
	page
	Valuation *value.Valuation // if a kitty was named
	Portfolio *value.Portfolio // if none was
}

func (v *valueView) load(reading *session.Reading) error {
	in := v.typed()
	if in[hint.Kitty] == "" {
		portfolio, err := session.Ask(v.ctx, reading, in, value.ParsePortfolio, value.OfCollection)
		if err == nil {
			v.Portfolio, v.Notes = &portfolio, portfolio.Notes
		}
		return err
	}
	valuation, err := session.Ask(v.ctx, reading, in, session.ParseKitty, value.OfKitty)
	if err == nil {
		v.Valuation, v.Notes = &valuation, valuation.Notes
	}
	return err
}

// More returns the URL of a portfolio that shows more kitties.
func (v *valueView) More() string { return v.With("limit", strconv.Itoa(len(v.Portfolio.Best)+100)) }
