// This file gathers the kitties that a question about breeding may use.

package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cattery/collection"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// ErrNoMarket is the error for a question about a market that was never read.
var ErrNoMarket = errors.New("the market has not been synced")

func requireMarket(v *collection.View) error {
	last, err := v.LastMarketSync()
	if err == nil && !last.Known {
		return hint.Withf(ErrNoMarket, "%s", hint.SyncMarket)
	}
	return err
}

func (n *Notes) addEmpty() { n.add("the collection is empty: %s", hint.AddKitties) }

// A stock is the kitties that a question about breeding can draw on.
type stock struct {
	own    []kitty.Kitty // without those at auction
	listed []kitty.Kitty // the user's own at auction
	market []kitty.Kitty
	prices breeding.Prices
	notes  Notes

	jewels filter.JewelSource // nil unless the limits ask for jewels

	withMarket bool
	ruledOut   int // how many kitties the limits have removed
}

// Limits say which kitties a question about breeding may use, and at what prices.
type Limits struct {
	Only     Filter              // that the parents must pass, the market's too
	MaxGen   kitty.Optional[int] // of any kitten
	Market   bool                // sires may be hired, and partners bought
	MaxPrice kitty.Optional[kitty.Wei]
	Pricing

	cache kittyCache // nil unless the question may be asked again with other limits
}

// A kittyCache holds the kitties that one question has read, so that the search for a way out reads none again. A
// stock reorders them, and so spoils any stock that was drawn from the same cache before it.
type kittyCache map[collection.Scope][]kitty.Kitty

func (c kittyCache) kitties(v *collection.View, scope collection.Scope) ([]kitty.Kitty, error) {
	if kitties, ok := c[scope]; ok {
		slices.SortFunc(kitties, func(a, b kitty.Kitty) int { return cmp.Compare(a.ID, b.ID) })
		return kitties, nil
	}
	kitties, err := v.Kitties(scope)
	if c != nil && err == nil {
		c[scope] = kitties
	}
	return kitties, err
}

func (p *parser) limits() Limits {
	l := Limits{MaxGen: p.number(hint.MaxGen), Market: p.on(hint.Market)}
	p.require(!l.MaxGen.Known || l.MaxGen.Value >= 1, hint.MaxGen,
		"%s is the kitten's generation, which is at least 1", hint.MaxGen)
	l.Only, l.MaxPrice = p.filter(hint.Only), p.maxPrice()
	p.require(l.Market || !l.MaxPrice.Known, hint.MaxPrice, "%s needs %s", hint.MaxPrice, hint.Market)
	l.Pricing = p.pricing()
	return l
}

// stock reads the user's kitties, and the listings within the price limit. The
// other limits are for [stock.narrow].
func (a *App) stock(ctx context.Context, l Limits) (s stock, err error) {
	err = a.db.View(ctx, func(v *collection.View) (err error) {
		if s.prices, err = a.prices(v, l.Pricing, &s.notes); err != nil {
			return err
		}
		if l.Market {
			if err := requireMarket(v); err != nil {
				return err
			}
			if s.market, err = l.cache.kitties(v, collection.Market); err != nil {
				return err
			}
		}
		if s.own, err = l.cache.kitties(v, collection.Own); err != nil {
			return err
		}
		return a.noteAge(v, l.Market, &s.notes)
	})
	if err != nil {
		return s, err
	}
	if l.MaxPrice.Known {
		listings := len(s.market)
		s.market = keep(s.market, func(k *kitty.Kitty) bool {
			return k.Auction.PriceAt(s.prices.Now).Compare(l.MaxPrice.Value) <= 0
		})
		s.ruledOut = listings - len(s.market)
	}
	s.withMarket = l.Market
	s.setAsideListed()
	if l.Only.AsksForCensus() {
		a.noteCensus(&s.notes, "")
	}
	if l.Only.AsksForJewels() {
		s.jewels, err = a.jewelsOf(ctx, s.own, s.market)
	}
	return s, err
}

