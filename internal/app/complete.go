// This file finishes the words of a target or a filter as the user types.

package app

import (
	"context"
	"slices"
	"strings"

	"cattery/collection"
	"cattery/genetics"
	"cattery/kitty"
)

// A Completion is a whole word that the user may be typing.
type Completion struct {
	Word string `json:"word"`
	Help string `json:"help"`
}

// A Grammar is the kind of text that is being completed.
type Grammar string

// The grammars.
const (
	Targets Grammar = "target"
	Filters Grammar = "filter"
)

// A FilterTerm is one kind of term in a filter.
type FilterTerm struct {
	Key, Help string
	Examples  []string // what can follow the colon
	InTargets bool     // a target can have it too
}

// FilterTerms lists the kinds of term, for completion and for help.
func FilterTerms() []FilterTerm {
	gene, id := []string{"ragdoll"}, []string{"1001"}
	return []FilterTerm{
		{"carries", "has the gene in any slot", gene, true},
		{"pure", "has the gene in all four slots", gene, true},
		{"hidden", "has the gene in a hidden slot", gene, false},
		{"p", "has the gene as its primary", gene, false},
		{"h1", "has the gene in slot H1", gene, false},
		{"h2", "has the gene in slot H2", gene, false},
		{"h3", "has the gene in slot H3", gene, false},
		{"tier", "shows a gene of the tier", []string{"m2"}, true},
		{"fancy", "is that fancy", []string{"ducat"}, true},
		{"purrstige", "is that purrstige", []string{"lit"}, true},
		{"recipe", "has the recipe's genes, whenever it was born", []string{"ducat"}, false},
		{"exclusive", "is the exclusive of that name", []string{"furlin"}, false},
		{"jewel", "has the family jewel; needs a census", []string{"diamond", "gilded", "amethyst", "lapis", "any"}, true},
		{"rarity", "how many show its rarest cattribute; needs a census", []string{"<500", "<0.1%"}, false},
		{"gen", "generation, or a range of them", []string{"0", "1", "2", "0-3", "<5", ">=10"}, false},
		{"id", "id, or a range of them", []string{"1001", "1-3365", "<10000"}, false},
		{"parent", "has the kitty as either parent", id, false},
		{"matron", "has the kitty as its matron", id, false},
		{"sire", "has the kitty as its sire", id, false},
		{"cooldown", "cooldown, by name or index", []string{"fast/swift", "0-3"}, false},
		{"is", "state or kind", []string{"ready", "pregnant", "virgin", "for-sire"}, false},
		{"price", "price at auction, in ETH", []string{"<0.01", "<0.1", "0.1-1"}, false},
		{"owner", "holder or seller, by address or wallet name", nil, false},
		{"tag", "has your tag", []string{"keep"}, false},
		{"name", "has the text in its nickname", []string{"tom"}, false},
		{"note", "has the text in its note", []string{`"two words"`}, false},
		{"not", "reverses the term after it", []string{"tag:keep"}, false},
	}
}

// Complete returns the ways to finish one word of a target or a filter.
func (a *App) Complete(ctx context.Context, grammar Grammar, word string) ([]Completion, error) {
	word = strings.ToLower(word)
	stem := word[:strings.LastIndexAny(word, ":/,")+1]
	key := ""
	if parts := strings.Split(word, ":"); len(parts) > 1 {
		key = parts[len(parts)-2]
	}
	found := []Completion{}
	offer := func(help string, values ...string) {
		for _, value := range values {
			c := Completion{stem + value, help}
			offered := slices.ContainsFunc(found, func(d Completion) bool { return d.Word == c.Word })
			if strings.HasPrefix(strings.ToLower(c.Word), word) && !offered {
				found = append(found, c)
			}
		}
	}
	switch key {
	case string(genetics.KindFancy), string(genetics.KindPurrstige), "recipe":
		for _, r := range a.Recipes() {
			if string(r.Kind) == key || key == "recipe" {
				offer(r.Name+" ("+r.Standing()+")", r.Key)
			}
		}
	case "is":
		offer("", "ready", "resting", "pregnant", "for-sale", "for-sire", "gone", "unknown",
			"virgin", "pure", "fancy", "purrstige", "exclusive")
	case "tier":
		offer("", "base", "m1", "m2", "m3", "m4")
	case "cooldown":
		for c := range kitty.MaxCooldown + 1 {
			offer("", c.Name())
		}
	case "tag":
		tags, err := read(ctx, a, (*collection.View).Tags)
		offer("", tags...)
		return found, err
	case "owner":
		wallets, err := read(ctx, a, (*collection.View).Wallets)
		for _, w := range wallets {
			offer(w.Name, w.Address.String())
		}
		return found, err
	case "gen", "id", "parent", "matron", "sire", "price", "name", "note", "exclusive":
		// Any number or text will do, so examples are offered only until one is begun.
		for _, term := range FilterTerms() {
			if term.Key == key && word == stem {
				offer(term.Help, term.Examples...)
			}
		}
	default:
		for g := range genetics.AllGenes() {
			if g.Tier() != genetics.M5 {
				offer(g.Trait().Name()+", "+g.Tier().String(), a.catalog.Label(g))
			}
		}
		for _, term := range FilterTerms() {
			if (stem == "" || stem == "not:") && (grammar == Filters || term.InTargets) {
				offer(term.Help, term.Key+":")
			}
		}
	}
	return found, nil
}
