// This file words the actions that can be for many kitties, and adds up what any action costs.

package prepare

import (
	"fmt"
	"slices"
	"strings"

	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/kitty"
)

// summarise completes the summary, for the transactions that are left.
func (d *draft) summarise() {
	d.steps = nil
	for _, t := range d.transactions {
		d.steps = append(d.steps, t.steps...)
	}
	if len(d.steps) == 0 {
		if len(d.Kitties) == 0 {
			d.say("No kitty of yours matches.")
		} else if len(d.Blockers) == 0 {
			d.say("There is nothing left to do for the kitties that match.")
		}
		return
	}
	switch d.request.Action {
	case Sell, Offer:
		d.sayListings()
	case Cancel:
		d.sayForEachWallet(func(wallet, kitties string) string {
			return fmt.Sprintf("%s takes %s back from auction", wallet, kitties)
		}, nil)
	case Transfer:
		d.sayTransfers()
	}
	for _, t := range d.transactions {
		words := fmt.Sprintf("%s is a Dapper wallet, so its key %s sends the call and pays the gas.", t.wallet(), t.signer)
		if t.isDapper() && !slices.Contains(d.Summary, words) {
			d.say("%s", words)
		}
	}
	if d.state != nil {
		d.sayCost()
	}
}

// sayForEachWallet writes one sentence for each wallet's steps. The detail, which may be nil, follows each kitty.
func (d *draft) sayForEachWallet(sentence func(wallet, kitties string) string, detail func(step) string) {
	for rest := d.steps; len(rest) > 0; {
		wallet := rest[0].call.From
		var items []string
		for ; len(rest) > 0 && rest[0].call.From == wallet; rest = rest[1:] {
			item := rest[0].kitty.ID.String()
			if detail != nil {
				item += detail(rest[0])
			}
			items = append(items, item)
		}
		if id, after, _ := strings.Cut(items[0], " "); len(items) == 1 {
			d.say("%s.", strings.TrimSpace(sentence(who(wallet), id)+" "+after))
		} else {
			d.say("%s: %s.", sentence(who(wallet), display.Plural(len(items), "kitty")), strings.Join(items, ", "))
		}
	}
}

// oneOrMany picks the words for a summary of one kitty, or of several.
func (d *draft) oneOrMany(one, many string) string {
	if len(d.steps) == 1 {
		return one
	}
	return many
}

func (d *draft) sayListings() {
	first := d.steps[0].listing
	terms, purpose := d.auctions[first.Kind], "for sale"
	if first.Kind == kitty.Siring {
		purpose = "for one breeding as a sire"
	}
	d.sayForEachWallet(
		func(wallet, kitties string) string { return wallet + " offers " + kitties + " " + purpose },
		func(s step) string { return " at " + display.ExactEther(s.listing.StartPrice) })
	var asked, proceeds kitty.Wei
	for _, s := range d.steps {
		asked, proceeds = asked.Add(s.listing.StartPrice), proceeds.Add(terms.Proceeds(s.listing.StartPrice))
	}
	d.Price, d.Proceeds = kitty.Known(asked), kitty.Known(proceeds)
	d.say("After the auction's cut of %g%%, you get %s%s.",
		float64(terms.Cut)/100, display.ExactEther(proceeds), d.oneOrMany("", " if all are taken"))
	if end := first.EndPrice; first.StartPrice != end {
		d.say("Over %s %s price moves to %s, of which you get %s, and there it stays.", display.Seconds(float64(first.Duration)),
			d.oneOrMany("the", "each"), display.ExactEther(end), display.ExactEther(terms.Proceeds(end)))
	}
	if len(d.steps) == 1 && first.Kind == kitty.Sale {
		d.Summary = append(d.Summary, WorthWords(d.reading, d.steps[0].kitty, first.worth)...)
	}
	if d.request.AtEstimate {
		d.say("%s the estimate, going by %s.", d.oneOrMany("The price is", "Each price is"), d.appraiser.Basis())
	}
	d.say("The auction holds %s until somebody pays or you cancel.", d.oneOrMany("it", "each"))
	if slices.ContainsFunc(d.steps, func(s step) bool { return !d.accounts[s.call.From].CloneOf.IsZero() }) {
		d.say("The seller is a clone wallet, which can be paid only by a bid with an access list. cattery adds one, " +
			"but a bid from elsewhere may fail. A kitty that is first moved to an ordinary wallet has no such trouble.")
	}
}

