// This file is the view /recommend: the best pairs for a target. A kitty's page shows the same table.

package web

import "cattery/internal/app"

// maxRows is the most pairs that a page draws.
const maxRows = 1000

type recommendView struct {
	page
	Ranking *ranking // nil until there is a target
}

func (v *recommendView) load() (err error) {
	if v.target() == "" {
		return nil
	}
	r := app.RecommendRequest{
		Target: v.target(), Without: v.Get("without"), Match: v.Get("match"), Sort: v.Get("sort"), With: v.Get("with"), Only: v.Get("only"),
		Ready: v.On("ready"), Disjoint: v.On("disjoint"), Market: v.On("market"), MaxPrice: v.Get("max-price"),
		Pricing: app.Pricing{Fee: v.Get("fee"), GasPrice: v.Get("gas-price")},
	}
	if r.Top, err = v.numberOr("top", 10); err != nil {
		return err
	}
	if r.Top > maxRows {
		return app.Usagef("the page shows at most %d pairs; the recommend command gives more", maxRows)
	}
	if r.MaxGen, err = v.number("max-gen"); err != nil {
		return err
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
