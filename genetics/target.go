// This file reads a target: what a breeder wants of a kitten.

package genetics

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cattery/internal/phrase"
)

// maxTerms is the most names, codes and recipes that one target may hold.
const maxTerms = 200

// maxTargetLength is more than that many terms can take.
const maxTargetLength = 64 << 10

var errTooManyTerms = fmt.Errorf("the target has more than %d terms", maxTerms)

// A Target is what a breeder wants of a kitten. The zero Target has no terms
// and matches nothing.
type Target struct {
	terms   []term
	anyTerm bool   // one term is enough
	without term   // the cattributes that must not show; its formula is nil if there are none
	negated []Gene // those of them that came from "not:" in the target's text, which [Catalog.Without] keeps
	cases   []Case
}

// ParseTarget reads a target: words separated by spaces or commas, in any
// letter case.
//
//	ragdoll sphynx wingtips   names or codes: those of one trait are alternatives
//	carries:ragdoll/sphynx    either gene in any slot
//	pure:ragdoll              the gene in all four slots
//	fancy:ducat purrstige:lit a recipe
//	tier:m1  carries:m2       any gene of a tier
//	body:sphynx  fur:m2       a cattribute or a tier in one trait
//	not:ragdoll               a cattribute that must not show
//
// What [Target.String] writes is read too.
//
// The terms may contradict one another, since [Target.Any] has a use for that:
// see [Target.Possible].
func (c *Catalog) ParseTarget(text string) (Target, error) {
	words, err := targetWords(text)
	if err != nil {
		return Target{}, err
	}
	var terms []term
	var negated []Gene
	merged := map[Trait]int{} // where each trait's bare names stand in terms
	for _, word := range words {
		if word == phrase.And {
			clear(merged)
			continue
		}
		if names, found := strings.CutPrefix(strings.ToLower(word), "not:"); found {
			genes, err := c.lookupAll(names)
			if err != nil {
				return Target{}, err
			}
			negated = append(negated, genes...)
			continue
		}
		t, err := c.parseTerm(word)
		if err != nil {
			return Target{}, err
		}
		if trait, ok := soleTrait(t.genes); ok && !strings.Contains(word, ":") {
			if i, seen := merged[trait]; seen {
				terms[i] = c.geneTerm(append(terms[i].genes, t.genes...), inPrimary)
				continue
			}
			merged[trait] = len(terms)
		}
		if !slices.ContainsFunc(terms, func(u term) bool { return u.text == t.text }) {
			terms = append(terms, t)
		}
	}
	if len(terms) == 0 {
		return Target{}, errors.New("the target is empty: name a cattribute, such as ragdoll")
	}
	target := Target{terms: terms, negated: negated}
	if negated != nil {
		target.without = c.geneTerm(negated, inPrimary)
	}
	return target.compile()
}

// Without returns the target with cattributes added that must not show: names
// or codes, separated as in [Catalog.ParseTarget]. It replaces any that an
// earlier call gave.
func (c *Catalog) Without(t Target, names string) (Target, error) {
	words, err := targetWords(names)
	words = slices.DeleteFunc(words, func(word string) bool { return word == phrase.And })
	if err != nil || len(words) == 0 {
		return t, err
	}
	genes, err := c.lookupAll(strings.Join(words, "/"))
	if err != nil {
		return Target{}, err
	}
	t.without = c.geneTerm(append(slices.Clip(t.negated), genes...), inPrimary)
	return t.compile()
}

// targetWords returns the terms of a target in the short form, with [phrase.And] where the text has "and".
func targetWords(text string) (words []string, err error) {
	if len(text) > maxTargetLength {
		return nil, errTooManyTerms
	}
	terms, err := phrase.Terms(text, func(string) phrase.Plus { return phrase.PlusIsSpace })
	names := 0
	for _, term := range terms {
		for word := range strings.FieldsFuncSeq(term, func(r rune) bool { return r == ',' }) {
			words = append(words, word)
			if word != phrase.And {
				names += 1 + strings.Count(word, "/")
			}
		}
	}
	if names > maxTerms {
		return nil, errTooManyTerms
	}
	return words, err
}

func soleTrait(genes []Gene) (Trait, bool) {
	trait := genes[0].trait
	return trait, !slices.ContainsFunc(genes, func(g Gene) bool { return g.trait != trait })
}

