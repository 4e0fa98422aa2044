// This file is the view /mix: the very kitten that two parents and one block give.

package web

import (
	"cattery/internal/app"
	"cattery/internal/hint"
	"cattery/kitty"
)

type mixView struct {
	page
	Kitten *kitty.Kitty
}

func (v *mixView) load() error {
	switch {
	case !v.AnySet("a", "b", "target-block"):
		return nil
	case v.Get("target-block") == "":
		return app.Usagef("%s is needed", hint.TargetBlock)
	}
	kitten, err := app.Ask(v.ctx, v.typed(), v.app.ParseMix, v.app.Mix)
	v.Kitten, v.Notes = kitten.Kitty, kitten.Notes
	return err
}
