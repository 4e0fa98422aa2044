// This file is the view /due: the pregnant kitties, and what they will give.

package web

import (
	"context"
	"time"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
)

type dueView struct {
	page
	Due     *advise.Pregnancies
	Pending bool // Due is from the file alone, and static/due.js asks again
}

// patience is how long the view waits for the node before it shows what is on record.
const patience = 700 * time.Millisecond

func (v *dueView) load(reading *session.Reading) error {
	target, err := advise.ParseDue(reading, v.typed())
	if err != nil {
		return err
	}
	ctx, stop := session.WithPatience(v.ctx, session.Patience), func() {}
	if !v.On("wait") && v.facts.WhyNoChain == nil {
		ctx, stop = context.WithTimeout(ctx, patience)
	}
	defer stop()
	due, err := advise.Due(ctx, reading, target)
	v.Pending = ctx.Err() != nil
	if v.Pending {
		due, err = advise.Due(v.ctx, reading.FileOnly(), target)
	}
	if err == nil {
		v.Due, v.Notes = &due, due.Notes
	}
	return err
}
