// This file is the view /remove: it asks before it deletes kitties that only a file told of.

package web

import "cattery/internal/app"

type removeView struct {
	page
	Removed int
}

func (v *removeView) load() error { return nil }

func (v *removeView) remove() error {
	removed, err := app.Ask(v.ctx, v.typed(), v.app.ParseRemove, v.app.Remove)
	v.Removed = removed.Removed
	return err
}
