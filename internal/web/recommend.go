// This file is the view /recommend: the best pairs for a target.

package web

import (
	"cmp"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/hint"
)

// maxRows is the most rows that a page draws.
const maxRows = 1000

type recommendView struct {
	page
	Ranking *ranking // nil until there is a target
}

func (v *recommendView) load(reading *session.Reading) error {
	if v.target() == "" {
		return nil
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
