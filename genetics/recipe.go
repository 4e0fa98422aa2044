// This file is the recipe of a fancy or a purrstige, and whether it is open.

package genetics

import (
	"fmt"
	"slices"
	"sync"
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
	Closes time.Time // the last day; zero if there is none or it is unknown. See [Recipe.Closing]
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
	return !birth.Before(opens) && !r.endedBy(birth) && !r.SoldOutBy(birth)
}

// Inferred reports whether the game never published the recipe, so that its needs
// are only what some of the kitties that were awarded it share.
func (r Recipe) Inferred() bool {
	return r.Kind == KindFancy && slices.Contains(inferredFancies, r.Key)
}

// A catalogued recipe is what the built-in table says of one, whatever the user has changed since.
type catalogued struct {
	Recipe
	closedAt time.Time // zero if only the day is known
}

var catalogue = sync.OnceValue(func() map[RecipeName]*catalogued {
	all := map[RecipeName]*catalogued{}
	for _, r := range builtinRecipes() {
		all[RecipeName{r.Kind, r.Key}] = &catalogued{Recipe: r}
	}
	for moment, keys := range closingMoments {
		for _, key := range keys {
			all[RecipeName{KindPurrstige, key}].closedAt, _ = time.Parse(time.RFC3339, moment)
		}
	}
	return all
})

// Closing returns the last moment at which the recipe could be earned, which is zero if Closes is. It is exact for the
// purrstiges whose hour is known, unless their Closes has been changed. Otherwise it is the end of that day in UTC,
// which for those purrstiges would be 7 to 23 hours off.
func (r Recipe) Closing() (last time.Time, exact bool) {
	if r.Closes.IsZero() {
		return time.Time{}, false
	}
	if c := catalogue()[RecipeName{r.Kind, r.Key}]; c != nil && !c.closedAt.IsZero() && c.Closes.Equal(r.Closes) {
		return c.closedAt, true
	}
	return r.Closes.Add(24*time.Hour - time.Nanosecond), false
}

func (r Recipe) endedBy(t time.Time) bool {
	last, _ := r.Closing()
	return !last.IsZero() && t.After(last)
}

// SoldOutBy reports whether the recipe's cap is known to have been reached before a time, without a census: the
// catalogue lists it as sold out, and the time is later than the catalogue.
func (r Recipe) SoldOutBy(t time.Time) bool {
	if !r.soldOut() || t.Before(catalogueEnd) {
		return false
	}
	c := catalogue()[RecipeName{r.Kind, r.Key}]
	return c != nil && c.soldOut() && c.Cap == r.Cap
}

// closingText gives the closing day, with the hour where that is known.
func (r Recipe) closingText() string {
	if last, exact := r.Closing(); exact {
		return last.Round(time.Minute).Format("2006-01-02 at 15:04 UTC")
	}
	return r.Closes.Format(time.DateOnly)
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
		return RecipeClosed, "ended on " + r.closingText()
	case now.Before(r.Opens):
		return RecipeClosed, "opens on " + r.Opens.Format(time.DateOnly)
	case r.Cap > 0:
		return RecipeUnknown, fmt.Sprintf("%d of %d were born when last counted", r.Born, r.Cap)
	case r.Closes.IsZero() && r.Inferred():
		return RecipeUnknown, "its recipe is inferred, and its cap and dates are not known"
	case r.Closes.IsZero():
		return RecipeUnknown, "its closing date is not known"
	}
	return RecipeOpen, "until " + r.closingText()
}