// WorthWords says what a kitty is worth, to somebody who is about to name its price.
func WorthWords(reading *session.Reading, k *kitty.Kitty, w value.Worth) (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	switch {
	case w.Estimate.Known:
		say("Its estimate is %s, and eight such sales in ten fetch %s.", w.About(), w.Range())
	case w.Look:
		say("Have this one looked at before you sell it: %s.", *w.WhyNone)
	default:
		say("It has no estimate: %s.", *w.WhyNone)
	}
	if w.Floor.Known {
		say("Its floor is %s, which is what %s is for sale at.", display.Price(w.Floor.Value), w.FloorKitty)
	} else if reading.MarketSync.Known {
		say("It has no floor, since no kitty that is known to be as good is for sale.")
	}
	if marks := reading.Marks(k); len(marks) > 0 {
		say("It is notable: %s.", strings.Join(marks, ", "))
	}
	if len(w.MayBe) > 0 {
		say("It may be %s, which would make it worth more.", strings.Join(w.MayBe, ", or "))
	}
	return sentences
}

func (d *draft) sayTransfers() {
	to := d.request.Recipient
	recipient, isOwn := to.Address.String(), d.reading.IsWallet(to.Address)
	if to.Name != "" {
		recipient = to.Name + " (" + recipient + ")"
	}
	verb := " gives "
	if isOwn {
		verb, recipient = " moves ", "your wallet "+recipient
	}
	d.sayForEachWallet(func(wallet, kitties string) string { return wallet + verb + kitties + " to " + recipient }, nil)
	if !isOwn {
		d.say("That is none of your wallets, so %s, and only the new holder can undo that. "+
			"If the address is yours, add it with a sync.", d.oneOrMany("the kitty leaves you", "the kitties leave you"))
	}
	for _, s := range d.steps {
		if s.kitty.Pregnant() {
			d.say("%s is pregnant, and her kitten goes to whoever holds her at the birth.", s.kitty.ID)
		}
	}
}

// sayCost adds up what stays paid: the values less their change, and the gas after refunds.
func (d *draft) sayCost() {
	var paid, change kitty.Wei
	var gas uint64
	about := "about"
	for _, t := range d.transactions {
		first := t.steps[0]
		if paid = paid.Add(first.call.Value); first.bid != nil {
			paid, change = paid.Minus(first.bid.change), first.bid.change
		}
		switch {
		case t.gas.Paid.Known:
			gas += t.gas.Paid.Value
		case t.tried():
			gas, about = gas+t.gas.Needed, "up to"
		default:
			gas += first.gas
		}
	}
	gasCost := d.gasCost(gas)
	d.GasPrice, d.GasCost, d.Total = kitty.Known(d.state.GasPrice), kitty.Known(gasCost), kitty.Known(paid.Add(gasCost))
	gasWords := fmt.Sprintf("%s of gas at the node's price of %s", display.Price(gasCost), display.Gwei(d.state.GasPrice))
	if paid == (kitty.Wei{}) {
		d.say("It costs %s %s.", about, gasWords)
	} else {
		d.say("In all it costs %s %s: %s paid, and %s.", about, display.Price(d.Total.Value), display.Price(paid), gasWords)
	}
	if change != (kitty.Wei{}) {
		d.say("The wallet will show %s being sent, of which about %s comes back at once.",
			display.Price(paid.Add(change)), display.Price(change))
	}
	if d.request.Action.Lists() && d.Proceeds.Value.Compare(gasCost) > 0 {
		d.say("After the cut and the gas, about %s is left for you.", display.Ether(d.Proceeds.Value.Minus(gasCost)))
	}
}
