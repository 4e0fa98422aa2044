// This file searches the collection and the market, by filter or in SQL.

package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/hint"
)

// A ListRequest is a search.
type ListRequest struct {
	Filter   Filter
	Market   bool // search what is at auction, the user's own listings included
	All      bool // search every kitty in the file
	MaxPrice cattery.Optional[cattery.Wei]
	Sort     ListKey // "" is ByPrice on the market, and otherwise ByID
	Reversed bool
	Offset   int
	Limit    int // 0 for no limit
}

// A ListKey is what a listing is sorted by.
type ListKey string

// The keys.
const (
	ByID       ListKey = "id"
	ByGen      ListKey = "gen"
	ByCooldown ListKey = "cooldown"
	ByPrice    ListKey = "price"
)

// ParseList reads the fields Filter, Market, All, MaxPrice, Sort and Limit.
func (a *App) ParseList(in hint.Input) (ListRequest, error) {
	p := a.parser(in)
	r := ListRequest{Market: p.on(hint.Market), All: p.on(hint.All), Limit: p.number(hint.Limit).Value}
	p.require(r.Limit >= 0, hint.Limit, "a limit or an offset cannot be negative")
	r.Filter, r.MaxPrice = p.filter(hint.Filter), p.maxPrice()
	key, reversed := strings.CutPrefix(strings.ToLower(in[hint.Sort]), "-")
	r.Sort, r.Reversed = ListKey(key), reversed
	p.require(key == "" || listOrders[r.Sort] != nil, hint.Sort,
		"cannot sort by %q: choose id, gen, cooldown or price, with - before it to reverse", in[hint.Sort])
	return r, p.err
}

// A Listing is the result of a search.
type Listing struct {
	Kitties []*cattery.Kitty
	Total   int              // matches, before Offset and Limit
	Traits  []genetics.Trait // those that the filter names a gene of
	Notes   Notes
}

// List searches the user's kitties, or the market.
func (a *App) List(ctx context.Context, r ListRequest) (l Listing, err error) {
	scope := collection.Own
	switch {
	case r.Market:
		scope |= collection.Market
	case r.All:
		scope = collection.All
	case r.Filter.AsksForGone():
		scope |= collection.Gone
	}
	var hits []*hit
	err = a.db.View(ctx, func(v *collection.View) error {
		if r.Market {
			if err := requireMarket(v); err != nil {
				return err
			}
		}
		now, seen, unsure := a.Now(), false, 0
		err := v.Each(scope, func(k *cattery.Kitty) error {
			var price cattery.Wei
			seen = true
			if k.Auction != nil {
				price = k.Auction.PriceAt(now)
			} else if r.Market || r.MaxPrice.Known {
				return nil
			}
			unsure += count(r.Filter.Unsure(k))
			if r.Filter.Matches(k) && (!r.MaxPrice.Known || price.Compare(r.MaxPrice.Value) <= 0) {
				hits = append(hits, &hit{*k, price})
			}
			return nil
		})
		if err != nil {
			return err
		}
		if !seen && !r.Market {
			l.Notes.addEmpty()
		}
		l.Notes.addUnsure(unsure)
		return a.noteAge(v, r.Market, &l.Notes)
	})
	if err != nil {
		return l, err
	}
	slices.SortFunc(hits, r.order())
	l.Total, l.Traits = len(hits), r.Filter.traits
	if l.Total == 0 && r.Filter.mayMeanEither {
		l.Notes.add("every term of a filter must hold: for either of two genes, put / between them")
	}
	hits = hits[min(r.Offset, len(hits)):]
	if r.Limit > 0 {
		hits = hits[:min(r.Limit, len(hits))]
	}
	for _, h := range hits {
		l.Kitties = append(l.Kitties, &h.Kitty)
	}
	return l, nil
}

type hit struct {
	cattery.Kitty
	price cattery.Wei
}

var listOrders = map[ListKey]func(a, b *hit) int{
	ByID:       func(a, b *hit) int { return cmp.Compare(a.ID, b.ID) },
	ByGen:      func(a, b *hit) int { return cmp.Compare(a.Generation.Value, b.Generation.Value) },
	ByCooldown: func(a, b *hit) int { return cmp.Compare(a.Cooldown(), b.Cooldown()) },
	ByPrice:    func(a, b *hit) int { return a.price.Compare(b.price) },
}

func (r ListRequest) order() func(a, b *hit) int {
	compare, sign := listOrders[cmp.Or(r.Sort, ByID)], 1
	if r.Market && r.Sort == "" {
		compare = listOrders[ByPrice]
	}
	if r.Reversed {
		sign = -1
	}
	return func(a, b *hit) int { return cmp.Or(sign*compare(a, b), cmp.Compare(a.ID, b.ID)) }
}

// Query runs the user's read-only SQL.
func (a *App) Query(
	ctx context.Context, query string, columns func([]string) error, row func([]collection.Value) error,
) error {
	return blame(a.db.Query(ctx, query, columns, row))
}
