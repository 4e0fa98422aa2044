// This file joins the counts of a census to a catalog. They tell what is rare,
// which jewels are still to be had, and how many of a capped recipe are left.

package genetics

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrNoTally is the error for a question that only a census can answer, when the
// catalog has no [Tally].
var ErrNoTally = errors.New("that needs a census of the whole game, and there is none")

// A Tally is what a census counted over the kitties of the game.
type Tally struct {
	Kitties int
	// Complete says that they were all the kitties that the game had when a node
	// was last asked. Otherwise every count may be too low.
	Complete bool
	Genes    [NumTraits][NumValues]GeneTally
	Recipes  map[RecipeName]RecipeTally
}

// A GeneTally counts the kitties that have one gene.
type GeneTally struct {
	Shown       int
	Carried     int // in any slot
	Purebred    int
	Discoverers int // at most [LastJewelPosition]
}

// A RecipeName tells one recipe of a catalog from the others.
type RecipeName struct {
	Kind RecipeKind
	Key  string
}

// A RecipeTally counts the kitties that were awarded one recipe.
type RecipeTally struct {
	Born   int
	LastID uint32 // the highest id among them
}

// Of returns the counts of one gene.
func (t *Tally) Of(g Gene) GeneTally { return t.Genes[g.trait][g.value] }

// NextJewel returns the jewel that the gene's next discoverer gets, and its
// position. Any kitten that shows the gene gets at least that jewel, since one
// that does not discover the gene inherits an earlier position.
func (t *Tally) NextJewel(g Gene) (jewel Jewel, position int) {
	if !g.EarnsJewels() {
		return NoJewel, 0
	}
	position = t.Of(g).Discoverers + 1
	return JewelAt(position), position
}

// WithTally returns a catalog that knows a census's counts, and whose recipes
// have them as Born. The caller must not change the tally afterwards.
func (c *Catalog) WithTally(t *Tally) *Catalog {
	amended := *c
	amended.tally, amended.recipes = t, slices.Clone(c.recipes)
	for i := range amended.recipes {
		r := &amended.recipes[i]
		// One that was known to be sold out stays so whatever the count, since
		// breeding for it in vain is the costlier mistake.
		if count, ok := amended.count(r); ok && (count.Born > r.Born || t.Complete && !r.soldOut()) {
			r.Born = count.Born
		}
	}
	return &amended
}

func (r *Recipe) soldOut() bool { return r.Cap > 0 && r.Born >= r.Cap }

func (c *Catalog) count(r *Recipe) (count RecipeTally, ok bool) {
	if c.tally != nil {
		count, ok = c.tally.Recipes[RecipeName{r.Kind, r.Key}]
	}
	return count, ok
}

// State is [Recipe.State] for one of the catalog's recipes. With a complete
// tally, a capped recipe that is not closed is known to have so many left.
func (c *Catalog) State(r Recipe, now time.Time) (state RecipeState, reason string) {
	state, reason = r.State(now)
	if _, counted := c.count(&r); counted && c.tally.Complete && r.Cap > 0 && state == RecipeUnknown {
		return RecipeOpen, fmt.Sprintf("%d of %d are left", r.Cap-r.Born, r.Cap)
	}
	return state, reason
}

// PastCap reports whether the tally shows that a recipe was sold out before the
// kitty with this id was born. Such a kitty is no fancy, whatever it shows.
func (c *Catalog) PastCap(r *Recipe, id uint32) bool {
	count, _ := c.count(r)
	return r.Cap > 0 && count.Born >= r.Cap && id > count.LastID
}

// Tally returns the census's counts, or nil if the catalog has none.
func (c *Catalog) Tally() *Tally { return c.tally }

// Rarest returns the genome's rarest cattribute, and how many kitties show it:
// the genome's rarity. Genes without a name are left out, since they cannot be
// seen. The catalog must have a tally.
func (c *Catalog) Rarest(genome Genome) (rarest Gene, shownBy int) {
	rarest, shownBy = genome.Gene(Fur, Primary), c.tally.Kitties
	for t := range Trait(NumTraits) {
		g := genome.Gene(t, Primary)
		if n := c.tally.Genes[t][g.value].Shown; n < shownBy && c.Name(g) != "" {
			rarest, shownBy = g, n
		}
	}
	return rarest, shownBy
}

