// This file is the view /recommend: the best pairs for a target. A kitty's page shows the same table.

package web

import "cattery/internal/app"

// maxRows is the most pairs that a page draws.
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

// A ranking is what the template "ranking" draws.
type ranking struct {
	app.Recommendation
	Page  *page
	Asked string // the target as the user gave it
}

// PairURL opens a pair with the target that it was ranked for.
func (r *ranking) PairURL(pair app.Pair) string {
	target, without := r.Asked, r.Page.Get("without")
	if r.Contradictory {
		target, without = "", ""
	}
	return link("/pair", "a", ref(pair.Matron), "b", ref(pair.Sire),
		"target", target, "without", without, "fee", r.Page.Get("fee"))
}
