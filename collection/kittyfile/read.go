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
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cattery"
	"cattery/internal/hint"
)

// A File is the kitties that [Read] found.
type File struct {
	Name     string
	Kitties  []cattery.Kitty
	Warnings []string

	lines  []int32            // of each kitty
	places [numColumns]string // how a message names where each column is
}

// Place says where in the file one of the kitties stands, for a message. Given a column's name as an export has it,
// such as "genes", it also says where the file has that column.
func (f *File) Place(index int, columnName string) string {
	if index >= len(f.lines) {
		return f.Name
	}
	return f.at(int(f.lines[index]), columnNamed(columnName))
}

func (f *File) at(line int, of column) string {
	place := fmt.Sprintf("%s, line %d", f.Name, line)
	if of == colGenes && f.places[of] == "" {
		of = colKai
	}
	if of != noColumn && f.places[of] != "" {
		place += ", " + f.places[of]
	}
	return place
}

// Read reads CSV, JSON or JSON Lines, gzipped or not, in UTF-8 or (with a
// byte-order mark) UTF-16. The content tells which; name is only for messages.
// Only id and genes are required, and a kitty is the user's own unless the file
// gives another relation or calls it gone. An error names the line and column.
//
// The input is read twice. Unless it is a regular file, a large one is copied to
// a temporary file for that.
func Read(ctx context.Context, name string, r io.Reader) (File, error) {
	return readWithin(ctx, name, r, fileLimits)
}

// readWithin measures a file before it keeps any of it. Parsing its way to a
// limit would take many times as long, and gigabytes of memory.
func readWithin(ctx context.Context, name string, r io.Reader, limit limits) (File, error) {
	in := newRereader(r)
	defer in.close()
	if in.size > limit.fileSize {
		return File{}, fmt.Errorf("%s: %w", name, limit.tooLarge())
	}
	trial := &parser{file: File{Name: name}, limit: limit}
	if err := trial.read(ctx, in, trial.measureCSV, trial.measureJSON); errors.Is(err, errLimit) {
		return File{}, err
	}
	again, err := in.rewind()
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	p := &parser{file: File{Name: name}, limit: limit}
	if err := p.read(ctx, again, p.readCSV, p.readJSON); err != nil {
		return File{}, err
	}
	p.settleDates()
	p.file.Warnings = p.warnings.Lines()
	p.file.Kitties = slices.Clip(p.file.Kitties)
	return p.file, nil
}

// jsonStart tells JSON from a title in brackets above a table.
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
