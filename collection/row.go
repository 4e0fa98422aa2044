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

// A parser turns the rows of one file, CSV or JSON, into kitties.
type parser struct {
	file     File
	source   *source
	limit    limits
	rows     int
	keys     cells // in JSON, the key that last gave each field
	dates    dates
	warnings warnings
}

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

func (p *parser) warn(r *fileRow, what string) {
	if i := slices.IndexFunc(p.warnings, func(w warning) bool { return w.what == what }); i >= 0 {
		p.warnings[i].count++
	} else {
		p.warnings.add(what, p.file.at(r.line, noField))
	}
}

func (p *parser) add(r *fileRow) error {
	k := cattery.Kitty{ID: r.id(fieldID).Value}
	if r.cells[fieldID] == "" {
		r.fail(fieldID, errors.New("the kitty has no id"))
	} else if k.ID == 0 {
		r.fail(fieldID, errors.New("0 is not a kitty id: ids run from 1"))
	}
	k.Genes = r.genes()
	k.Relation = r.relation()
	k.Status = r.status()
	k.Auction = p.auction(r)
	p.birth(r, &k)
	p.owner(r, &k)
	p.writing(r, &k)
	if r.err != nil {
		place := p.file.at(cmp.Or(r.lines[r.bad], r.line), r.bad)
		if n := len(p.file.lines); n > 0 && int(p.file.lines[n-1]) == r.line {
			place += fmt.Sprintf(", in the file's kitty number %d", n+1) // JSON is often all on one line
		}
		return fmt.Errorf("%s: %w", place, r.err)
	}
	if k.Genes.Quad(genetics.Purrstige).Values()|k.Genes.Quad(genetics.Secret).Values() == 1 {
		p.warn(r, "the genes are unusually short; check that they were not cut off")
	}
	if len(p.file.Kitties) == cap(p.file.Kitties) {
		// Append alone grows by a quarter, and would copy a large file five times.
		p.file.Kitties = slices.Grow(p.file.Kitties, len(p.file.Kitties))
	}
	p.file.Kitties, p.file.lines = append(p.file.Kitties, k), append(p.file.lines, int32(r.line))
	return nil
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
		if text := r.cells[f]; err == nil && len(text) <= 10 && !strings.ContainsAny(text, "xX") {
			err = hint.With(fmt.Errorf("%q is too short to be genes", text), "check that the row's cells are under the right columns")
		}
		if digits, padded := strings.CutPrefix(strings.ReplaceAll(r.cells[f], " ", ""), "0x00"); err == nil && padded && !slices.Contains([]int{60, 64}, len(digits)+2) {
			err = hint.With(fmt.Errorf("the genes are padded with zeros, but have %d hex digits and not 64", len(digits)+2),
				"a digit that is lost or added shifts the genes; copy them again")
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

func (p *parser) birth(r *fileRow, k *cattery.Kitty) {
	text := strings.TrimPrefix(strings.ToLower(r.cells[fieldGeneration]), "gen")
	if n := r.number(fieldGeneration, text, "a generation", math.MaxUint16); n.Known {
		k.Generation = cattery.Known(uint16(n.Value))
	}
	k.BirthTime = p.time(r, fieldBornAt)

	matron, sire := r.id(fieldMatron), r.id(fieldSire)
	parents := cattery.Parents{Matron: matron.Value, Sire: sire.Value}
	founder := k.Generation == cattery.Known[uint16](0) || !k.Generation.Known && matron.Known && sire.Known
	switch {
	case parents.Matron == k.ID:
		r.fail(fieldMatron, errors.New("a kitty cannot be its own matron"))
	case parents.Sire == k.ID:
		r.fail(fieldSire, errors.New("a kitty cannot be its own sire"))
	case parents.Matron != 0 && parents.Sire != 0, parents == cattery.Parents{} && founder:
		k.Parents = cattery.Known(parents)
	case parents != cattery.Parents{}:
		k.Parents = cattery.Known(parents)
		p.warn(r, "only one parent is given, so kinship cannot be checked in full")
	default:
		p.warn(r, "no parents are given, so kinship cannot be checked")
	}
}

func (p *parser) owner(r *fileRow, k *cattery.Kitty) {
	text := r.cells[fieldOwner]
	if text == "" {
		return
	}
	var err error
	if k.Owner, err = cattery.ParseAddress(text); err != nil && !strings.HasPrefix(strings.ToLower(text), "0x") {
		p.warn(r, "the owner is not an address, and was left out")
	} else {
		r.fail(fieldOwner, err)
	}
}

func (p *parser) auction(r *fileRow) *cattery.Auction {
	var kind cattery.AuctionKind
	switch strings.ToLower(r.cells[fieldAuction]) {
	case "", "no", "false":
		return nil
	case "sale":
		kind = cattery.Sale
	case "sire", "siring":
		kind = cattery.Siring
	default:
		r.fail(fieldAuction, fmt.Errorf("%.40q is not a kind of auction: write sale, sire or nothing", r.cells[fieldAuction]))
	}
	price := func(f field, otherwise cattery.Wei) cattery.Wei {
		if r.cells[f] == "" {
			return otherwise
		}
		wei, err := cattery.ParseAmount(r.cells[f], "wei")
		r.fail(f, err)
		return wei
	}
	if r.cells[fieldStartPrice] == "" {
		p.warn(r, "the auction has no price, and is shown at 0")
	}
	a := &cattery.Auction{Kind: kind, StartPrice: price(fieldStartPrice, cattery.Wei{}), StartedAt: p.time(r, fieldStartedAt).Value}
	a.EndPrice = price(fieldEndPrice, a.StartPrice)
	a.Duration = r.number(fieldDuration, strings.TrimSuffix(r.cells[fieldDuration], " s"), "a duration in seconds", math.MaxUint64).Value
	return a
}

func (p *parser) writing(r *fileRow, k *cattery.Kitty) {
	// Cloned, because a cell shares its memory with the whole row.
	k.Name, k.Note = strings.Clone(r.cells[fieldName]), strings.Clone(r.cells[fieldNote])
	if tags := r.cells[fieldTags]; tags != "" {
		k.Tags = strings.FieldsFunc(strings.Clone(tags), func(c rune) bool { return c == ',' || c == ';' || unicode.IsSpace(c) })
	}
	if len(k.Tags) == 0 {
		k.Tags = nil
	}
	if strings.ContainsFunc(k.Name, isControl) || strings.ContainsFunc(k.Note, isControl) {
		p.warn(r, "control characters in the name or note were replaced")
	}
	r.fail(tidyWriting(k))
}
