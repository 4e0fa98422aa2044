// This file is the view /prepare: the summary of one action, and the button that hands it to the browser's wallet.

package web

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"

	"cattery/internal/app/browse"
	"cattery/internal/app/chase"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
)

type prepareView struct {
	page
	Action   prepare.Action
	Wallets  []browse.Wallet
	Prepared *prepare.Prepared // nil until the form is complete
	Back     string            // the view whose button led here, if any
}

var actionTitles = map[prepare.Action]string{
	prepare.Breed: "Breed", prepare.Buy: "Buy", prepare.Sell: "Sell", prepare.Offer: "Offer as a sire",
	prepare.Cancel: "Cancel the auction", prepare.Birth: "Give birth",
}

func (v *prepareView) load(reading *session.Reading) error {
	wallets, err := browse.ListWallets(reading)
	if err != nil {
		return err
	}
	v.Action, v.Wallets, v.Back = prepare.Action(v.Get("action")), wallets.All, v.cameFrom()
	if slices.Contains(prepare.Actions, v.Action) {
		v.Title = actionTitles[v.Action]
	}
	if v.Action.Lists() && !v.request.Form.Has("price") {
		return nil
	}
	if v.Action == prepare.Buy && len(v.Wallets) > 1 && v.Get("from") == "" {
		v.request.Form.Set("from", v.Wallets[0].Address.String()) // the form shows the choice
	}
	r, err := prepare.Parse(reading, v.typed())
	if err != nil {
		return err
	}
	payments, err := prepare.OpenPayments(v.ctx, v.session, r)
	for _, p := range payments {
		if p.IsOpen() {
			v.redirect = link(fmt.Sprint("/payment/", p.ID), "again", v.Here())
			return nil
		}
		v.syncAfter(p)
	}
	if err != nil {
		return err
	}
	prepared, err := chase.Prepare(v.ctx, reading, r)
	if err == nil {
		v.Prepared, v.Notes = &prepared, prepared.Notes
	}
	return err
}

// cameFrom returns the address, within this site, of the view that advised the action.
func (v *prepareView) cameFrom() string {
	referrer, err := url.Parse(v.request.Referer())
	if v.Get("back") != "" || err != nil || referrer.Host != v.request.Host || referrer.Path == "/prepare" {
		return localAddress(v.Get("back"))
	}
	return localAddress(referrer.RequestURI())
}

// Here returns this summary's address, with what the view has filled in.
func (v *prepareView) Here() string { return v.With("from", v.Get("from"), "back", v.Back) }

// AnybodySends reports whether the action's sender is a matter of choice.
func (v *prepareView) AnybodySends() bool {
	return v.Action == prepare.Buy || v.Action == prepare.Birth
}

// Agreement returns, as JSON for static/send.js, the call that the button sends, or "" if there is none.
func (v *prepareView) Agreement() (string, error) {
	agreement := v.Prepared.Agreement()
	if !agreement.Known {
		return "", nil
	}
	text, err := json.Marshal(agreement.Value)
	return string(text), err
}

// Role names the kitty at a place in the summary.
func (v *prepareView) Role(place int) string {
	if v.Action != prepare.Breed {
		return "Kitty"
	}
	return [...]string{"Matron", "Sire"}[place]
}