// A JewelChoice is what follows "jewel:" in a target or a filter.
type JewelChoice struct {
	Kinds []Jewel // every kind, unless one was named
	Genes []Gene  // every gene that earns jewels, unless a cattribute was named
}

// ParseJewelChoice reads a kind of jewel, a cattribute that earns jewels, both as in "diamond-laperm", or "any".
func (c *Catalog) ParseJewelChoice(word string) (JewelChoice, error) {
	choice := JewelChoice{Kinds: []Jewel{Lapis, Amethyst, Gilded, Diamond}}
	first, name, _ := strings.Cut(word, "-")
	kind, kindErr := ParseJewel(first)
	if kindErr == nil {
		choice.Kinds = []Jewel{kind}
	} else if !strings.EqualFold(word, "any") {
		name = word
	}
	genes, err := c.Lookup(name)
	switch {
	case name == "" && word != "":
		genes = slices.Collect(AllGenes())
	case err != nil && kindErr != nil:
		return JewelChoice{}, fmt.Errorf("%w; jewel: also takes a cattribute, or the word any", kindErr)
	case err != nil:
		return JewelChoice{}, err
	}
	choice.Genes = slices.DeleteFunc(genes, func(g Gene) bool { return !g.EarnsJewels() })
	if len(choice.Genes) == 0 {
		return JewelChoice{}, fmt.Errorf("the game gives no jewels for %s", word)
	}
	return choice, nil
}

// jewelTerm reads what follows "jewel:" or "mewtation:" in a target. The kitten must show a
// cattribute whose next discoverer gets the jewel named, or a better one. For "mewtation:" it must be that discoverer.
func (c *Catalog) jewelTerm(prefix, words string) (term, error) {
	if c.tally == nil {
		return term{}, ErrNoTally
	}
	var genes []Gene
	for word := range strings.SplitSeq(words, "/") {
		choice, err := c.ParseJewelChoice(word)
		if err != nil {
			return term{}, err
		}
		best := NoJewel
		for _, g := range choice.Genes {
			next, _ := c.tally.NextJewel(g)
			if next >= choice.Kinds[0] && !slices.Contains(genes, g) {
				genes = append(genes, g)
			}
			best = max(best, next)
		}
		if best == NoJewel {
			return term{}, fmt.Errorf(
				"%s:%s is no longer to be had: all %d discoverers are born, so a kitten can only inherit it",
				prefix, word, LastJewelPosition)
		} else if best < choice.Kinds[0] {
			return term{}, fmt.Errorf("%s:%s is no longer to be had: the best that is left is %[1]s:%[3]s", prefix, word, best)
		}
	}
	t := term{formula: oneOf(genes, inPrimary), text: prefix + ":" + strings.ToLower(words), genes: genes}
	if prefix == "mewtation" {
		t.discoveries = genes
	}
	return t, nil
}

// Discoveries returns the cattributes that the target asks a kitten to discover, by "mewtation:". The target itself
// asks only that the kitten show one, which is enough unless an ancestor has its jewel: see [Target.Inheriting].
func (t Target) Discoveries() (genes []Gene) {
	for _, term := range t.terms {
		genes = append(genes, term.discoveries...)
	}
	return genes
}

// Inheriting returns the target for a kitten that would inherit the jewels of some cattributes, and so cannot discover
// them. It may then be impossible.
func (t Target) Inheriting(genes []Gene) (Target, error) {
	inherited := func(g Gene) bool { return slices.Contains(genes, g) }
	t.terms = slices.Clone(t.terms)
	for i := range t.terms {
		if term := &t.terms[i]; term.discoveries != nil {
			term.discoveries = slices.DeleteFunc(slices.Clone(term.discoveries), inherited)
			term.formula = slices.Concat(term.otherwise, oneOf(term.discoveries, inPrimary).(anyOf))
		}
	}
	return t.compile()
}
