// This file is the view /recommend: the best pairs for a target, or with none, what is worth breeding for.

package web

import (
	"cmp"
	"slices"

	"cattery/internal/app/advise"
	"cattery/internal/app/goals"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

// maxRows is the most rows that a page draws.
const maxRows = 1000

type recommendView struct {
	page
	Ranking *ranking  // nil until there is a target
	Goals   *goalList // nil once there is one
}

func (v *recommendView) load(reading *session.Reading) error {
	if v.target() == "" {
		found, err := session.Ask(v.ctx, reading, v.typed(), goals.Parse, goals.Find)
		if err == nil {
			v.Goals, v.Notes = &goalList{found, &v.page}, slices.DeleteFunc(found.Notes, found.WhyNone.Has)
		}
		return err
	}
	// The page's limit is below the command's, and so it is the one to state.
	p := reading.Parser(v.typed())
	p.UpTo(hint.Top, maxRows, advise.DefaultTop)
	r, err := advise.ParseRecommend(reading, v.typed())
	if err = cmp.Or(p.Err, err); err != nil {
		return err
	}
	best, err := advise.Recommend(v.ctx, reading, r)
	if err == nil {
		v.Ranking, v.Notes = &ranking{best, &v.page, v.target()}, best.Notes
	}
	return err
}

// A goalList is what the template "goals" draws.
type goalList struct {
	goals.Goals
	Page *page
}

// FormName returns the name of a field in a form.
func (*goalList) FormName(f hint.Field) string { return formName(f) }
