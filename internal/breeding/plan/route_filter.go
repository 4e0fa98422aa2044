// This file describes the kitten to keep, as a filter and in words.

package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"cattery/genetics"
	"cattery/internal/breeding/plan/policy"
)

// A slotSet has bit s for slot s.
type slotSet uint8

const (
	inFront   slotSet = 1 << genetics.Primary
	nearFront         = inFront | 1<<genetics.H1
	inAnySlot slotSet = 1<<genetics.NumSlots - 1
)

// A term is one word of a step's filter: one of the values stands in one of
// the slots. With no slots, it asks nothing.
type term struct {
	trait  genetics.Trait
	values genetics.ValueSet
	slots  slotSet
	copies int           // if above 1: it takes so many of the slots, which are all four
	had    genetics.Slot // where the pedigree's kitten had the gene
}

// finalTerm returns the term for a need, as the kitten with these genes met it.
func finalTerm(n policy.Need, q genetics.Quad) term {
	switch n.Kind {
	case policy.Pure:
		return term{trait: n.Trait, values: 1 << q[genetics.Primary], slots: inAnySlot, copies: genetics.NumSlots}
	case policy.Carries:
		return term{trait: n.Trait, values: n.Values, slots: inAnySlot}
	}
	return term{trait: n.Trait, values: n.Values, slots: inFront}
}

// choices returns the sets of slots that the term may be given.
func (t *term) choices() []slotSet {
	choices := []slotSet{0, inAnySlot, nearFront, inFront}
	if t.had != genetics.Primary {
		choices = append(choices, 1<<t.had)
	}
	return choices
}

func (t *term) holds(q genetics.Quad) bool {
	copies := 0
	for slot, v := range q {
		if t.slots>>slot&1 == 1 && t.values.Has(v) {
			copies++
		}
	}
	return t.slots == 0 || copies >= max(t.copies, 1)
}

// holdAll reports whether a kitten passes all the terms.
func holdAll(terms []term, genes genetics.Genome) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return !t.holds(genes.Quad(t.trait)) })
}

// keepFilter writes the filter for a step's kitten.
func keepFilter(catalog *genetics.Catalog, parents [2]Parent, terms []term) string {
	var words []string
	for _, t := range terms {
		word := t.text(catalog)
		if t.slots != 0 && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	words = append(words, parentTerms(parents)...)
	if len(words) == 0 {
		return "gen:1-65535" // any kitten will do
	}
	return strings.Join(words, " ")
}

// targetFilter writes the filter for a kitten of the parents that meets the target.
func targetFilter(target genetics.Target, parents [2]Parent) string {
	return strings.Join(append([]string{target.String()}, parentTerms(parents)...), " ")
}

func parentTerms(parents [2]Parent) (words []string) {
	for _, parent := range parents {
		if parent.Kitty != nil {
			words = append(words, fmt.Sprintf("parent:%d", parent.Kitty.ID))
		}
	}
	return words
}

// keepWords says what the terms ask of a kitten, to follow "a kitten that".
func keepWords(catalog *genetics.Catalog, terms []term) string {
	var clauses []string
	for _, form := range []struct {
		slots  slotSet
		copies int
		words  string
	}{
		{inAnySlot, 4, "is purebred for %s"},
		{inAnySlot, 3, "has at least three copies of %s"},
		{inAnySlot, 2, "has at least two copies of %s"},
		{inFront, 0, "shows %s"},
		{nearFront, 0, "has %s showing or as its first hidden gene"},
		{1 << genetics.H1, 0, "has %s as its first hidden gene"},
		{1 << genetics.H2, 0, "has %s as its second hidden gene"},
		{1 << genetics.H3, 0, "has %s as its third hidden gene"},
		{inAnySlot, 0, "carries %s"},
	} {
		var genes []string
		for _, t := range terms {
			name := strings.ReplaceAll(names(catalog, t.trait, t.values), "/", " or ")
			if (policy.Need{Values: t.values}).Excludes() {
				name = "something other than " + strings.ReplaceAll(names(catalog, t.trait, ^t.values), "/", " or ")
			}
			if t.slots == form.slots && t.copies == form.copies && !slices.Contains(genes, name) {
				genes = append(genes, name)
			}
		}
		if len(genes) > 0 {
			clauses = append(clauses, fmt.Sprintf(form.words, english.WordSeries(genes, "and")))
		}
	}
	if len(clauses) == 0 {
		return "has any genes at all"
	}
	return strings.Join(clauses, ", and ")
}

func (t *term) text(catalog *genetics.Catalog) string {
	switch {
	case t.copies == genetics.NumSlots:
		return "pure:" + names(catalog, t.trait, t.values)
	case t.copies > 1:
		return fmt.Sprintf("copies:%d-:%s", t.copies, names(catalog, t.trait, t.values))
	case t.slots == inAnySlot:
		return "carries:" + names(catalog, t.trait, t.values)
	case t.slots == inFront:
		if (policy.Need{Values: t.values}).Excludes() {
			return "not:" + names(catalog, t.trait, ^t.values)
		}
		return names(catalog, t.trait, t.values)
	}
	var slots []string
	for slot := range genetics.Slot(genetics.NumSlots) {
		if t.slots>>slot&1 == 1 {
			slots = append(slots, strings.ToLower(slot.String()))
		}
	}
	return strings.Join(slots, "/") + ":" + names(catalog, t.trait, t.values)
}

// names lists genes as a filter takes them. A name that also covers a gene
// outside the set gives way to the code.
func names(catalog *genetics.Catalog, t genetics.Trait, values genetics.ValueSet) string {
	var words []string
	for v := range values.All() {
		word := catalog.Label(t.Gene(v))
		twins, err := catalog.Lookup(word)
		if err != nil || slices.ContainsFunc(twins, func(g genetics.Gene) bool { return !values.Has(g.Value()) }) {
			word = t.Gene(v).String()
		}
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, "/")
}
