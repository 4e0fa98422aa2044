// This file turns one row's text into a kitty, with a warning for whatever is doubtful.

package kittyfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"cattery/collection/internal/annotation"
	"cattery/collection/internal/warning"
	"cattery/genetics"
	"cattery/kitty"
)

// A parser turns the rows of one file, CSV or JSON, into kitties.
type parser struct {
	file              Report
	emit              func(*Row) error
	row               Row             // the last that was given out
	kitties, lastLine int             // how many were given out, and the line of the last
	ignored           map[string]bool // the names that ignore has been given
	input             *lineReader
	limit             limits
	rows              int      // how many have been counted against the limit
	keys              cells    // in JSON, the key that last gave each column
	members           []member // in JSON, a slice for each object to reuse
	dates             dates
	warnings          warning.List

	emitSale func(kitty.SaleRecord) error // if set, the rows are sales, and emit is not used
	latest   time.Time                    // that a sale can be
}

func (p *parser) warn(r *fileRow, what string) {
	p.warnings.Add(what, func() string { return p.file.at(r.line, noColumn) })
}

// warnOf warns of one cell. If the warning recurs, it quotes the cell of the first time only.
func (p *parser) warnOf(r *fileRow, col column, what string) {
	p.warnings.Add(what, func() string {
		return fmt.Sprintf("%s, %.40q", p.file.at(cmp.Or(r.lines[col], r.line), col), r.cells[col])
	})
}

// maxIgnored is the most ignored columns that a report names.
const maxIgnored = 40

// ignore notes that a column or a key which is not read has something in it.
func (p *parser) ignore(name string) {
	if p.ignored[name] || len(p.ignored) >= maxIgnored {
		return
	}
	if p.ignored == nil {
		p.ignored = map[string]bool{}
	}
	p.ignored[name] = true
	if !slices.Contains(derivedNames, name) {
		p.file.Ignored = append(p.file.Ignored, fmt.Sprintf("%.40s", printable(name)))
	}
}

// add gives out the kitty in a row.
func (p *parser) add(r *fileRow) error {
	if p.emitSale != nil {
		return p.addSale(r)
	}
	p.row = Row{Line: r.line}
	k := &p.row.Kitty
	k.ID = r.id(colID).Value
	switch id := r.cells[colID]; {
	case id == "":
		r.fail(colID, errors.New("the kitty has no id"))
	case k.ID == 0 && r.err == nil && r.isPlaceholder():
		p.warn(r, "kitty 0 is the contract's placeholder, and was skipped")
		return nil
	case k.ID == 0:
		r.fail(colID, errors.New("0 is not a kitty id: ids run from 1"))
	case strings.HasSuffix(id, ".000") && thousandsOrFraction.MatchString(id):
		p.warnOf(r, colID, "the dot was taken to set off thousands, and not a fraction")
	}
	k.Genes, p.row.HasGenes = r.genes()
	isOver := r.dropClosedAuction()
	p.auction(r, k)
	p.state(r, k)
	if isOver && r.ofAuction {
		k.Relation = kitty.Other
		p.warnOf(r, colAuctionStatus, "the auction is not open, so the kitty is kept for reference and not as yours")
	}
	k.Edition = p.edition(r)
	p.origin(r, k)
	p.owner(r, k)
	p.annotations(r, k)
	p.deals(r, k)
	if r.err != nil {
		place := p.file.at(cmp.Or(r.lines[r.bad], r.line), r.bad)
		if p.lastLine == r.line {
			place += fmt.Sprintf(", in the file's kitty number %d", p.kitties+1) // JSON is often all on one line
		}
		return fmt.Errorf("%s: %w", place, r.err)
	}
	// The highest two traits are all zeros in a number that has lost digits, and hardly ever in a real kitty.
	if p.row.HasGenes && k.Genes.Quad(genetics.Purrstige).Values()|k.Genes.Quad(genetics.Secret).Values() == 1 {
		p.warn(r, "the genes are unusually short; check that they were not cut off")
	}
	p.kitties, p.lastLine = p.kitties+1, r.line
	return p.emit(&p.row)
}

// birthTime takes the most exact time that the row has.
func (p *parser) birthTime(r *fileRow) kitty.Optional[int64] {
	const day = 24 * 60 * 60
	born, birthday := p.time(r, colBornAt), p.time(r, colBirthday)
	if born.Known && birthday.Known && max(born.Value-birthday.Value, birthday.Value-born.Value) >= day {
		p.warnOf(r, colBirthday, "the birthday was left out, because the row has another time of birth")
	}
	born = cmp.Or(born, birthday)
	switch {
	case born.Known || r.cells[colBlockTime] == "":
	case r.cells[colMatron] != "" && r.cells[colCooldown] == "" && r.cells[colFrom] == "":
		// A Birth event has the parents and no cooldown, and the kitty was born in its block.
		return p.time(r, colBlockTime)
	default:
		p.warnOf(r, colBlockTime, "the block's time was left out, because the row is not a Birth event")
	}
	return born
}

// origin reads the generation, the time of birth and the parents.
func (p *parser) origin(r *fileRow, k *kitty.Kitty) {
	text := strings.TrimPrefix(strings.ToLower(r.cells[colGeneration]), "gen")
	if n := r.number(colGeneration, text, "a generation", math.MaxUint16); n.Known {
		k.Generation = kitty.Known(uint16(n.Value))
	}
	k.BirthTime = p.birthTime(r)

	matron, sire := r.id(colMatron), r.id(colSire)
	parents := kitty.Parents{Matron: matron.Value, Sire: sire.Value}
	founder := k.Generation == kitty.Known[uint16](0) || !k.Generation.Known && matron.Known && sire.Known
	switch {
	case parents.Matron == k.ID:
		r.fail(colMatron, errors.New("a kitty cannot be its own matron"))
	case parents.Sire == k.ID:
		r.fail(colSire, errors.New("a kitty cannot be its own sire"))
	case parents == kitty.Parents{} && founder:
		k.Generation, k.Parents = kitty.Known[uint16](0), kitty.Known(parents)
	case parents.Matron != 0 && parents.Sire != 0:
		k.Parents = kitty.Known(parents)
		if k.Generation == kitty.Known[uint16](0) {
			p.warnOf(r, colGeneration, "the kitty has parents, which one of generation 0 cannot have; check the row")
		}
	case !p.row.HasGenes: // the node will give the parents with the genes
	case parents != kitty.Parents{}:
		k.Parents = kitty.Known(parents)
		p.warn(r, "only one parent is given, so kinship cannot be checked in full")
	default:
		p.warn(r, "no parents are given, so kinship cannot be checked")
	}
}

// owner prefers the seller, since a kitty at auction is held by the auction's contract.
func (p *parser) owner(r *fileRow, k *kitty.Kitty) {
	col := colOwner
	if r.cells[colSeller] != "" && k.Auction != nil {
		col = colSeller
	} else if r.cells[colSeller] != "" {
		p.warnOf(r, colSeller, "the seller was left out, because the row has no auction")
	}
	if r.cells[col] == "" {
		return
	}
	var err error
	k.Owner, err = kitty.ParseAddress(r.cells[col])
	if err != nil && !strings.HasPrefix(strings.ToLower(r.cells[col]), "0x") {
		p.warnOf(r, col, "the owner is not an address, and was left out")
	} else {
		r.fail(col, err)
	}
}

func (p *parser) annotations(r *fileRow, k *kitty.Kitty) {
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
