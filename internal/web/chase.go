// This file is the view /chase: the board of saved goals, and the form that starts or changes one.
//
// The board comes at once, from the file. static/chase.js then loads each chase again by itself: first with "show", which
// tries its calls on the node, and then with "figures" too, if those have to be worked out.

package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cattery/internal/app/chase"
	"cattery/internal/app/follow"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

type chaseView struct {
	page
	Panels   []chasePanel
	Payments []prepare.Payment // that the board sent last, or that are open for its kitties
	Ending   string            // the name of the chase whose end the user is asked to confirm
}

// A chasePanel is one chase, with what can be sent for it.
type chasePanel struct {
	chase.Chase
	Moves []chaseMove
	Due   []chaseAction // the calls of the births that are due
	Next  string        // the address that has more of it, or ""
}

type chaseMove struct {
	chase.Move
	chaseAction
}

// A chaseAction is the next transaction of a move, or the call of a birth.
type chaseAction struct {
	Link    anchor   // to its summary
	Sending *sending // nil unless the node has been asked
	Sent    bool     // a payment for its kitties is open
	Market  bool     // its move takes a listing
}

// IsOvertaken reports whether the chain has moved on, so that only a sync can put the board right.
func (a chaseAction) IsOvertaken() bool {
	return a.Sending != nil && len(a.Sending.Blockers) > 0 && !a.Sending.Liftable
}

func (v *chaseView) load() (err error) {
	name, draw := v.Get("show"), chase.Draw
	var payments []prepare.Payment
	if name == "" {
		payments, err = v.payments()
		if v.AnySet("sent") {
			v.sync.awaitWallets(v.ctx, viewPatience)
		}
	} else {
		v.sync.awaitWallets(v.ctx, session.Patience)
		payments, err = prepare.FollowPayments(v.ctx, v.session, 0) // The whole board follows them.
	}
	if name != "" && v.On("figures") {
		draw = chase.Figure
	}
	return cmp.Or(err, v.read(func(reading *session.Reading) error {
		board, err := draw(v.ctx, reading, name)
		v.Notes = board.Notes
		for _, c := range board.Chases {
			v.Panels = append(v.Panels, v.panel(reading, c, payments))
			if c.Name == v.Get("end") {
				v.Ending = c.Name
			}
		}
		v.choosePayments(payments)
		return err
	}))
}

// choosePayments picks those to show. Of the payments that the board has sent, only the last is still news.
func (v *chaseView) choosePayments(payments []prepare.Payment) {
	sent := v.Get("sent")
	v.request.Form.Set("sent", sent[strings.LastIndex(sent, ",")+1:])
	var kitties []kitty.ID
	for _, p := range v.Panels {
		for _, m := range p.Now {
			kitties = append(kitties, m.Matron, m.Sire)
		}
		for _, w := range p.Waiting {
			kitties = append(kitties, w.ID)
		}
	}
	v.Payments = v.toShow(payments, kitties...)
}

func (v *chaseView) panel(reading *session.Reading, c chase.Chase, payments []prepare.Payment) chasePanel {
	p, shown := chasePanel{Chase: c}, v.AnySet("show")
	ctx, stop := context.WithTimeout(v.ctx, session.Patience)
	defer stop()
	trying := v.page
	trying.ctx = ctx
	action := func(label string, r hint.Remedy, parse func() (prepare.Request, error), kitties ...kitty.ID) chaseAction {
		a := chaseAction{Link: anchor{Text: label, URL: v.remedyURL(r)}}
		a.Sent = slices.ContainsFunc(payments, func(p prepare.Payment) bool { return p.IsOpen() && p.Concerns(kitties...) })
		if a.Sent || !shown || !v.CanSync() {
			return a
		}
		request, err := parse()
		if err == nil {
			a.Sending, err = trying.sending(reading, request, r.Input)
		}
		if err != nil {
			p.Notes.Merge(hint.Notes{hint.Textf("the call could not be tried on the node: %v", err)})
		} else {
			a.Sending.Stay = true
		}
		return a
	}
	for _, m := range c.Now {
		move, first := chaseMove{Move: m}, m.Actions()[0]
		if !m.Unproven {
			parse := func() (prepare.Request, error) { return prepare.ParseMove(reading, c, m) }
			move.chaseAction = action(label(first.Label), first, parse, m.Matron, m.Sire)
			move.Market = len(m.Deals) > 0
		}
		p.Moves = append(p.Moves, move)
	}
	for _, w := range c.Waiting {
		if w.Kitty.Due() {
			parse := func() (prepare.Request, error) { return prepare.Parse(reading, w.Birth().Input) }
			p.Due = append(p.Due, action(fmt.Sprintf("Give birth, %s", w.ID), w.Birth(), parse, w.ID))
		}
	}
	switch {
	case !shown && v.CanSync() && (len(p.Moves)+len(p.Due) > 0 || v.sync.now().Running):
		p.Next = link("/chase", "show", c.Name)
	case c.LacksFigures && !v.On("figures"):
		p.Next = link("/chase", "show", c.Name, "figures", "1")
	}
	return p
}

// change saves the chase in the form, ends one, or syncs. It then sends the browser to the board, which can be reloaded.
func (v *chaseView) change() (err error) {
	switch {
	case v.Get("remove") != "":
		_, err = chase.Remove(v.ctx, v.session, v.Get("remove"))
	case v.On("sync"):
		if !v.sync.now().Running {
			err = v.startSync(follow.SyncRequest{Imported: true, Market: v.On("market")})
		}
		v.sync.awaitWallets(v.ctx, viewPatience)
	default:
		err = v.save()
	}
	if err != nil {
		return errors.Join(err, v.load())
	}
	v.redirect = "/chase"
	return nil
}

// save needs none of the notes of [chase.Save], since the form shows what a chase will have.
func (v *chaseView) save() error {
	in := v.typed()
	if v.On("has-budget") {
		in[hint.Budget] = cmp.Or(in[hint.Budget], chase.NoBudget)
	}
	request, err := session.Parse(v.ctx, v.session, in, chase.Parse)
	if err == nil {
		request.New = v.On("new")
		_, err = chase.Save(v.ctx, v.session, request)
	}
	return err
}

// CanSync reports whether the page can sync the wallets, and so try calls too.
func (v *chaseView) CanSync() bool { return v.facts.WhyNoChain == nil && v.facts.LastSync.Known }

// Filling reports whether the form has something in it, and so comes before the board.
func (v *chaseView) Filling() bool { return v.AnySet("name", "target", "recipe") }

// ChangeURL opens the form with a chase's settings.
func (v *chaseView) ChangeURL(p chasePanel) string {
	return v.remedyURL(hint.Remedy{Command: "chase", Input: p.Settings})
}

// PlanURL opens the whole plan for a chase.
func (v *chaseView) PlanURL(p chasePanel) string {
	return v.remedyURL(hint.Remedy{Command: "plan", Input: p.Settings})
}
