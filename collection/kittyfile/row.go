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

	"cattery"
	"cattery/collection/internal/birth"
	"cattery/genetics"
	"cattery/internal/hint"
)

// A fileRow is one row as text, and the first thing found wrong with it.
type fileRow struct {
	cells
	line  int
	lines [numColumns]int // of the columns that are known to be on another

	bad column
	err error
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
	if old := r.cells[col]; old != "" && text != "" && old != text {
		// The same genes may stand twice, in two notations.
		a, errA := genetics.ParseGenome(old)
		b, errB := genetics.ParseGenome(text)
		if col != colGenes || errA != nil || errB != nil || !birth.SameGenes(a, b) {
			return false
		}
		if b == birth.Inherited(b) {
			return true
		}
	}
	r.cells[col] = cmp.Or(text, r.cells[col])
	return true
}

// isRemark reports whether the row is a total, a rule or a comment: nothing in
// it could be a kitty's id, and no cell is long enough for genes.
func (r *fileRow) isRemark() bool {
	id := strings.TrimLeft(r.cells[colID], "# -+")
	return (id == "" || !unicode.IsDigit(rune(id[0]))) &&
		len(strings.Trim(r.cells[colGenes]+r.cells[colKai], "-=_ ")) < 10
}

func (r *fileRow) fail(col column, err error) {
	if r.err == nil && err != nil {
		r.bad, r.err = col, err
	}
}

// groupedNumber matches 1001, 1,001, 1.001, 1 001 and 1'001, and a fraction of zero.
var groupedNumber = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:[,. '’]\d{3})+)(?:[.,]00?)?$`)

var exponent = regexp.MustCompile(`^[\d.,]+[eE][+-]?\d+$`)

// number reads a whole number, which a spreadsheet may have formatted.
func (r *fileRow) number(col column, text, what string, limit uint64) cattery.Optional[uint64] {
	if r.cells[col] == "" {
		return cattery.Optional[uint64]{}
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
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
	return cattery.Known(n)
}

func (r *fileRow) id(col column) cattery.Optional[cattery.ID] {
	n := r.number(col, strings.TrimPrefix(r.cells[col], "#"), "a kitty id", math.MaxUint32)
	return cattery.Optional[cattery.ID]{Value: cattery.ID(n.Value), Known: n.Known}
}

func (r *fileRow) genes() (g genetics.Genome) {
	found := false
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
	if !found {
		r.fail(colGenes, errors.New("the kitty has no genes"))
	}
	return g
}

func (r *fileRow) relation() cattery.Relation {
	switch relation := r.cells[colRelation]; {
	case strings.EqualFold(relation, cattery.Other.String()):
		return cattery.Other
	case strings.EqualFold(relation, cattery.Gone.String()),
		strings.EqualFold(r.cells[colState], string(cattery.StateGone)):
		return cattery.Gone
	}
	return cattery.Own
}

// status is known only with its block: a cooldown alone does not say whether
// the kitty is ready.
func (r *fileRow) status() (s cattery.Optional[cattery.Status]) {
	if r.cells[colBlock] == "" || r.cells[colCooldown] == "" || r.cells[colNextActionAt] == "" {
		return s
	}
	return cattery.Known(cattery.Status{
		Block:        r.number(colBlock, r.cells[colBlock], "a block", math.MaxInt64).Value,
		NextActionAt: r.number(colNextActionAt, r.cells[colNextActionAt], "a block", math.MaxInt64).Value,
		SiringWith:   r.id(colSiringWith).Value,
		Cooldown: cattery.Cooldown(r.number(colCooldown, r.cells[colCooldown], "a cooldown index",
			uint64(cattery.MaxCooldown)).Value),
	})
}
