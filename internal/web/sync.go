// This file is the view /sync: the wallets, a sync with its progress, and the latest changes.

package web

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

type syncView struct {
	page
	Wallets    []browse.Wallet
	Sync       syncState
	Unfinished *follow.SyncRequest
	ResultAge  string // of Sync.Result
	Forgotten  string // the address of the wallet that was just forgotten
	History    changeList
}

// latestChanges is how many rows of the history this view shows.
const latestChanges = 15

func (v *syncView) load(reading *session.Reading) (err error) {
	if session.MayBeSecret(v.Get("wallet")) {
		v.request.Form.Del("wallet")
	}
	wallets, err := browse.ListWallets(reading)
	if err != nil {
		return err
	}
	v.Wallets, v.Notes = wallets.All, wallets.Notes
	v.Sync, v.Unfinished = v.syncNews()
	if v.Sync.Err != nil {
		v.showFailure()
	}
	if v.Sync.Result != nil && (v.Sync.Running || stillTrue(v.Sync.Result, reading.Facts)) {
		v.Notes, v.ResultAge = slices.Concat(v.Sync.Result.Notes, v.Notes), display.Age(v.Sync.ended, v.facts.Now)
	} else {
		v.Sync.Result = nil
	}
	if v.Unfinished != nil {
		var wallets []string
		for _, w := range v.Unfinished.Wallets {
			wallets = append(wallets, w.Address.String())
		}
		v.offer(strings.Join(wallets, " "), !v.HasWallets() && !v.Unfinished.Market, v.Unfinished.Market, false)
	}
	forgot, err := kitty.ParseAddress(v.Get("forgot"))
	if err == nil && !reading.IsWallet(forgot) {
		v.Forgotten = forgot.String()
	}
	v.History, err = v.changes(reading, ledger.HistoryRequest{Limit: eventsAtOnce})
	if len(v.History.Rows) > latestChanges {
		v.History = changeList{Rows: v.History.Rows[:latestChanges], Partial: true}
	}
	return err
}

// offer fills in the form with a sync to try again, unless it has been filled in already.
func (v *syncView) offer(wallet string, all, market, full bool) {
	if !v.AnySet("wallet", "all", "market", "full") {
		v.request.Form.Set("wallet", wallet)
		v.request.Form.Set("all", strconv.FormatBool(all))
		v.request.Form.Set("market", strconv.FormatBool(market))
		v.request.Form.Set("full", strconv.FormatBool(full))
	}
}

// AllBox describes the box that asks for everything. It begins ticked until a wallet has been synced.
func (p *page) AllBox() input {
	box := p.Field("all", "Prices and rarity too (the market and the census)", "")
	box.On = box.On || !p.HasWallets() && !p.Posted() && !p.AnySet("all", "market")
	return box
}

// showFailure shows the last sync's error, with its request in the form to try again.
func (v *syncView) showFailure() {
	v.Problem = v.Sync.Err
	v.offer(v.Sync.wallet, v.Sync.all, v.Sync.market, v.Sync.full)
	v.sync.update(func(s *syncState) {
		if s.unproven && s.ended.Equal(v.Sync.ended) {
			*s = syncState{Messages: hint.Notes{}} // what may be a mistyped name is shown once
		}
	})
}

// stillTrue reports whether nothing has changed the wallets since a sync.
func stillTrue(synced *follow.Synced, now *session.Facts) bool {
	return synced.Block == now.Block() && synced.Wallets == len(now.Wallets)
}

func (v *syncView) change() (err error) {
	v.redirect = "/sync"
	switch {
	case v.On("stop"):
		v.sync.cancel()
	case v.On("discard"):
		err = follow.DiscardUnfinished(v.ctx, v.session)
	case v.Get("forget") != "":
		err = v.forget()
	default:
		err = v.start()
	}
	if err != nil {
		v.redirect = ""
		return errors.Join(err, v.read(v.load))
	}
	return nil
}

func (v *syncView) start() error {
	r, err := session.Parse(v.ctx, v.session, v.typed(), follow.ParseSync)
	if err != nil {
		return err
	}
	return v.startSync(r)
}

// forget takes it for a success if the wallet has gone already, as it has when the button is pressed twice.
func (v *syncView) forget() error {
	wallet, err := kitty.ParseAddress(v.Get("forget"))
	if err != nil {
		return hint.Usage.Wrap(err)
	}
	v.redirect = link("/sync", "forgot", wallet.String())
	_, err = session.Do(v.ctx, v.session, hint.Input{hint.Wallet: wallet.String()}, browse.ParseWallet, browse.Forget)
	if hint.CodeOf(err) == hint.NotFound {
		return nil
	}
	return err
}
