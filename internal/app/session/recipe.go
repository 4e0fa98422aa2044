// This file describes a recipe: whether it can still be earned, and what it means that a kitty matches it.

package session

import (
	"fmt"

	"cattery/genetics"
	"cattery/internal/display"
	"cattery/kitty"
)

// A RecipeMatch is a recipe that a kitty's genes match, and what that comes to.
type RecipeMatch struct {
	Recipe
	Verdict string // in words
}

// recipeMatches returns the recipes that a kitty is or may be, and those of which it only has the genes.
func (f *Facts) recipeMatches(k *kitty.Kitty) (possible, genesOnly []RecipeMatch) {
	for _, r := range f.Catalog.Recipes() {
		if verdict := k.Verdict(f.Catalog, &r); verdict.Possible() {
			possible = append(possible, f.recipeMatch(k, r, verdict))
		} else if verdict != kitty.NoMatch {
			genesOnly = append(genesOnly, f.recipeMatch(k, r, verdict))
		}
	}
	return possible, genesOnly
}

func (f *Facts) recipeMatch(k *kitty.Kitty, r genetics.Recipe, verdict kitty.Verdict) RecipeMatch {
	const authority = "; the game's site is the authority"
	m := RecipeMatch{Recipe: f.Recipe(r)}
	switch {
	case k.ID == 0:
		m.Verdict = "the genes match; " + m.Standing()
	case verdict == kitty.BornPastCap:
		m.Verdict = fmt.Sprintf("the genes match, but it was born after all %s, so it is not one", display.Count(r.Cap))
	case !verdict.Possible():
		m.Verdict = "the genes match, but " + verdictReasons[verdict] + ", so it is not one"
	case r.Inferred():
		m.Verdict = "it may be one: the genes match a recipe that is inferred, not published" + authority
	case verdict.Doubtful():
		m.Verdict = "it may be one: the genes match, but " + verdictReasons[verdict] + authority
	default:
		m.Verdict = "the genes match, within the recipe's known dates" + authority
	}
	return m
}

var verdictReasons = map[kitty.Verdict]string{
	kitty.BornTooEarly:   "it was born before the recipe opened",
	kitty.BornTooLate:    "it was born after the recipe closed",
	kitty.BirthUnknown:   "when it was born is not known",
	kitty.ClosingUnknown: "the recipe may have closed before it was born",
	kitty.NearClosing:    "it was born within a day of the recipe's closing, whose hour is not known",
	kitty.GenerationZero: "the game has labelled few matches of generation 0",
}

// Standing says in words whether the recipe can still be earned, or what is not known about that.
func (r Recipe) Standing() string {
	if r.State == genetics.RecipeUnknown {
		return "not known to be open: " + r.Reason
	}
	return string(r.State) + ": " + r.Reason
}

// A Recipe is a fancy or a purrstige, and whether it can still be earned.
type Recipe struct {
	Kind     genetics.RecipeKind  `json:"kind"`
	Key      string               `json:"key"`
	Name     string               `json:"name"`
	Needs    string               `json:"needs"`
	State    genetics.RecipeState `json:"state"`
	Reason   string               `json:"reason"`
	Inferred bool                 `json:"inferred"` // the game never published it
}

// Target returns the recipe as a target, such as "fancy:ducat".
func (r Recipe) Target() string { return string(r.Kind) + ":" + r.Key }

// Recipe gives a recipe with its state.
func (f *Facts) Recipe(r genetics.Recipe) Recipe {
	state, reason := f.Catalog.State(r, f.Now)
	return Recipe{r.Kind, r.Key, r.Name, f.Catalog.Needs(r), state, reason, r.Inferred()}
}

// A RecipeCount says how many kitties were awarded a recipe, and how many more can be.
type RecipeCount struct {
	Born kitty.Optional[int] `json:"born"` // by the census
	Left kitty.Optional[int] `json:"left"` // under its cap
}

// RecipeCount counts a recipe's kitties.
func (f *Facts) RecipeCount(r genetics.Recipe) (c RecipeCount) {
	catalog := f.Catalog
	if tally := catalog.Tally(); tally != nil {
		count, counted := tally.Recipes[genetics.RecipeName{Kind: r.Kind, Key: r.Key}]
		c.Born = kitty.Optional[int]{Value: count.Born, Known: counted}
	}
	if state, _ := catalog.State(r, f.Now); r.Cap > 0 && (r.Born >= r.Cap || state == genetics.RecipeOpen) {
		c.Left = kitty.Known(max(0, r.Cap-r.Born))
	}
	return c
}

// Recipes returns every recipe with its state.
func (f *Facts) Recipes() []Recipe {
	var all []Recipe
	for _, r := range f.Catalog.Recipes() {
		all = append(all, f.Recipe(r))
	}
	return all
}
