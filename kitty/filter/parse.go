// This file splits the text of a filter into terms, and each term into its alternatives.

package filter

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/phrase"
	"cattery/kitty"
)

const maxFilterLength = 4096

// Parse reads a filter: terms, separated by spaces, that must all hold.
// Inside a term "/" or "," means "or", and "not:" before a term reverses it.
// Bare names joined by commas are read as in a target. A target as cattery
// prints it is a filter too, and so is a search from the game's site.
//
//	ragdoll  hidden:ragdoll  carries:ragdoll  pure:ragdoll  h1:ragdoll  p/h1:ragdoll
//	tier:m2  carries:m2  fancy:ducat  purrstige:lit  recipe:ducat  exclusive:furlin
//	gen:0  gen:2-5  gen:<4  id:1-3365  #1001  parent:1001  matron:1001  sire:1001
//	cooldown:fast,swift  cooldown:0-3  is:ready  is:virgin  is:fancy  is:pure  price:<0.05
//	owner:0x…  tag:keep  name:tom  note:"for the ladder"
//	virgin:true+type:fancy+body:sphynx
//	jewel:diamond  jewel:laperm  jewel:any  rarity:<500  rarity:<0.1%
//
// The last row needs a catalog with a tally, and jewel: also [Filter.WithJewels].
func Parse(catalog *genetics.Catalog, text string) (Filter, error) {
	if len(text) > maxFilterLength {
		return Filter{}, fmt.Errorf("the filter is longer than %d bytes", maxFilterLength)
	}
	if strings.Count(text, `"`)%2 == 1 {
		return Filter{}, errors.New("the filter has a quotation mark that is not closed")
	}
	words, err := phrase.Terms(strings.ToLower(text))
	if err != nil {
		return Filter{}, err
	}
	var f Filter
	for len(words) > 0 {
		if words[0] == phrase.And || strings.Trim(words[0], ",") == "" {
			words = words[1:]
			continue
		}
		term, n, err := takeTerm(catalog, words)
		if err != nil {
			return Filter{}, withNearMiss(err, words)
		}
		f.terms, words = append(f.terms, term), words[n:]
	}
	return f, nil
}

// takeTerm reads a term from the first n words. People type a space after a
// comma both within a term and between two.
func takeTerm(catalog *genetics.Catalog, words []string) (term filterTerm, n int, err error) {
	text := strings.Trim(words[0], ",")
	if term, err = parseTerm(catalog, text); err != nil {
		return term, 0, err
	}
	for n = 1; n < len(words) && strings.HasSuffix(words[n-1], ","); n++ {
		next, key := strings.Trim(words[n], ","), term.criteria[0].key
		if strings.Contains(next, ":") && (!stateTerm.MatchString(text) || !stateTerm.MatchString(next)) {
			break
		}
		separator := "/"
		if key == "" {
			separator = ","
		}
		longer, err := parseTerm(catalog, text+separator+next)
		if err != nil {
			return term, n, nil //nolint:nilerr // the next word is then a term of its own
		}
		if alone, err := parseTerm(catalog, next); err == nil && (alone.criteria[0].key != key || term.negated) {
			return term, 0, errAndOrOr(text, " "+next)
		}
		term, text = longer, text+separator+next
	}
	return term, n, nil
}

// stateTerm matches a term about states. A kitty has only one, so a comma between two such terms means "or".
var stateTerm = regexp.MustCompile(`^(/?(is:)?(ready|resting|pregnant|for-sale|for-sire|gone|unknown))+$`)

func errAndOrOr(first, second string) error {
	return fmt.Errorf(`"%s,%s" is ambiguous: write / for "or", or only a space for "and"`, first, second)
}

var (
	// keyed matches the start of an alternative that has a key of its own, as the second of "is:ready,is:gone" does.
	keyed     = regexp.MustCompile(`"[^"]*"|[/,][a-z0-9]+:`)
	bareIDs   = regexp.MustCompile(`^([#,/-]|0x[\da-f]+|\d)+$`)
	thousands = regexp.MustCompile(`(^|\D)\d{1,3}(,\d{3})+($|[^\d,])`)
	slotKeys  = regexp.MustCompile(`^([/,]?(p|d|[hr][123]|hidden|carries))+$`)
)

