// This file is the view /sync: the wallets, a sync with its progress, and the latest changes.

package web

import (
	"errors"
	"net/http"
	"slices"

	"cattery/internal/app"
	"cattery/internal/hint"
)

type syncView struct {
	page
	Overview app.Overview
	Sync     syncState
	History  []app.Event
}

func (v *syncView) load() (err error) {
	if v.Overview, err = v.app.Overview(v.ctx); err != nil {
		return err
	}
	v.Sync, v.Notes = v.sync.current(), v.Overview.Notes
	v.Problem = v.Sync.Err
	if v.Sync.Result != nil {
		v.Notes = slices.Concat(v.Sync.Result.Notes, v.Notes)
	}
	if v.Get("wallet") == "" {
		v.request.Form.Set("wallet", v.Sync.Wallet)
	}
	v.History, err = v.app.History(v.ctx, app.HistoryRequest{Limit: 30})
	return err
}

func (v *syncView) change() (err error) {
	switch {
	case v.On("stop"):
		v.sync.cancel()
	case v.Get("forget") != "":
		_, err = app.Ask(v.ctx, hint.Input{hint.Wallet: v.Get("forget")}, v.app.ParseForget, v.app.Forget)
	default:
		err = v.start()
	}
	if err != nil {
		return errors.Join(err, v.load())
	}
	v.redirect = "/sync"
	return nil
}

func (v *syncView) start() error {
	r, err := v.app.ParseSync(v.typed())
	if err != nil {
		return err
	}
	return v.sync.start(r, v.Get("wallet"))
}

// syncStatus answers static/sync.js.
func (s *server) syncStatus(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.sync.current()) }
