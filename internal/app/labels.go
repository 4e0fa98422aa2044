// This file words what is special about a kitty: the recipes that it matches, and where its price is going.

package app

import (
	"fmt"
	"time"

	"cattery/genetics"
	"cattery/internal/display"
	"cattery/kitty"
)

// A RecipeMatch is a recipe that a kitty's genes match, and what that comes to.
type RecipeMatch struct {
	Recipe
	Earned  bool   // it is that fancy or purrstige, so far as is known
	Verdict string // in words
}

func (a *App) recipeMatches(k *kitty.Kitty) (matches []RecipeMatch) {
	for _, r := range a.Catalog().Recipes() {
		if r.Matches(k.Genes) {
			m := RecipeMatch{Recipe: a.recipe(r), Earned: k.Earned(a.Catalog(), &r)}
			m.Verdict = m.verdict(k, r)
			matches = append(matches, m)
		}
	}
	return matches
}

func (m RecipeMatch) verdict(k *kitty.Kitty, r genetics.Recipe) string {
	born := time.Unix(k.BirthTime.Value, 0)
	switch {
	case k.ID == 0:
		return "the genes match; " + m.Standing()
	case k.BirthTime.Known && !r.WithinDates(born) && (r.Closes.IsZero() || born.Before(r.Opens)):
		return "the genes match, but it was born before the recipe opened, so it is not one"
	case k.BirthTime.Known && !r.WithinDates(born):
		return "the genes match, but it was born after the recipe closed, so it is not one"
	case !m.Earned:
		return fmt.Sprintf("the genes match, but it was born after all %s, so it is not one", display.Count(r.Cap))
	case !k.BirthTime.Known:
		return "the genes match, but when it was born is not known; the game's site is the authority"
	case r.Inferred():
		return "the genes match a recipe that is inferred, not published; the game's site is the authority"
	}
	return "the genes match, within the recipe's known dates; the game's site is the authority"
}

// Standing says in words whether the recipe can still be earned, or what is not known about that.
func (r Recipe) Standing() string {
	if r.State == genetics.RecipeUnknown {
		return "not known to be open: " + r.Reason
	}
	return string(r.State) + ": " + r.Reason
}

// PriceTrend says where a moving price ends, and when. It is "" if the price no longer moves.
func (a *App) PriceTrend(k *kitty.Kitty) string {
	auction := k.Auction
	if auction == nil || auction.StartPrice == auction.EndPrice {
		return ""
	}
	left := float64(auction.Duration) - float64(max(a.chainNow().Unix()-auction.StartedAt, 0))
	if left <= 0 {
		return ""
	}
	direction := "falling"
	if auction.EndPrice.Compare(auction.StartPrice) > 0 {
		direction = "rising"
	}
	return fmt.Sprintf("%s to %s in %s", direction, display.Price(auction.EndPrice), display.Seconds(left))
}
