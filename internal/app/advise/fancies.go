// This file lists every recipe with its state and its best pair.

package advise

import (
	"cmp"
	"context"
	"slices"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/breeding/rank"
	"cattery/internal/count"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Fancy is a recipe and how near the user's kitties come to it.
type Fancy struct {
	session.Recipe
	Matron  *kitty.ID `json:"matron"`
	Sire    *kitty.ID `json:"sire"`
	Chance  float64   `json:"chance"`
	Lacks   []Gap     `json:"lacks"`
	Matches int       `json:"matches"` // kitties whose genes match, awarded or not
	Earned  int       `json:"earned"`  // those of them that are one, or may be
	session.RecipeCount
}

// Fancies are all the recipes: the likeliest first, then those that lack least. Those that are closed come last.
type Fancies struct {
	All   []Fancy
	Notes hint.Notes
}

// ListFancies finds the best pair for every recipe, or what it lacks.
func ListFancies(ctx context.Context, reading *session.Reading) (Fancies, error) {
	s, err := readStock(reading, Limits{})
	if err != nil {
		return Fancies{}, err
	}
	recipes := reading.Catalog.Recipes()
	targets := make([]genetics.Target, len(recipes))
	for i, r := range recipes {
		if targets[i], err = reading.Catalog.RecipeTarget(r); err != nil {
			return Fancies{}, err
		}
	}
	pairs, err := rank.Best(ctx, s.own, targets)
	if err != nil {
		return Fancies{}, err
	}
	result := Fancies{Notes: s.notes}
	result.Notes.Add("only an open recipe can be earned; a kitty counts as yours if it has the genes and may have been " +
		"born in time, which does not prove that it was awarded one")
	reading.NoteCensus(&result.Notes, "how many of each capped recipe are left")
	gaps := breeding.GapsOfEach(s.own, targets)
	matches, earned := countMatches(reading.Catalog, s.own, s.listed)
	for i, r := range recipes {
		f := Fancy{Recipe: reading.Recipe(r), Lacks: []Gap{}, RecipeCount: reading.RecipeCount(r)}
		f.Matches, f.Earned = matches[i], earned[i]
		if p := pairs[i].Value; pairs[i].Known {
			f.Matron, f.Sire, f.Chance = &p.Matron.ID, &p.Sire.ID, p.Chance.Float64()
		} else {
			f.Lacks = wordGaps(reading, gaps[i], s.nobody())
		}
		for j, gap := range f.Lacks {
			if listed, ok := s.listedCarrier(gap.Gene); ok {
				f.Lacks[j].Text = listed
			}
		}
		result.All = append(result.All, f)
	}
	if reading.HasCensus() && slices.ContainsFunc(result.All, func(f Fancy) bool { return !f.Born.Known }) {
		result.Notes.Add("some recipes have changed since the census counted them, and it cannot be written to count them again")
	}
	slices.SortStableFunc(result.All, func(f, g Fancy) int {
		return cmp.Or(count.If(f.State == genetics.RecipeClosed)-count.If(g.State == genetics.RecipeClosed),
			cmp.Compare(g.Chance, f.Chance), len(f.Lacks)-len(g.Lacks))
	})
	return result, nil
}

// countMatches counts the kitties that match each recipe and those that may have earned it, in one pass over them.
func countMatches(catalog *genetics.Catalog, groups ...[]kitty.Kitty) (matches, earned []int) {
	recipes := catalog.Recipes()
	matches, earned = make([]int, len(recipes)), make([]int, len(recipes))
	for _, kitties := range groups {
		for i := range kitties {
			for j := range recipes {
				verdict := kitties[i].Verdict(catalog, &recipes[j])
				matches[j] += count.If(verdict != kitty.NoMatch)
				earned[j] += count.If(verdict.Possible())
			}
		}
	}
	return matches, earned
}
