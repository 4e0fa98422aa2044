package collection

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cattery"
	"cattery/internal/hint"
)

// The limits on what the user writes about one kitty. Lengths are in characters.
const (
	maxNameLength = 200
	maxNoteLength = 10_000
	maxTagLength  = 40
	maxTags       = 100
)

// An Edit changes what the user has written about a kitty. The zero Edit
// changes nothing.
type Edit struct {
	// Name and Note replace the kitty's, and "" removes. Space around them is
	// dropped, and control characters become U+FFFD. A note keeps its tabs and
	// line breaks, and in a name they become spaces.
	Name, Note cattery.Optional[string]

	// Untag is applied before Tag, and the kitty need not have those tags. A tag
	// is one word without commas, semicolons, colons, slashes or quotes, and is
	// stored in lower case.
	Tag, Untag []string
}

// Annotate applies all of an edit to a kitty on record, or none of it.
func (db *DB) Annotate(ctx context.Context, id cattery.ID, edit Edit) error {
	return db.amend(ctx, func(c *conn) error {
		e, err := c.load(id)
		if err != nil {
			return err
		}
		if e.ID == 0 {
			return notFound(id)
		}
		if err := edit.apply(&e.Kitty); err != nil {
			return invalid{err}
		}
		return c.save(&e)
	})
}

func (e Edit) apply(k *cattery.Kitty) error {
	unwanted, err := addTags(nil, e.Untag)
	if err != nil {
		return err
	}
	k.Tags = append(slices.DeleteFunc(k.Tags, func(tag string) bool { return slices.Contains(unwanted, tag) }), e.Tag...)
	if e.Name.Known {
		k.Name = e.Name.Value
	}
	if e.Note.Known {
		k.Note = e.Note.Value
	}
	_, err = tidyWriting(k)
	return err
}

// tidyWriting puts a kitty's name, note and tags in the form in which they are
// stored, or returns the one that cannot be.
func tidyWriting(k *cattery.Kitty) (f field, err error) {
	if k.Name, err = tidyName(k.Name); err != nil {
		return fieldName, err
	}
	if k.Note, err = tidyText(k.Note, "note", maxNoteLength); err != nil {
		return fieldNote, err
	}
	k.Tags, err = addTags(nil, k.Tags)
	return fieldTags, err
}

var (
	unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	oneLine   = strings.NewReplacer("\n", " ", "\t", " ")
)

func tidyName(s string) (string, error) {
	s, err := tidyText(s, "name", maxNameLength)
	return oneLine.Replace(s), err
}

// tidyText returns text that a terminal cannot take for a command, and that
// comes back from a CSV file unchanged.
func tidyText(s, what string, limit int) (string, error) {
	if s = strings.TrimSpace(s); s == "" {
		return "", nil
	}
	if !utf8.ValidString(s) {
		return "", notUTF8(what)
	}
	s = unixLines.Replace(s)
	if n := utf8.RuneCountInString(s); n > limit {
		return "", fmt.Errorf("the %s has %d characters, and the limit is %d", what, n, limit)
	}
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return utf8.RuneError
		}
		return r
	}, s), nil
}

// isControl includes the overrides that turn the rest of a line around.
func isControl(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

func notUTF8(what string) error {
	return hint.With(fmt.Errorf("the %s is not in UTF-8", what), `a spreadsheet saves that as "CSV UTF-8"`)
}

// addTags returns the sorted union of a kitty's tags and some as they were typed.
func addTags(tags, typed []string) ([]string, error) {
	if len(typed) == 0 {
		return tags, nil
	}
	tags = slices.Clone(tags)
	for _, tag := range typed {
		if !utf8.ValidString(tag) {
			return nil, notUTF8("tag")
		}
		tag = norm.NFC.String(strings.ToLower(strings.TrimSpace(tag)))
		switch {
		case tag == "":
			return nil, errors.New("a tag cannot be empty")
		case utf8.RuneCountInString(tag) > maxTagLength:
			return nil, fmt.Errorf("the tag that starts %.20q is longer than %d characters", tag, maxTagLength)
		case strings.ContainsAny(tag, ",;:/\\'\"`") || strings.ContainsFunc(tag, func(r rune) bool { return unicode.IsSpace(r) || isControl(r) }):
			return nil, hint.With(fmt.Errorf("%q cannot be a tag", tag),
				"a tag is one word without commas, semicolons, colons, slashes or quotes, such as keep or to-sell")
		}
		tags = append(tags, tag)
	}
	slices.Sort(tags)
	if tags = slices.Compact(tags); len(tags) > maxTags {
		return nil, fmt.Errorf("%d tags are too many for one kitty: the limit is %d", len(tags), maxTags)
	}
	return tags, nil
}
