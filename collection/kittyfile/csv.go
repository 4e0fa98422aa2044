// This file reads CSV: it finds the header and the separator, and hands each row to the parser.

package kittyfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"cattery/collection/internal/annotation"
	"cattery/internal/hint"
)

// maxTitleLines is how many lines may stand above the header.
const maxTitleLines = 100

// A header is the line that names the columns.
type header struct {
	separator rune
	names     []string
	columns   []column // what each name stands for, or noColumn
	line      int      // 0 for a bare list of ids, which has no header
	end       int64    // the offset in the text of the line that follows it
}

func headerOf(names []string) header {
	h := header{names: names}
	for _, name := range names {
		h.columns = append(h.columns, columnNamed(strings.TrimSpace(name)))
	}
	h.dropVagueColumns()
	return h
}

func (h *header) isComplete() bool { return h.has(colID) && h.hasGenes() }

// count returns how many of the header's names are columns that cattery knows.
func (h *header) count() (n int) {
	for _, col := range h.columns {
		if col != noColumn {
			n++
		}
	}
	return n
}

// agrees reports whether the rows under another header can be read by this one, as where two exports were joined: the
// columns that both have are the same, and any more that the other has are not read.
func (h *header) agrees(other *header) bool {
	n := min(len(h.columns), len(other.columns))
	return slices.Equal(h.columns[:n], other.columns[:n]) && !slices.ContainsFunc(other.columns[n:], column.isRead)
}

func (h *header) has(col column) bool { return slices.Contains(h.columns, col) }

func (h *header) hasGenes() bool { return h.has(colGenes) || h.has(colKai) }

// dropVagueColumns settles what a column called only "Kitty" or "Sire" holds. Alone, it is taken for the id. Beside a
// column such as "Sire ID" it must hold a name, and so it is not read.
func (h *header) dropVagueColumns() {
	for i, col := range h.columns {
		if slices.Contains([]string{"kitty", "matron", "sire", "mother", "father"}, foldName(h.names[i])) {
			h.columns[i] = noColumn
			if !h.has(col) {
				h.columns[i] = col
			}
		}
	}
}

func (h *header) describe(i int) string {
	return fmt.Sprintf("column %d (%s)", i+1, printable(h.names[i]))
}

func printable(name string) string {
	name, _ = annotation.TidyName(name)
	return name
}

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	// Quotes are strict, because a lazy one that is never closed would swallow
	// the kitties after it.
	rows := csv.NewReader(r)
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord = separator, -1, true
	rows.TrimLeadingSpace = separator != '\t'
	return rows
}

// findHeader looks for the header among the first lines of the text, trying each separator on each line. It takes the
// first line that names both an id and genes. If there is none, it takes the line that names an id and the most other
// columns, as long as no list of ids stands above it. For a bare list of ids it returns a header whose line is 0.
//
// rest is the text after the header, including any lines that were read in the search.
func (p *parser) findHeader(text *bufio.Reader) (best header, rest *bufio.Reader, err error) {
	var seen []byte
	var firstListLine, genesLine int
	for line := 1; line <= maxTitleLines+1 && int64(len(seen)) < p.limit.rowSize/4; line++ {
		p.input.rowStart = int64(len(seen))
		s, err := text.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return header{}, nil, fmt.Errorf("%s: %w", p.file.at(line, noColumn), err)
		}
		seen = append(seen, s...)
		for _, separator := range ",;\t|" {
			names, _ := newCSVReader(strings.NewReader(s), separator).Read()
			h := headerOf(names)
			h.separator, h.line, h.end = separator, line, int64(len(seen))
			switch kind := serviceKind(h.has); {
			case h.isComplete():
				return h, text, nil
			case kind != "" && h.count() > 1 && p.emitSale == nil:
				return header{}, nil, p.refuseService(kind)
			case h.hasGenes():
				genesLine = cmp.Or(genesLine, line)
			case h.has(colID) && firstListLine == 0 && h.count() > best.count():
				best = h
			}
		}
		if firstListLine == 0 && isIDList(s) {
			firstListLine = line
		}
	}
	const advice = "give a list of ids, or a table whose header has the columns id and genes"
	switch {
	case best.line == 0 && genesLine != 0:
		return header{}, nil, hint.With(fmt.Errorf("%s: the header has no id column", p.file.at(genesLine, noColumn)),
			advice)
	case best.line == 0 && firstListLine == 0:
		return header{}, nil, hint.With(fmt.Errorf("%s is not JSON, and has no header that names an id", p.file.Name),
			advice+"; the text must be UTF-8, or UTF-16 with a byte-order mark")
	}
	return best, bufio.NewReaderSize(io.MultiReader(bytes.NewReader(seen[best.end:]), text), readAhead), nil
}

