// This file is the view /spare: the kitties that can all be sold without loss.

package web

import (
	"cattery/internal/app/session"
	"cattery/internal/app/value"
)

type spareView struct {
	page
	Summary string
	Table   *kittyTable
	Pager   pager
}

func (v *spareView) load(reading *session.Reading) (err error) {
	if v.Pager, err = v.pager(reading, pageSize); err != nil {
		return err
	}
	spares, err := value.Spare(v.ctx, reading, v.Pager.window)
	if err != nil {
		return err
	}
	v.Summary, v.Table, v.Notes = spares.Summary(), v.kittyTable(reading, spares.Listing), spares.Notes
	v.Table.ToSell = true
	v.fit(&v.Pager, spares.Total)
	return nil
}
