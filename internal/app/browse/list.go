// This file searches the collection, the market or the whole game by a filter.

package browse

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// A ListRequest is a search.
type ListRequest struct {
	Filter   session.Filter
	Market   bool // search what is at auction, the user's own listings included
	All      bool // search every kitty in the file
	Game     bool // search every kitty of the census
	MaxPrice kitty.Optional[kitty.Wei]
	Sort     ListKey // "" is ByPrice on the market, and otherwise ByID
	Reversed bool
	session.Window
}

// A ListKey is what a listing is sorted by.
type ListKey string

// The keys.
const (
	ByID       ListKey = "id"
	ByGen      ListKey = "gen"
	ByCooldown ListKey = "cooldown"
	ByPrice    ListKey = "price"
	ByRarity   ListKey = "rarity"
)

// ParseList reads the fields Filter, Market, All, Game, MaxPrice, Sort and Limit.
func ParseList(reading *session.Reading, in hint.Input) (ListRequest, error) {
	p := reading.Parser(in)
	r := ListRequest{Market: p.On(hint.Market), All: p.On(hint.All)}
	r.Limit = p.Limit(0)
	r.Game = p.On(hint.Game)
	p.Require(!r.Game || !r.Market && !r.All, hint.Game, "%s does not go with %s or %s", hint.Game, hint.Market, hint.All)
	r.Filter, r.MaxPrice = p.Filter(hint.Filter), p.MaxPrice()
	key, reversed := strings.CutPrefix(strings.ToLower(in[hint.Sort]), "-")
	r.Sort, r.Reversed = ListKey(key), reversed
	p.Require(key == "" || listKeys[r.Sort] != nil, hint.Sort,
		"cannot sort by %q: choose id, gen, cooldown, price or rarity, with - before it to reverse", in[hint.Sort])
	if (r.Game || r.Sort == ByRarity) && !reading.HasCensus() {
		p.Check("", reading.NeedsCensus(genetics.ErrNoTally))
	}
	return r, p.Err
}

// A Listing is the result of a search.
type Listing struct {
	// Kitties are those within the window. The sequence reads them from the file while the reading lasts, so that a long
	// list takes little memory. It can be run more than once, and reuses its pointer. If it fails, so does the reading.
	Kitties iter.Seq[*kitty.Kitty]
	Total   int              // matches, in the window or not
	Traits  []genetics.Trait // those that the filter names a gene of
	Notes   hint.Notes

	// AboutStanding says that the search was by rarity, jewels or awards, or of the whole game.
	AboutStanding bool

	reading *session.Reading
	filter  filter.Filter
	order   ListKey
}

// List searches the user's kitties, the market or the whole game.
func List(_ context.Context, reading *session.Reading, r ListRequest) (Listing, error) {
	l := Listing{
		Traits: r.Filter.Traits, AboutStanding: r.aboutStanding(), reading: reading, filter: r.Filter.Filter, order: r.order(),
	}
	source := r.source(reading)
	matches, err := search(reading, source, r, &l.Notes)
	if err != nil {
		return l, err
	}
	l.Total = len(matches)
	if l.Total == 0 && r.Filter.MayMeanEither {
		l.Notes.Add("every term of a filter must hold: for either of two genes, put / between them")
	}
	reading.NoteCensus(&l.Notes, "")
	if l.AboutStanding && reading.HasCensus() && l.Total > 0 {
		l.Notes.Add(session.SiteIsAuthority)
	}
	ids := r.window(matches)
	l.Kitties = reading.Stream(func(f func(*kitty.Kitty) error) error { return source.eachOf(ids, f) })
	return l, nil
}

// ListingOf presents some of the user's kitties as a search would, out of a total.
func ListingOf(reading *session.Reading, ids []kitty.ID, total int) Listing {
	each := func(f func(*kitty.Kitty) error) error { return reading.Collection.EachOf(collection.Own, ids, f) }
	return Listing{Kitties: reading.Stream(each), Total: total, reading: reading}
}

func (r ListRequest) order() ListKey {
	if r.Market {
		return cmp.Or(r.Sort, ByPrice)
	}
	return cmp.Or(r.Sort, ByID)
}

func (r ListRequest) aboutStanding() bool {
	return r.Game || r.Sort == ByRarity || r.Filter.AsksForCensus() || r.Filter.AsksForAwards()
}

