// This file is the view /spare: the kitties that can all be sold without loss.

package web

import (
	"cmp"
	"strconv"

	"cattery/internal/app"
)

type spareView struct {
	page
	Spares *app.Spares
	Next   string // the URL of the next page, or ""
}

func (v *spareView) load() error {
	offset, err := strconv.ParseUint(cmp.Or(v.Get("offset"), "0"), 10, 31)
	if err != nil {
		return app.Usagef("the offset must be a whole number, not %.40q", v.Get("offset"))
	}
	spares, err := v.app.Spare(v.ctx, app.SpareRequest{Offset: int(offset), Limit: pageSize})
	if err != nil {
		return err
	}
	v.Spares, v.Notes = &spares, spares.Notes
	if next := int(offset) + pageSize; next < spares.Total {
		v.Next = v.With("offset", strconv.Itoa(next))
	}
	return nil
}
