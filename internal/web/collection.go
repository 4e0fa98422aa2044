// This file is the view /: a search of the user's kitties or of the market, a page at a time.

package web

import (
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
	number, err := v.numberOr("page", 1)
	if err != nil {
		return err
	}
	v.Page = max(number, 1)
	listing, err := v.app.List(v.ctx, app.ListRequest{
		Filter: v.Get("q"), Market: v.On("market"), Sort: v.Get("sort"), Offset: (v.Page - 1) * pageSize, Limit: pageSize,
	})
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
