// This file prepares the table of best pairs, which /recommend and a kitty's page show.

package web

import (
	"cattery/internal/app/advise"
	"cattery/internal/display"
)

// A ranking is what the template "ranking" draws.
type ranking struct {
	advise.Recommendation
	Page  *page
	Asked string // the target as the user gave it
}

// PairURL opens a pair with the question that it was ranked for.
func (r *ranking) PairURL(pair advise.Pair) string {
	return r.Page.Carry("/pair", "a", ref(pair.Matron), "b", ref(pair.Sire), "target", r.Asked)
}

// Columns returns the figures that follow the parents.
func (r *ranking) Columns() []display.Column[advise.Pair] {
	return sortedFirst(r.Recommendation.Columns())
}