func parseTerm(catalog *genetics.Catalog, word string) (t filterTerm, err error) {
	rest := word
	for strings.HasPrefix(rest, "not:") {
		rest, t.negated = rest[len("not:"):], !t.negated
	}
	if !strings.HasPrefix(rest, "name:") && !strings.HasPrefix(rest, "note:") {
		rest = kitty.ShortenURLs(rest)
	}
	groups, err := splitAtKeys(rest)
	if err != nil {
		return t, err
	}
	for _, group := range groups {
		key, value, found := strings.Cut(group, ":")
		switch {
		case !found && bareIDs.MatchString(group):
			key, value = "id", group
		case !found:
			key, value = "", group
		}
		if value == "" {
			return t, fmt.Errorf("the filter term %q has nothing after its colon", word)
		}
		criteria, err := parseGroup(catalog, key, value)
		if err != nil {
			return t, err
		}
		t.criteria = append(t.criteria, criteria...)
	}
	return t, nil
}

// splitAtKeys divides a term wherever an alternative has a key of its own. After
// a comma the key must be the same again, since "and" might be meant otherwise.
func splitAtKeys(term string) (groups []string, err error) {
	start := 0
	for _, match := range keyed.FindAllStringIndex(term, -1) {
		at, key := match[0], term[match[0]+1:match[1]-1]
		if term[at] == '"' || !isKey(key) || slotKeys.MatchString(term[start:match[1]-1]) {
			continue
		}
		if term[at] == ',' && !strings.HasPrefix(term[start:], key+":") {
			return nil, errAndOrOr(term[:at], term[at+1:])
		}
		groups, start = append(groups, term[start:at]), at+1
	}
	return append(groups, term[start:]), nil
}

// parseGroup reads the alternatives that follow one key.
func parseGroup(catalog *genetics.Catalog, key, value string) (criteria []criterion, err error) {
	values := alternatives(value)
	switch {
	case key == "" && strings.Contains(value, ","), isTextKey(key) && strings.Contains(value, `"`):
		values = []string{strings.ReplaceAll(value, `"`, "")}
	case isTextKey(key):
		values = slices.DeleteFunc(values, func(s string) bool { return s == "" })
	case slices.Contains([]string{"id", "parent", "matron", "sire", "rarity"}, key) && thousands.MatchString(value),
		key == "price" && strings.Contains(value, ","):
		return nil, fmt.Errorf(`%s:%s is ambiguous: write numbers without commas, and "or" as /`, key, value)
	}
	if len(values) == 0 {
		values = []string{value}
	}
	for _, value := range values {
		c, err := parseCriterion(catalog, key, value)
		if err != nil {
			return nil, err
		}
		criteria = append(criteria, c)
	}
	return criteria, nil
}

func alternatives(value string) []string {
	return strings.Split(strings.ReplaceAll(value, ",", "/"), "/")
}

// keyWithoutColon matches a term whose colon was left out or replaced, such as "gen0" or "gen<4".
var keyWithoutColon = regexp.MustCompile(`^(gen|generation|id|price|cooldown|parent|matron|sire|tag|is|name)[=_]?(.*)$`)

// withNearMiss suggests the term that was probably meant by the first word, if
// that was taken for a cattribute.
func withNearMiss(err error, words []string) error {
	name, ok := errors.AsType[*genetics.NameError](err)
	if !ok || name.Kind != "cattribute" {
		return err
	}
	guesses := []string{"is:" + name.Name, "cooldown:" + name.Name}
	if parts := keyWithoutColon.FindStringSubmatch(name.Name); parts != nil {
		if parts[2] == "" && len(words) > 1 {
			parts[2] = words[1]
		}
		guesses = append(guesses, parts[1]+":"+parts[2])
	}
	for _, guess := range guesses {
		if _, guessErr := parseTerm(genetics.Builtin(), guess); guessErr == nil {
			name.Suggestion = guess
			break
		}
	}
	return err
}
