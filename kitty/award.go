// This file says which fancies and purrstiges a kitty is: genes alone are not
// enough, since it must also have been born while the recipe was open.

package kitty

import (
	"time"

	"cattery/genetics"
)

// Earned reports whether the kitty matches a recipe and was born while that was
// open, so far as is known: within its dates and, where the catalog has a census's
// tally, before its cap was reached. If its birth time is unknown, the dates are left out.
func (k *Kitty) Earned(catalog *genetics.Catalog, r *genetics.Recipe) bool {
	return r.Matches(k.Genes) && (!k.BirthTime.Known || r.WithinDates(time.Unix(k.BirthTime.Value, 0))) &&
		!catalog.PastCap(r, uint32(k.ID))
}

// Awards returns the recipes that the kitty has [Kitty.Earned]. The game's site
// makes the awards, and is the authority.
func (k *Kitty) Awards(catalog *genetics.Catalog) (earned []genetics.Recipe) {
	recipes := catalog.Recipes()
	for i := range recipes {
		if k.Earned(catalog, &recipes[i]) {
			earned = append(earned, recipes[i])
		}
	}
	return earned
}
