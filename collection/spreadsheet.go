package collection

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// SpreadsheetText returns a CSV cell that a spreadsheet shows as text: what it
// would run as a formula gets an apostrophe in front, which [ReadKitties] removes.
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

// looksLikeFormula looks past apostrophes, so that escaping can be undone.
func looksLikeFormula(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, func(r rune) bool { return r == '\'' || unicode.IsSpace(r) }))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}
