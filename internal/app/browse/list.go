// This file searches the collection, the market or the whole game by a filter.

package browse

import (
	"context"
	"iter"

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
	Sort     ListKey         // "" is ByPrice on the market, and otherwise ByID
	Passing  []genetics.Gene // for ByPassing, all of one trait
	Reversed bool
	session.Window
}

// ParseList reads the fields Filter, Market, All, Game, MaxPrice, Sort and Limit.
func ParseList(reading *session.Reading, in hint.Input) (ListRequest, error) {
	p := reading.Parser(in)
	r := ListRequest{Market: p.On(hint.Market), All: p.On(hint.All)}
	r.Limit = p.Limit(0)
	r.Game = p.On(hint.Game)
	p.Require(!r.Game || !r.Market && !r.All, hint.Game, "%s does not go with %s or %s", hint.Game, hint.Market, hint.All)
	r.Filter, r.MaxPrice = p.Filter(hint.Filter), p.MaxPrice()
	r.parseSort(p, reading.Catalog, in[hint.Sort])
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
	Traits  []genetics.Trait // those that the filter or the order names a gene of
	Notes   hint.Notes

	// AboutStanding says that the search was by rarity, jewels or awards, or of the whole game.
	AboutStanding bool

	reading *session.Reading
	filter  filter.Filter
	order   ListKey
	passing []genetics.Gene
}

// List searches the user's kitties, the market or the whole game.
func List(_ context.Context, reading *session.Reading, r ListRequest) (Listing, error) {
	l := Listing{
		Traits: session.TraitsOf(append(r.Filter.Genes(), r.Passing...)), AboutStanding: r.aboutStanding(),
		reading: reading, filter: r.Filter.Filter, order: r.order(), passing: r.Passing,
	}
	source := r.source(reading)
	matches, err := search(reading, source, r, &l.Notes)
	if err != nil {
		return l, err
	}
	l.Total = matches.total
	if l.Total == 0 && r.Filter.MayMeanEither {
		l.Notes.Add("every term of a filter must hold: for either of two genes, put / between them")
	}
	reading.NoteCensus(&l.Notes, "")
	if l.AboutStanding && reading.HasCensus() && l.Total > 0 {
		l.Notes.Add(session.SiteIsAuthority)
	}
	if r.Passing != nil {
		l.Notes.Add("the chance is that a kitten shows the gene from this parent, mutations aside: at most 50%%, " +
			"and the other parent adds its own")
	}
	ids := matches.ids()
	l.Kitties = reading.Stream(func(f func(*kitty.Kitty) error) error { return source.eachOf(ids, f) })
	return l, nil
}

// ListingOf presents some of the user's kitties as a search would, out of a total.
func ListingOf(reading *session.Reading, ids []kitty.ID, total int) Listing {
	each := func(f func(*kitty.Kitty) error) error { return reading.Collection.EachOf(collection.Own, ids, f) }
	return Listing{Kitties: reading.Stream(each), Total: total, reading: reading}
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

// search returns the kitties that pass the request's filter and price limit.
func search(
	reading *session.Reading, source kittySource, r ListRequest, notes *hint.Notes,
) (matches *shortlist, err error) {
	matches = &shortlist{window: r.Window, reversed: r.Reversed}
	byPrice := r.order() == ByPrice || r.order() == ByPassing && r.Market
	if r.Market {
		if err := reading.RequireMarket(); err != nil {
			return nil, err
		}
	}
	now, key, seen, unsure := reading.ChainNow, r.sortKey(reading.Catalog), false, 0
	canBeUnsure := !r.Game || !r.Filter.AsksOnlyOfBirth()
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
			m := match{id: k.ID, key: key(k)}
			if byPrice && k.Auction != nil {
				m.price = new(price)
			}
			matches.add(m)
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
		unsure = 0
	} else if r.Filter.AsksForJewels() && unsure > 0 {
		notes.Add("the filter may be wrong about %s whose jewels are unknown: %s",
			display.Plural(unsure, "kitty"), reading.SettleDoubts())
		unsure = 0
	}
	r.Filter.Note(notes, unsure)
	reading.NoteStates(notes, r.Filter.Sought())
	if err := r.noteMatchesElsewhere(reading, matches.total, notes); err != nil {
		return nil, err
	}
	return matches, reading.NoteAge(notes, r.Market)
}
