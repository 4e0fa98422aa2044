// Package typed reads values as people type them. There is one parser for each kind, whatever flag, field or filter term
// takes it: [Whole], [Share], [Duration] and [ParsePeriod]. Amounts of ether are read by package kitty, beside their type.
//
// None of them guesses. Text that can be read in two ways is refused, with the ways to write each.
package typed

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// plain trims text, and turns wide digits and the many kinds of space into ordinary ones.
func plain(text string) string { return strings.TrimSpace(norm.NFKC.String(text)) }

var (
	grouped    = regexp.MustCompile(`^[1-9]\d{0,2}([, _'’]\d{3})+$`)
	dotted     = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
	separators = regexp.MustCompile(`\D`)
	decimal    = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)$`)
)

// Whole reads a whole number from 0 up, whose thousands may be set off: "1000", "1,000" or "1 000".
func Whole(text string) (uint64, error) {
	digits := strings.TrimPrefix(plain(text), "+")
	if grouped.MatchString(digits) {
		digits = separators.ReplaceAllString(digits, "")
	}
	switch n, err := strconv.ParseUint(digits, 10, 64); {
	case err == nil:
		return n, nil
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%.40q is too large", text)
	case dotted.MatchString(digits):
		return 0, fmt.Errorf("%q is ambiguous: the point may set off thousands or a fraction, so write digits alone", text)
	case strings.HasPrefix(digits, "-") && decimal.MatchString(digits[1:]):
		return 0, fmt.Errorf("%.40q is negative: give a whole number from 0 up", text)
	}
	return 0, fmt.Errorf("%.40q is not a whole number", text)
}

// Share reads a percentage such as "2.5%", and returns it as a number from 0 to 100.
func Share(text string) (percent float64, err error) {
	number, marked := strings.CutSuffix(plain(text), "%")
	if number = strings.TrimSpace(number); !marked || !decimal.MatchString(number) {
		return 0, Unreadable(text, "a share such as 2.5%")
	}
	if percent, _ = strconv.ParseFloat(number, 64); percent > 100 {
		return 0, fmt.Errorf("%.40q is more than 100%%", text)
	}
	return percent, nil
}

var innerComma = regexp.MustCompile(`\d,\d`)

// Unreadable is the error for text that is not the kind of value wanted, where that value may have a fraction. A comma
// between digits is never read there, since "1,500" is 1.5 to some people and 1500 to others.
func Unreadable(text, wanted string) error {
	if len(text) <= 40 && strings.Count(text, ",") == 1 && !strings.Contains(text, ".") && innerComma.MatchString(text) {
		return fmt.Errorf("%q is ambiguous: write a fraction with a point, as in %s, and thousands without a comma",
			text, strings.Replace(text, ",", ".", 1))
	}
	return fmt.Errorf("%.80q is not %s", text, wanted)
}
