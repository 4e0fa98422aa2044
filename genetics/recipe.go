// This file is the recipe of a fancy or a purrstige, and whether it is open.

package genetics

import (
	"fmt"
	"slices"
	"time"
)

// A RecipeKind tells fancies from purrstiges.
type RecipeKind string

// The kinds of recipe.
const (
	KindFancy     RecipeKind = "fancy"
	KindPurrstige RecipeKind = "purrstige"
)

// A Recipe is the primary genes for which the game's site, not the contract,
// awards a fancy or a purrstige while the recipe is open.
type Recipe struct {
	Kind  RecipeKind
	Key   string   // as in "fancy:ducat"
	Name  string   // as the game writes it
	Needs [][]Gene // one gene of each list must show

	Cap    int       // the most that are awarded, or 0 for no cap
	Born   int       // how many had been awarded when last counted
	Opens  time.Time // the first day, in UTC; zero if unknown
	Closes time.Time // the last day, in UTC; zero if there is none or it is unknown
}

// Matches reports whether a genome shows what the recipe needs. That does not
// prove that the game awarded it.
func (r Recipe) Matches(g Genome) bool {
	for _, genes := range r.Needs {
		if !slices.ContainsFunc(genes, g.shows) {
			return false
		}
	}
	return true
}

// WithinDates reports whether a birth at the given time falls within the dates
// that are known of the recipe.
func (r Recipe) WithinDates(birth time.Time) bool {
	opens := r.Opens
	if opens.IsZero() && r.Inferred() {
		opens = catalogueDate // It was not in the catalogue, so it opened later.
	}
	return !birth.Before(opens) && !r.endedBy(birth)
}

// Inferred reports whether the game never published the recipe, so that its needs
// are only what some of the kitties that were awarded it share.
func (r Recipe) Inferred() bool {
	return r.Kind == KindFancy && slices.Contains(inferredFancies, r.Key)
}

func (r Recipe) endedBy(t time.Time) bool {
	return !r.Closes.IsZero() && t.Sub(r.Closes) >= 24*time.Hour
}

// A RecipeState says whether a kitten born now could be awarded a recipe.
type RecipeState string

// The states of a recipe.
const (
	RecipeOpen    RecipeState = "open"
	RecipeClosed  RecipeState = "closed"
	RecipeUnknown RecipeState = "unknown"
)

// State returns the recipe's state at the given time, and the reason for it. A
// recipe with a cap is never known to be open, because its count may be stale.
func (r Recipe) State(now time.Time) (state RecipeState, reason string) {
	switch {
	case r.Cap > 0 && r.Born >= r.Cap:
		return RecipeClosed, fmt.Sprintf("all %d were born", r.Cap)
	case r.endedBy(now):
		return RecipeClosed, "ended on " + r.Closes.Format(time.DateOnly)
	case now.Before(r.Opens):
		return RecipeClosed, "opens on " + r.Opens.Format(time.DateOnly)
	case r.Cap > 0:
		return RecipeUnknown, fmt.Sprintf("%d of %d were born when last counted", r.Born, r.Cap)
	case r.Closes.IsZero() && r.Inferred():
		return RecipeUnknown, "its recipe is inferred, and its cap and dates are not known"
	case r.Closes.IsZero():
		return RecipeUnknown, "its closing date is not known"
	}
	return RecipeOpen, "until " + r.Closes.Format(time.DateOnly)
}
