// This file has the game's rules for buying, listing and cancelling, and their steps.

package prepare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cattery/chain"
	"cattery/internal/app/value"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

const (
	// A bid on a rising price stays enough for a margin of time. A hire returns no change, so by default its margin is
	// shortened until it adds at most a tenth to the cost, but not below the shortest.
	usualMargin, shortestMargin = 15 * time.Minute, 2 * time.Minute
	// listGas is what a listing takes, as measured on the game's verified source.
	listGas = 135_000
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
		d.block(blockedNotForSale, k.ID, "%s is %s for sale%s", k.ID, d.notOrNoLonger(k, kitty.Sale), d.newHolder(k))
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
	bid, err := d.bidFor(ctx, k, kitty.Wei{})
	call := d.auctions[kitty.Sale].Bid(from, k.ID, bid.most)
	d.steps = append(d.steps, step{function: "bid", call: call, kitty: k, gas: breeding.BuyGas, bid: bid})
	return err
}

// A bid is what a step offers for a listed kitty.
type bid struct {
	listed *kitty.Kitty
	seller chain.Account
	margin time.Duration
	most   kitty.Wei // the highest price that it pays
	change kitty.Wei // what comes back of that, at the price of this moment
}

// highestPrice returns the most that an auction asks within a time. A price moves in a line, so that is at one end.
func (d *draft) highestPrice(k *kitty.Kitty, within time.Duration) kitty.Wei {
	return slices.MaxFunc([]kitty.Wei{d.priceIn(k, 0), d.priceIn(k, within)}, kitty.Wei.Compare)
}

// marginFor returns the time for which a bid on a kitty is to stay enough.
func (d *draft) marginFor(k *kitty.Kitty, fee kitty.Wei) time.Duration {
	margin, now := usualMargin, d.priceIn(k, 0)
	bearable := now.Add(now.Add(fee).Times(0.1))
	for isAt(k, kitty.Siring) && margin > shortestMargin && d.priceIn(k, margin).Compare(bearable) > 0 {
		margin -= time.Minute
	}
	return cmp.Or(d.request.Margin, margin)
}

// bidFor returns a bid that is enough at any time within the margin, and says what becomes of the part that is not
// needed. The fee is sent with it.
func (d *draft) bidFor(ctx context.Context, k *kitty.Kitty, fee kitty.Wei) (_ *bid, err error) {
	b := &bid{listed: k, margin: d.marginFor(k, fee)}
	b.most = d.highestPrice(k, b.margin)
	// What the user was shown is not raised, for as long as it has a third of the margin left.
	agreed, needed := d.request.agreedValue, d.highestPrice(k, b.margin/3).Add(fee)
	if agreed.Known && agreed.Value.Compare(needed) >= 0 && agreed.Value.Compare(b.most.Add(fee)) < 0 {
		b.most = agreed.Value.Minus(fee)
	}

	now, later, margin := d.priceIn(k, 0), d.priceIn(k, b.margin), display.Seconds(b.margin.Seconds())
	d.Price, d.AtRisk = kitty.Known(now), kitty.Known(kitty.Wei{})
	if later.Compare(now) > 0 {
		d.Margin = b.margin
		d.say("The price is rising, so the call sends %s more, which is enough for about %s. After that it would fail.",
			display.Price(b.most.Minus(now)), margin)
	} else if later != now {
		d.say("The price is falling: in %s it will be %s.", margin, display.Price(later))
	}
	if later != now && isAt(k, kitty.Siring) {
		d.AtRisk.Value = b.most.Minus(slices.MinFunc([]kitty.Wei{now, later}, kitty.Wei.Compare))
		d.say("A hire returns no change, so up to %s is lost if it is mined within that time.", display.Price(d.AtRisk.Value))
	} else if later != now {
		b.change = b.most.Minus(now)
		d.say("A purchase returns its change, so you pay only the price at which it is mined.")
	}
	if d.Margin != 0 && isAt(k, kitty.Siring) {
		d.Notes.Add("a shorter %s loses less, and leaves less time to send the call", hint.Margin)
	}
	if d.isYours(k) {
		d.say("%s is your own, so you pay yourself and lose the auction's cut. Cancelling the auction avoids that.", k.ID)
	}

	b.seller, err = d.account(ctx, k.Owner)
	// KittyCore, which sells new kitties, takes ether only from the auctions. The dry run decides for it.
	if err == nil && !b.seller.CanBePaid && k.Owner != chain.KittyCore() && b.most != (kitty.Wei{}) {
		d.block(blockedCannotBePaid, k.ID, "the seller of %s, %s, %s, so no bid can succeed", k.ID, k.Owner, unpayableWords)
	}
	return b, err
}

// A listing is the auction that a step opens.
type listing struct {
	kitty.Auction
	worth value.Worth // zero for a sire, since the estimates are of sales
}

// list puts a kitty up for sale or for hire.
func (d *draft) list(ctx context.Context, k *kitty.Kitty) (err error) {
	if !d.requireUnlisted(k, "be listed again") {
		return nil
	}
	from, function, l := d.requireHolder(k), "createSaleAuction", &listing{Auction: d.request.Auction}
	if l.Kind == kitty.Siring {
		function = "createSiringAuction"
		d.requireReady(k)
	} else {
		d.requireNotPregnant(k)
	}
	if d.appraiser != nil {
		if l.worth, err = d.appraiser.Worth(k); err != nil {
			return err
		}
	}
	switch estimate := l.worth.Estimate; {
	case !d.request.AtEstimate:
	case estimate.Known:
		l.StartPrice, l.EndPrice = estimate.Value, estimate.Value
	case d.request.Each == nil:
		return hint.Price.Blame(fmt.Errorf("give the price in ETH, since %s has no estimate: %s", k.ID, *l.worth.WhyNone))
	default:
		d.block(blockedNoEstimate, k.ID, "%s has no estimate to ask: %s", k.ID, *l.worth.WhyNone)
		return nil
	}
	account, err := d.account(ctx, from)
	if err == nil && !account.CanBePaid {
		d.block(blockedCannotBePaid, k.ID, "%s %s, so every bid for %s would fail", from, unpayableWords, k.ID)
	}
	call := chain.CreateAuction(from, k.ID, l.Auction)
	d.steps = append(d.steps, step{function: function, call: call, kitty: k, gas: listGas, listing: l})
	return err
}

func (d *draft) cancel(k *kitty.Kitty) {
	if k.Auction == nil {
		d.block(blockedNotAtAuction, k.ID, "%s is not at auction%s", k.ID, d.newHolder(k))
		return
	}
	call := d.auctions[k.Auction.Kind].Cancel(d.requireHolder(k), k.ID)
	d.steps = append(d.steps, step{function: "cancelAuction", call: call, kitty: k})
}

// newHolder is a clause that says where a kitty has gone that the collection has for sale, or "" if it has not moved.
func (d *draft) newHolder(k *kitty.Kitty) string {
	if stored := d.stored[k.ID]; stored != nil && isAt(stored, kitty.Sale) && stored.Owner != k.Owner {
		return ": it has been sold or given to " + k.Owner.String()
	}
	return ""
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
