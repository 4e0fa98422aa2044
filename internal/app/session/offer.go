// This file says what a word that is no gene may have meant: a recipe, a nickname or a tag.

package session

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/hint"
)

// maxNameWords is the most words that are taken together for a name.
const maxNameWords = 6

// offerNames corrects the suggestion in the error about an unknown word of a filter or a target. Where the word, alone or
// with its neighbours, is the name of something, that is a better guess than a gene with a similar spelling.
func (p *Parser) offerNames(err error, text string, isFilter bool) error {
	unknown, ok := errors.AsType[*genetics.NameError](err)
	if !ok {
		return err
	}
	nicknames, _ := p.reading.Collection.Nicknames() // a fault of the file is met again by the question itself
	tags, _ := p.reading.Collection.Tags()
	word := strings.ToLower(unknown.Name)
	for _, name := range namesAround(word, text) {
		var offers []string
		if term := p.recipeTerm(name); term != "" {
			offers = append(offers, term)
		}
		// Part of a nickname is weaker evidence than a term that only lacks its key, such as "ready".
		isNickname := slices.ContainsFunc(nicknames, func(nickname string) bool {
			nickname = strings.ToLower(nickname)
			return nickname == name || !strings.Contains(unknown.Suggestion, ":") && strings.Contains(" "+nickname+" ", " "+name+" ")
		})
		switch {
		case isNickname && !isFilter && offers == nil:
			return hint.Withf(err, "a kitty of that nickname is no target; for its partners, give it as %s", hint.Parent)
		case isNickname && isFilter && strings.ContainsAny(name, " /,"):
			offers = append(offers, `name:"`+name+`"`)
		case isNickname && isFilter:
			offers = append(offers, "name:"+name)
		}
		if isFilter && slices.Contains(tags, name) {
			offers = append(offers, "tag:"+name)
		}
		if offers != nil {
			unknown.Suggestion = strings.Join(offers, " or ")
			break
		}
	}
	return err
}

var recipeKey = regexp.MustCompile(`^(?:not:)*(fancy:|purrstige:|recipe:|near:)?`)

// recipeTerm returns the term for a recipe's name, which may have a key such as "near:" before it, or else "".
func (p *Parser) recipeTerm(name string) string {
	prefix := recipeKey.FindStringSubmatch(name)
	for _, kind := range []genetics.RecipeKind{genetics.KindFancy, genetics.KindPurrstige} {
		r, err := p.reading.Catalog.Recipe(kind, name[len(prefix[0]):])
		if err == nil && (prefix[1] == "recipe:" || prefix[1] == "near:") {
			return prefix[1] + r.Key
		} else if err == nil {
			return string(kind) + ":" + r.Key
		}
	}
	return ""
}

// namesAround returns the runs of a text's words that hold one word, in lower case, the longest first.
func namesAround(word, text string) (names []string) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t+\"", r) })
	at := slices.IndexFunc(words, func(w string) bool { return w == word || strings.HasSuffix(w, ":"+word) })
	for n := maxNameWords; at >= 0 && n > 0; n-- {
		for start := max(at-n+1, 0); start <= at && start+n <= len(words); start++ {
			names = append(names, strings.Join(words[start:start+n], " "))
		}
	}
	return append(names, strings.Trim(word, `"`))
}
