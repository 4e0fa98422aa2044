// This file reads the terms about fancies, purrstiges, exclusives and editions.

package filter

import (
	"cmp"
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

// eitherKind finds a fancy or a purrstige.
func eitherKind(catalog *genetics.Catalog, name string) (genetics.Recipe, error) {
	r, err := catalog.Recipe(genetics.KindFancy, name)
	if other, otherErr := catalog.Recipe(genetics.KindPurrstige, name); err != nil && otherErr == nil {
		return other, nil
	}
	return r, err
}

// readRecipe reads a fancy or a purrstige whose genes are enough, whenever the kitty was born.
func readRecipe(catalog *genetics.Catalog, _, value string) (criterion, error) {
	r, err := eitherKind(catalog, value)
	c := whether(func(k *kitty.Kitty) bool { return r.Matches(k.Genes) })
	c.ofAwards = true
	c.reasons = func(*kitty.Kitty, *genetics.Catalog) []string { return []string{r.Name} }
	return c, err
}

// readNear reads a recipe of whose needs a kitty must show all but one.
func readNear(catalog *genetics.Catalog, _, value string) (criterion, error) {
	r, err := eitherKind(catalog, value)
	var needs [][]geneSet
	for _, genes := range r.Needs {
		needs = append(needs, byTrait(genes))
	}
	// onlyLack returns the index of the one need that a kitty does not show, or -1 if there are none or several.
	onlyLack := func(k *kitty.Kitty) int {
		lack := -1
		for i, sets := range needs {
			if shown.anyIn(k, sets) {
				continue
			} else if lack >= 0 {
				return -1
			}
			lack = i
		}
		return lack
	}
	c := whether(func(k *kitty.Kitty) bool { return onlyLack(k) >= 0 })
	c.sought = &r
	c.reasons = func(k *kitty.Kitty, _ *genetics.Catalog) []string {
		at := onlyLack(k)
		reason := r.Name + " but for " + catalog.Needs(genetics.Recipe{Needs: r.Needs[at : at+1]})
		for slot := genetics.H1; slot <= genetics.H3; slot++ {
			if (place{slots: []genetics.Slot{slot}}).anyIn(k, needs[at]) {
				return []string{reason + " (hidden in " + slot.String() + ")"}
			}
		}
		return []string{reason}
	}
	return c, err
}

func readAnyAward(kind genetics.RecipeKind) reader {
	return func(catalog *genetics.Catalog, _, _ string) (criterion, error) {
		ofOtherKind := func(r genetics.Recipe) bool { return r.Kind != kind }
		return earnedAny(catalog, slices.DeleteFunc(slices.Clone(catalog.Recipes()), ofOtherKind)), nil
	}
}

func readEdition(kind kitty.EditionKind) reader {
	return func(*genetics.Catalog, string, string) (criterion, error) {
		c := whether(func(k *kitty.Kitty) bool { return k.KnownEdition().Kind == kind })
		c.reasons = func(k *kitty.Kitty, _ *genetics.Catalog) []string { return []string{k.KnownEdition().String()} }
		return c, nil
	}
}

// readAnyFancy also takes a file's word that a kitty is a shiny fancy, whose recipe the catalog may lack.
func readAnyFancy(catalog *genetics.Catalog, key, value string) (criterion, error) {
	byGenes, err := readAnyAward(genetics.KindFancy)(catalog, key, value)
	isShiny := func(k *kitty.Kitty) bool { return k.Edition != nil && k.Edition.Kind == kitty.ShinyFancy }
	c := byGenes
	c.holds = func(k *kitty.Kitty, given *filterContext) bool { return isShiny(k) || byGenes.holds(k, given) }
	c.reasons = func(k *kitty.Kitty, catalog *genetics.Catalog) []string {
		if isShiny(k) {
			return []string{k.Edition.String()}
		}
		return byGenes.reasons(k, catalog)
	}
	return c, err
}

// readNormal reads the site's "type:normal". To the site, a purrstige is a normal kitty.
func readNormal(catalog *genetics.Catalog, key, value string) (criterion, error) {
	fancy, err := readAnyAward(genetics.KindFancy)(catalog, key, value)
	return criterion{unknown: fancy.unknown, holds: func(k *kitty.Kitty, given *filterContext) bool {
		return !fancy.holds(k, given) && kitty.Exclusive(k.ID) == "" && k.Edition == nil
	}}, err
}

// readExclusive looks for the value anywhere in a kitty's name as an exclusive or a special edition, with or without
// its spaces.
func readExclusive(_ *genetics.Catalog, _, value string) (criterion, error) {
	value = strings.ReplaceAll(value, " ", "")
	nameOf := func(k *kitty.Kitty) string {
		if k.Edition != nil && k.Edition.Kind == kitty.SpecialEdition {
			return cmp.Or(kitty.Exclusive(k.ID), k.Edition.Name)
		}
		return kitty.Exclusive(k.ID)
	}
	c := whether(func(k *kitty.Kitty) bool {
		name := nameOf(k)
		return name != "" && strings.Contains(strings.ToLower(strings.ReplaceAll(name, " ", "")), value)
	})
	c.reasons = func(k *kitty.Kitty, _ *genetics.Catalog) []string { return []string{nameOf(k)} }
	return c, nil
}

func readAnyExclusive(*genetics.Catalog, string, string) (criterion, error) {
	c := whether(func(k *kitty.Kitty) bool { return kitty.Exclusive(k.ID) != "" })
	c.reasons = func(k *kitty.Kitty, _ *genetics.Catalog) []string { return []string{kitty.Exclusive(k.ID)} }
	return c, nil
}

// earnedAny asks whether a kitty was awarded one of the recipes, or may have been.
func earnedAny(catalog *genetics.Catalog, recipes []genetics.Recipe) criterion {
	index := kitty.IndexRecipes(recipes)
	earned := func(k *kitty.Kitty) bool {
		for r := range index.Matching(k.Genes) {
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
