// This file guesses which term was meant by a word that is no cattribute.

package filter

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"cattery/genetics"
)

// withNearMiss suggests the term that was probably meant by the first word, if that was taken for a cattribute.
func withNearMiss(catalog *genetics.Catalog, err error, words []string) error {
	if name, ok := errors.AsType[*genetics.NameError](err); ok && name.Kind == "cattribute" {
		if term := cmp.Or(withKey(catalog, name.Name), withColon(catalog, name.Name, words[1:])); term != "" {
			name.Suggestion = term
		}
	}
	return err
}

// withKey returns the term for a value whose key was left out, such as "ready" or "swift", or else "".
func withKey(catalog *genetics.Catalog, word string) string {
	isWord := func(c Completion) bool { return c.Word == word }
	known := Vocabulary{Catalog: catalog, Tags: func() []string { return nil }}
	for _, t := range terms {
		key, value, _ := strings.Cut(t.Name, ":")
		if value == word || t.values != nil && slices.ContainsFunc(t.values(known, key), isWord) {
			return key + ":" + word
		}
	}
	return ""
}

// withColon returns the term for a word whose colon was left out or replaced, such as "gen0" or "gen=0", or else "".
// If the word is only a key, as in "gen 0", its value is the first of the words that follow.
func withColon(catalog *genetics.Catalog, word string, following []string) string {
	for spelling, t := range spellings {
		key, _, _ := strings.Cut(spelling, ":")
		value, found := strings.CutPrefix(word, key)
		// Any text would do after such a key, so "notes" must not be taken for "note:s".
		runsOn := (t.syntax == ownWord || t.syntax == ownText) && strings.IndexFunc(value, unicode.IsLetter) == 0
		if !found || runsOn {
			continue
		}
		if value = strings.TrimLeft(value, "=_"); value == "" && len(following) > 0 {
			value = following[0]
		}
		if _, err := parseClause(catalog, key+":"+value); err == nil {
			return key + ":" + value
		}
	}
	return ""
}
