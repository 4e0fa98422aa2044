// This file keeps a spreadsheet from running a name or a note as a formula.

package kittyfile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// SpreadsheetText returns a CSV cell that a spreadsheet shows as text: what it
// would run as a formula gets an apostrophe in front, which [Each] removes.
func SpreadsheetText(s string) string {
	if looksLikeFormula(s) {
		return "'" + s
	}
	return s
}

// fromSpreadsheetText undoes [SpreadsheetText].
func fromSpreadsheetText(s string) string {
	if looksLikeFormula(s) {
		return strings.TrimPrefix(s, "'")
	}
	return s
}

// looksLikeFormula reports whether text starts as a formula does, after any apostrophes. Text such as '=1 thus gets a
// second apostrophe on the way out, and keeps its own on the way back in.
func looksLikeFormula(s string) bool {
	s = strings.TrimLeftFunc(s, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) })
	first, _ := utf8.DecodeRuneInString(s)
	return strings.ContainsRune("=+-@＝＋－＠", first)
}
