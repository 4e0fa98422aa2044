// This file is the gate that every call passes. It holds the live facts to what the user asked for and was told.

package prepare

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/app/chase"
	"cattery/internal/app/unsigned"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// keepTag marks a kitty that must not leave the user.
const keepTag = "keep"

// gate blocks the steps that the game would allow, but that the user would not.
func (d *draft) gate(ctx context.Context) error {
	switch d.request.Action {
	case Breed, Buy:
		return d.guardSpending(ctx)
	case Sell, Offer:
		for _, s := range d.steps {
			d.guardAsk(s)
		}
		return d.guardNeeded(ctx)
	case Transfer:
		if err := d.guardRecipient(ctx); err != nil || d.reading.IsWallet(d.request.Recipient.Address) {
			return err
		}
		return d.guardNeeded(ctx)
	}
	return nil // A birth or a cancellation costs only its gas, and gives nothing away.
}

// guard is [draft.block] for a reason that the user may overrule. If the request does, that is recorded.
func (d *draft) guard(kind unsigned.BlockerKind, kitty kitty.ID, format string, args ...any) {
	b := unsigned.Blocker{Kind: kind, Kitty: nullable.Of(kitty), Message: hint.Textf(format, args...), Liftable: true}
	if d.request.Anyway {
		add(&d.Lifted, b)
	} else {
		add(&d.Blockers, b)
	}
}

// gasCost returns what some gas costs at the node's price, or nothing without a node.
func (d *draft) gasCost(gas uint64) kitty.Wei {
	if d.state == nil {
		return kitty.Wei{}
	}
	return d.state.GasPrice.Times(float64(gas))
}

// guardSpending checks a breeding or a purchase against the price that the user was shown, and against its chase.
func (d *draft) guardSpending(ctx context.Context) (err error) {
	limits := d.request.chase
	if limits == nil && d.request.Action == Breed {
		limits, err = chase.LimitsFor(d.reading, d.Kitties[0], d.Kitties[1])
	} else if limits == nil {
		limits, err = chase.LimitsFor(d.reading, d.Kitties[0], nil)
	}
	if err != nil {
		return err
	}
	for _, s := range d.steps {
		if s.bid != nil {
			d.guardPrice(s.bid, limits)
		}
	}
	d.guardClosed(d.request.Target)
	if limits != nil && limits.Advised {
		d.guardClosed(limits.Target)
	}
	// A pair of the user's own choosing answers to a chase only for what it spends.
	if limits == nil || !limits.Advised && !limits.Budget.Known {
		return nil
	}
	return d.guardChase(ctx, limits)
}

// guardPrice compares a bid with the listing on record, which is what lists, plans and boards have shown, and with the
// prices that its chase allows and has weighed. The chase may be nil.
func (d *draft) guardPrice(b *bid, limits *chase.Limits) {
	k := b.listed
	switch told := d.stored[k.ID]; {
	case told == nil:
	case told.Auction != nil && b.most.Compare(d.highestPrice(told, b.margin)) > 0:
		d.guard(blockedOverPrice, k.ID, "%s has been listed again, and would cost %s where you were shown %s; %s",
			k.ID, display.Price(b.most), display.Price(d.priceIn(told, 0)), hint.SyncMarket)
	case told.Relation == kitty.Own && isAt(k, kitty.Siring) && !d.isYours(k):
		d.guard(blockedOverPrice, k.ID, "%s was yours at the last sync, but is now a stranger's, who asks %s for him",
			k.ID, display.Price(b.most))
	}
	now := d.priceIn(k, 0)
	if isAt(k, kitty.Siring) && d.request.Margin == 0 && b.most.Minus(now).Compare(now.Add(d.fee.Value)) > 0 {
		d.guard(blockedOverPrice, k.ID, "the price of %s is %s, but rises so fast that the call would pay %s, and a hire "+
			"returns no change: choose the %s yourself", k.ID, display.Price(now), display.Price(b.most), hint.Margin)
	}
	if limits == nil {
		return
	}
	if !limits.MaxPrice.Known || b.most.Compare(limits.MaxPrice.Value) <= 0 {
		if most, advised := limits.Weighed[k.ID]; advised && now.Compare(most) > 0 {
			d.guard(blockedOverPrice, k.ID, "the price of %s has risen to %s, and the chase %q advised it only up to %s; %s",
				k.ID, display.Price(now), limits.Name, display.Price(most), syncAgain)
		}
		return
	}
	var why hint.Text
	if now.Compare(limits.MaxPrice.Value) <= 0 {
		why = hint.Textf(", because its price is rising: a shorter %s may fit", hint.Margin)
	}
	d.guard(blockedOverPrice, k.ID, "the call would pay up to %s for %s, over the highest price of the chase %q, %s%s",
		display.Price(b.most), k.ID, limits.Name, display.ExactEther(limits.MaxPrice.Value), why)
}

