// This file is the view /collection: a search of the user's kitties or of the market, a page at a time.

package web

import (
	"strings"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

const pageSize = 48

type collectionView struct {
	page
	Table   *kittyTable
	Total   int
	Pager   pager
	Passing string // the gene that the kitties are sorted by the chance of passing on
	Welcome bool   // there is nothing to show but the request for a wallet
}

func (v *collectionView) load(reading *session.Reading) error {
	var err error
	if v.Pager, err = v.pager(reading, pageSize); err != nil {
		return err
	}
	in := v.typed()
	if v.On("market") {
		v.Title, in[hint.Filter] = "Market", strings.TrimSpace(in[hint.Filter]+" "+auctionFilters[v.Get("kind")])
	}
	if v.On("game") {
		v.Title = "Whole game"
	}
	if v.Passing = v.Get("passes"); v.Passing != "" {
		in[hint.Sort] = "passes:" + v.Passing
	} else if gene, found := strings.CutPrefix(in[hint.Sort], "passes:"); found {
		v.Passing = gene
	}
	r, err := browse.ParseList(reading, in)
	if err != nil {
		return err
	}
	r.Window = v.Pager.window
	listing, err := browse.List(v.ctx, reading, r)
	if err != nil {
		return err
	}
	v.Table, v.Total, v.Notes = v.kittyTable(reading, listing), listing.Total, listing.Notes
	v.fit(&v.Pager, listing.Total)
	v.Welcome = listing.Total == 0 && !v.AnySet("market", "all", "game", "q", "max-price")
	return nil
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

// PassingField describes the input for that gene. While it is filled in, it stands in place of the menu of orders.
func (v *collectionView) PassingField() input {
	field := v.Field("passes", "", "a gene")
	field.Value, field.Invalid = v.Passing, v.Passing != "" && hint.FieldOf(v.Problem) == hint.Sort
	return field
}

// HasCensus reports whether there is a census to search.
func (v *collectionView) HasCensus() bool { return v.facts.HasCensus() }

// HasMarket reports whether there is a market to search.
func (v *collectionView) HasMarket() bool { return v.facts.MarketSync.Known }
