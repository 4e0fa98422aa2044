// This file looks up genes and recipes by name, and takes the user's amendments.

package genetics

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"cattery/internal/phrase"
)

// A Catalog is the names of genes and the recipes. The chain holds neither, so
// users can amend them. A Catalog never changes, and is safe for concurrent use.
type Catalog struct {
	names   [NumTraits][NumValues]string
	recipes []Recipe
	tally   *Tally // nil without a census
}

// Builtin returns the game's names and recipes as of January 2021.
func Builtin() *Catalog { return builtin() }

var builtin = sync.OnceValue(func() *Catalog {
	return &Catalog{names: geneNames, recipes: builtinRecipes()}
})

// Name returns the gene's name, or "" if it has only a code.
func (c *Catalog) Name(g Gene) string { return c.names[g.trait][g.value] }

// Label returns the gene's name, or its code if it has none.
func (c *Catalog) Label(g Gene) string {
	if name := c.Name(g); name != "" {
		return name
	}
	return g.String()
}

// DistinctLabel is [Catalog.Label] with the code after a name that several genes
// share, as in "totesbasic (PA14)".
func (c *Catalog) DistinctLabel(g Gene) string { return c.Labels([]Gene{g})[0] }

// Labels names a list of genes without loss. A name that several genes share
// stands once if they are all there, and otherwise comes with the code.
func (c *Catalog) Labels(genes []Gene) []string {
	var labels []string
	for _, g := range genes {
		label := c.Label(g)
		for value, name := range c.names[g.trait] {
			if name == label && !slices.Contains(genes, g.trait.Gene(uint8(value))) {
				label += " (" + g.String() + ")"
				break
			}
		}
		if !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}

// Color returns the colour of a colour gene as "#rrggbb", or "" for any other.
func (g Gene) Color() string { return geneColors[g.trait][g.value] }

func (c *Catalog) named(name string) (genes []Gene) {
	for g := range AllGenes() {
		if name != "" && c.Name(g) == name {
			genes = append(genes, g)
		}
	}
	return genes
}

// Lookup returns the genes that a name or a code stands for, in any letter
// case. There can be several: totesbasic is three genes. It also reads other
// tools' spellings ("se6", "Wild_7", "totesbasic_g"), and a run such as "EN00…EN15".
func (c *Catalog) Lookup(name string) ([]Gene, error) {
	if g, err := ParseGene(name); err == nil {
		return []Gene{g}, nil
	}
	if genes := c.named(strings.ToLower(name)); genes != nil {
		return genes, nil
	}
	if g, ok := c.foreignSpelling(strings.ToLower(name)); ok {
		return []Gene{g}, nil
	}
	if genes := geneRun(name); genes != nil {
		return genes, nil
	}
	var known []string
	for g := range AllGenes() {
		known = append(known, c.Name(g))
	}
	for _, r := range c.recipes {
		if fold(r.Key) == fold(name) {
			return nil, &NameError{"cattribute", name, string(r.Kind) + ":" + r.Key}
		}
	}
	return nil, unknown("cattribute", name, known)
}

// lookupAll reads names separated by "/".
func (c *Catalog) lookupAll(names string) (all []Gene, err error) {
	for name := range strings.SplitSeq(names, "/") {
		genes, err := c.Lookup(name)
		if err != nil {
			return nil, err
		}
		all = append(all, genes...)
	}
	return all, nil
}

// Recipes returns every recipe. The caller must not change them.
func (c *Catalog) Recipes() []Recipe { return c.recipes }

// Recipe finds a recipe by its key or its name. Letter case, accents and
// punctuation make no difference. The game's Chinese keys are read too.
func (c *Catalog) Recipe(kind RecipeKind, key string) (Recipe, error) {
	want := cmp.Or(chineseKeys[fold(key)], fold(key))
	var known []string
	for _, r := range c.recipes {
		if r.Kind == kind && (fold(r.Key) == want || fold(r.Name) == want) {
			return r, nil
		}
		if r.Kind == kind {
			known = append(known, r.Key)
		}
	}
	for _, r := range c.recipes {
		if fold(r.Key) == want {
			return Recipe{}, &NameError{string(kind), key, string(r.Kind) + ":" + r.Key}
		}
	}
	return Recipe{}, unknown(string(kind), key, known)
}

// Needs writes out what a recipe needs, such as "cymric tongue". A long run of
// alternatives is given by its ends, as in "EN00…EN15".
func (c *Catalog) Needs(r Recipe) string {
	needs := make([]string, len(r.Needs))
	for i, genes := range r.Needs {
		run := len(genes) > 4
		for j, g := range genes {
			run = run && g == Gene{genes[0].trait, genes[0].value + uint8(j)}
		}
		needs[i] = strings.Join(c.Labels(genes), "/")
		if run {
			needs[i] = genes[0].String() + "…" + genes[len(genes)-1].String()
		}
	}
	return strings.Join(needs, " ")
}

// ParseNeeds reads what a recipe needs: names or codes that must all show, with
// "/" between alternatives.
func (c *Catalog) ParseNeeds(text string) ([][]Gene, error) {
	words, err := targetWords(text)
	if err != nil {
		return nil, err
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == phrase.And })
	needs := make([][]Gene, len(words))
	for i, word := range words {
		if needs[i], err = c.lookupAll(word); err != nil {
			return nil, err
		}
	}
	return needs, nil
}

