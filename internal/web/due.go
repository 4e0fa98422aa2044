// This file is the view /due: the pregnant kitties, and what they will give.

package web

import (
	"context"
	"time"

	"cattery/internal/app"
)

type dueView struct {
	page
	Due     *app.Pregnancies
	Pending bool // Due is from the file alone, and static/due.js asks again
}

// patience is how long the view waits for the node before it shows what is on record.
const patience = 700 * time.Millisecond

func (v *dueView) load() error {
	target, err := v.app.ParseDue(v.typed())
	if err != nil {
		return err
	}
	ctx, stop := v.ctx, func() {}
	if !v.On("wait") && v.app.WhyNoChain() == nil {
		ctx, stop = context.WithTimeout(ctx, patience)
	}
	defer stop()
	due, err := v.app.Due(ctx, target)
	v.Pending = ctx.Err() != nil
	if v.Pending {
		due, err = v.app.DueOnRecord(v.ctx, target)
	}
	if err == nil {
		v.Due, v.Notes = &due, due.Notes
	}
	return err
}
