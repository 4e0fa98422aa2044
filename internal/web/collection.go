// This file is the view /: a search of the user's kitties or of the market, a page at a time.

package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cattery/internal/app"
	"cattery/internal/hint"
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
	in := v.typed()
	if v.On("market") {
		v.Title, in[hint.Filter] = "Market", strings.TrimSpace(in[hint.Filter]+" "+auctionFilters[v.Get("kind")])
	}
	if v.On("game") {
		v.Title = "Whole game"
	}
	r, err := v.app.ParseList(in)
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
	v.Welcome = listing.Total == 0 && !v.AnySet("market", "all", "game", "q", "max-price")
	if v.Welcome {
		v.Overview, err = v.app.Overview(v.ctx)
	}
	return err
}

// auctionFilters are the terms that the field "kind" adds to a search of the market.
var auctionFilters = map[string]string{"sale": "is:for-sale", "sire": "is:for-sire"}

// Scopes returns the tabs for which kitties to search.
func (v *collectionView) Scopes() []anchor {
	with := func(market, all, game string) string {
		return v.With("market", market, "all", all, "game", game, "page", "", "sort", "", "kind", "", "max-price", "")
	}
	scopes := []anchor{
		{"Yours", with("", "", ""), !v.On("market") && !v.On("all") && !v.On("game")},
		{"Market", with("1", "", ""), v.On("market")},
		{"All on record", with("", "1", ""), v.On("all") && !v.On("market")},
	}
	if v.HasCensus() {
		scopes = append(scopes, anchor{"Whole game", with("", "", "1"), v.On("game")})
	}
	return scopes
}

// HasCensus reports whether there is a census to search.
func (v *collectionView) HasCensus() bool { return v.app.Catalog().Tally() != nil }

// Columns returns the headings that follow a table's kitty. The one that is
// sorted by comes first, so that a narrow screen shows it.
func (v *collectionView) Columns() []string {
	columns := []string{"Gen", "State", "Cooldown"}
	switch key := strings.TrimPrefix(v.Get("sort"), "-"); {
	case key == "cooldown":
		slices.Reverse(columns)
	case key == "price", key == "" && v.On("market"):
		columns[0], columns[1] = columns[1], columns[0]
	}
	return columns
}

// ShowsStanding reports whether each kitty comes with its rarity, jewels and numbers.
func (v *collectionView) ShowsStanding() bool { return v.Listing.AboutStanding && v.HasCensus() }
