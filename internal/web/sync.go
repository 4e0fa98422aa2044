// This file is the view /sync: the wallets, a sync with its progress, and the latest changes.

package web

import (
	"errors"
	"net/http"

	"cattery/internal/app"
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
	if v.Get("wallet") == "" {
		v.request.Form.Set("wallet", v.Sync.Wallet)
	}
	v.History, err = v.app.History(v.ctx, "", 30)
	return err
}

func (v *syncView) change() (err error) {
	switch {
	case v.On("stop"):
		v.sync.cancel()
	case v.Get("forget") != "":
		_, err = v.app.Forget(v.ctx, v.Get("forget"))
	default:
		err = v.sync.start(v.Get("wallet"), v.On("market"), v.On("full"))
	}
	if err != nil {
		return errors.Join(err, v.load())
	}
	v.redirect = "/sync"
	return nil
}

// syncStatus answers static/sync.js.
func (s *server) syncStatus(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.sync.current()) }
