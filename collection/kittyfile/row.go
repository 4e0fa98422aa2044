// This file holds one row's cells as text, and reads numbers, ids and genes from them.

package kittyfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"cattery/collection/internal/birth"
	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A fileRow is one row as text, and the first thing found wrong with it.
type fileRow struct {
	cells
	line  int
	lines [numColumns]int // in JSON, the line of each value, since one kitty may take many lines

	bad column // the one that err is about
	err error

	keyErr    error // in JSON, the first key whose value cannot be a cell
	ofAuction bool  // in JSON, the object is an auction, and the kitty is only named in it
}

var placeholders = []string{"-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "nil", "unknown"}

// set gives a column its text, and reports false if it already has another.
func (r *fileRow) set(col column, text string) bool {
	if !col.isAnnotation() {
		// Spreadsheet users keep a number as text by writing '123 or ="123".
		text = norm.NFKC.String(text)
		if inner, ok := strings.CutPrefix(text, `="`); ok {
			text = strings.TrimSuffix(inner, `"`)
		}
		text = strings.TrimPrefix(text, "'")
		if len(text) <= len("unknown") && slices.Contains(placeholders, strings.ToLower(text)) {
			text = ""
		}
	}
	if old := r.cells[col]; old != "" && text != "" && old != text && col.isRead() {
		// The same genes may stand twice, in two notations.
		a, errA := genetics.ParseGenome(old)
		b, errB := genetics.ParseGenome(text)
		if col != colGenes || errA != nil || errB != nil || !birth.SameGenes(a, b) {
			return false
		}
		if b == birth.Inherited(b) {
			return true // the earlier text stays, since it may have the top 16 bits that this one lacks
		}
	}
	r.cells[col] = cmp.Or(text, r.cells[col])
	return true
}

// isRemark reports whether the row is a total, a rule or a comment: nothing in
// it could be a kitty's id, and no cell is long enough for genes.
func (r *fileRow) isRemark() bool {
	id := strings.TrimLeft(r.cells[colID], "# -+")
	if id != "" && unicode.IsDigit(rune(id[0])) {
		return false
	}
	_, err := kitty.ParseID(id)
	return err != nil &&
		len(strings.Trim(r.cells[colGenes]+r.cells[colKai], "-=_ ")) < 10
}

func (r *fileRow) fail(col column, err error) {
	if r.err == nil && err != nil {
		r.bad, r.err = col, err
	}
}

// groupedNumber matches 1001, 1,001, 1.001, 1 001 and 1'001, and a fraction of zero.
var groupedNumber = regexp.MustCompile(`^([1-9]\d{0,2}(?:[,. '’]\d{3})+|\d+)(?:[.,]0+)?$`)

// thousandsOrFraction matches a number whose one separator could also start a fraction, such as 5.000.
var thousandsOrFraction = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

var exponent = regexp.MustCompile(`^[\d.,]+[eE][+-]?\d+$`)

// number reads a whole number, which a spreadsheet may have formatted.
func (r *fileRow) number(col column, text, what string, limit uint64) kitty.Optional[uint64] {
	if r.cells[col] == "" {
		return kitty.Optional[uint64]{}
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil && limit <= math.MaxUint16 && thousandsOrFraction.MatchString(strings.TrimSpace(text)) {
		r.fail(col, hint.With(fmt.Errorf("%.40q is ambiguous as %s: it may be thousands or a fraction", text, what),
			"write it in digits alone"))
	} else if err != nil {
		if parts := groupedNumber.FindStringSubmatch(strings.TrimSpace(text)); parts != nil {
			n, err = strconv.ParseUint(foldName(parts[1]), 10, 64)
		}
	}
	if err != nil && exponent.MatchString(text) {
		r.fail(col, hint.With(fmt.Errorf("%.40q has an exponent, so it may have been rounded", text),
			"format the column as text or as a plain number"))
	} else if err != nil || n > limit {
		r.fail(col, fmt.Errorf("%.40q is not %s: that is a whole number up to %d", r.cells[col], what, limit))
	}
	return kitty.Known(n)
}

var hexZero = regexp.MustCompile(`^0[xX]0+$`)

// withGeneration matches an id as the cryptocopycats project's copies of the game's API write it: ID@GENERATION.
var withGeneration = regexp.MustCompile(`^(\d+)@\d+$`)

func (r *fileRow) id(col column) kitty.Optional[kitty.ID] {
	text := r.cells[col]
	if strings.ContainsAny(text, "xX/") { // in hex, or a kitty's URL
		if _, err := kitty.ParseAddress(text); err == nil {
			r.fail(col, fmt.Errorf("%q is an address, not a kitty id", text))
		} else if id, err := kitty.ParseID(text); err == nil || hexZero.MatchString(text) {
			return kitty.Known(id)
		}
	} else if strings.Contains(text, "@") {
		text = withGeneration.ReplaceAllString(text, "$1")
	}
	n := r.number(col, strings.TrimPrefix(text, "#"), "a kitty id", math.MaxUint32)
	return kitty.Optional[kitty.ID]{Value: kitty.ID(n.Value), Known: n.Known}
}

func (r *fileRow) genes() (g genetics.Genome, found bool) {
	for _, col := range []column{colKai, colGenes} {
		if r.cells[col] == "" {
			continue
		}
		parsed, err := genetics.ParseGenome(r.cells[col])
		if len(r.cells[col]) <= 10 {
			err = hint.With(err, "check that the row's cells are under the right columns")
		}
		r.fail(col, err)
		if found && !birth.SameGenes(g, parsed) {
			r.fail(col, errors.New("the genes differ from the kai in the same row"))
		}
		g, found = parsed, true
	}
	return g, found
}

// isPlaceholder reports whether a row with the id 0 is the contract's kitty 0, in which every bit of the genes is set.
func (r fileRow) isPlaceholder() bool {
	g, found := r.genes()
	return !found || r.err != nil || strings.Trim(g.Kai(), "x ") == ""
}