// guardClosed blocks spending for a target whose recipes are all closed.
func (d *draft) guardClosed(target genetics.Target) {
	var closed []string
	for _, r := range target.Recipes() {
		state, reason := d.reading.Catalog.State(r, d.reading.Now)
		if state != genetics.RecipeClosed {
			return
		}
		closed = append(closed, string(r.Kind)+" "+r.Name+" is closed ("+reason+")")
	}
	if len(closed) > 0 {
		d.guard(blockedClosed, 0, "%s, so a kitten that matches it earns nothing", strings.Join(closed, " and "))
	}
}

// guardAsk blocks a listing that goes too low. It judges the lowest price, since a patient buyer gets that.
func (d *draft) guardAsk(s step) {
	l, id := s.listing, s.kitty.ID
	lowest := slices.MinFunc([]kitty.Wei{l.StartPrice, l.EndPrice}, kitty.Wei.Compare)
	price, worth := display.ExactEther(lowest), l.worth
	switch gas := d.gasCost(s.gas); {
	case lowest == kitty.Wei{}:
		d.guard(blockedUnderpriced, id, "at a price of 0, anybody can take %s for nothing", id)
	case d.auctions[l.Kind].Proceeds(lowest).Compare(gas) <= 0:
		d.guard(blockedUnderpriced, id, "at %s, %s would bring less than the gas of listing it, about %s",
			price, id, display.Price(gas))
	case worth.Low.Known && lowest.Compare(worth.Low.Value) < 0:
		d.guard(blockedUnderpriced, id, "%s is too little for %s: its estimate is %s, and eight such sales in ten fetch %s",
			price, id, worth.About(), worth.Range())
	case d.request.AtEstimate && len(worth.MayBe) > 0:
		d.guard(blockedUnderpriced, id, "%s may be %s, and so worth more than its estimate",
			id, strings.Join(worth.MayBe, ", or "))
		d.caveats.Merge(hint.Notes{hint.Textf("what is notable is not all known: %s", d.reading.SettleDoubts())})
	case worth.Estimate.Known || !worth.Notable:
	// Without sales to go by, only a price that is far off can be told from a fair one.
	case worth.Floor.Known && lowest.Compare(worth.Floor.Value.Times(0.1)) < 0:
		d.guard(blockedUnderpriced, id, "%s is under a tenth of the floor for %s, which is notable: %s is for sale at %s",
			price, id, worth.FloorKitty, display.Price(worth.Floor.Value))
	case lowest.Compare(cmp.Or(d.fee, kitty.Known(lastKnownFee)).Value) < 0:
		d.guard(blockedUnderpriced, id, "%s is notable (%s), and %s is less than it costs to breed any kitten",
			id, strings.Join(d.reading.Marks(s.kitty), ", "), price)
	}
}

// lastKnownFee is mainnet's birth fee as last reported, for when neither a node nor a sync gives it.
var lastKnownFee = kitty.WeiFromEther(0.008)

// guardNeeded keeps back the kitties that a chase needs, and those tagged to be kept. A sire comes home, so his tag
// does not stop an offer.
func (d *draft) guardNeeded(ctx context.Context) error {
	if len(d.steps) == 0 {
		return nil
	}
	chases, err := chase.Needs(ctx, d.reading)
	for _, s := range d.steps {
		id := s.kitty.ID
		for _, name := range chases[id] {
			d.guard(blockedNeeded, id, "the chase %q needs %s", name, id)
		}
		if stored := d.stored[id]; stored != nil && slices.Contains(stored.Tags, keepTag) && d.request.Action != Offer {
			d.guard(blockedNeeded, id, "you have tagged %s %q", id, keepTag)
		}
	}
	return err
}
