// This file numbers the fancies and purrstiges. A kitty's number is its place, by id, among the kitties that match the
// recipe and were born while it was open. Generation 0 is left out, and a match past the cap gets none.

package census

import (
	"database/sql"
	"fmt"
	"slices"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// An Award is a fancy or a purrstige that a kitty was born as.
type Award struct {
	Kind   genetics.RecipeKind
	Key    string
	Number int // from 1
}

// A countedRecipe is a recipe of the catalog with its row of the recipe table.
type countedRecipe struct {
	recipe *genetics.Recipe
	rowID  int64
	born   int
	lastID kitty.ID
}

// rule writes out everything about a recipe that decides who is awarded it.
func rule(r *genetics.Recipe) string {
	text := fmt.Sprintf("%s:%s %v %d %d %d", r.Kind, r.Key, r.Needs, r.Cap, r.Opens.Unix(), r.Closes.Unix())
	if last, exact := r.Closing(); exact {
		text += fmt.Sprint(" ", last.Unix())
	}
	return text
}

// recipes returns those of the catalog's recipes that the file has counted as they now stand. It reports whether the
// file has all of them and no others.
func (t *tx) recipes(catalog *genetics.Catalog) (counted []countedRecipe, current bool, err error) {
	all, byRule := catalog.Recipes(), map[string]*genetics.Recipe{}
	for i := range all {
		byRule[rule(&all[i])] = &all[i]
	}
	stored := 0
	err = t.EachPrepared("SELECT id, rule, born, last_id FROM recipe", func(rows *sql.Rows) error {
		var r countedRecipe
		var rule string
		err := rows.Scan(&r.rowID, &rule, &r.born, &r.lastID)
		if r.recipe = byRule[rule]; r.recipe != nil {
			counted = append(counted, r)
		}
		stored++
		return err
	})
	return counted, len(counted) == len(all) && len(counted) == stored, err
}

// award gives a kitty the next number of each recipe that it earns. Kitties must come by rising id.
func (t *tx) award(recipes []countedRecipe, k *kitty.Kitty) error {
	if k.Generation.Value == 0 {
		return nil
	}
	born := time.Unix(k.BirthTime.Value, 0)
	for i := range recipes {
		r := &recipes[i]
		soldOut := r.recipe.Cap > 0 && r.born >= r.recipe.Cap
		if soldOut || !r.recipe.Matches(k.Genes) || !r.recipe.WithinDates(born) {
			continue
		}
		r.born, r.lastID = r.born+1, k.ID
		if err := t.ExecPrepared("INSERT INTO award VALUES (?, ?, ?)", int64(k.ID), r.rowID, int64(r.born)); err != nil {
			return err
		}
	}
	return nil
}

func (t *tx) saveRecipes(recipes []countedRecipe) error {
	for _, r := range recipes {
		err := t.ExecPrepared("UPDATE recipe SET born = ?, last_id = ? WHERE id = ?", r.born, r.lastID, r.rowID)
		if err != nil {
			return err
		}
	}
	return nil
}

// replaceChangedRecipes drops the recipes that the catalog no longer has as they were counted, and counts the new ones.
func (t *tx) replaceChangedRecipes(catalog *genetics.Catalog) error {
	kept, current, err := t.recipes(catalog)
	if err != nil || current {
		return err
	}
	keptIDs := "0"
	for _, r := range kept {
		keptIDs += fmt.Sprint(",", r.rowID)
	}
	err = t.Exec("DELETE FROM recipe WHERE id NOT IN (" + keptIDs + ");" +
		"DELETE FROM award WHERE recipe_id NOT IN (SELECT id FROM recipe)")
	if err != nil {
		return err
	}
	var added []countedRecipe
	for i := range catalog.Recipes() {
		r := countedRecipe{recipe: &catalog.Recipes()[i]}
		if slices.ContainsFunc(kept, func(old countedRecipe) bool { return old.recipe == r.recipe }) {
			continue
		}
		err := t.Row("INSERT INTO recipe VALUES (NULL, ?, ?, ?, nullif(?, 0), 0, 0) RETURNING id",
			r.recipe.Kind, r.recipe.Key, rule(r.recipe), r.recipe.Cap).Scan(&r.rowID)
		if err != nil {
			return err
		}
		added = append(added, r)
	}
	if len(added) == 0 {
		return nil
	}
	if err := t.each(1, t.extent.CountedTo, func(k *kitty.Kitty) error { return t.award(added, k) }); err != nil {
		return err
	}
	return t.saveRecipes(added)
}

// Awards returns a kitty's fancies, and then its purrstiges. There are none unless [View.Covers] the kitty.
func (v *View) Awards(k *kitty.Kitty) (awards []Award, err error) {
	if covered, err := v.Covers(k); !covered {
		return nil, err
	}
	const query = "SELECT kind, key, number FROM awards WHERE kitty_id = ? ORDER BY kind, key"
	err = v.tx.EachPrepared(query, func(rows *sql.Rows) error {
		var a Award
		err := rows.Scan(&a.Kind, &a.Key, &a.Number)
		awards = append(awards, a)
		return err
	}, int64(k.ID))
	return awards, err
}
