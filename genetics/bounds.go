package genetics

import "math/bits"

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

// Excludes returns the values that no slot may hold, and those for which the
// kitten may not be purebred.
func (c Condition) Excludes() (anywhere, purebred ValueSet) { return c.lacks, c.impure }

// Times returns the chance that c's event and one in a further trait both
// happen. It is exact as long as no more than [NumTraits] odds are multiplied
// together.
func (c Chance) Times(o Odds) Chance {
	// Scaled to a whole word, the odds leave the product in the top four of five.
	if o >= Certain {
		return c
	}
	m := uint64(o) << (64 - oddsBits)
	h0, _ := bits.Mul64(c.n[0], m)
	h1, l1 := bits.Mul64(c.n[1], m)
	h2, l2 := bits.Mul64(c.n[2], m)
	h3, l3 := bits.Mul64(c.n[3], m)
	var carry uint64
	c.n[0], carry = bits.Add64(h0, l1, 0)
	c.n[1], carry = bits.Add64(h1, l2, carry)
	c.n[2], carry = bits.Add64(h2, l3, carry)
	c.n[3] = h3 + carry
	return c
}