// compile works out the target's cases from its terms.
func (t Target) compile() (_ Target, err error) {
	var parts []formula
	for _, term := range t.terms {
		parts = append(parts, term.formula)
	}
	whole := allOf{allOf(parts)}
	if t.anyTerm {
		whole = allOf{anyOf(parts)}
	}
	if t.without.formula != nil {
		whole = slices.Insert(whole, 0, formula(not{t.without.formula}))
	}
	t.cases, err = whole.narrow([]Case{nil}, true)
	return t, err
}

// Any returns the target that is met by at least one of t's terms. What must
// not show still must not.
func (t Target) Any() (Target, error) {
	t.anyTerm = true
	return t.compile()
}

// AnyByTrait is [Target.Any] with its cases arranged as a decision tree, in which
// no trait is asked about twice, recipes aside. The chances are the same.
func (t Target) AnyByTrait() (Target, error) {
	var primaries [NumTraits]ValueSet
	var others [NumTraits]anyOf
	var recipes anyOf
	for _, term := range t.terms {
		if len(term.recipes) > 0 {
			recipes = append(recipes, term.formula)
			continue
		}
		for _, part := range term.formula.(anyOf) {
			if a := part.(atom); a.place == inPrimary {
				primaries[a.trait] |= a.values
			} else {
				others[a.trait] = append(others[a.trait], a)
			}
		}
	}
	var parts anyOf
	for trait := range Trait(NumTraits) {
		if values := primaries[trait]; values != 0 {
			parts = append(parts, atom{trait, inPrimary, values})
		}
		parts = append(parts, others[trait]...)
	}
	sorted, err := Target{terms: []term{{formula: append(parts, recipes...)}}, without: t.without}.compile()
	t.anyTerm, t.cases = true, sorted.cases
	return t, err
}

// Terms returns each term as a target of its own, with what must not show. A
// recipe is one term, and so are the bare names of one trait.
func (t Target) Terms() ([]Target, error) {
	each := make([]Target, len(t.terms))
	for i := range t.terms {
		var err error
		if each[i], err = (Target{terms: t.terms[i : i+1], without: t.without}).compile(); err != nil {
			return nil, err
		}
	}
	return each, nil
}

// Possible reports whether any genome meets the target.
func (t Target) Possible() bool { return len(t.cases) > 0 }

// Cases returns the mutually exclusive ways to meet the target. There is more
// than one only if it has alternatives in different traits. The caller must not
// change them.
func (t Target) Cases() []Case { return t.cases }

// Genes returns the genes that the target asks for, alternatives included.
func (t Target) Genes() []Gene {
	var genes []Gene
	for _, term := range t.terms {
		for _, g := range term.genes {
			if !slices.Contains(genes, g) {
				genes = append(genes, g)
			}
		}
	}
	return genes
}

// Recipes returns the recipes that the target names.
func (t Target) Recipes() []Recipe {
	var recipes []Recipe
	for _, term := range t.terms {
		recipes = append(recipes, term.recipes...)
	}
	return recipes
}

// Matches reports whether a genome meets the target.
func (t Target) Matches(g Genome) bool {
	return slices.ContainsFunc(t.cases, func(c Case) bool { return c.Matches(g) })
}

// Chance returns the exact chance that a kitten of these parents meets the
// target. The order of the parents makes no difference.
func (t Target) Chance(matron, sire Genome) (sum Chance) {
	for _, c := range t.cases {
		sum = sum.Add(c.Chance(matron, sire))
	}
	return sum
}

// String says how the target was read, such as "(ragdoll or sphynx) and wingtips".
func (t Target) String() string {
	texts := make([]string, len(t.terms))
	for i, term := range t.terms {
		texts[i] = term.text
		switch {
		case len(t.terms) == 1:
		case t.anyTerm:
			texts[i] = term.alternativeText()
		case len(term.recipes) != 1 && strings.Contains(term.text, " or ") && !strings.Contains(term.text, ") or "):
			texts[i] = "(" + term.text + ")"
		}
	}
	text := strings.Join(texts, " and ")
	if t.anyTerm {
		text = strings.Join(texts, " or ")
	}
	if t.without.formula != nil {
		text += ", without " + t.without.text
	}
	return text
}
