package app

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/display"
)

// A ListRequest is a search.
type ListRequest struct {
	Filter   string
	Market   bool   // search what is at auction, the user's own listings included
	All      bool   // search every kitty in the file
	MaxPrice string // in ETH
	Sort     string // id, gen, cooldown or price, with "-" before it to reverse; "" is price on the market, else id
	Offset   int
	Limit    int // 0 for no limit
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
	if r.Limit < 0 || r.Offset < 0 {
		return l, Usagef("a limit or an offset cannot be negative")
	}
	filter, err := a.filter(r.Filter)
	if err != nil {
		return l, err
	}
	maxPrice, err := optionalAmount("the highest price", r.MaxPrice, "eth")
	if err != nil {
		return l, err
	}
	scope := collection.Own
	switch {
	case r.Market:
		scope |= collection.Market
		r.Sort = cmp.Or(r.Sort, "price")
	case r.All:
		scope = collection.All
	case filter.AsksForGone():
		scope |= collection.Gone
	}
	order, err := listOrder(r.Sort)
	if err != nil {
		return l, err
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
			if seen = true; k.Auction != nil {
				price = k.Auction.PriceAt(now)
			} else if r.Market || maxPrice.Known {
				return nil
			}
			unsure += count(filter.Unsure(k))
			if filter.Matches(k) && (!maxPrice.Known || price.Compare(maxPrice.Value) <= 0) {
				hits = append(hits, &hit{*k, price})
			}
			return nil
		})
		if err != nil {
			return err
		}
		if !seen && !r.Market {
			l.Notes.add(emptyNote)
		}
		l.Notes.addUnsure(unsure)
		return a.noteAge(v, r.Market, &l.Notes)
	})
	if err != nil {
		return l, err
	}
	slices.SortFunc(hits, order)
	named := a.genesNamed(r.Filter)
	l.Total, l.Traits = len(hits), traitsOf(named)
	if l.Total == 0 && len(named) > len(l.Traits) && len(strings.Fields(r.Filter)) > 1 && !strings.ContainsAny(r.Filter, "/,") {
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

func (a *App) filter(text string) (cattery.Filter, error) {
	filter, err := cattery.ParseFilter(a.catalog, text)
	return filter.At(a.Now()), usage(err)
}

func (n *Notes) addUnsure(kitties int) {
	if kitties > 0 {
		n.add("the filter asks what is not known of %s, so it may be wrong about them: a sync reads it", display.Plural(kitties, "kitty"))
	}
}

func listOrder(name string) (func(a, b *hit) int, error) {
	key, reversed := strings.CutPrefix(strings.ToLower(name), "-")
	var compare func(a, b *hit) int
	switch key {
	case "", "id":
		compare = func(a, b *hit) int { return cmp.Compare(a.ID, b.ID) }
	case "gen":
		compare = func(a, b *hit) int { return cmp.Compare(a.Generation.Value, b.Generation.Value) }
	case "cooldown":
		compare = func(a, b *hit) int { return cmp.Compare(a.Cooldown(), b.Cooldown()) }
	case "price":
		compare = func(a, b *hit) int { return a.price.Compare(b.price) }
	default:
		return nil, Usagef("cannot sort by %q: choose id, gen, cooldown or price, with - before it to reverse", name)
	}
	return func(a, b *hit) int {
		order := compare(a, b)
		if reversed {
			order = -order
		}
		return cmp.Or(order, cmp.Compare(a.ID, b.ID))
	}, nil
}

func (a *App) genesNamed(filter string) (named []genetics.Gene) {
	for word := range strings.FieldsFuncSeq(filter, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":/,", r) }) {
		if genes, err := a.catalog.Lookup(word); err == nil {
			named = append(named, genes...)
		}
	}
	return named
}

// Query runs the user's read-only SQL.
func (a *App) Query(ctx context.Context, query string, columns func([]string) error, row func([]collection.Value) error) error {
	return blame(a.db.Query(ctx, query, columns, row))
}