func (p *parser) readCSV(text *bufio.Reader) error { return p.eachRecord(text, p.addRecord, p.add) }

// eachRecord calls f for each row under the header. If the file is a bare list of ids, it calls listed for each id
// instead. cutOff tells f that the file ended in the middle of the row, with cells missing and no line end.
func (p *parser) eachRecord(
	text *bufio.Reader, f func(h *header, record []string, line int, cutOff bool) error, listed func(*fileRow) error,
) error {
	h, text, err := p.findHeader(text)
	if err != nil {
		return err
	} else if h.line == 0 {
		return p.eachListed(text, listed)
	}
	for i, col := range slices.Backward(h.columns) {
		if col != noColumn {
			p.file.places[col] = h.describe(i)
		}
	}
	rows := newCSVReader(text, h.separator)
	for {
		line := p.input.startRow(h.end + rows.InputOffset())
		record, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok && (p.input.err == nil || errors.Is(p.input.err, io.EOF)) {
			return hint.With(fmt.Errorf("%s, column %d: a quote is out of place or never closed",
				p.file.at(h.line+bad.StartLine, noColumn), len(record)+1),
				`put a cell that has a quote inside quotes, and write that quote twice: "the ""best"" one"`)
		} else if ok {
			err = p.input.err
		}
		if err != nil {
			return fmt.Errorf("%s: %w", p.file.at(line, noColumn), err)
		}
		line, _ = rows.FieldPos(0)
		cutOff := len(record) < len(h.columns) && p.input.endsMidLine(h.end+rows.InputOffset())
		if err := p.countRow(h.line + line); err != nil {
			return err
		}
		if err := f(&h, record, h.line+line, cutOff); err != nil {
			return err
		}
	}
}

func (p *parser) addRecord(h *header, record []string, line int, cutOff bool) error {
	// Where files were joined, a row may be another header. A row whose id is a number cannot be, which spares
	// nearly every row the test.
	if i := slices.Index(h.columns, colID); i >= len(record) || !isNumeral(record[i]) {
		if again := headerOf(record); again.has(colID) && again.hasGenes() == h.hasGenes() && h.agrees(&again) {
			return nil
		} else if again.isComplete() {
			return hint.With(fmt.Errorf("%s: this header has other columns than the one on line %d",
				p.file.at(line, noColumn), h.line),
				"import the two tables as separate files")
		}
	}
	r := fileRow{line: line}
	blank := true
	for i, cell := range record {
		cell = strings.TrimSpace(cell)
		if cell == "" {
			continue
		}
		blank = false
		if i >= len(h.columns) {
			return hint.With(fmt.Errorf("%s, column %d: the row has more cells than the header's %d",
				p.file.at(line, noColumn), i+1, len(h.columns)),
				fmt.Sprintf("put quotes around a cell that has a %q in it", h.separator))
		}
		switch col := h.columns[i]; {
		case col == noColumn:
			p.ignore(h.names[i])
		case !col.isRead():
			p.ignore(h.names[i])
			r.set(col, cell)
		case col.isAnnotation():
			cell = fromSpreadsheetText(cell)
			fallthrough
		default:
			if !r.set(col, cell) {
				return hint.With(fmt.Errorf("%s, %s: it differs from %s, which means the same",
					p.file.at(line, noColumn), h.describe(i), p.file.places[col]),
					"remove or rename one of the two columns")
			}
		}
	}
	switch {
	case blank:
		return nil
	case r.isRemark():
		p.warn(&r, "skipped, because it has neither an id nor genes")
		return nil
	case cutOff && (h.columns[len(record)-1] == colGenes || slices.ContainsFunc(h.columns[len(record):], column.isRead)):
		// Genes or an id that lost their last digits would still be read, as the wrong ones.
		return hint.With(fmt.Errorf("%s, %s: the file ends in the middle of a row", p.file.at(line, noColumn),
			h.describe(len(record)-1)),
			"if the row is whole, end it with a line break")
	}
	return p.add(&r)
}

func isNumeral(cell string) bool {
	return cell != "" && strings.Trim(cell, "#0123456789") == ""
}
