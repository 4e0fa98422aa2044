// This file has the game's rules for buying, listing and cancelling, and their calls.

package prepare

import (
	"context"
	"math/big"
	"time"

	"cattery/chain"
	"cattery/internal/display"
	"cattery/kitty"
)

const (
	// bidLifetime is how long a bid stays enough while the price rises.
	bidLifetime = 15 * time.Minute
	// shortestBidLifetime is how much of that must be left when a bid goes to the wallet.
	shortestBidLifetime = 5 * time.Minute
)

const unpayableWords = "has code that cannot take ether with the 2,300 gas that the game pays with"

func isAt(k *kitty.Kitty, kind kitty.AuctionKind) bool {
	return k.Auction != nil && k.Auction.Kind == kind
}

// priceIn returns a listed kitty's price after some time, by the chain's clock.
func (d *draft) priceIn(k *kitty.Kitty, wait time.Duration) kitty.Wei {
	return k.Auction.PriceAt(d.game.Block.Time.Add(wait))
}

func (d *draft) buy(ctx context.Context, k *kitty.Kitty) error {
	if isAt(k, kitty.Siring) {
		d.block(blockedNotForSale, k.ID, "%s is not for sale, only for hire as a sire", k.ID)
		return nil
	} else if k.Auction == nil {
		d.block(blockedNotForSale, k.ID, "%s is %s for sale", k.ID, d.notOrNoLonger(k, kitty.Sale))
		return nil
	}
	from, err := d.chosenWallet()
	if err != nil {
		return err
	}
	account, err := d.account(ctx, from)
	if err != nil {
		return err
	}
	if !account.CanBePaid {
		d.block(blockedCannotBePaid, 0, "%s %s, and a purchase always sends its change, even none", from, unpayableWords)
	}
	d.say("%s buys %s from %s for %s.", from, k.ID, k.Owner, display.Price(d.priceIn(k, 0)))
	if k.Wait() > 0 {
		d.say("It is resting until %s.", d.endOfRest(k))
	}
	value, err := d.bid(ctx, k, kitty.Wei{})
	d.addCall("bid", d.auctions[kitty.Sale].Bid(from, k.ID, value), true)
	return err
}

// bid returns a value that pays a fee and a listed kitty's price at any time within
// bidLifetime, and says what becomes of the part that is not needed. A price moves
// in a line, so its extremes are at the two ends of that time.
func (d *draft) bid(ctx context.Context, k *kitty.Kitty, fee kitty.Wei) (kitty.Wei, error) {
	now, later := d.priceIn(k, 0), d.priceIn(k, bidLifetime)
	low, high, trend := later, now, "falling"
	if later.Compare(now) > 0 {
		low, high, trend = now, later, "rising"
	}
	value, margin := high.Add(fee), kitty.WeiFromBig(new(big.Int).Sub(high.Big(), low.Big()))
	agreed, needed := d.request.agreedValue, d.priceIn(k, shortestBidLifetime).Add(fee)
	if trend == "rising" && agreed.Known && agreed.Value.Compare(needed) >= 0 && agreed.Value.Compare(value) < 0 {
		value = agreed.Value
	}

	d.Price, d.AtRisk = kitty.Known(now), kitty.Known(kitty.Wei{})
	moves, lifetime := low != high, display.Seconds(bidLifetime.Seconds())
	if moves {
		d.say("The price is %s: in %s it will be %s. The value sent covers the higher of the two.",
			trend, lifetime, display.Price(later))
	}
	if moves && k.Auction.Kind == kitty.Siring {
		d.AtRisk.Value = margin
		d.say("A hire returns no change, so up to %s of it is lost if it is mined within that time.", display.Price(margin))
	} else if moves {
		d.say("A purchase returns its change, so none of that margin is lost.")
	}
	if d.isYours(k) {
		d.say("%s is your own, so you pay yourself and lose the auction's cut. Cancelling the auction avoids that.", k.ID)
	}

	seller, err := d.account(ctx, k.Owner)
	// KittyCore, which sells new kitties, takes ether only from the auctions. The dry run decides for it.
	if err == nil && !seller.CanBePaid && k.Owner != chain.KittyCore() && high != (kitty.Wei{}) {
		d.block(blockedCannotBePaid, k.ID, "the seller of %s, %s, %s, so no bid can succeed", k.ID, k.Owner, unpayableWords)
	}
	return value, err
}

