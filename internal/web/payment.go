// This file is the view /payment/ID, which follows a call that a wallet was asked to
// send, and the endpoints that static/send.js and static/follow.js use.

package web

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strconv"

	"cattery/internal/app/follow"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

type paymentView struct {
	page
	Payment *prepare.Payment
}

func paymentID(r *http.Request) int64 {
	id, _ := strconv.ParseInt(r.PathValue("payment"), 10, 64) // 0 is no payment's id
	return id
}

func (v *paymentView) load(reading *session.Reading) error {
	p, err := prepare.FindPayment(reading, paymentID(v.request))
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

// beginPayment takes an action in its URL, as /prepare does, and the agreed call in its body.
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

// A paymentStatus is one answer to static/follow.js.
type paymentStatus struct {
	Message string `json:"message"`
	Batch   string `json:"batch"` // for the wallet to turn into a hash; "" once it has
	Settled bool   `json:"settled"`
}

// followPayment asks the node about a payment, and starts a sync once it is mined.
func (s *server) followPayment(w http.ResponseWriter, r *http.Request) {
	p, err := prepare.FollowPayment(r.Context(), s.session, paymentID(r))
	if p.ID == 0 {
		refuse(w, err)
		return
	}
	caller := page{form: form{r}, server: s, ctx: r.Context(), facts: s.session.BareFacts(), out: &output{ResponseWriter: w}}
	answer := paymentStatus{Message: p.Message(), Settled: !p.IsOpen() && caller.syncAfter(p)}
	if err != nil {
		answer.Message += " The node cannot be asked just now: " + err.Error()
	}
	if p.Hash() == "" {
		answer.Batch = p.Batch
	}
	writeJSON(w, answer)
}

// syncAfter starts a sync if the last one was before a payment was mined. It returns
// false if it must be called again, because an older sync is still running.
func (p *page) syncAfter(payment prepare.Payment) bool {
	needed, err := session.Get(p.ctx, p.session, func(r *session.Reading) (bool, error) { return payment.NeedsSync(r.Facts), nil })
	return err != nil || !needed || p.startSync(follow.SyncRequest{}) == nil
}

func readJSON[T any](r *http.Request, into *T) error {
	if err := json.NewDecoder(r.Body).Decode(into); err != nil {
		return hint.Usage.Errorf("the request cannot be read: %w", err)
	}
	return nil
}

func refuse(w http.ResponseWriter, err error) { http.Error(w, err.Error(), status(err)) }
