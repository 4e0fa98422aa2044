// This file reads the terms about fancies, purrstiges and exclusives.

package filter

import (
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/kitty"
)

func readFancy(catalog *genetics.Catalog, _, value string) (criterion, error) {
	r, err := catalog.Recipe(genetics.KindFancy, value)
	return earnedAny(catalog, []genetics.Recipe{r}), err
}

// readPurrstige reads the name of a purrstige, or else a gene of the trait that is also called purrstige.
func readPurrstige(catalog *genetics.Catalog, key, value string) (criterion, error) {
	r, err := catalog.Recipe(genetics.KindPurrstige, value)
	if err != nil {
		if ofTrait, traitErr := readShown(catalog, key, value); traitErr == nil {
			return ofTrait, nil
		}
	}
	return earnedAny(catalog, []genetics.Recipe{r}), err
}

// readRecipe reads a fancy or a purrstige whose genes are enough, whenever the kitty was born.
func readRecipe(catalog *genetics.Catalog, _, value string) (criterion, error) {
	r, err := catalog.Recipe(genetics.KindFancy, value)
	if other, otherErr := catalog.Recipe(genetics.KindPurrstige, value); err != nil && otherErr == nil {
		r, err = other, nil
	}
	c := whether(func(k *kitty.Kitty) bool { return r.Matches(k.Genes) })
	c.ofAwards = true
	c.reasons = func(*kitty.Kitty, *genetics.Catalog) []string { return []string{r.Name} }
	return c, err
}

func readAnyAward(kind genetics.RecipeKind) reader {
	return func(catalog *genetics.Catalog, _, _ string) (criterion, error) {
		ofOtherKind := func(r genetics.Recipe) bool { return r.Kind != kind }
		return earnedAny(catalog, slices.DeleteFunc(slices.Clone(catalog.Recipes()), ofOtherKind)), nil
	}
}

// readNormal reads the site's "type:normal". To the site, a purrstige is a normal kitty.
func readNormal(catalog *genetics.Catalog, key, value string) (criterion, error) {
	fancy, err := readAnyAward(genetics.KindFancy)(catalog, key, value)
	return criterion{unknown: fancy.unknown, holds: func(k *kitty.Kitty, given *filterContext) bool {
		return !fancy.holds(k, given) && kitty.Exclusive(k.ID) == ""
	}}, err
}

// readExclusive looks for the value anywhere in a kitty's name as an exclusive, with or without its spaces.
func readExclusive(_ *genetics.Catalog, _, value string) (criterion, error) {
	value = strings.ReplaceAll(value, " ", "")
	c := whether(func(k *kitty.Kitty) bool {
		name := kitty.Exclusive(k.ID)
		return name != "" && strings.Contains(strings.ToLower(strings.ReplaceAll(name, " ", "")), value)
	})
	c.reasons = func(k *kitty.Kitty, _ *genetics.Catalog) []string { return []string{kitty.Exclusive(k.ID)} }
	return c, nil
}

func readAnyExclusive(catalog *genetics.Catalog, key, _ string) (criterion, error) {
	return readExclusive(catalog, key, "")
}

// earnedAny asks whether a kitty was awarded one of the recipes, or may have been.
func earnedAny(catalog *genetics.Catalog, recipes []genetics.Recipe) criterion {
	index := kitty.IndexRecipes(recipes)
	earned := func(k *kitty.Kitty) bool {
		for r := range index.Candidates(k.Genes) {
			if k.Earned(catalog, r) {
				return true
			}
		}
		return false
	}
	c := whether(earned).unless(func(k *kitty.Kitty) bool { return !k.BirthTime.Known && earned(k) })
	c.ofAwards = true
	c.reasons = func(k *kitty.Kitty, _ *genetics.Catalog) (names []string) {
		for i := range recipes {
			if verdict := k.Verdict(catalog, &recipes[i]); verdict.Doubtful() {
				names = append(names, "may be "+recipes[i].Name)
			} else if verdict.Possible() {
				names = append(names, recipes[i].Name)
			}
		}
		return names
	}
	return c
}
