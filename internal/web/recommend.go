// This file is the view /recommend: the best pairs for a target.

package web

import (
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
	r, err := advise.ParseRecommend(reading, v.typed())
	if err != nil {
		return err
	}
	if r.Top > maxRows {
		return hint.Usage.Errorf("the page shows at most %d pairs", maxRows)
	}
	best, err := advise.Recommend(v.ctx, reading, r)
	if err == nil {
		v.Ranking, v.Notes = &ranking{best, &v.page, v.target()}, best.Notes
	}
	return err
}
