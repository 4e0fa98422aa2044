// This file is the view /remove: it asks before it deletes kitties that only a file told of.

package web

import (
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
)

type removeView struct {
	page
	Removed int
}

func (v *removeView) load(*session.Reading) error { return nil }

func (v *removeView) remove() error {
	removed, err := session.Do(v.ctx, v.session, v.typed(), browse.ParseRemove, browse.Remove)
	v.Removed = removed.Removed
	return err
}
