// This file is the view /mix: the very kitten that two parents and one block give.

package web

import (
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

type mixView struct {
	page
	Kitten *kitty.Kitty
}

func (v *mixView) load(reading *session.Reading) error {
	switch {
	case !v.AnySet("a", "b", "target-block"):
		return nil
	case v.Get("target-block") == "":
		return hint.Usage.Errorf("%s is needed", hint.TargetBlock)
	}
	kitten, err := session.Ask(v.ctx, reading, v.typed(), advise.ParseMix, advise.Mix)
	v.Kitten, v.Notes = kitten.Kitty, kitten.Notes
	return err
}
