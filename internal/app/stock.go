package app

import (
	"context"
	"errors"
	"slices"

	"cattery"
	"cattery/collection"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
)

// Pricing is what the user says that breeding costs.
type Pricing struct {
	Fee      string // in ETH; "" for the one that the last sync read
	GasPrice string // in gwei; "" to leave gas out
}

func optionalAmount(name, text, unit string) (cattery.Optional[cattery.Wei], error) {
	if text == "" {
		return cattery.Optional[cattery.Wei]{}, nil
	}
	amount, err := cattery.ParseAmount(text, unit)
	if err != nil {
		return cattery.Optional[cattery.Wei]{}, Usagef("%s: %w", name, err)
	}
	return cattery.Known(amount), nil
}

// prices joins what the user said with what the last sync read.
func (a *App) prices(v *collection.View, p Pricing, notes *Notes) (prices breeding.Prices, err error) {
	prices.Now = a.Now()
	if prices.Fee, err = optionalAmount("the fee", p.Fee, "eth"); err != nil {
		return prices, err
	}
	if prices.GasPrice, err = optionalAmount("the gas price", p.GasPrice, "gwei"); err != nil {
		return prices, err
	}
	last, err := v.LastSync()
	if game := last.Value.Game; last.Known {
		prices.SecondsPerBlock = game.SecondsPerBlock
		if !prices.Fee.Known {
			prices.Fee = cattery.Known(game.Fee)
		}
		if game.Paused {
			notes.add("the game was paused at the last sync, so no kitty can breed")
		}
	}
	return prices, err
}

// noteAge says how old the sync is that an answer rests on.
func (a *App) noteAge(v *collection.View, market bool, notes *Notes) error {
	if a.sample {
		notes.add("this is a generated sample: none of these kitties is real")
		return nil
	}
	last, err := v.LastSync()
	if last.Known {
		notes.add("as of the sync %s, at block %d", display.Age(last.Value.At, a.Now()), last.Value.Game.Block.Number)
	}
	if err != nil || !market {
		return err
	}
	if last, err = v.LastMarketSync(); last.Known {
		notes.add("the market is as of the sync %s, at block %d; prices are worked out for now", display.Age(last.Value.At, a.Now()), last.Value.Game.Block.Number)
	}
	return err
}

// ErrNoMarket is the error for a question about a market that was never read.
var ErrNoMarket = errors.New("the market has not been synced")

func requireMarket(v *collection.View) error {
	last, err := v.LastMarketSync()
	if err == nil && !last.Known {
		return hint.With(ErrNoMarket, "run: cattery sync --market")
	}
	return err
}

const emptyNote = "the collection is empty: run cattery sync WALLET, or cattery import FILE"

// A stock is the kitties that a question about breeding can draw on.
type stock struct {
	own    []cattery.Kitty // without those at auction
	listed []cattery.Kitty // the user's own at auction
	market []cattery.Kitty
	prices breeding.Prices
	notes  Notes

	withMarket bool
}

// A stockRequest says which kitties to draw on.
type stockRequest struct {
	Pricing
	market   bool
	maxPrice string
}

func (a *App) stock(ctx context.Context, r stockRequest) (s stock, err error) {
	maxPrice, err := optionalAmount("the highest price", r.maxPrice, "eth")
	if err != nil {
		return s, err
	}
	if maxPrice.Known && !r.market {
		return s, Usagef("--max-price needs --market")
	}
	err = a.db.View(ctx, func(v *collection.View) (err error) {
		if s.prices, err = a.prices(v, r.Pricing, &s.notes); err != nil {
			return err
		}
		if r.market {
			if err := requireMarket(v); err != nil {
				return err
			}
			if s.market, err = v.Kitties(collection.Market); err != nil {
				return err
			}
		}
		if s.own, err = v.Kitties(collection.Own); err != nil {
			return err
		}
		return a.noteAge(v, r.market, &s.notes)
	})
	if err != nil {
		return s, err
	}
	if maxPrice.Known {
		s.market = keep(s.market, func(k *cattery.Kitty) bool { return k.Auction.PriceAt(s.prices.Now).Compare(maxPrice.Value) <= 0 })
	}
	s.withMarket = r.market
	s.setAsideListed()
	return s, nil
}

func (s *stock) setAsideListed() {
	if len(s.own) == 0 {
		s.notes.add(emptyNote)
	}
	var unknown, orphans, ageless int
	s.own = keep(s.own, func(k *cattery.Kitty) bool {
		if k.Auction != nil {
			s.listed = append(s.listed, *k)
			return false
		}
		unknown += count(!k.Status.Known)
		orphans += count(!k.Parents.Known)
		ageless += count(!k.Generation.Known)
		return true
	})
	if n := len(s.listed); n > 0 {
		s.notes.add("left out: %s of yours at auction, which cannot breed until the auction is cancelled", display.Plural(n, "kitty"))
	}
	if unknown > 0 {
		s.notes.add("state unknown for %s: treated as ready, with the cooldown of the generation", display.Plural(unknown, "kitty"))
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
func (s *stock) narrow(only cattery.Filter, fits func(*cattery.Kitty) bool) (ruledOut int) {
	before, unsure := len(s.own)+len(s.market), 0
	allowed := func(k *cattery.Kitty) bool {
		unsure += count(only.Unsure(k))
		return fits(k) && only.Matches(k)
	}
	s.own, s.market = keep(s.own, allowed), keep(s.market, allowed)
	s.notes.addUnsure(unsure)
	if s.withMarket && len(s.market) == 0 {
		s.notes.add("no listing on the market passes the limits given")
	}
	return before - len(s.own) - len(s.market)
}

// listedCarrier says which kitty has a gene that is otherwise lacking, if the
// user has one at auction.
func (s *stock) listedCarrier(g Gene) (sentence string, ok bool) {
	i := slices.IndexFunc(s.listed, func(k cattery.Kitty) bool { return k.Genes.Quad(g.Trait).Values().Has(g.Code.Value()) })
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

// keep filters in place. Unlike slices.DeleteFunc it copies no kitty to look at it.
func keep(kitties []cattery.Kitty, wanted func(*cattery.Kitty) bool) []cattery.Kitty {
	n := 0
	for i := range kitties {
		if wanted(&kitties[i]) {
			if n != i {
				kitties[n] = kitties[i]
			}
			n++
		}
	}
	return kitties[:n]
}
