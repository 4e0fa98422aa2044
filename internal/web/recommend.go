// This file is the view /recommend: the best pairs for a target.

package web

import "cattery/internal/app"

// maxRows is the most rows that a page draws.
const maxRows = 1000

type recommendView struct {
	page
	Ranking *ranking // nil until there is a target
}

func (v *recommendView) load() error {
	if v.target() == "" {
		return nil
	}
	r, err := v.app.ParseRecommend(v.typed())
	if err != nil {
		return err
	}
	if r.Top > maxRows {
		return app.Usagef("the page shows at most %d pairs", maxRows)
	}
	best, err := v.app.Recommend(v.ctx, r)
	if err == nil {
		v.Ranking, v.Notes = &ranking{best, &v.page, v.target()}, best.Notes
	}
	return err
}
