// This file loads the user's own gene names and recipes from a TOML file.

package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"cattery/genetics"
)

const maxCatalogBytes = 1 << 20

// A catalogFile is the user's corrections to the built-in names and recipes.
type catalogFile struct {
	Names     map[string]string     `toml:"names"`
	Fancy     map[string]recipeEdit `toml:"fancy"`
	Purrstige map[string]recipeEdit `toml:"purrstige"`
}

// A recipeEdit changes only the fields that it gives.
type recipeEdit struct {
	Name   string    `toml:"name"`
	Needs  string    `toml:"needs"`
	Cap    *int      `toml:"cap"`
	Born   *int      `toml:"born"`
	Opens  time.Time `toml:"opens"`
	Closes time.Time `toml:"closes"`
}

func loadCatalog(config Config) (*genetics.Catalog, error) {
	path := cmp.Or(config.Catalog, filepath.Join(filepath.Dir(config.DB), "catalog.toml"))
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) && config.Catalog == "" {
		return genetics.Builtin(), nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the catalog: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxCatalogBytes+1))
	if err != nil {
		return nil, fmt.Errorf("reading the catalog: %w", err)
	} else if len(text) > maxCatalogBytes {
		return nil, fmt.Errorf("%s: a catalog is at most 1 MiB", path)
	}
	catalog, err := readCatalog(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return catalog, nil
}

func readCatalog(text string) (*genetics.Catalog, error) {
	var file catalogFile
	meta, err := toml.Decode(text, &file)
	if err != nil {
		return nil, err
	}
	if extra := meta.Undecoded(); len(extra) > 0 {
		return nil, fmt.Errorf("unknown key %s: the tables are [names], [fancy.KEY] and [purrstige.KEY], "+
			"and a recipe has name, needs, cap, born, opens and closes", extra[0])
	}
	catalog := genetics.Builtin()
	for _, code := range slices.Sorted(maps.Keys(file.Names)) {
		gene, err := genetics.ParseGene(code)
		if err != nil {
			return nil, err
		}
		if catalog, err = catalog.WithName(gene, file.Names[code]); err != nil {
			return nil, err
		}
	}
	if catalog, err = editRecipes(catalog, genetics.KindFancy, file.Fancy); err != nil {
		return nil, err
	}
	return editRecipes(catalog, genetics.KindPurrstige, file.Purrstige)
}

func editRecipes(
	catalog *genetics.Catalog, kind genetics.RecipeKind, edits map[string]recipeEdit,
) (*genetics.Catalog, error) {
	for _, key := range slices.Sorted(maps.Keys(edits)) {
		edit := edits[key]
		r, err := catalog.Recipe(kind, key)
		if err != nil {
			r = genetics.Recipe{Kind: kind, Key: strings.ToLower(key), Name: key}
		}
		if edit.Needs != "" {
			if r.Needs, err = catalog.ParseNeeds(edit.Needs); err != nil {
				return nil, fmt.Errorf("%s.%s: %w", kind, key, err)
			}
		}
		r.Name = cmp.Or(edit.Name, r.Name)
		r.Cap, r.Born = *cmp.Or(edit.Cap, &r.Cap), *cmp.Or(edit.Born, &r.Born)
		r.Opens, r.Closes = dayOr(edit.Opens, r.Opens), dayOr(edit.Closes, r.Closes)
		if catalog, err = catalog.WithRecipe(r); err != nil {
			return nil, err
		}
	}
	return catalog, nil
}

// dayOr gives the day as it was written, in UTC, whatever the local time zone.
func dayOr(t, otherwise time.Time) time.Time {
	if t.IsZero() {
		return otherwise
	}
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}
