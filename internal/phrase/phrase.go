// Package phrase splits a target or a filter into its terms. It reads the short
// form ("carries:ragdoll/sphynx wingtips"), the words that cattery prints
// ("(carries ragdoll or sphynx) and wingtips"), and searches copied from the
// game's site, which has "+" for a space. All three give the same terms.
package phrase

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// And is the term that stands where the text has the word "and".
const And = "and"

var (
	quoted      = `"[^"]*"`
	word        = regexp.MustCompile(`\[[^\]]*\]|(?:[^\s\p{Z}"]|` + quoted + `)+`)
	looseSpaces = regexp.MustCompile(quoted + `|:\s+|\s*/\s*|\s+,`)
	nameAndCode = regexp.MustCompile(quoted + `|[\pL\pN-]+ \([A-Za-z]{2}\d\d\)`)
	betweenPlus = regexp.MustCompile(`(?:[^+"]|` + quoted + `)+`)
	keyOfTerm   = regexp.MustCompile(`^(?:not:)*([a-z]+):`)
	openRange   = regexp.MustCompile(`(?i)^([a-z:]+:[\d.]+)\+(:[^+]*)?$`)
)

// prefixes are the words that cattery prints in place of a term's prefix.
var prefixes = map[string]string{
	"carries": "carries:", "purebred": "pure:", "tier": "tier:", "without": "not:",
	"fancy": "fancy:", "purrstige": "purrstige:",
}

// A Plus is what a "+" means in the value of some key.
type Plus int

// The meanings of a "+".
const (
	PlusIsSpace    Plus = iota // as in a search copied from the site
	PlusOpensRange             // a space too, except at the end of a range, as in "gen:3+" and "copies:2+:ragdoll"
	PlusIsText                 // itself, as in "name:a+b", unless another key follows it
)

// Terms returns the terms of a text in the short form. A term keeps the commas that were
// typed in it or after it. plusAfter is asked about keys in lower case, without their colon.
func Terms(text string, plusAfter func(key string) Plus) ([]string, error) {
	text = outsideQuotes(looseSpaces, text, strings.TrimSpace)
	text = outsideQuotes(nameAndCode, text, func(s string) string { return s[len(s)-len("FU14)") : len(s)-1] })
	var r reader
	for _, w := range word.FindAllString(text, -1) {
		r.words = append(r.words, splitAtPlus(w, plusAfter)...)
	}
	for len(r.words) > 0 {
		if err := r.read(); err != nil {
			return nil, err
		}
	}
	switch {
	case r.afterOr:
		return nil, errLooseOr
	case r.inParentheses:
		return nil, errParentheses
	}
	return r.terms, nil
}

var (
	errLooseOr     = errors.New(`"or" needs a term on each side`)
	errParentheses = errors.New(`parentheses can hold only alternatives, as in "(ragdoll or sphynx) and wingtips"`)
)

// outsideQuotes replaces the matches of a pattern. The pattern must also match any quoted text, which is left as it
// is.
func outsideQuotes(pattern *regexp.Regexp, text string, replace func(string) string) string {
	return pattern.ReplaceAllStringFunc(text, func(s string) string {
		if s[0] == '"' {
			return s
		}
		return replace(s)
	})
}

// splitAtPlus divides a word wherever a "+" stands for a space.
func splitAtPlus(w string, plusAfter func(key string) Plus) (words []string) {
	plusIn := func(term string) Plus {
		if match := keyOfTerm.FindStringSubmatch(strings.ToLower(term)); match != nil {
			return plusAfter(match[1])
		}
		return PlusIsSpace
	}
	if plusIn(w) == PlusOpensRange && openRange.MatchString(w) {
		return []string{openRange.ReplaceAllString(w, "$1-$2")}
	}
	end := 0
	for _, span := range betweenPlus.FindAllStringIndex(w, -1) {
		piece, last := w[span[0]:span[1]], len(words)-1
		if last >= 0 && plusIn(words[last]) == PlusIsText && !strings.Contains(piece, ":") {
			words[last] += w[end:span[1]]
		} else {
			words = append(words, piece)
		}
		end = span[1]
	}
	if last := len(words) - 1; last >= 0 && plusIn(words[last]) == PlusIsText {
		words[last] += w[end:]
	}
	return words
}

// A reader turns words into terms, from left to right.
type reader struct {
	words, terms  []string
	afterOr       bool
	inParentheses bool
	prefixEnded   bool // the last term was a recipe or closed a parenthesis, so its prefix does not cover an "or" after it
	spelledNot    bool // the last term began with "without", which covers its alternatives
}

// read takes one word, or one term that is spelled out in several.
func (r *reader) read() error {
	w := r.take()
	if strings.EqualFold(w, "or") {
		if r.afterOr || len(r.terms) == 0 || r.terms[len(r.terms)-1] == And {
			return errLooseOr
		}
		r.afterOr = true
		return nil
	}
	w, opens := strings.CutPrefix(w, "(")
	if r.inParentheses && (opens || !r.afterOr) {
		return errParentheses
	}
	r.inParentheses = r.inParentheses || opens
	term, prefix := w, prefixes[strings.ToLower(w)]
	isRecipe := prefix == "fancy:" || prefix == "purrstige:"
	switch {
	case strings.EqualFold(w, And) && r.afterOr:
		return errLooseOr
	case strings.EqualFold(w, And):
		term = And
	case len(r.words) == 0:
	case isRecipe:
		term = cmp.Or(r.takeRecipe(prefix), w)
	case prefix == "not:" && prefixes[strings.ToLower(r.words[0])] != "":
		term = prefix + prefixes[strings.ToLower(r.take())] + r.take()
	case prefix != "":
		term = prefix + r.take()
	}
	closes := r.inParentheses && strings.HasSuffix(strings.TrimSuffix(term, ","), ")")
	if closes {
		term, r.inParentheses = strings.TrimRight(term, "),"), false
	}
	err := r.add(term, prefix == "not:")
	r.prefixEnded = closes || isRecipe
	return err
}

func (r *reader) take() (w string) {
	if len(r.words) > 0 {
		w, r.words = r.words[0], r.words[1:]
	}
	return w
}

// takeRecipe takes a recipe's name, which may be several words, and the list of
// its needs in brackets if one follows. It returns "" if there is no name.
func (r *reader) takeRecipe(prefix string) string {
	var name string
	for len(r.words) > 0 && !strings.HasSuffix(name, ")") && !strings.HasSuffix(name, ",") {
		next := strings.ToLower(r.words[0])
		if slices.Contains([]string{And, "or", "without"}, next) || strings.Contains(next, ":") {
			break
		}
		if w := r.take(); w[0] != '[' {
			name += w
			continue
		}
		if len(r.words) > 0 && strings.Trim(r.words[0], "),") == "" {
			name += r.take()
		}
		break
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return ""
	}
	return prefix + name
}

// add appends a term, or after "or", joins it to the last one as an alternative.
func (r *reader) add(term string, spelledNot bool) error {
	if !r.afterOr {
		r.terms, r.spelledNot = append(r.terms, term), spelledNot
		return nil
	}
	last := &r.terms[len(r.terms)-1]
	if strings.HasPrefix(strings.ToLower(*last), "not:") && !r.spelledNot {
		return fmt.Errorf(`"%.60s or %.60s" is ambiguous: to rule out both, put / between them`, *last, term)
	}
	if r.prefixEnded && !strings.Contains(term, ":") && strings.Contains(*last, ":") {
		term = "shows:" + term
	}
	*last, r.afterOr = strings.TrimRight(*last, ",")+"/"+term, false
	return nil
}