// A kittySource is what a search goes through: all of its kitties by rising id, or some in any order.
type kittySource interface {
	each(func(*kitty.Kitty) error) error
	eachOf([]kitty.ID, func(*kitty.Kitty) error) error
}

type scopeSource struct {
	view  *collection.View
	scope collection.Scope
}

func (s scopeSource) each(f func(*kitty.Kitty) error) error { return s.view.Each(s.scope, f) }

func (s scopeSource) eachOf(ids []kitty.ID, f func(*kitty.Kitty) error) error {
	return s.view.EachOf(s.scope, ids, f)
}

func (r ListRequest) source(reading *session.Reading) kittySource {
	if !r.Game {
		return scopeSource{reading.Collection, r.scope()}
	}
	needsRecords := !r.Filter.AsksOnlyOfBirth() || r.MaxPrice.Known || r.Sort == ByPrice || r.Sort == ByCooldown
	return gameSource{reading, needsRecords, r.Filter.AsksForFamily() || r.Sort == ByGen}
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
	id    kitty.ID
	key   uint32     // by the request's entry in listKeys
	price *kitty.Wei // if the listing is by price, and the kitty is at auction
}

// listKeys gives the number that each order sorts by. Ties go by price, if it is asked for, and then by id.
var listKeys = map[ListKey]func(*kitty.Kitty, *genetics.Catalog) uint32{
	ByID:       func(k *kitty.Kitty, _ *genetics.Catalog) uint32 { return uint32(k.ID) },
	ByGen:      func(k *kitty.Kitty, _ *genetics.Catalog) uint32 { return uint32(k.Generation.Value) },
	ByCooldown: func(k *kitty.Kitty, _ *genetics.Catalog) uint32 { return uint32(k.Cooldown()) },
	ByPrice:    func(*kitty.Kitty, *genetics.Catalog) uint32 { return 0 },
	ByRarity: func(k *kitty.Kitty, catalog *genetics.Catalog) uint32 {
		_, shownBy := catalog.Rarest(k.Genes)
		return uint32(shownBy)
	},
}

// search returns the kitties that pass the request's filter and price limit, by rising id.
func search(
	reading *session.Reading, source kittySource, r ListRequest, notes *hint.Notes,
) (matches []match, err error) {
	order := r.order()
	if r.Market {
		if err := reading.RequireMarket(); err != nil {
			return nil, err
		}
	}
	now, key, seen, unsure := reading.ChainNow, listKeys[order], false, 0
	catalog, canBeUnsure := reading.Catalog, !r.Game || !r.Filter.AsksOnlyOfBirth()
	err = source.each(func(k *kitty.Kitty) error {
		var price kitty.Wei
		seen = true
		if k.Auction != nil {
			price = k.Auction.PriceAt(now)
		} else if r.Market || r.MaxPrice.Known {
			return nil
		}
		unsure += count.If(canBeUnsure && r.Filter.Unsure(k))
		if r.Filter.Matches(k) && (!r.MaxPrice.Known || price.Compare(r.MaxPrice.Value) <= 0) {
			m := match{id: k.ID, key: key(k, catalog)}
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
		session.NoteEmpty(notes)
	}
	if r.Game && unsure > 0 {
		notes.Add("a census has no states or owners, so the filter may be wrong about %s", display.Plural(unsure, "kitty"))
	} else if r.Filter.AsksForJewels() && unsure > 0 {
		notes.Add("the filter may be wrong about %s whose jewels are unknown: %s",
			display.Plural(unsure, "kitty"), reading.SettleDoubts())
	} else {
		session.NoteUnsure(notes, unsure)
	}
	if err := r.noteMatchesElsewhere(reading, len(matches), notes); err != nil {
		return nil, err
	}
	return matches, reading.NoteAge(notes, r.Market)
}

// window sorts the matches, and returns the ids within the request's offset and limit.
func (r ListRequest) window(matches []match) []kitty.ID {
	sign, free := 1, new(kitty.Wei)
	if r.Reversed {
		sign = -1
	}
	slices.SortFunc(matches, func(a, b match) int {
		byPrice := cmp.Or(a.price, free).Compare(*cmp.Or(b.price, free))
		return cmp.Or(sign*cmp.Compare(a.key, b.key), sign*byPrice, cmp.Compare(a.id, b.id))
	})
	matches = session.Within(r.Window, matches)
	ids := make([]kitty.ID, len(matches))
	for i, m := range matches {
		ids[i] = m.id
	}
	return ids
}
