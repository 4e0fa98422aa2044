// This file says what each kind of filter term asks of a kitty.

package cattery

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cattery/genetics"
)

// parseAlternative reads one value of one kind of filter term.
func parseAlternative(catalog *genetics.Catalog, key, value string) (test, error) {
	switch key {
	case "gen", "generation":
		within, err := parseRange(value, parseCount, cmp.Compare)
		return func(k *Kitty, _ time.Time) bool { return k.Generation.Known && within(uint64(k.Generation.Value)) }, inTerm(key, err)
	case "id":
		within, err := parseRange(value, parseCount, cmp.Compare)
		return func(k *Kitty, _ time.Time) bool { return within(uint64(k.ID)) }, inTerm(key, err)
	case "price":
		within, err := parseRange(value, func(s string) (Wei, error) { return ParseAmount(s, "eth") }, Wei.Compare)
		return func(k *Kitty, now time.Time) bool { return k.Auction != nil && within(k.Auction.PriceAt(now)) }, inTerm(key, err)
	case "parent", "matron", "sire":
		id, err := ParseID(value)
		return func(k *Kitty, _ time.Time) bool {
			return key != "sire" && k.Parents.Value.Matron == id || key != "matron" && k.Parents.Value.Sire == id
		}, err
	case "owner":
		owner, err := ParseAddress(value)
		return func(k *Kitty, _ time.Time) bool { return k.Owner == owner }, err
	case "tag":
		return func(k *Kitty, _ time.Time) bool { return slices.Contains(k.Tags, value) }, nil
	case "cooldown":
		return cooldownTest(value)
	case "is":
		return isTest(catalog, value)
	case string(genetics.KindFancy), string(genetics.KindPurrstige):
		recipe, err := catalog.Recipe(genetics.RecipeKind(key), value)
		return func(k *Kitty, _ time.Time) bool { return recipe.Matches(k.Genes) }, err
	case "tier":
		genes := tierGenes(value)
		if genes == nil {
			return nil, fmt.Errorf("no tier %q: the tiers are base and m1 to m5", value)
		}
		return slotTest(genes, []genetics.Slot{genetics.Primary}), nil
	}
	return geneTest(catalog, key, value)
}

