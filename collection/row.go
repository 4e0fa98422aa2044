package collection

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
	"cattery/genetics"
	"cattery/internal/hint"
)

// A fileRow is one row as text, and the first thing found wrong with it.
type fileRow struct {
	cells
	line  int
	lines [numFields]int // of the fields that are known to be on another

	bad field
	err error
}

var placeholders = []string{"-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "nil", "unknown"}

// set gives a field its text, and reports false if it already has another.
func (r *fileRow) set(f field, text string) bool {
	if !f.isWriting() {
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
	if old := r.cells[f]; old != "" && text != "" && old != text {
		// The same genes may stand twice, in two notations.
		a, errA := genetics.ParseGenome(old)
		b, errB := genetics.ParseGenome(text)
		if f != fieldGenes || errA != nil || errB != nil || !sameGenes(a, b) {
			return false
		}
		if b == inherited(b) {
			return true
		}
	}
	r.cells[f] = cmp.Or(text, r.cells[f])
	return true
}

// isRemark reports whether the row is a total, a rule or a comment: nothing in
// it could be a kitty's id, and no cell is long enough for genes.
func (r *fileRow) isRemark() bool {
	id := strings.TrimLeft(r.cells[fieldID], "# -+")
	return (id == "" || !unicode.IsDigit(rune(id[0]))) && len(strings.Trim(r.cells[fieldGenes]+r.cells[fieldKai], "-=_ ")) < 10
}

func (r *fileRow) fail(f field, err error) {
	if r.err == nil && err != nil {
		r.bad, r.err = f, err
	}
}

// groupedNumber matches 1001, 1,001, 1.001, 1 001 and 1'001, and a fraction of zero.
var groupedNumber = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:[,. '’]\d{3})+)(?:[.,]00?)?$`)

var exponent = regexp.MustCompile(`^[\d.,]+[eE][+-]?\d+$`)

// number reads a whole number, which a spreadsheet may have formatted.
func (r *fileRow) number(f field, text, what string, limit uint64) cattery.Optional[uint64] {
	if r.cells[f] == "" {
		return cattery.Optional[uint64]{}
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		if parts := groupedNumber.FindStringSubmatch(strings.TrimSpace(text)); parts != nil {
			n, err = strconv.ParseUint(foldName(parts[1]), 10, 64)
		}
	}
	if err != nil && exponent.MatchString(text) {
		r.fail(f, hint.With(fmt.Errorf("%.40q has an exponent, so it may have been rounded", text), "format the column as text or as a plain number"))
	} else if err != nil || n > limit {
		r.fail(f, fmt.Errorf("%.40q is not %s: that is a whole number up to %d", r.cells[f], what, limit))
	}
	return cattery.Known(n)
}

func (r *fileRow) id(f field) cattery.Optional[cattery.ID] {
	n := r.number(f, strings.TrimPrefix(r.cells[f], "#"), "a kitty id", math.MaxUint32)
	return cattery.Optional[cattery.ID]{Value: cattery.ID(n.Value), Known: n.Known}
}

func (r *fileRow) genes() (g genetics.Genome) {
	found := false
	for _, f := range []field{fieldKai, fieldGenes} {
		if r.cells[f] == "" {
			continue
		}
		parsed, err := genetics.ParseGenome(r.cells[f])
		if len(r.cells[f]) <= 10 {
			err = hint.With(err, "check that the row's cells are under the right columns")
		}
		if r.fail(f, err); found && !sameGenes(g, parsed) {
			r.fail(f, errors.New("the genes differ from the kai in the same row"))
		}
		g, found = parsed, true
	}
	if !found {
		r.fail(fieldGenes, errors.New("the kitty has no genes"))
	}
	return g
}

func (r *fileRow) relation() cattery.Relation {
	switch relation := r.cells[fieldRelation]; {
	case strings.EqualFold(relation, cattery.Other.String()):
		return cattery.Other
	case strings.EqualFold(relation, cattery.Gone.String()), strings.EqualFold(r.cells[fieldState], string(cattery.StateGone)):
		return cattery.Gone
	}
	return cattery.Own
}

// status is known only with its block: a cooldown alone does not say whether
// the kitty is ready.
func (r *fileRow) status() (s cattery.Optional[cattery.Status]) {
	if r.cells[fieldBlock] == "" || r.cells[fieldCooldown] == "" || r.cells[fieldNextActionAt] == "" {
		return s
	}
	return cattery.Known(cattery.Status{
		Block:        r.number(fieldBlock, r.cells[fieldBlock], "a block", math.MaxInt64).Value,
		NextActionAt: r.number(fieldNextActionAt, r.cells[fieldNextActionAt], "a block", math.MaxInt64).Value,
		SiringWith:   r.id(fieldSiringWith).Value,
		Cooldown:     cattery.Cooldown(r.number(fieldCooldown, r.cells[fieldCooldown], "a cooldown index", uint64(cattery.MaxCooldown)).Value),
	})
}
