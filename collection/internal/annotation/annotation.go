// Package annotation holds the rules for the names, notes and tags that a user writes about a kitty, whether they are
// typed or come from a file.
package annotation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cattery/internal/hint"
	"cattery/kitty"
)

// The limits on what the user writes about one kitty. Lengths are in characters.
const (
	maxNameLength = 200
	maxNoteLength = 10_000
	maxTagLength  = 40
	maxTags       = 100
)

// Tidy puts a kitty's name, note and tags in the form in which they are
// stored, or returns the one that cannot be: "name", "note" or "tags".
func Tidy(k *kitty.Kitty) (part string, err error) {
	if k.Name, err = TidyName(k.Name); err != nil {
		return "name", err
	}
	if k.Note, err = tidyText(k.Note, "note", maxNoteLength); err != nil {
		return "note", err
	}
	k.Tags, err = AddTags(nil, k.Tags)
	return "tags", err
}

var (
	unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	oneLine   = strings.NewReplacer("\n", " ", "\t", " ")
)

// TidyName is Tidy for a name alone.
func TidyName(s string) (string, error) {
	s, err := tidyText(s, "name", maxNameLength)
	return oneLine.Replace(s), err
}

// tidyText returns text that a terminal cannot take for a command, and that
// comes back from a CSV file unchanged.
func tidyText(s, what string, limit int) (string, error) {
	s = strings.TrimSpace(s)
	if s == "" {
		return "", nil
	}
	if !utf8.ValidString(s) {
		return "", NotUTF8(what)
	}
	s = unixLines.Replace(s)
	if n := utf8.RuneCountInString(s); n > limit {
		return "", fmt.Errorf("the %s has %d characters, and the limit is %d", what, n, limit)
	}
	return strings.Map(func(r rune) rune {
		if IsControl(r) {
			return utf8.RuneError
		}
		return r
	}, s), nil
}

// IsControl reports whether a character could command a terminal. That includes
// the overrides that turn the rest of a line around.
func IsControl(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' ||
		r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// NotUTF8 is the error for text in another encoding.
func NotUTF8(what string) error {
	return hint.With(fmt.Errorf("the %s is not in UTF-8", what), `a spreadsheet saves that as "CSV UTF-8"`)
}

// AddTags returns the sorted union of a kitty's tags and some as they were typed.
func AddTags(tags, typed []string) ([]string, error) {
	if len(typed) == 0 {
		return tags, nil
	}
	tags = slices.Clone(tags)
	for _, tag := range typed {
		if !utf8.ValidString(tag) {
			return nil, NotUTF8("tag")
		}
		tag = norm.NFC.String(strings.ToLower(strings.TrimSpace(tag)))
		switch {
		case tag == "":
			return nil, errors.New("a tag cannot be empty")
		case utf8.RuneCountInString(tag) > maxTagLength:
			return nil, fmt.Errorf("the tag that starts %.20q is longer than %d characters", tag, maxTagLength)
		case strings.ContainsAny(tag, ",;:/\\'\"`") ||
			strings.ContainsFunc(tag, func(r rune) bool { return unicode.IsSpace(r) || IsControl(r) }):
			return nil, hint.With(fmt.Errorf("%q cannot be a tag", tag),
				"a tag is one word without commas, semicolons, colons, slashes or quotes, such as keep or to-sell")
		}
		tags = append(tags, tag)
	}
	slices.Sort(tags)
	tags = slices.Compact(tags)
	if len(tags) > maxTags {
		return nil, fmt.Errorf("%d tags are too many for one kitty: the limit is %d", len(tags), maxTags)
	}
	return tags, nil
}
