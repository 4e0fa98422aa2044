// This file is the view /audit: whether cattery's genetics are still the game's.

package web

import "cattery/internal/app"

type auditView struct {
	page
	Audit *app.Audit // nil until the user asks, since it reads every birth
}

func (v *auditView) load() error {
	if !v.On("run") {
		return nil
	}
	audit, err := v.app.Audit(v.ctx)
	if err == nil {
		v.Audit = &audit
	}
	return err
}
