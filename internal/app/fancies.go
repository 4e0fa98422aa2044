// This file lists every recipe with its state and its best pair.

package app

import (
	"cmp"
	"context"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/kitty"
)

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

func (a *App) recipe(r genetics.Recipe) Recipe {
	state, reason := a.Catalog().State(r, a.Now())
	return Recipe{r.Kind, r.Key, r.Name, a.catalog.Needs(r), state, reason, r.Inferred()}
}

// A RecipeCount says how many kitties were awarded a recipe, and how many more can be.
type RecipeCount struct {
	Born kitty.Optional[int] `json:"born"` // by the census
	Left kitty.Optional[int] `json:"left"` // under its cap
}

func (a *App) recipeCount(r genetics.Recipe) (c RecipeCount) {
	catalog := a.Catalog()
	if tally := catalog.Tally(); tally != nil {
		count, counted := tally.Recipes[genetics.RecipeName{Kind: r.Kind, Key: r.Key}]
		c.Born = kitty.Optional[int]{Value: count.Born, Known: counted}
	}
	if state, _ := catalog.State(r, a.Now()); r.Cap > 0 && (r.Born >= r.Cap || state == genetics.RecipeOpen) {
		c.Left = kitty.Known(max(0, r.Cap-r.Born))
	}
	return c
}

// Recipes returns every recipe with its state.
func (a *App) Recipes() []Recipe {
	var all []Recipe
	for _, r := range a.Catalog().Recipes() {
		all = append(all, a.recipe(r))
	}
	return all
}

// A Fancy is a recipe and how near the user's kitties come to it.
type Fancy struct {
	Recipe
	Matron  *kitty.ID `json:"matron"`
	Sire    *kitty.ID `json:"sire"`
	Chance  float64   `json:"chance"`
	Lacks   []Gap     `json:"lacks"`
	Matches int       `json:"matches"` // kitties whose genes match, awarded or not
	RecipeCount
}

// Fancies are all the recipes: the likeliest first, then those that lack least.
type Fancies struct {
	All   []Fancy
	Notes Notes
}

// Fancies finds the best pair for every recipe, or what it lacks.
func (a *App) Fancies(ctx context.Context) (Fancies, error) {
	s, err := a.stock(ctx, Limits{})
	if err != nil {
		return Fancies{}, err
	}
	recipes := a.Catalog().Recipes()
	targets := make([]genetics.Target, len(recipes))
	for i, r := range recipes {
		if targets[i], err = a.catalog.RecipeTarget(r); err != nil {
			return Fancies{}, err
		}
	}
	pairs, err := rank.Best(ctx, s.own, targets)
	if err != nil {
		return Fancies{}, err
	}
	result := Fancies{Notes: s.notes}
	result.Notes.add("only an open recipe can be earned, and matching genes do not prove that a kitty was awarded one")
	a.noteCensus(&result.Notes, "how many of each capped recipe are left")
	gaps, matches := breeding.GapsOfEach(s.own, targets), countMatches(recipes, s.own, s.listed)
	for i, r := range recipes {
		f := Fancy{Recipe: a.recipe(r), Lacks: []Gap{}, Matches: matches[i], RecipeCount: a.recipeCount(r)}
		if p := pairs[i].Value; pairs[i].Known {
			f.Matron, f.Sire, f.Chance = &p.Matron.ID, &p.Sire.ID, p.Chance.Float64()
		} else {
			f.Lacks = a.gaps(gaps[i], s.nobody())
		}
		for j, gap := range f.Lacks {
			if listed, ok := s.listedCarrier(gap.Gene); ok {
				f.Lacks[j].Text = listed
			}
		}
		result.All = append(result.All, f)
	}
	slices.SortStableFunc(result.All, func(f, g Fancy) int {
		return cmp.Or(cmp.Compare(g.Chance, f.Chance), len(f.Lacks)-len(g.Lacks))
	})
	return result, nil
}

// countMatches counts the kitties that match each recipe, in one pass over them.
func countMatches(recipes []genetics.Recipe, groups ...[]kitty.Kitty) []int {
	matches := make([]int, len(recipes))
	for _, kitties := range groups {
		for i := range kitties {
			for j := range recipes {
				matches[j] += count(recipes[j].Matches(kitties[i].Genes))
			}
		}
	}
	return matches
}
