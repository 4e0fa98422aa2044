// This file splits a search such as "hidden:ragdoll gen:0-3" into terms, and applies them.

package cattery

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"cattery/genetics"
)

// A Filter is a search among kitties. The zero Filter matches every kitty.
type Filter struct {
	terms []filterTerm
	now   time.Time
}

// A filterTerm is one word of a filter.
type filterTerm struct {
	key, value string
	negated    bool
	ofStatus   bool // it is an is: term that only a synced status can answer
	holds      test
}

// A test says whether a term holds. The time is for prices.
type test func(k *Kitty, now time.Time) bool

const maxFilterLength = 4096

var (
	filterWord  = regexp.MustCompile(`(?:[^\s\p{Z}"]|"[^"]*")+`)
	looseSpaces = regexp.MustCompile(`"[^"]*"|:\s+|\s*/\s*|\s+,`)
	thousands   = regexp.MustCompile(`(^|\D)\d{1,3}(,\d{3})+($|[^\d,])`)
)

// ParseFilter reads a filter: terms, separated by spaces, that must all hold.
// Inside a term "/" or "," means "or", and "not:" before a term reverses it.
// Bare names joined by commas are read as in a target.
//
//	ragdoll  hidden:ragdoll  carries:ragdoll  pure:ragdoll  h1:ragdoll  p/h1:ragdoll
//	tier:m2  carries:m2  fancy:ducat  purrstige:lit  exclusive:furlin
//	gen:0  gen:2-5  gen:<4  id:1-3365  #1001  parent:1001  matron:1001  sire:1001
//	cooldown:fast,swift  cooldown:0-3  is:ready  is:virgin  is:fancy  price:<0.05
//	owner:0x…  tag:keep  name:tom  note:"for the ladder"
func ParseFilter(catalog *genetics.Catalog, text string) (Filter, error) {
	if len(text) > maxFilterLength {
		return Filter{}, fmt.Errorf("the filter is longer than %d bytes", maxFilterLength)
	}
	if strings.Count(text, `"`)%2 == 1 {
		return Filter{}, errors.New("the filter has a quotation mark that is not closed")
	}
	var f Filter
	for words := filterWord.FindAllString(closeUp(strings.ToLower(text)), -1); len(words) > 0; {
		if strings.Trim(words[0], ",") == "" {
			words = words[1:]
			continue
		}
		term, n, err := takeTerm(catalog, words)
		if err != nil {
			return Filter{}, err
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
	for n = 1; n < len(words) && strings.HasSuffix(words[n-1], ",") && !strings.Contains(words[n], ":"); n++ {
		next, separator := strings.Trim(words[n], ","), "/"
		if term.key == "" {
			separator = ","
		}
		longer, err := parseTerm(catalog, text+separator+next)
		if err != nil {
			return term, n, nil //nolint:nilerr // the next word is then a term of its own
		}
		if alone, err := parseTerm(catalog, next); err == nil && (alone.key != term.key || term.negated) {
			return term, 0, fmt.Errorf(`"%s, %s" is ambiguous: write / for "or", or only a space for "and"`, text, next)
		}
		term, text = longer, text+separator+next
	}
	return term, n, nil
}

func parseTerm(catalog *genetics.Catalog, word string) (t filterTerm, err error) {
	rest := word
	for strings.HasPrefix(rest, "not:") {
		rest, t.negated = rest[len("not:"):], !t.negated
	}
	var found bool
	switch t.key, t.value, found = strings.Cut(rest, ":"); {
	case !found && strings.Trim(rest, "#0123456789,/-") == "":
		t.key, t.value = "id", rest
	case !found:
		t.key, t.value = "", rest
	}
	if t.value == "" {
		return t, fmt.Errorf("the filter term %q has nothing after its colon", word)
	}
	t.ofStatus = t.key == "is" && statusWords.MatchString(t.value)
	t.holds, err = parseTest(catalog, t.key, t.value)
	return t, err
}

// closeUp drops the spaces that people type inside a term, as in "gen: 0" and
// "ragdoll / sphynx".
func closeUp(text string) string {
	return looseSpaces.ReplaceAllStringFunc(text, func(s string) string {
		if s[0] == '"' {
			return s
		}
		return strings.TrimSpace(s)
	})
}

// At returns the filter with the time at which it works out auction prices.
// Without one, a kitty's price is its starting price.
func (f Filter) At(now time.Time) Filter {
	f.now = now
	return f
}

// Matches reports whether every term holds for the kitty.
func (f Filter) Matches(k *Kitty) bool {
	for i := range f.terms {
		if t := &f.terms[i]; t.holds(k, f.now) == t.negated {
			return false
		}
	}
	return true
}

// AsksForGone reports whether the filter has is:gone, and so wants kitties that
// a search of the collection otherwise leaves out.
func (f Filter) AsksForGone() bool {
	return slices.ContainsFunc(f.terms, func(t filterTerm) bool {
		return t.key == "is" && !t.negated && slices.Contains(alternatives(t.value), string(StateGone))
	})
}

// Unsure reports whether the kitty passes or fails only on terms that ask what
// is not known of it, as is:ready does of a kitty that only a file told of.
func (f Filter) Unsure(k *Kitty) bool {
	if !slices.ContainsFunc(f.terms, func(t filterTerm) bool { return t.asksUnknown(k) }) {
		return false
	}
	return !slices.ContainsFunc(f.terms, func(t filterTerm) bool { return !t.asksUnknown(k) && t.holds(k, f.now) == t.negated })
}

func (t *filterTerm) asksUnknown(k *Kitty) bool {
	switch t.key {
	case "gen", "generation":
		return !k.Generation.Known
	case "parent", "matron", "sire":
		return !k.Parents.Known
	case "owner":
		return k.Owner.IsZero() && k.Relation != Gone
	case "cooldown":
		return !k.Status.Known
	case "is":
		return !k.Status.Known && k.Relation != Gone && t.ofStatus
	}
	return false
}

var statusWords = regexp.MustCompile(`ready|resting|pregnant|virgin`)

func alternatives(value string) []string {
	return strings.Split(strings.ReplaceAll(value, ",", "/"), "/")
}

func parseTest(catalog *genetics.Catalog, key, value string) (test, error) {
	switch key {
	case "":
		return shownTest(catalog, value)
	case "name":
		return textTest(value, func(k *Kitty) string { return k.Name }), nil
	case "note":
		return textTest(value, func(k *Kitty) string { return k.Note }), nil
	case "exclusive":
		return textTest(strings.ReplaceAll(value, " ", ""), func(k *Kitty) string { return strings.ReplaceAll(Exclusive(k.ID), " ", "") }), nil
	}
	if slices.Contains([]string{"id", "parent", "matron", "sire"}, key) && thousands.MatchString(value) || key == "price" && strings.Contains(value, ",") {
		return nil, fmt.Errorf(`%s:%s is ambiguous: write numbers without commas, and "or" as /`, key, value)
	}
	var tests []test
	for _, alternative := range alternatives(value) {
		t, err := parseAlternative(catalog, key, alternative)
		if err != nil {
			return nil, err
		}
		tests = append(tests, t)
	}
	return func(k *Kitty, now time.Time) bool {
		return slices.ContainsFunc(tests, func(holds test) bool { return holds(k, now) })
	}, nil
}