func inTerm(key string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func parseCount(s string) (uint64, error) {
	n, err := strconv.ParseUint(strings.TrimPrefix(s, "#"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number or a range such as 2-5", s)
	}
	return n, nil
}

// parseRange reads "3", "2-5", "2-", "-5", "<5", "<=5", ">2" or ">=2".
func parseRange[T any](s string, parse func(string) (T, error), compare func(T, T) int) (func(T) bool, error) {
	low, high, isRange := strings.Cut(s, "-")
	var lowGap, highGap int // 1 where the bound itself is left out
	if bound := strings.TrimLeft(s, "<>="); !isRange {
		switch s[:len(s)-len(bound)] {
		case "<":
			low, high, highGap = "", bound, 1
		case "<=":
			low, high = "", bound
		case ">":
			low, lowGap = bound, 1
		case ">=":
			low = bound
		default:
			high = low
		}
	}
	from, fromErr := parse(low)
	to, toErr := parse(high)
	switch {
	case fromErr != nil && (low != "" || high == ""):
		return nil, fromErr
	case toErr != nil && high != "":
		return nil, toErr
	case low != "" && high != "" && compare(from, to) > 0:
		return nil, fmt.Errorf("the range %s runs backwards", s)
	}
	return func(v T) bool {
		return (low == "" || compare(v, from) >= lowGap) && (high == "" || compare(to, v) >= highGap)
	}, nil
}

func cooldownTest(value string) (test, error) {
	within, err := parseRange(value, parseCount, cmp.Compare)
	var wanted [MaxCooldown + 1]bool
	for c := range MaxCooldown + 1 {
		wanted[c] = c.Name() == value || err == nil && within(uint64(c))
	}
	if !slices.Contains(wanted[:], true) {
		return nil, fmt.Errorf("no cooldown %q: they are fast, swift, snappy, brisk, plodding, slow, sluggish and catatonic, or 0 to 13", value)
	}
	return func(k *Kitty, _ time.Time) bool {
		return (k.Status.Known || k.Generation.Known) && wanted[k.Cooldown()]
	}, nil
}

func isTest(catalog *genetics.Catalog, value string) (test, error) {
	switch value {
	case "virgin":
		return func(k *Kitty, _ time.Time) bool { return k.Status.Known && k.Status.Value.NextActionAt == 0 }, nil
	case "exclusive":
		return func(k *Kitty, _ time.Time) bool { return Exclusive(k.ID) != "" }, nil
	case string(genetics.KindFancy), string(genetics.KindPurrstige):
		return func(k *Kitty, _ time.Time) bool {
			return slices.ContainsFunc(catalog.Recipes(), func(r genetics.Recipe) bool { return string(r.Kind) == value && r.Matches(k.Genes) })
		}, nil
	}
	switch state := State(value); state {
	case StateReady, StateResting, StatePregnant, StateForSale, StateForSire, StateGone, StateUnknown:
		return func(k *Kitty, _ time.Time) bool { return k.State() == state }, nil
	}
	return nil, fmt.Errorf("no filter is:%s: after is: comes ready, resting, pregnant, for-sale, for-sire, gone, unknown, virgin, fancy, purrstige or exclusive", value)
}

// textTest looks for any of the alternatives in a text. What is in quotation
// marks is taken whole.
func textTest(value string, text func(*Kitty) string) test {
	wanted := slices.DeleteFunc(alternatives(value), func(s string) bool { return s == "" })
	if strings.Contains(value, `"`) {
		wanted = []string{strings.ReplaceAll(value, `"`, "")}
	}
	return func(k *Kitty, _ time.Time) bool {
		have := strings.ToLower(text(k))
		return have != "" && slices.ContainsFunc(wanted, func(s string) bool { return strings.Contains(have, s) })
	}
}

// shownTest reads bare names. Those joined by commas mean what they do in a
// target: alternatives within a trait, and all of the traits.
func shownTest(catalog *genetics.Catalog, names string) (test, error) {
	target, err := catalog.ParseTarget(names)
	return func(k *Kitty, _ time.Time) bool { return target.Matches(k.Genes) }, err
}

var slotsByKey = map[string][]genetics.Slot{
	"p": {genetics.Primary}, "h1": {genetics.H1}, "h2": {genetics.H2}, "h3": {genetics.H3},
	"d": {genetics.Primary}, "r1": {genetics.H1}, "r2": {genetics.H2}, "r3": {genetics.H3},
	"hidden":  {genetics.H1, genetics.H2, genetics.H3},
	"carries": {genetics.Primary, genetics.H1, genetics.H2, genetics.H3},
}

func geneTest(catalog *genetics.Catalog, key, name string) (_ test, err error) {
	var slots []genetics.Slot
	for _, part := range alternatives(key) {
		if slotsByKey[part] == nil && key != "pure" {
			return nil, fmt.Errorf("no filter %q: they are hidden:, carries:, pure:, p:, h1: to h3:, tier:, fancy:, purrstige:, exclusive:, "+
				"gen:, id:, parent:, matron:, sire:, cooldown:, is:, price:, owner:, tag:, name:, note: and not:, each with a value", key+":")
		}
		slots = append(slots, slotsByKey[part]...)
	}
	genes := tierGenes(name)
	if genes == nil {
		if genes, err = catalog.Lookup(name); err != nil {
			return nil, err
		}
	}
	if key != "pure" {
		return slotTest(genes, slots), nil
	}
	return func(k *Kitty, _ time.Time) bool {
		return slices.ContainsFunc(genes, func(g genetics.Gene) bool {
			return k.Genes.Quad(g.Trait()).Values() == 1<<g.Value()
		})
	}, nil
}

func tierGenes(tier string) (genes []genetics.Gene) {
	for g := range genetics.AllGenes() {
		if g.Tier().String() == tier {
			genes = append(genes, g)
		}
	}
	return genes
}

func slotTest(genes []genetics.Gene, slots []genetics.Slot) test {
	var sets [genetics.NumTraits]genetics.ValueSet
	for _, g := range genes {
		sets[g.Trait()] |= 1 << g.Value()
	}
	return func(k *Kitty, _ time.Time) bool {
		for t, set := range sets {
			if set == 0 {
				continue
			}
			q := k.Genes.Quad(genetics.Trait(t))
			for _, slot := range slots {
				if set.Has(q[slot]) {
					return true
				}
			}
		}
		return false
	}
}
