// This file searches the collection and the market, by filter or in SQL.

package app

import (
	"cmp"
	"context"
	"iter"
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
	p.require(key == "" || listKeys[r.Sort] != nil, hint.Sort,
		"cannot sort by %q: choose id, gen, cooldown or price, with - before it to reverse", in[hint.Sort])
	return r, p.err
}

// A Listing is the result of a search.
type Listing struct {
	Kitties []*cattery.Kitty
	Total   int              // matches, before Offset and Limit
	Traits  []genetics.Trait // those that the filter names a gene of
	Notes   Notes

	filter  cattery.Filter
	catalog *genetics.Catalog
	wallets []cattery.Wallet
}

// Why says what made a kitty match, where the filter leaves that open: its genes of a tier, or its fancy's name.
func (l Listing) Why(k *cattery.Kitty) string {
	return strings.Join(l.filter.Reasons(k, l.catalog), ", ")
}

// Wallet names the wallet that a kitty of the user's is in. It is "" unless the user has several.
func (l Listing) Wallet(k *cattery.Kitty) string {
	at := slices.IndexFunc(l.wallets, func(w cattery.Wallet) bool { return w.Address == k.Owner })
	if at < 0 || len(l.wallets) < 2 || k.Relation != cattery.Own {
		return ""
	}
	return l.wallets[at].Label()
}

// List searches the user's kitties, or the market. It holds all that it returns, so it suits a request with a Limit.
func (a *App) List(ctx context.Context, r ListRequest) (l Listing, err error) {
	err = a.StreamList(ctx, r, func(found Listing, kitties iter.Seq[*cattery.Kitty]) error {
		l = found
		for k := range kitties {
			l.Kitties = append(l.Kitties, new(*k))
		}
		return nil
	})
	return l, err
}

// StreamList is [App.List] in little memory. It calls use once, with a listing that has no Kitties and a sequence that
// reads them from the file. The sequence can be run more than once, and reuses its pointer.
func (a *App) StreamList(ctx context.Context, r ListRequest, use func(Listing, iter.Seq[*cattery.Kitty]) error) error {
	return a.db.View(ctx, func(v *collection.View) error {
		wallets, err := ownWallets(v)
		if err != nil {
			return err
		}
		l := Listing{Traits: r.Filter.traits, filter: r.Filter.Filter, catalog: a.Catalog(), wallets: wallets}
		matches, err := a.search(v, r, &l.Notes)
		if err != nil {
			return err
		}
		l.Total = len(matches)
		if l.Total == 0 && r.Filter.mayMeanEither {
			l.Notes.add("every term of a filter must hold: for either of two genes, put / between them")
		}
		ids := r.window(matches)
		return streamKitties(func(f func(*cattery.Kitty) error) error { return v.EachOf(r.scope(), ids, f) },
			func(kitties iter.Seq[*cattery.Kitty]) error { return use(l, kitties) })
	})
}

func (r ListRequest) scope() collection.Scope {
	switch {
	case r.Market:
		return collection.Own | collection.Market
	case r.All:
		return collection.All
	case r.Filter.AsksForGone():
		return collection.Own | collection.Gone
	}
	return collection.Own
}

// A match is as much of a kitty as sorting needs.
type match struct {
	id    cattery.ID
	key   uint32       // by the request's entry in listKeys
	price *cattery.Wei // if the listing is by price, and the kitty is at auction
}

// listKeys gives the number that each order sorts by. Ties go by price, if it is asked for, and then by id.
var listKeys = map[ListKey]func(*cattery.Kitty) uint32{
	ByID:       func(k *cattery.Kitty) uint32 { return uint32(k.ID) },
	ByGen:      func(k *cattery.Kitty) uint32 { return uint32(k.Generation.Value) },
	ByCooldown: func(k *cattery.Kitty) uint32 { return uint32(k.Cooldown()) },
	ByPrice:    func(*cattery.Kitty) uint32 { return 0 },
}

// search returns the kitties that pass the request's filter and price limit, by rising id.
func (a *App) search(v *collection.View, r ListRequest, notes *Notes) (matches []match, err error) {
	order := cmp.Or(r.Sort, ByID)
	if r.Market {
		order = cmp.Or(r.Sort, ByPrice)
		if err := requireMarket(v); err != nil {
			return nil, err
		}
	}
	now, key, seen, unsure := a.Now(), listKeys[order], false, 0
	err = v.Each(r.scope(), func(k *cattery.Kitty) error {
		var price cattery.Wei
		seen = true
		if k.Auction != nil {
			price = k.Auction.PriceAt(now)
		} else if r.Market || r.MaxPrice.Known {
			return nil
		}
		unsure += count(r.Filter.Unsure(k))
		if r.Filter.Matches(k) && (!r.MaxPrice.Known || price.Compare(r.MaxPrice.Value) <= 0) {
			m := match{id: k.ID, key: key(k)}
			if order == ByPrice && k.Auction != nil {
				m.price = new(price)
			}
			matches = append(matches, m)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !seen && !r.Market {
		notes.addEmpty()
	}
	notes.addUnsure(unsure)
	if err := r.noteMatchesElsewhere(v, len(matches), notes); err != nil {
		return nil, err
	}
	return matches, a.noteAge(v, r.Market, notes)
}

// window sorts the matches, and returns the ids within the request's offset and limit.
func (r ListRequest) window(matches []match) []cattery.ID {
	sign, free := 1, new(cattery.Wei)
	if r.Reversed {
		sign = -1
	}
	slices.SortFunc(matches, func(a, b match) int {
		byPrice := cmp.Or(a.price, free).Compare(*cmp.Or(b.price, free))
		return cmp.Or(sign*cmp.Compare(a.key, b.key), sign*byPrice, cmp.Compare(a.id, b.id))
	})
	matches = matches[min(r.Offset, len(matches)):]
	if r.Limit > 0 {
		matches = matches[:min(r.Limit, len(matches))]
	}
	ids := make([]cattery.ID, len(matches))
	for i, m := range matches {
		ids[i] = m.id
	}
	return ids
}

// Query runs the user's read-only SQL.
func (a *App) Query(
	ctx context.Context, query string, columns func([]string) error, row func([]collection.Value) error,
) error {
	return blame(a.db.Query(ctx, query, columns, row))
}