func (s *stock) setAsideListed() {
	if len(s.own) == 0 {
		s.notes.addEmpty()
	}
	var unknown, reported, orphans, ageless int
	s.own = keep(s.own, func(k *kitty.Kitty) bool {
		if atAuction(k) {
			s.listed = append(s.listed, *k)
			return false
		}
		unknown += count(k.State() == kitty.StateUnknown)
		reported += count(k.Reported != nil)
		orphans += count(!k.Parents.Known)
		ageless += count(!k.Generation.Known)
		return true
	})
	if n := len(s.listed); n > 0 {
		s.notes.add("left out: %s of yours at auction, which cannot breed until the auction is cancelled",
			display.Plural(n, "kitty"))
	}
	if unknown > 0 {
		s.notes.add("state unknown for %s: treated as ready, with the cooldown of the generation",
			display.Plural(unknown, "kitty"))
	}
	if reported > 0 {
		s.notes.add("the state or cooldown of %s is a file's word, of unknown age; one that it calls resting or pregnant "+
			"is given a whole rest", display.Plural(reported, "kitty"))
	}
	if orphans > 0 {
		s.notes.add("parents unknown for %s: kinship cannot be checked", display.Plural(orphans, "kitty"))
	}
	if ageless > 0 {
		s.notes.add("generation unknown for %s: counted as 0", display.Plural(ageless, "kitty"))
	}
}

// narrow keeps the kitties that pass the filter and the test, and returns how
// many do not.
func (s *stock) narrow(only Filter, fits func(*kitty.Kitty) bool) (ruledOut int) {
	only.Filter = only.WithJewels(s.jewels)
	before, unsure := len(s.own)+len(s.market), 0
	allowed := func(k *kitty.Kitty) bool {
		unsure += count(only.Unsure(k))
		return fits(k) && only.Matches(k)
	}
	own := len(s.own)
	s.own, s.market = keep(s.own, allowed), keep(s.market, allowed)
	if own > 0 && len(s.own) == 0 && len(s.market) > 0 {
		s.notes.add("none of your own %s is left: the limits, %s too, apply to yours as well as to the market's",
			display.Plural(own, "kitty"), hint.Only)
	}
	s.notes.addUnsure(unsure)
	if s.withMarket && len(s.market) == 0 {
		s.notes.add("no listing on the market passes the limits given")
	}
	ruledOut = before - len(s.own) - len(s.market)
	s.ruledOut += ruledOut
	return ruledOut
}

// nobody names the kitties that were searched in vain, as the subject of a sentence.
func (s *stock) nobody() string {
	switch {
	case s.ruledOut > 0:
		return "no kitty within the limits"
	case s.withMarket:
		return "no kitty of yours or on the market"
	}
	return "no kitty of yours"
}

// listedCarrier says which kitty has a gene that is otherwise lacking, if the
// user has one at auction.
func (s *stock) listedCarrier(g Gene) (sentence string, ok bool) {
	i := slices.IndexFunc(s.listed, func(k kitty.Kitty) bool { return carries(&k, g.Code) })
	if i < 0 {
		return "", false
	}
	return s.listed[i].ID.String() + " carries " + g.Label() + ", but you have it at auction", true
}

const hireNote = "a hire lasts for one birth: each further one takes a new hire, of a sire like it"

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// keep filters in place. Unlike slices.DeleteFunc it copies no kitty to look at it, and it moves the unwanted to the end
// of the slice that it was given, where a [kittyCache] still has them.
func keep(kitties []kitty.Kitty, wanted func(*kitty.Kitty) bool) []kitty.Kitty {
	n := 0
	for i := range kitties {
		if wanted(&kitties[i]) {
			if n != i {
				kitties[n], kitties[i] = kitties[i], kitties[n]
			}
			n++
		}
	}
	return kitties[:n]
}
