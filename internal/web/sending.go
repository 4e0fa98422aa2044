// This file is the part "sending", which shows an action's summary and hands its calls to the browser's wallet.
//
// Any view can embed it, as often as it likes: call [page.sending] in the loader, draw the template "sending" with the
// result, and load static/send.js in the head. With Stay set, the user comes back to the view, which shows what was
// sent by [page.payments], [page.toShow] and the template "payments".

package web

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A sending is what the template "sending" draws.
type sending struct {
	prepare.Prepared
	View    *page
	Address string // the address of the action's own summary, whose fields also go with each payment
	Stay    bool   // the view is loaded again after sending, in place of the payment's own
}

// sending prepares a request, which must be what the fields say.
func (p *page) sending(reading *session.Reading, r prepare.Request, fields hint.Input) (*sending, error) {
	prepared, err := prepare.Prepare(p.ctx, reading, r)
	if err != nil {
		return nil, err
	}
	return &sending{Prepared: prepared, View: p, Address: p.summaryAddress(fields)}, nil
}

func (p *page) summaryAddress(fields hint.Input) string {
	return p.remedyURL(hint.Remedy{Command: "prepare", Input: fields})
}

// AgreementJSON returns the calls that the button sends, for static/send.js.
func (s *sending) AgreementJSON() (string, error) {
	text, err := json.Marshal(s.Agreement)
	return string(text), err
}

// AnywayURL is the deliberate second step: the same summary, with its guards lifted.
func (s *sending) AnywayURL() string { return s.Address + "&" + string(hint.Anyway) + "=1" }

// payments follows the recent payments, and starts the sync that any of them calls for.
func (p *page) payments() ([]prepare.Payment, error) {
	payments, err := prepare.FollowPayments(p.ctx, p.session, viewPatience)
	p.syncAfter(payments...)
	return payments, err
}

// toShow returns those of some payments that the view itself has sent, or that are open for any of some kitties.
func (p *page) toShow(payments []prepare.Payment, kitties ...kitty.ID) []prepare.Payment {
	sent := strings.Split(p.Get("sent"), ",")
	return slices.DeleteFunc(slices.Clone(payments), func(payment prepare.Payment) bool {
		return !slices.Contains(sent, strconv.FormatInt(payment.ID, 10)) && (!payment.IsOpen() || !payment.Concerns(kitties...))
	})
}
