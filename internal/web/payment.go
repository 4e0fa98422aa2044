// This file is the view /payment/ID, which follows a transaction that a wallet was asked to
// send, and the endpoints that static/send.js and static/follow.js use.

package web

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"time"

	"cattery/internal/app/follow"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
)

type paymentView struct {
	page
	Payment *prepare.Payment
}

func paymentID(r *http.Request) int64 {
	id, _ := strconv.ParseInt(r.PathValue("payment"), 10, 64) // 0 is no payment's id
	return id
}

func (v *paymentView) load(*session.Reading) error {
	p, _, err := v.followAndSync(paymentID(v.request), viewPatience)
	if err == nil {
		v.Payment = &p
	}
	return err
}

func (v *paymentView) dismiss() error {
	if err := prepare.ReportPayment(v.ctx, v.session, paymentID(v.request), prepare.WalletReport{Dismissed: true}); err != nil {
		return err
	}
	v.redirect = v.With()
	return nil
}

// Again returns the address of the summary that led here, or "".
func (v *paymentView) Again() string { return localAddress(v.Get("again")) }

// Back returns the address of the view that advised the action, or "".
func (v *paymentView) Back() string {
	summary, err := url.Parse(v.Again())
	if err != nil {
		return ""
	}
	return localAddress(summary.Query().Get("back"))
}

var localPath = regexp.MustCompile(`^/($|[a-z?])`)

// localAddress returns an address if it stays within this site, and otherwise "".
func localAddress(address string) string {
	if !localPath.MatchString(address) {
		return ""
	}
	return address
}

// beginPayment takes an action in its URL, as /prepare does, and the agreed calls in its body.
func (s *server) beginPayment(w http.ResponseWriter, r *http.Request) {
	var agreed prepare.Agreement
	f := form{r}
	if err := cmp.Or(f.parse(), readJSON(r, &agreed)); err != nil {
		refuse(w, err)
		return
	}
	request, err := session.Parse(r.Context(), s.session, f.typed(), prepare.Parse)
	if err != nil {
		refuse(w, err)
		return
	}
	handover, err := prepare.BeginPayment(r.Context(), s.session, request, agreed)
	if err != nil {
		refuse(w, err)
		return
	}
	writeJSON(w, handover)
}

// reportPayment records what the wallet has said.
func (s *server) reportPayment(w http.ResponseWriter, r *http.Request) {
	var report prepare.WalletReport
	err := readJSON(r, &report)
	if err == nil {
		// The browser may leave at once, and the report must not be lost with it.
		err = prepare.ReportPayment(context.WithoutCancel(r.Context()), s.session, paymentID(r), report)
	}
	if err != nil {
		refuse(w, err)
		return
	}
	writeJSON(w, struct{}{})
}

// A view waits only briefly for the node's word on a payment, since static/follow.js asks again.
const viewPatience, followPatience = 3 * time.Second, 10 * time.Second

// A paymentStatus is one answer to static/follow.js.
type paymentStatus struct {
	Message string `json:"message"`
	Batch   string `json:"batch"` // for the wallet to turn into a hash; "" once it has
	State   string `json:"state"` // "" while the sync that a new state needs cannot be started
	Final   bool   `json:"final"` // it need not be followed any longer
}

// followPayment asks the node about a payment.
func (s *server) followPayment(w http.ResponseWriter, r *http.Request) {
	caller := page{form: form{r}, server: s, ctx: r.Context(), facts: s.session.BareFacts(), out: &output{ResponseWriter: w}}
	p, synced, err := caller.followAndSync(paymentID(r), followPatience)
	if err != nil {
		refuse(w, err)
		return
	}
	answer := paymentStatus{Message: p.Message()}
	if synced {
		answer.State, answer.Final = p.State, !p.MayChange()
	}
	if p.Hash() == "" && p.IsOpen() {
		answer.Batch = p.Batch
	}
	writeJSON(w, answer)
}

// followAndSync follows a payment, and starts any sync that it calls for. It reports false if it must be called again
// for that, because an older sync is still running.
func (p *page) followAndSync(id int64, patience time.Duration) (_ prepare.Payment, synced bool, err error) {
	payment, err := prepare.FollowPayment(p.ctx, p.session, id, patience)
	return payment, err == nil && p.syncAfter(payment), err
}

// syncAfter starts a sync if any of some payments has outdated the last one. It returns false if an older sync is still running.
func (p *page) syncAfter(payments ...prepare.Payment) bool {
	needed, err := session.Get(p.ctx, p.session, func(r *session.Reading) (bool, error) {
		return slices.ContainsFunc(payments, func(payment prepare.Payment) bool { return payment.NeedsSync(r.Facts) }), nil
	})
	return err != nil || !needed || p.startSync(follow.SyncRequest{}) == nil
}

func readJSON[T any](r *http.Request, into *T) error {
	if err := json.NewDecoder(r.Body).Decode(into); err != nil {
		return unreadable("the request", err)
	}
	return nil
}

func refuse(w http.ResponseWriter, err error) { http.Error(w, err.Error(), status(err)) }
