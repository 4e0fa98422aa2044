// This file finishes the words of a target or a filter as the user types.

package app

import (
	"context"
	"slices"
	"strings"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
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

var (
	targetPrefixes = []string{"carries", "pure", "fancy", "purrstige"}
	filterPrefixes = append([]string{
		"hidden", "p", "h1", "h2", "h3", "tier", "gen", "id", "parent", "matron", "sire", "cooldown",
		"is", "price", "owner", "tag", "name", "note", "exclusive", "not",
	}, targetPrefixes...)
)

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
	case string(genetics.KindFancy), string(genetics.KindPurrstige):
		for _, r := range a.Recipes() {
			if string(r.Kind) == key {
				offer(r.Name+" ("+string(r.State)+")", r.Key)
			}
		}
	case "is":
		offer("", "ready", "resting", "pregnant", "for-sale", "for-sire", "gone", "unknown",
			"virgin", "fancy", "purrstige", "exclusive")
	case "tier":
		offer("", "base", "m1", "m2", "m3", "m4")
	case "cooldown":
		for c := range cattery.MaxCooldown + 1 {
			offer("", c.Name())
		}
	case "tag":
		tags, err := read(ctx, a, (*collection.View).Tags)
		offer("", tags...)
		return found, err
	case "gen", "id", "parent", "matron", "sire", "price", "owner", "name", "note", "exclusive":
	default:
		for g := range genetics.AllGenes() {
			if g.Tier() != genetics.M5 {
				offer(g.Trait().Name()+", "+g.Tier().String(), a.catalog.Label(g))
			}
		}
		prefixes := targetPrefixes
		if grammar == Filters {
			prefixes = filterPrefixes
		}
		for _, prefix := range prefixes {
			if stem == "" || stem == "not:" {
				offer("", prefix+":")
			}
		}
	}
	return found, nil
}
