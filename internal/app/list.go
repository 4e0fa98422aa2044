// This file searches the collection, the market or the whole game by a filter.

package app

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// A ListRequest is a search.
type ListRequest struct {
	Filter   Filter
	Market   bool // search what is at auction, the user's own listings included
	All      bool // search every kitty in the file
	Game     bool // search every kitty of the census
	MaxPrice kitty.Optional[kitty.Wei]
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
	ByRarity   ListKey = "rarity"
)

// ParseList reads the fields Filter, Market, All, Game, MaxPrice, Sort and Limit.
func (a *App) ParseList(in hint.Input) (ListRequest, error) {
	p := a.parser(in)
	r := ListRequest{Market: p.on(hint.Market), All: p.on(hint.All), Limit: p.number(hint.Limit).Value}
	r.Game = p.on(hint.Game)
	p.require(!r.Game || !r.Market && !r.All, hint.Game, "%s does not go with %s or %s", hint.Game, hint.Market, hint.All)
	p.require(r.Limit >= 0, hint.Limit, "a limit or an offset cannot be negative")
	r.Filter, r.MaxPrice = p.filter(hint.Filter), p.maxPrice()
	key, reversed := strings.CutPrefix(strings.ToLower(in[hint.Sort]), "-")
	r.Sort, r.Reversed = ListKey(key), reversed
	p.require(key == "" || listKeys[r.Sort] != nil, hint.Sort,
		"cannot sort by %q: choose id, gen, cooldown, price or rarity, with - before it to reverse", in[hint.Sort])
	if (r.Game || r.Sort == ByRarity) && a.Catalog().Tally() == nil {
		p.check("", a.needsCensus(genetics.ErrNoTally))
	}
	return r, p.err
}

// A Listing is the result of a search.
type Listing struct {
	Kitties []*kitty.Kitty
	Total   int              // matches, before Offset and Limit
	Traits  []genetics.Trait // those that the filter names a gene of
	Notes   Notes

	// StandingOf gives the standing of any of its kitties, which is nil without a census.
	StandingOf func(*kitty.Kitty) *Standing
	// AboutStanding says that the search was by rarity, jewels or awards, or of the whole game.
	AboutStanding bool

	filter  filter.Filter
	catalog *genetics.Catalog
	wallets []kitty.Wallet
}

// Why says what made a kitty match, where the filter leaves that open: its genes of a tier, or its fancy's name.
func (l Listing) Why(k *kitty.Kitty) string {
	return strings.Join(l.filter.Reasons(k, l.catalog), ", ")
}

// Wallet names the wallet that a kitty of the user's is in. It is "" unless the user has several.
func (l Listing) Wallet(k *kitty.Kitty) string {
	at := slices.IndexFunc(l.wallets, func(w kitty.Wallet) bool { return w.Address == k.Owner })
	if at < 0 || len(l.wallets) < 2 || k.Relation != kitty.Own {
		return ""
	}
	return l.wallets[at].Label()
}

// List searches the user's kitties, or the market. It holds all that it returns, so it suits a request with a Limit.
func (a *App) List(ctx context.Context, r ListRequest) (l Listing, err error) {
	err = a.StreamList(ctx, r, func(found Listing, kitties iter.Seq[*kitty.Kitty]) error {
		l = found
		standings := map[kitty.ID]*Standing{}
		l.StandingOf = func(k *kitty.Kitty) *Standing { return standings[k.ID] }
		for k := range kitties {
			l.Kitties, standings[k.ID] = append(l.Kitties, new(*k)), found.StandingOf(k)
		}
		return nil
	})
	return l, err
}

// StreamList is [App.List] in little memory. It calls use once, with a listing that has no Kitties and a sequence that
// reads them from the file. The sequence can be run more than once, and reuses its pointer.
func (a *App) StreamList(ctx context.Context, r ListRequest, use func(Listing, iter.Seq[*kitty.Kitty]) error) error {
	l := Listing{Traits: r.Filter.traits, AboutStanding: r.aboutStanding(), filter: r.Filter.Filter, catalog: a.Catalog()}
	return a.readingCensus(ctx, func(game *censusReader) error {
		if (r.Game || r.Sort == ByRarity) && (game.view == nil || l.catalog.Tally() == nil) {
			return a.needsCensus(genetics.ErrNoTally)
		}
		r.Filter.Filter, l.StandingOf = r.Filter.WithJewels(game.jewels), game.standing
		return a.db.View(ctx, func(v *collection.View) (err error) {
			if l.wallets, err = ownWallets(v); err != nil {
				return err
			}
			source := r.source(v, game.view)
			matches, err := a.search(v, source, r, &l.Notes)
			if err != nil {
				return err
			}
			l.Total = len(matches)
			if l.Total == 0 && r.Filter.mayMeanEither {
				l.Notes.add("every term of a filter must hold: for either of two genes, put / between them")
			}
			a.noteCensus(&l.Notes, "")
			if l.AboutStanding && game.view != nil && l.Total > 0 {
				l.Notes.add(siteIsAuthority)
			}
			ids := r.window(matches)
			return streamKitties(func(f func(*kitty.Kitty) error) error { return source.eachOf(ids, f) },
				func(kitties iter.Seq[*kitty.Kitty]) error { return use(l, kitties) })
		})
	})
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

func (r ListRequest) source(v *collection.View, game *census.View) kittySource {
	if !r.Game {
		return scopeSource{v, r.scope()}
	}
	needsRecords := !r.Filter.AsksOnlyOfBirth() || r.MaxPrice.Known || r.Sort == ByPrice || r.Sort == ByCooldown
	return gameSource{game, v, needsRecords, r.Filter.AsksForFamily() || r.Sort == ByGen}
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
func (a *App) search(
	v *collection.View, source kittySource, r ListRequest, notes *Notes,
) (matches []match, err error) {
	order := cmp.Or(r.Sort, ByID)
	if r.Market {
		order = cmp.Or(r.Sort, ByPrice)
		if err := requireMarket(v); err != nil {
			return nil, err
		}
	}
	now, key, seen, unsure := a.chainNow(), listKeys[order], false, 0
	catalog, canBeUnsure := a.Catalog(), !r.Game || !r.Filter.AsksOnlyOfBirth()
	err = source.each(func(k *kitty.Kitty) error {
		var price kitty.Wei
		seen = true
		if k.Auction != nil {
			price = k.Auction.PriceAt(now)
		} else if r.Market || r.MaxPrice.Known {
			return nil
		}
		unsure += count(canBeUnsure && r.Filter.Unsure(k))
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
		notes.addEmpty()
	}
	if r.Game && unsure > 0 {
		notes.add("a census has no states or owners, so the filter may be wrong about %s", display.Plural(unsure, "kitty"))
	} else {
		notes.addUnsure(unsure)
	}
	if err := r.noteMatchesElsewhere(v, len(matches), notes); err != nil {
		return nil, err
	}
	return matches, a.noteAge(v, r.Market, notes)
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
	matches = matches[min(r.Offset, len(matches)):]
	if r.Limit > 0 {
		matches = matches[:min(r.Limit, len(matches))]
	}
	ids := make([]kitty.ID, len(matches))
	for i, m := range matches {
		ids[i] = m.id
	}
	return ids
}
