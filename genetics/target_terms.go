// This file reads one term of a target, such as "carries:ragdoll/sphynx".

package genetics

import (
	"fmt"
	"slices"
	"strings"
)

// A term is one of the things that a target asks for.
type term struct {
	formula formula
	text    string
	genes   []Gene
	recipes []Recipe

	// A kitten must be the discoverer of one of discoveries, which no formula of its genes can say, or else meet one of
	// the term's other alternatives.
	discoveries []Gene
	otherwise   anyOf
}

// parseTerm reads alternatives with "/" between them. A prefix holds until the next one.
func (c *Catalog) parseTerm(word string) (term, error) {
	var groups []string
	for piece := range strings.SplitSeq(word, "/") {
		if len(groups) == 0 || strings.Contains(piece, ":") {
			groups = append(groups, piece)
		} else {
			groups[len(groups)-1] += "/" + piece
		}
	}
	if len(groups) == 1 {
		return c.parsePrefixed(word)
	}
	var whole term
	var alternatives anyOf
	var texts []string
	for _, group := range groups {
		t, err := c.parsePrefixed(group)
		if err != nil {
			return term{}, err
		}
		alternatives, texts = append(alternatives, t.formula.(anyOf)...), append(texts, t.alternativeText())
		whole.genes, whole.recipes = append(whole.genes, t.genes...), append(whole.recipes, t.recipes...)
		if whole.discoveries = append(whole.discoveries, t.discoveries...); t.discoveries == nil {
			whole.otherwise = append(whole.otherwise, t.formula.(anyOf)...)
		}
	}
	whole.formula, whole.text = alternatives, strings.Join(texts, " or ")
	return whole, nil
}

// alternativeText is the term's text as one of several alternatives. Parentheses
// show how far a word such as "carries" reaches.
func (t term) alternativeText() string {
	if len(t.recipes) == 0 && strings.Contains(t.text, " ") && !strings.Contains(t.text, ") or ") {
		return "(" + t.text + ")"
	}
	return t.text
}

// parsePrefixed reads names that share one prefix, or have none.
func (c *Catalog) parsePrefixed(word string) (term, error) {
	prefix, names, found := strings.Cut(word, ":")
	if !found {
		prefix, names = "", word
	}
	switch prefix = strings.ToLower(prefix); prefix {
	case string(KindFancy):
		return c.recipeTerm(KindFancy, names)
	case string(KindPurrstige):
		// It is the name of a trait as well.
		t, err := c.recipeTerm(KindPurrstige, names)
		if ofTrait, traitErr := c.traitTerm(Purrstige, names); err != nil && traitErr == nil {
			return ofTrait, nil
		}
		return t, err
	case "jewel", "mewtation":
		return c.jewelTerm(prefix, names)
	case "", "shows":
		return c.namesTerm(names, inPrimary)
	case "carries":
		return c.namesTerm(names, inAnySlot)
	case "pure":
		return c.namesTerm(names, inAllSlots)
	case "tier":
		for name := range strings.SplitSeq(names, "/") {
			if tierGenes(name) == nil {
				return term{}, fmt.Errorf("no tier %.40q: the tiers are base and m1 to m5", name)
			}
		}
		return c.namesTerm(names, inPrimary)
	case "hidden", "h1", "h2", "h3":
		return term{}, &NameError{Kind: "target prefix", Name: prefix + ":", Suggestion: "carries:"}
	}
	if trait, err := ParseTrait(prefix); err == nil {
		return c.traitTerm(trait, names)
	}
	return term{}, unknown("target prefix", prefix+":",
		[]string{"carries:", "pure:", "tier:", "fancy:", "purrstige:", "jewel:"})
}

// namesTerm reads names, codes and tiers with "/" between them.
func (c *Catalog) namesTerm(names string, p place) (term, error) {
	var named, tiered []Gene
	var tiers []string
	for name := range strings.SplitSeq(names, "/") {
		genes, err := c.Lookup(name)
		if ofTier := tierGenes(name); err != nil && ofTier != nil {
			tiered, tiers = append(tiered, ofTier...), append(tiers, strings.ToLower(name))
		} else if err != nil {
			return term{}, err
		}
		named = append(named, genes...)
	}
	t := c.geneTerm(append(slices.Clip(named), tiered...), p)
	if tiers != nil {
		verb := verbs[p]
		if named == nil && p == inPrimary {
			verb = "tier "
		}
		t.text = verb + strings.Join(append(c.Labels(named), tiers...), " or ")
	}
	return t, nil
}

// traitTerm reads what a trait must show, as in "body:sphynx" or "fur:m2".
func (c *Catalog) traitTerm(trait Trait, names string) (term, error) {
	var all []Gene
	for name := range strings.SplitSeq(names, "/") {
		t, err := c.namesTerm(name, inPrimary)
		if err != nil {
			return term{}, err
		}
		other := t.genes[0].trait
		genes := slices.DeleteFunc(t.genes, func(g Gene) bool { return g.trait != trait })
		if len(genes) == 0 {
			return term{}, fmt.Errorf("%s is a cattribute of %s, not of %s",
				name, strings.ToLower(other.Name()), strings.ToLower(trait.Name()))
		}
		all = append(all, genes...)
	}
	return c.geneTerm(all, inPrimary), nil
}

// verbs come before the genes in a term's text.
var verbs = [...]string{inPrimary: "", inAnySlot: "carries ", inAllSlots: "purebred "}

func (c *Catalog) geneTerm(genes []Gene, p place) term {
	var distinct []Gene
	for _, g := range genes {
		if !slices.Contains(distinct, g) {
			distinct = append(distinct, g)
		}
	}
	return term{formula: oneOf(distinct, p), text: verbs[p] + strings.Join(c.Labels(distinct), " or "), genes: distinct}
}

func (c *Catalog) recipeTerm(kind RecipeKind, keys string) (term, error) {
	var t term
	var alternatives anyOf
	var texts []string
	for key := range strings.SplitSeq(keys, "/") {
		r, err := c.Recipe(kind, key)
		if err != nil {
			return term{}, err
		}
		var needs allOf
		for _, genes := range r.Needs {
			needs = append(needs, oneOf(genes, inPrimary))
			t.genes = append(t.genes, genes...)
		}
		alternatives = append(alternatives, needs)
		texts = append(texts, fmt.Sprintf("%s %s [%s]", r.Kind, r.Name, c.Needs(r)))
		t.recipes = append(t.recipes, r)
	}
	t.formula, t.text = alternatives, strings.Join(texts, " or ")
	return t, nil
}
