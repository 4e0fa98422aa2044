// This file finishes a word of a filter or a target as the user types it.

package filter

import (
	"slices"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// A Grammar is the kind of text that is being completed.
type Grammar string

// The grammars. A target has only some of a filter's terms, and a list of genes has none.
const (
	Targets Grammar = "target"
	Filters Grammar = "filter"
	Genes   Grammar = "gene"
)

// A Vocabulary has the words that differ from one user to the next.
type Vocabulary struct {
	Catalog *genetics.Catalog
	Now     time.Time // at which a recipe is said to be open or closed
	Wallets []kitty.Wallet
	// Tags is called only for a word that needs it, since listing them takes long in a large collection.
	Tags func() []string
}

// A Completion is a whole word that the user may be typing. One that ends in a colon still needs its value.
type Completion struct {
	Word string `json:"word"`
	Help string `json:"help"`
}

// Complete returns the ways to finish one word. The result is never nil.
func (v Vocabulary) Complete(grammar Grammar, word string) []Completion {
	word = strings.ToLower(word)
	// The stem is the finished part of the word, and the key is the last one in it: "tier" in "gen:0/tier:m".
	stem := word[:strings.LastIndexAny(word, ":/,")+1]
	key, before := lastKey(stem)
	outer, _ := lastKey(before)
	// Bare names follow "not:", and the range in "copies:2-:".
	if key+":" == negation && grammar != Genes || syntaxOf(outer) == rangeOf && !isKey(key) && grammar == Filters {
		key = ""
	}
	endings := v.valuesAfter(grammar, key)
	// In a target, only names can follow "not:".
	if stem == "" || stem == negation && grammar == Filters {
		for i := range terms {
			if t := &terms[i]; t.isIn(grammar) {
				endings = append(endings, Completion{t.Name, t.fullHelp()})
			}
		}
	}
	found := []Completion{}
	for _, ending := range endings {
		c := Completion{stem + ending.Word, ending.Help}
		isOffered := func(other Completion) bool { return other.Word == c.Word }
		if strings.HasPrefix(strings.ToLower(c.Word), word) && !slices.ContainsFunc(found, isOffered) {
			found = append(found, c)
		}
	}
	return found
}

// lastKey returns the word before the last colon of some text, or "", and the text before that colon.
func lastKey(text string) (key, before string) {
	before = text[:max(strings.LastIndex(text, ":"), 0)]
	return before[strings.LastIndexAny(before, ":/,")+1:], before
}

func (t *Term) isIn(grammar Grammar) bool {
	return grammar == Filters || grammar == Targets && t.inTargets
}

// valuesAfter lists what can follow a key, which is "" for a bare name.
func (v Vocabulary) valuesAfter(grammar Grammar, key string) (values []Completion) {
	if key == "" {
		return geneValues(v, key)
	}
	for _, value := range wordsAfter(key) {
		if t := termSpelled(key + ":" + value); t.isIn(grammar) {
			values = append(values, Completion{value, t.fullHelp()})
		}
	}
	t := termOfKey(key)
	switch {
	case t == nil || !t.isIn(grammar):
	case t.values != nil:
		values = append(values, t.values(v, key)...)
	default:
		for _, example := range t.Examples {
			if value, found := strings.CutPrefix(example, t.Name); found {
				values = append(values, Completion{value, t.fullHelp()})
			}
		}
	}
	return values
}

// genesWhere lists the genes that pass a test. It leaves out tier M5, which no real kitty has.
func (v Vocabulary) genesWhere(wanted func(genetics.Gene) bool) (values []Completion) {
	for g := range genetics.AllGenes() {
		if g.Tier() != genetics.M5 && wanted(g) {
			values = append(values, Completion{v.Catalog.Label(g), g.Trait().Name() + ", " + g.Tier().String()})
		}
	}
	return values
}

func geneValues(v Vocabulary, _ string) []Completion {
	return v.genesWhere(func(genetics.Gene) bool { return true })
}

func copiesValues(Vocabulary, string) []Completion {
	return []Completion{{"2-:", "two or more"}, {"3-:", "three or more"}, {"1:", "just one"}, {"2:", "just two"}, {"3:", "just three"}}
}

func traitValues(v Vocabulary, key string) []Completion {
	trait, _ := genetics.ParseTrait(key)
	return append(v.genesWhere(func(g genetics.Gene) bool { return g.Trait() == trait }), tierValues(v, key)...)
}

func tierValues(Vocabulary, string) (values []Completion) {
	for tier := genetics.Base; tier < genetics.M5; tier++ {
		values = append(values, Completion{Word: tier.String()})
	}
	return values
}

func jewelValues(v Vocabulary, _ string) (values []Completion) {
	for jewel := genetics.Diamond; jewel > genetics.NoJewel; jewel-- {
		values = append(values, Completion{jewel.String(), "a kind of jewel"})
	}
	return append(append(values, Completion{"any", "any jewel"}), v.genesWhere(genetics.Gene.EarnsJewels)...)
}

func recipeValues(kinds ...genetics.RecipeKind) func(Vocabulary, string) []Completion {
	return func(v Vocabulary, _ string) (values []Completion) {
		for _, r := range v.Catalog.Recipes() {
			if slices.Contains(kinds, r.Kind) {
				state, reason := v.Catalog.State(r, v.Now)
				values = append(values, Completion{r.Key, r.Name + " (" + string(state) + ": " + reason + ")"})
			}
		}
		return values
	}
}

func cooldownValues(Vocabulary, string) (values []Completion) {
	for c := range kitty.MaxCooldown + 1 {
		values = append(values, Completion{Word: c.Name()})
	}
	return values
}

func tagValues(v Vocabulary, _ string) (values []Completion) {
	for _, tag := range v.Tags() {
		values = append(values, Completion{Word: tag})
	}
	return values
}

func walletValues(v Vocabulary, _ string) (values []Completion) {
	for _, w := range v.Wallets {
		if isWalletName(w.Name) {
			values = append(values, Completion{w.Name, w.Address.String()})
		}
		values = append(values, Completion{w.Address.String(), w.Name})
	}
	return values
}
