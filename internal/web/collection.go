// This file is the view /: a search of the user's kitties or of the market, a page at a time.

package web

import (
	"cmp"
	"strconv"

	"cattery/internal/app"
)

const pageSize = 48

type collectionView struct {
	page
	Listing        *app.Listing
	Page, Pages    int
	Previous, Next string // URLs, or ""
	Welcome        bool   // there is nothing to show but the request for a wallet
	Overview       app.Overview
}

func (v *collectionView) load() error {
	number, err := strconv.ParseUint(cmp.Or(v.Get("page"), "1"), 10, 31)
	if err != nil {
		return app.Usagef("the page must be a whole number, not %.40q", v.Get("page"))
	}
	r, err := v.app.ParseList(v.typed())
	if err != nil {
		return err
	}
	v.Page = max(int(number), 1)
	r.Offset, r.Limit = (v.Page-1)*pageSize, pageSize
	listing, err := v.app.List(v.ctx, r)
	if err != nil {
		return err
	}
	v.Listing, v.Notes, v.Pages = &listing, listing.Notes, max(1, (listing.Total+pageSize-1)/pageSize)
	if v.Page > v.Pages {
		v.redirect = v.With("page", strconv.Itoa(v.Pages))
	}
	if v.Page > 1 {
		v.Previous = v.With("page", strconv.Itoa(v.Page-1))
	}
	if v.Page < v.Pages {
		v.Next = v.With("page", strconv.Itoa(v.Page+1))
	}
	v.Welcome = listing.Total == 0 && !v.On("market") && v.Get("q") == ""
	if v.Welcome {
		v.Overview, err = v.app.Overview(v.ctx)
	}
	return err
}
