// This file follows the listings that a chase's advice rests on, as they are bought, go, or change their prices.

package chase

import (
	"slices"
	"time"

	"cattery/internal/breeding"
	"cattery/kitty"
)

// A listing is one auction of a kitty, at the price for which it was weighed.
type listing struct {
	Kitty     kitty.ID
	StartedAt int64
	Price     kitty.Wei
}

// A marketMoment is the market as it was weighed.
type marketMoment struct {
	Block uint64 // of its sync
	At    int64  // the time of its prices
}

const (
	// Most prices move all the time. They count as unchanged within this share of a price and the breeding fee, which is
	// about the error of the figures.
	priceDrift = 0.02
	// marketLife is how long it takes until the prices of the listings that were passed over deserve another look.
	marketLife = time.Hour
)

func (f *facts) marketNow() marketMoment {
	return marketMoment{f.MarketSync.Value.Game.Block.Number, f.ChainNow.Unix()}
}

// marketHasMoved reports whether the market has been synced since a moment, or its prices have had time to change.
func (f *facts) marketHasMoved(since marketMoment) bool {
	return since.Block != f.marketNow().Block || f.MarketSync.Known && f.ChainNow.Sub(time.Unix(since.At, 0)) > marketLife
}

// priceRange returns the prices for which what was said of a listing still holds.
func (f *facts) priceRange(l listing) (least, most kitty.Wei) {
	drift := l.Price.Add(f.chargedFee().Value).Times(priceDrift)
	return l.Price.Minus(drift), l.Price.Add(drift)
}

// isLost reports whether a listing has gone, or has become dearer than the chase has weighed or allows.
func (f *facts) isLost(c *savedChase, l listing) bool {
	k := f.kitties[l.Kitty]
	if k == nil || k.Auction == nil || k.Auction.StartedAt != l.StartedAt {
		return true
	}
	_, most := f.priceRange(l)
	price, allowed := k.Auction.PriceAt(f.ChainNow), c.request.Plan.MaxPrice
	return price.Compare(most) > 0 || allowed.Known && price.Compare(allowed.Value) > 0
}

// noteListings drops the figures that the market has overtaken. It also finds the kitties that have been bought for the
// moves, which then stand until they are bred, so that one purchase does not lead to the advice to make another.
func (f *facts) noteListings(c *savedChase) {
	a, overtaken := &c.advice, false
	a.Listings = slices.DeleteFunc(a.Listings, func(l listing) bool {
		k := f.kitties[l.Kitty]
		bought := k != nil && k.Relation == kitty.Own && a.takes(l)
		if bought {
			a.Begun, overtaken, c.changed = true, true, true
		}
		return bought
	})
	for i, l := range a.Listings {
		if least, _ := f.priceRange(l); f.isLost(c, l) {
			overtaken = true
		} else if price := f.kitties[l.Kitty].Auction.PriceAt(f.ChainNow); price.Compare(least) < 0 {
			a.Listings[i].Price, overtaken = price, true
		}
	}
	if overtaken {
		a.Figures, c.unsaved = nil, true
		a.Listings = slices.DeleteFunc(a.Listings, func(l listing) bool { return !a.takes(l) })
	}
	if a.Figures != nil && f.marketHasMoved(a.Figures.SavingsMarket) {
		a.Figures.Savings, a.Figures.TriedSavings = nil, false
	}
}

// winningBuy returns the kitty of a pair that is for sale and would end the chase, or nil. Such a pair need not breed.
func (f *facts) winningBuy(c *savedChase, pair advisedPair) *kitty.Kitty {
	for _, id := range []kitty.ID{pair.Matron, pair.Sire} {
		k := f.kitties[id]
		if k != nil && breeding.DealFor(k) == breeding.Buy && c.wouldEndWith(k) && !slices.Contains(c.Had, id) {
			return k
		}
	}
	return nil
}
