// This file is the view /prepare: the terms of one action, and the part that sums it up and sends it.

package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"cattery/internal/app/browse"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

type prepareView struct {
	page
	Action   prepare.Action
	Wallets  []browse.Wallet
	Kitties  []*kitty.Kitty    // the kitty, or the matron and the sire
	Worth    []string          // what to know before naming a price
	Sending  *sending          // nil until the form is complete
	Payments []prepare.Payment // those made so far, of an action for many kitties
	Back     string            // the view whose button led here, if any
}

var actionTitles = map[prepare.Action]string{
	prepare.Breed: "Breed", prepare.Buy: "Buy", prepare.Sell: "Sell", prepare.Offer: "Offer as a sire",
	prepare.Cancel: "Cancel the auction", prepare.Transfer: "Move or give", prepare.Birth: "Give birth",
}

// load follows the payments before it takes its reading, so that the summary goes by what has become of them.
func (v *prepareView) load() error {
	v.Action, v.Back = prepare.Action(v.Get("action")), v.cameFrom()
	if slices.Contains(prepare.Actions, v.Action) {
		v.Title = actionTitles[v.Action]
	}
	payments, err := v.payments()
	if err != nil {
		return err
	}
	return v.read(func(reading *session.Reading) error { return v.summarise(reading, payments) })
}

func (v *prepareView) summarise(reading *session.Reading, payments []prepare.Payment) error {
	wallets, err := browse.ListWallets(reading)
	if err != nil {
		return err
	}
	v.Wallets = wallets.All
	switch form := v.request.Form; {
	case v.Action == prepare.Sell && v.Many():
	case v.Action == prepare.Sell && !form.Has("price"):
		return v.offerEstimate(reading)
	case v.Action == prepare.Offer && !form.Has("price"), v.Action == prepare.Transfer && !form.Has("recipient"):
		return nil
	case v.Action == prepare.Buy && len(v.Wallets) > 1 && v.Get("from") == "":
		form.Set("from", v.Wallets[0].Address.String()) // the form shows the choice
	}
	fields := v.typed()
	fields["back"], fields["sent"] = v.Back, ""
	if v.Many() {
		fields[hint.Each] = cmp.Or(fields[hint.Each], prepare.Everything) // An address has no empty field.
	}
	r, err := prepare.Parse(reading, fields)
	if err != nil {
		return err
	}
	for _, p := range payments {
		if p.IsOpen() && p.Concerns(r.Kitty, r.Sire) {
			v.redirect = link(fmt.Sprint("/payment/", p.ID), "again", v.summaryAddress(fields))
			return nil
		}
	}
	if v.Sending, err = v.sending(reading, r, fields); err != nil {
		return err
	}
	if v.Sending.Stay = v.Many(); !v.Many() {
		v.Kitties = v.Sending.Kitties
		return nil
	}
	var matching []kitty.ID
	for _, k := range v.Sending.Kitties {
		matching = append(matching, k.ID)
	}
	v.Payments = v.toShow(payments, matching...)
	return nil
}

// offerEstimate says what the kitty is worth, and puts its estimate in the price box if that can be relied on.
func (v *prepareView) offerEstimate(reading *session.Reading) error {
	ref, err := session.ParseKitty(reading, v.typed())
	if err != nil {
		return err
	}
	if v.Kitties, _, err = reading.Resolve(v.ctx, session.Anywhere, &v.Notes, ref); err != nil {
		return err
	}
	appraiser, err := value.NewAppraiser(v.ctx, reading)
	if err != nil {
		return err
	}
	worth, err := appraiser.Worth(v.Kitties[0])
	if err != nil {
		return err
	}
	if v.Worth = prepare.WorthWords(reading, v.Kitties[0], worth); worth.Estimate.Known {
		v.Worth = append(v.Worth, "The estimate goes by "+appraiser.Basis()+".")
	}
	if worth.Estimate.Known && len(worth.MayBe) == 0 {
		v.request.Form.Set("price", strings.TrimSuffix(display.ExactEther(worth.Estimate.Value), " ETH"))
	}
	return appraiser.Note(&v.Notes)
}

// cameFrom returns the address, within this site, of the view that advised the action.
func (v *prepareView) cameFrom() string {
	referrer, err := url.Parse(v.request.Referer())
	if v.Get("back") != "" || err != nil || referrer.Host != v.request.Host || referrer.Path == "/prepare" {
		return localAddress(v.Get("back"))
	}
	return localAddress(referrer.RequestURI())
}

// Many reports whether the action is for each kitty that passes a filter.
func (v *prepareView) Many() bool { return v.request.Form.Has("each") }

// ChoosesSender reports whether the action's sender is a matter of choice.
func (v *prepareView) ChoosesSender() bool {
	anybodySends := v.Action == prepare.Buy || v.Action == prepare.Birth
	return anybodySends && len(v.Wallets) != 1 || v.Many() && len(v.Wallets) > 1
}

// AsksForKey reports whether the form has a box for the key of a Dapper wallet.
func (v *prepareView) AsksForKey() bool {
	return v.AnySet("signer") || v.Sending != nil && v.Sending.NeedsKey()
}

// Margin returns the time for which a bid is enough, or "" if there is none to choose.
func (v *prepareView) Margin() string {
	if v.Sending == nil || v.Sending.Margin == 0 {
		return v.Get("margin")
	}
	return display.Seconds(v.Sending.Margin.Seconds())
}

// Role names the kitty at a place in the summary.
func (v *prepareView) Role(place int) string {
	if v.Action != prepare.Breed {
		return "Kitty"
	}
	return [...]string{"Matron", "Sire"}[place]
}
