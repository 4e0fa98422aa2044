// This file builds targets from genes and recipes, where target.go reads them from text.

package genetics

import "strings"

// Showing returns the target of showing any one of the genes.
func (c *Catalog) Showing(genes ...Gene) (Target, error) {
	return Target{terms: []term{c.geneTerm(genes, inPrimary)}}.compile()
}

// RecipeTarget returns the target of matching one of the catalog's recipes.
func (c *Catalog) RecipeTarget(r Recipe) (Target, error) {
	t, err := c.recipeTerm(r.Kind, r.Key)
	if err != nil {
		return Target{}, err
	}
	return Target{terms: []term{t}}.compile()
}

// Label is a short form of [Target.String], for a column of a table. It leaves
// out what a recipe needs and what must not show.
func (t Target) Label() string {
	t.without, t.terms = term{}, append([]term(nil), t.terms...)
	for i, term := range t.terms {
		var names []string
		for _, r := range term.recipes {
			names = append(names, string(r.Kind)+" "+r.Name)
			t.terms[i].text = strings.Join(names, " or ")
		}
	}
	return t.String()
}
