// This file is where reading starts: it unpacks and decodes a file, and tells CSV from JSON.

package kittyfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cattery/internal/hint"
	"cattery/kitty"
)

// A Row is what one row of a file says of a kitty.
type Row struct {
	kitty.Kitty
	HasGenes bool // false if the row gives only an id, and perhaps a name or a state
	Line     int
}

// A Report is what there is to say of a file that was read.
type Report struct {
	Name    string
	Notes   hint.Notes // warnings of what was doubtful or left out
	Ignored []string   // the columns, or keys, that had something in them and mean nothing to cattery

	places [numColumns]string // how a message names where each column is
}

// Place names a line of the file, for a message. Given a column's name as an export has it, such as "genes", it also
// says where the file has that column.
func (r *Report) Place(line int, columnName string) string {
	if line == 0 {
		return r.Name
	}
	return r.at(line, columnNamed(columnName))
}

func (r *Report) at(line int, col column) string {
	place := fmt.Sprintf("%s, line %d", r.Name, line)
	if col == colGenes && r.places[col] == "" {
		col = colKai
	}
	if col != noColumn && r.places[col] != "" {
		place += ", " + r.places[col]
	}
	return place
}

// Each calls f for every row of a file, in little memory. The row is reused: to keep it, copy it.
//
// The file is CSV, JSON, JSON Lines or a bare list of ids, gzipped or not, in UTF-8 or (with a byte-order mark) UTF-16.
// The content tells which; name is only for messages. Only an id is required, and a kitty is the user's own unless the
// file gives another relation or calls it gone. An error names the line and column, and may come after calls of f.
//
// The input is read more than once. Unless it is a regular file, a large one is copied to a temporary file for that.
func Each(ctx context.Context, name string, r io.Reader, f func(*Row) error) (Report, error) {
	return (&parser{file: Report{Name: name}, limit: fileLimits, emit: f}).parse(ctx, r)
}

// parse reads the input up to three times. A quick first pass checks the limits, since parsing its way to one would
// take many times as long. The second gives out the rows. If that meets a date such as 01/02/2018, a third pass looks
// through the whole file for other dates that tell whether the day comes first.
func (p *parser) parse(ctx context.Context, r io.Reader) (Report, error) {
	in := newRereader(r)
	defer in.copied.Close()
	if in.file != nil && in.file.Size() > p.limit.fileSize {
		return Report{}, fmt.Errorf("%s: %w", p.file.Name, p.limit.tooLarge())
	}
	another := func() *parser {
		quiet := &parser{file: Report{Name: p.file.Name}, limit: p.limit, emit: func(*Row) error { return nil }}
		if p.emitSale != nil {
			quiet.emitSale, quiet.latest = func(kitty.SaleRecord) error { return nil }, p.latest
		}
		return quiet
	}
	trial := another()
	if err := trial.read(ctx, in.fromStart(), trial.measureCSV, trial.measureJSON); errors.Is(err, errLimit) {
		return Report{}, err
	}
	if in.err != nil && !errors.Is(in.err, io.EOF) {
		return Report{}, fmt.Errorf("%s: %w", p.file.Name, in.err)
	}
	p.dates.wholeFile = sync.OnceValue(func() dateOrder {
		ahead := another()
		_ = ahead.read(ctx, in.fromStart(), ahead.readCSV, ahead.readJSON) // p will meet any error itself, and report it
		return ahead.dates.dateOrder
	})
	if err := p.read(ctx, in.fromStart(), p.readCSV, p.readJSON); err != nil {
		return Report{}, err
	}
	p.file.Notes = p.warnings.Notes()
	return p.file, nil
}

// jsonStart matches the start of JSON, but not a title in brackets, such as "[My kitties]", above a table.
var jsonStart = regexp.MustCompile(`^\s*(\{\s*("|\}|$)|\[\s*([{\[\]"\d]|$))`)

// read gives a file's text to the function for its format.
func (p *parser) read(ctx context.Context, r io.Reader, asCSV, asJSON func(*bufio.Reader) error) error {
	r, err := unpack(p.file.Name, r)
	if err != nil {
		return err
	}
	p.input = &lineReader{ctx: ctx, r: transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit: p.limit}
	text := bufio.NewReaderSize(p.input, readAhead)
	switch start, err := text.Peek(readAhead); {
	case err != nil && !errors.Is(err, io.EOF):
		return fmt.Errorf("%s: %w", p.file.Name, err)
	case err != nil && len(bytes.TrimSpace(start)) == 0:
		return fmt.Errorf("%s is empty", p.file.Name)
	case jsonStart.Match(start):
		return asJSON(text)
	}
	return asCSV(text)
}

// unpack opens a gzipped file, and refuses the kinds that are often taken for text.
func unpack(name string, r io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(r, 64<<10)
	switch magic, err := in.Peek(16); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%s: %w", name, err)
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		text, err := gzip.NewReader(in)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, explainRead(err))
		}
		return text, nil
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")), bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0")):
		return nil, hint.With(fmt.Errorf("%s is a workbook or a zip archive", name),
			`save the sheet as "CSV UTF-8", or unpack the archive`)
	case bytes.HasPrefix(magic, []byte("SQLite format 3")):
		return nil, hint.Withf(fmt.Errorf("%s is a database", name),
			"open a collection with %s, or export it and import that", hint.DB)
	}
	return in, nil
}
