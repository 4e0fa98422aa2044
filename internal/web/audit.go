// This file is the view /audit: whether cattery's genetics are still the game's.

package web

import (
	"cattery/internal/app/audit"
	"cattery/internal/app/session"
)

type auditView struct {
	page
	Audit *audit.Report // nil until the user asks, since it reads every birth
}

func (v *auditView) load(reading *session.Reading) error {
	if !v.On("run") {
		return nil
	}
	audit, err := audit.Run(v.ctx, reading)
	if err == nil {
		v.Audit = &audit
	}
	return err
}