// list puts a kitty up for sale or for hire.
func (d *draft) list(ctx context.Context, k *kitty.Kitty) error {
	if !d.requireUnlisted(k, "be listed again") {
		return nil
	}
	from, auction := d.requireHolder(k), d.request.Auction
	function, purpose := "createSaleAuction", "for sale"
	if auction.Kind == kitty.Siring {
		function, purpose = "createSiringAuction", "as a sire, for one breeding,"
		d.requireReady(k)
	} else {
		d.requireNotPregnant(k)
	}
	account, err := d.account(ctx, from)
	if err != nil {
		return err
	}
	if !account.CanBePaid {
		d.block(blockedCannotBePaid, 0, "%s %s, so every bid for %s would fail", from, unpayableWords, k.ID)
	}

	terms, start, end := d.auctions[auction.Kind], auction.StartPrice, auction.EndPrice
	d.Price, d.Proceeds = kitty.Known(start), kitty.Known(terms.Proceeds(start))
	d.say("%s offers %s %s at %s. After the auction's cut of %g%%, you get %s.",
		who(from), k.ID, purpose, display.ExactEther(start), float64(terms.Cut)/100, display.ExactEther(d.Proceeds.Value))
	if start != end {
		d.say("Over %s the price moves to %s, of which you get %s, and there it stays.",
			display.Seconds(float64(auction.Duration)), display.ExactEther(end), display.ExactEther(terms.Proceeds(end)))
	}
	if start == (kitty.Wei{}) || end == (kitty.Wei{}) {
		d.say("At a price of 0, anybody can take it for nothing.")
	}
	d.say("The auction holds %s until somebody pays or you cancel.", k.ID)
	d.addCall(function, chain.CreateAuction(from, k.ID, auction), true)
	return nil
}

func (d *draft) cancel(k *kitty.Kitty) {
	if k.Auction == nil {
		d.block(blockedNotAtAuction, k.ID, "%s is not at auction", k.ID)
		return
	}
	from := d.requireHolder(k)
	d.say("%s ends the auction of %s, and gets the kitty back.", who(from), k.ID)
	d.addCall("cancelAuction", d.auctions[k.Auction.Kind].Cancel(from, k.ID), true)
}

// requireUnlisted blocks a kitty that is at auction, or whose holder is not known,
// and reports whether it is neither. The purpose completes "it cannot".
func (d *draft) requireUnlisted(k *kitty.Kitty, purpose string) bool {
	switch {
	case k.Relation == kitty.Gone:
		d.block(blockedNotYours, k.ID, "%s has left your wallets, and who holds it now is not known", k.ID)
	case !k.AtAuction():
		return true
	case d.isYours(k):
		d.block(blockedAtAuction, k.ID, "%s is at auction, and cannot %s until you cancel that", k.ID, purpose)
	case k.Auction == nil:
		d.block(blockedNotYours, k.ID, "%s is not yours: a file says that it is at auction, where it cannot %s", k.ID, purpose)
	case k.Auction.Kind == kitty.Sale:
		d.block(blockedNotYours, k.ID, "%s is not yours: it is for sale at %s, and cannot %s until it is bought",
			k.ID, display.Price(d.priceIn(k, 0)), purpose)
	default:
		d.block(blockedNotYours, k.ID, "%s is not yours: it is for hire as a sire, and cannot %s", k.ID, purpose)
	}
	return false
}

// notOrNoLonger is "no longer" if the collection has the kitty at that kind of auction.
func (d *draft) notOrNoLonger(k *kitty.Kitty, kind kitty.AuctionKind) string {
	if stored := d.stored[k.ID]; stored != nil && isAt(stored, kind) {
		return "no longer"
	}
	return "not"
}
