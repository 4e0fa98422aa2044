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
// [Terms] lists the terms. One that needs a census gives [genetics.ErrNoTally] if the catalog has no counts.
func Parse(catalog *genetics.Catalog, text string) (Filter, error) {
	if len(text) > maxFilterLength {
		return Filter{}, fmt.Errorf("the filter is longer than %d bytes", maxFilterLength)
	}
	if strings.Count(text, `"`)%2 == 1 {
		return Filter{}, errors.New("the filter has a quotation mark that is not closed")
	}
	words, err := phrase.Terms(strings.ToLower(text), plusAfter)
	if err != nil {
		return Filter{}, err
	}
	var f Filter
	for len(words) > 0 {
		if words[0] == phrase.And || strings.Trim(words[0], ",") == "" {
			words = words[1:]
			continue
		}
		term, n, err := takeClause(catalog, words)
		if err != nil {
			return Filter{}, withNearMiss(catalog, err, words)
		}
		f.clauses, words = append(f.clauses, term), words[n:]
	}
	return f, nil
}

// takeClause reads a term from the first n words. People type a space after a
// comma both within a term and between two.
func takeClause(catalog *genetics.Catalog, words []string) (term clause, n int, err error) {
	text := strings.Trim(words[0], ",")
	if term, err = parseClause(catalog, text); err != nil {
		return term, 0, err
	}
	for n = 1; n < len(words) && strings.HasSuffix(words[n-1], ","); n++ {
		next, key := strings.Trim(words[n], ","), term.criteria[0].key
		alone, err := parseClause(catalog, next)
		standsAlone := err == nil
		if strings.Contains(next, ":") && (!standsAlone || !term.isOfStates() || !alone.isOfStates()) {
			break
		}
		separator := "/"
		if key == "" {
			separator = ","
		}
		longer, err := parseClause(catalog, text+separator+next)
		if err != nil {
			return term, n, nil //nolint:nilerr // the next word is then a term of its own
		}
		if standsAlone && (alone.criteria[0].key != key || term.negated) {
			return term, 0, errAndOrOr(text, " "+next)
		}
		term, text = longer, text+separator+next
	}
	return term, n, nil
}

// isOfStates reports whether the term only asks for some states.
func (t *clause) isOfStates() bool {
	return !t.negated && !slices.ContainsFunc(t.criteria, func(c criterion) bool { return c.term.syntax != states })
}

func errAndOrOr(first, second string) error {
	return fmt.Errorf(`"%s,%s" is ambiguous: write / for "or", or only a space for "and"`, first, second)
}

var (
	// keyed matches the start of an alternative that has a key of its own, as the second of "is:ready,is:gone" does.
	keyed     = regexp.MustCompile(`"[^"]*"|[/,][a-z0-9]+:`)
	bareIDs   = regexp.MustCompile(`^([#,/-]|0x[\da-f]+|\d)+$`)
	thousands = regexp.MustCompile(`(^|\D)\d{1,3}(,\d{3})+($|[^\d,])`)
)

func parseClause(catalog *genetics.Catalog, word string) (t clause, err error) {
	rest := word
	for strings.HasPrefix(rest, negation) {
		rest, t.negated = rest[len(negation):], !t.negated
	}
	if key, _, _ := strings.Cut(rest, ":"); !TakesText(key) {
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
			key, value = strings.TrimSuffix(bareID, ":"), group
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
		if term[at] == '"' || !isKey(key) || slotsOf(term[start:match[1]-1]) != nil {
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
func parseGroup(catalog *genetics.Catalog, key, text string) (criteria []criterion, err error) {
	values, err := splitValues(key, text)
	if err != nil {
		return nil, err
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

// splitValues divides what follows a key into its alternatives, by the key's syntax. There is at least one.
func splitValues(key, text string) ([]string, error) {
	values, hasComma := alternatives(text), strings.Contains(text, ",")
	switch syntax := syntaxOf(key); {
	case key == "" && hasComma, syntax == ownText && strings.Contains(text, `"`):
		return []string{strings.ReplaceAll(text, `"`, "")}, nil
	case syntax == ownText:
		if values = slices.DeleteFunc(values, func(s string) bool { return s == "" }); len(values) == 0 {
			return []string{text}, nil
		}
	case syntax == rangeOf:
		// The range holds for every name after it.
		counts, names, found := strings.Cut(text, ":")
		if !found || names == "" || len(alternatives(counts)) > genetics.NumSlots+1 {
			return nil, fmt.Errorf("%s:%s needs one range and then a gene, as in %[1]s:2-:ragdoll for two or more", key, text)
		}
		values = nil
		for _, count := range alternatives(counts) {
			for _, name := range alternatives(names) {
				values = append(values, count+":"+name)
			}
		}
	case syntax == amounts, syntax == counts && thousands.MatchString(text) && strings.Contains(text, ",0"):
		// The commas are part of the numbers. Nobody who means "1 or 1" writes "1,001".
		return strings.Split(text, "/"), nil
	case syntax == counts && thousands.MatchString(text):
		return nil, fmt.Errorf(`%s:%s is ambiguous: write %[1]s:%[3]s for thousands, or %[1]s:%[4]s for "or"`,
			key, text, strings.ReplaceAll(text, ",", ""), strings.ReplaceAll(text, ",", "/"))
	}
	return values, nil
}

func parseCriterion(catalog *genetics.Catalog, key, value string) (criterion, error) {
	term, err := findTerm(key, value)
	if err != nil {
		return criterion{}, err
	}
	if term.needs&needsCensus != 0 && catalog.Tally() == nil {
		return criterion{}, genetics.ErrNoTally
	}
	read := term.read
	if term.slots != nil {
		read = readGenesIn(slotsOf(key))
	}
	c, err := read(catalog, key, value)
	c.term, c.key = term, key
	return c, err
}

func alternatives(value string) []string {
	return strings.Split(strings.ReplaceAll(value, ",", "/"), "/")
}