// A name has to survive being a word of a target or a filter.
var validName = regexp.MustCompile(`^\pL[\pL\pN-]{0,39}$`)

// WithName returns a catalog in which the gene has the given name.
func (c *Catalog) WithName(g Gene, name string) (*Catalog, error) {
	if _, err := ParseGene(name); err == nil || !validName.MatchString(name) {
		return nil, fmt.Errorf(
			"%q cannot name %s: a name is one word of up to 40 letters, digits and hyphens, and no gene code", name, g)
	}
	name = strings.ToLower(name)
	if twins := c.named(name); len(twins) > 0 && twins[0].trait != g.trait {
		return nil, fmt.Errorf("%q cannot name %s: it is the name of %s, in another trait", name, g, twins[0])
	}
	amended := *c
	amended.names[g.trait][g.value] = name
	return &amended, nil
}

// WithRecipe returns a catalog that has the recipe, in place of any with the
// same kind and key.
func (c *Catalog) WithRecipe(r Recipe) (*Catalog, error) {
	switch {
	case r.Kind != KindFancy && r.Kind != KindPurrstige:
		return nil, fmt.Errorf("recipe %q is of kind %q, not fancy or purrstige", r.Key, r.Kind)
	case !validName.MatchString(r.Key):
		return nil, fmt.Errorf(
			"%q cannot be a recipe's key: a key is one word of up to 40 letters, digits and hyphens", r.Key)
	case strings.ContainsFunc(r.Name, unicode.IsControl):
		return nil, fmt.Errorf("the name of recipe %q has a control character", r.Key)
	case len(r.Needs) == 0:
		return nil, fmt.Errorf("recipe %q needs no genes", r.Key)
	}
	amended := *c
	amended.recipes = slices.Clone(c.recipes)
	same := func(old Recipe) bool { return old.Kind == r.Kind && fold(old.Key) == fold(r.Key) }
	if i := slices.IndexFunc(c.recipes, same); i >= 0 {
		amended.recipes[i] = r
	} else {
		amended.recipes = append(amended.recipes, r)
	}
	t, err := amended.ParseTarget(string(r.Kind) + ":" + r.Key)
	if err == nil && !t.Possible() {
		err = fmt.Errorf("recipe %q needs two cattributes of one trait: write alternatives with /", r.Key)
	}
	if err != nil {
		return nil, err
	}
	return &amended, nil
}
