// This file is the view /value: what one kitty or the whole collection is worth, and why.

package web

import (
	"slices"
	"strconv"

	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
)

type valueView struct {
	page
	Valuation *value.Valuation // if a kitty was named
	Plot      *plot            // of the sales of its like
	Nearest   salesTable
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
		v.Plot, v.Nearest = newPlot(valuation.Like, valuation.Figures), v.salesTable(valuation.Nearest)
	}
	return err
}

// More returns the URL of a portfolio that shows more kitties.
func (v *valueView) More() string { return v.With("limit", strconv.Itoa(len(v.Portfolio.Best)+100)) }

// Columns returns the columns that say something of any of the portfolio's best kitties.
func (v *valueView) Columns() []display.Column[value.Appraisal] {
	return slices.DeleteFunc(value.AppraisalColumns(), func(column display.Column[value.Appraisal]) bool {
		return !slices.ContainsFunc(v.Portfolio.Best, func(a value.Appraisal) bool { return column.Cell(a) != "" })
	})
}
