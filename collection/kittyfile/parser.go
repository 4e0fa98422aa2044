// This file turns one row's text into a kitty, with a warning for whatever is doubtful.

package kittyfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"cattery"
	"cattery/collection/internal/annotation"
	"cattery/collection/internal/warning"
	"cattery/genetics"
)

// A parser turns the rows of one file, CSV or JSON, into kitties.
type parser struct {
	file     File
	input    *lineReader
	limit    limits
	rows     int
	keys     cells // in JSON, the key that last gave each column
	dates    dates
	warnings warning.List
}

func (p *parser) warn(r *fileRow, what string) {
	p.warnings.Add(what, func() string { return p.file.at(r.line, noColumn) })
}

func (p *parser) add(r *fileRow) error {
	k := cattery.Kitty{ID: r.id(colID).Value}
	if r.cells[colID] == "" {
		r.fail(colID, errors.New("the kitty has no id"))
	} else if k.ID == 0 {
		r.fail(colID, errors.New("0 is not a kitty id: ids run from 1"))
	}
	k.Genes = r.genes()
	k.Relation = r.relation()
	k.Status = r.status()
	k.Auction = p.auction(r)
	p.origin(r, &k)
	p.owner(r, &k)
	p.annotations(r, &k)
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

func (p *parser) origin(r *fileRow, k *cattery.Kitty) {
	text := strings.TrimPrefix(strings.ToLower(r.cells[colGeneration]), "gen")
	if n := r.number(colGeneration, text, "a generation", math.MaxUint16); n.Known {
		k.Generation = cattery.Known(uint16(n.Value))
	}
	k.BirthTime = p.time(r, colBornAt)

	matron, sire := r.id(colMatron), r.id(colSire)
	parents := cattery.Parents{Matron: matron.Value, Sire: sire.Value}
	founder := k.Generation == cattery.Known[uint16](0) || !k.Generation.Known && matron.Known && sire.Known
	switch {
	case parents.Matron == k.ID:
		r.fail(colMatron, errors.New("a kitty cannot be its own matron"))
	case parents.Sire == k.ID:
		r.fail(colSire, errors.New("a kitty cannot be its own sire"))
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
	text := r.cells[colOwner]
	if text == "" {
		return
	}
	var err error
	k.Owner, err = cattery.ParseAddress(text)
	if err != nil && !strings.HasPrefix(strings.ToLower(text), "0x") {
		p.warn(r, "the owner is not an address, and was left out")
	} else {
		r.fail(colOwner, err)
	}
}

func (p *parser) auction(r *fileRow) *cattery.Auction {
	var kind cattery.AuctionKind
	switch strings.ToLower(r.cells[colAuction]) {
	case "", "no", "false":
		return nil
	case "sale":
		kind = cattery.Sale
	case "sire", "siring":
		kind = cattery.Siring
	default:
		r.fail(colAuction, fmt.Errorf("%.40q is not a kind of auction: write sale, sire or nothing", r.cells[colAuction]))
	}
	price := func(col column, otherwise cattery.Wei) cattery.Wei {
		if r.cells[col] == "" {
			return otherwise
		}
		wei, err := cattery.ParseAmount(r.cells[col], "wei")
		r.fail(col, err)
		return wei
	}
	if r.cells[colStartPrice] == "" {
		p.warn(r, "the auction has no price, and is shown at 0")
	}
	a := &cattery.Auction{Kind: kind, StartPrice: price(colStartPrice, cattery.Wei{})}
	a.StartedAt = p.time(r, colStartedAt).Value
	a.EndPrice = price(colEndPrice, a.StartPrice)
	seconds := strings.TrimSuffix(r.cells[colDuration], " s")
	a.Duration = r.number(colDuration, seconds, "a duration in seconds", math.MaxUint64).Value
	return a
}

func (p *parser) annotations(r *fileRow, k *cattery.Kitty) {
	// Cloned, because a cell shares its memory with the whole row.
	k.Name, k.Note = strings.Clone(r.cells[colName]), strings.Clone(r.cells[colNote])
	if tags := r.cells[colTags]; tags != "" {
		separates := func(c rune) bool { return c == ',' || c == ';' || unicode.IsSpace(c) }
		k.Tags = strings.FieldsFunc(strings.Clone(tags), separates)
	}
	if len(k.Tags) == 0 {
		k.Tags = nil
	}
	if strings.ContainsFunc(k.Name, annotation.IsControl) || strings.ContainsFunc(k.Note, annotation.IsControl) {
		p.warn(r, "control characters in the name or note were replaced")
	}
	part, err := annotation.Tidy(k)
	r.fail(columnNamed(part), err)
}
