package collection

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"cattery/internal/hint"
)

// maxTitleLines is how many lines may stand above the header.
const maxTitleLines = 100

// A header is the line that names the columns.
type header struct {
	separator rune
	names     []string
	fields    []field
	line      int
	end       int64 // the offset after it
}

func headerOf(names []string) header {
	h := header{names: names}
	for _, name := range names {
		h.fields = append(h.fields, fieldNamed(strings.TrimSpace(name)))
	}
	h.dropVagueColumns()
	return h
}

func (h *header) isComplete() bool { return h.has(fieldID) && h.hasGenes() }

// agrees reports whether another header has every field in the same column.
func (h *header) agrees(other *header) bool {
	n := min(len(h.fields), len(other.fields))
	return slices.Equal(h.fields[:n], other.fields[:n]) && !slices.ContainsFunc(other.fields[n:], field.isKnown)
}

func (h *header) has(f field) bool { return slices.Contains(h.fields, f) }

func (h *header) hasGenes() bool { return h.has(fieldGenes) || h.has(fieldKai) }

// dropVagueColumns ignores a column such as "Kitty" or "Sire" where another
// gives the id, since it then holds a name.
func (h *header) dropVagueColumns() {
	for i, f := range h.fields {
		if slices.Contains([]string{"kitty", "matron", "sire", "mother", "father"}, foldName(h.names[i])) {
			if h.fields[i] = noField; !h.has(f) {
				h.fields[i] = f
			}
		}
	}
}

func (h *header) column(i int) string {
	return fmt.Sprintf("column %d (%s)", i+1, printable(h.names[i]))
}

func printable(name string) string {
	name, _ = tidyName(name)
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

// findHeader returns the first line that names an id and genes, split by
// whichever separator shows that.
func (p *parser) findHeader(text *bufio.Reader) (header, error) {
	var nearest header
	var offset int64
	for line := 1; line <= maxTitleLines+1; line++ {
		p.source.startRow(offset)
		s, err := text.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return header{}, fmt.Errorf("%s: %w", p.file.at(line, noField), err)
		}
		offset += int64(len(s))
		for _, separator := range ",;\t|" {
			names, _ := newCSVReader(strings.NewReader(s), separator).Read()
			h := headerOf(names)
			if h.separator, h.line, h.end = separator, line, offset; h.isComplete() {
				return h, nil
			}
			if nearest.line == 0 && (h.has(fieldID) || h.hasGenes()) {
				nearest = h
			}
		}
	}
	const advice = "the header needs the columns id and genes, with commas, semicolons or tabs between them"
	switch {
	case nearest.has(fieldID):
		return header{}, hint.With(fmt.Errorf("%s: the header has no genes column", p.file.at(nearest.line, noField)), advice)
	case nearest.hasGenes():
		return header{}, hint.With(fmt.Errorf("%s: the header has no id column", p.file.at(nearest.line, noField)), advice)
	}
	return header{}, hint.With(fmt.Errorf("%s is not JSON, and has no header that names an id and genes", p.file.Name), advice+"; the text must be UTF-8, or UTF-16 with a byte-order mark")
}

func (p *parser) readCSV(text *bufio.Reader) error { return p.eachRecord(text, p.addRecord) }

// eachRecord calls f for the rows under the header. One is cut off if the file
// ends in it, before its last cell.
func (p *parser) eachRecord(text *bufio.Reader, f func(h *header, record []string, line int, cutOff bool) error) error {
	h, err := p.findHeader(text)
	if err != nil {
		return err
	}
	for i, of := range slices.Backward(h.fields) {
		if of != noField {
			p.file.columns[of] = h.column(i)
		}
	}
	rows := newCSVReader(text, h.separator)
	for {
		line := p.source.startRow(h.end + rows.InputOffset())
		record, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok && (p.source.err == nil || errors.Is(p.source.err, io.EOF)) {
			return hint.With(fmt.Errorf("%s, column %d: a quote is out of place or never closed", p.file.at(h.line+bad.StartLine, noField), len(record)+1),
				`put a cell that has a quote inside quotes, and write that quote twice: "the ""best"" one"`)
		} else if ok {
			err = p.source.err
		}
		if err != nil {
			return fmt.Errorf("%s: %w", p.file.at(line, noField), err)
		}
		line, _ = rows.FieldPos(0)
		cutOff := len(record) < len(h.fields) && p.source.endsMidLine(h.end+rows.InputOffset())
		if err := p.countRow(h.line + line); err != nil {
			return err
		}
		if err := f(&h, record, h.line+line, cutOff); err != nil {
			return err
		}
	}
}

func (p *parser) addRecord(h *header, record []string, line int, cutOff bool) error {
	// Where files were joined there is another header. No header has a number for its id.
	if i := slices.Index(h.fields, fieldID); i >= len(record) || !isNumeral(record[i]) {
		if again := headerOf(record); again.isComplete() && h.agrees(&again) {
			return nil
		} else if again.isComplete() {
			return hint.With(fmt.Errorf("%s: this header has other columns than the one on line %d", p.file.at(line, noField), h.line),
				"import the two tables as separate files")
		}
	}
	r := fileRow{line: line}
	blank := true
	for i, cell := range record {
		if cell = strings.TrimSpace(cell); cell == "" {
			continue
		}
		blank = false
		if i >= len(h.fields) {
			return hint.With(fmt.Errorf("%s, column %d: the row has more cells than the header's %d", p.file.at(line, noField), i+1, len(h.fields)),
				fmt.Sprintf("put quotes around a cell that has a %q in it", h.separator))
		}
		switch f := h.fields[i]; {
		case f == noField:
		case f.isWriting():
			cell = fromSpreadsheetText(cell)
			fallthrough
		default:
			if !r.set(f, cell) {
				return hint.With(fmt.Errorf("%s, %s: it differs from %s, which means the same", p.file.at(line, noField), h.column(i), p.file.columns[f]),
					"remove or rename one of the two columns")
			}
		}
	}
	switch {
	case blank:
		return nil
	case r.isRemark():
		p.warnings.add("skipped, because it has neither an id nor genes", p.file.at(line, noField))
		return nil
	case cutOff && (h.fields[len(record)-1] == fieldGenes || slices.ContainsFunc(h.fields[len(record):], field.isKnown)):
		// What is left of a number may still be a number.
		return hint.With(fmt.Errorf("%s, %s: the file ends in the middle of a row", p.file.at(line, noField), h.column(len(record)-1)),
			"if the row is whole, end it with a line break")
	}
	return p.add(&r)
}

func isNumeral(cell string) bool {
	return cell != "" && strings.Trim(cell, "#0123456789") == ""
}
