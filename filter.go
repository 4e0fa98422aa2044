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
	tests []test
	gone  bool
	now   time.Time
}

// A test is one term of a filter. The time is for prices.
type test func(k *Kitty, now time.Time) bool

const maxFilterLength = 4096

var (
	filterWord  = regexp.MustCompile(`(?:[^\s\p{Z}"]|"[^"]*")+`)
	looseSpaces = regexp.MustCompile(`"[^"]*"|:\s+|\s*/\s*`)
	thousands   = regexp.MustCompile(`(^|\D)\d{1,3}(,\d{3})+($|[^\d,])`)
)

// ParseFilter reads a filter: terms, separated by spaces, that must all hold.
// Inside a term "/" or "," means "or", and "not:" before a term reverses it.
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
	for _, word := range filterWord.FindAllString(closeUp(text), -1) {
		if word = strings.Trim(strings.ToLower(word), ","); word == "" {
			continue
		}
		term, negated := word, false
		for strings.HasPrefix(term, "not:") {
			term, negated = term[len("not:"):], !negated
		}
		key, value, found := strings.Cut(term, ":")
		switch {
		case !found && strings.Trim(term, "#0123456789,/-") == "":
			key, value = "id", term
		case !found:
			key, value = "", term
		}
		if value == "" {
			return Filter{}, fmt.Errorf("the filter term %q has nothing after its colon", word)
		}
		holds, err := parseTest(catalog, key, value)
		if err != nil {
			return Filter{}, err
		}
		f.tests = append(f.tests, func(k *Kitty, now time.Time) bool { return holds(k, now) != negated })
		f.gone = f.gone || key == "is" && !negated && slices.Contains(alternatives(value), string(StateGone))
	}
	return f, nil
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
	for _, holds := range f.tests {
		if !holds(k, f.now) {
			return false
		}
	}
	return true
}

// AsksForGone reports whether the filter has is:gone, and so wants kitties that
// a search of the collection otherwise leaves out.
func (f Filter) AsksForGone() bool { return f.gone }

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
	if key == "id" && thousands.MatchString(value) || key == "price" && strings.Contains(value, ",") {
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
