package collection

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

// A File is the kitties that [ReadKitties] found, ready for [DB.Import].
type File struct {
	Name     string
	Kitties  []cattery.Kitty
	Warnings []string

	lines   []int32           // of each kitty
	columns [numFields]string // how a message names where each field is
}

// place names where a field of one of the kitties came from.
func (f *File) place(index int32, of field) string {
	if int(index) >= len(f.lines) {
		return f.Name
	}
	return f.at(int(f.lines[index]), of)
}

func (f *File) at(line int, of field) string {
	place := fmt.Sprintf("%s, line %d", f.Name, line)
	if of == fieldGenes && f.columns[of] == "" {
		of = fieldKai
	}
	if of != noField && f.columns[of] != "" {
		place += ", " + f.columns[of]
	}
	return place
}

// ReadKitties reads CSV, JSON or JSON Lines, gzipped or not, in UTF-8 or (with a
// byte-order mark) UTF-16. The content tells which; name is only for messages.
// Only id and genes are required, and a kitty is the user's own unless the file
// gives another relation or calls it gone. An error names the line and column.
//
// The input is read twice. Unless it is a regular file, a large one is copied to
// a temporary file for that.
func ReadKitties(ctx context.Context, name string, r io.Reader) (File, error) {
	return readKitties(ctx, name, r, fileLimits)
}

// readKitties measures a file before it keeps any of it. Parsing its way to a
// limit would take many times as long, and gigabytes of memory.
func readKitties(ctx context.Context, name string, r io.Reader, limit limits) (File, error) {
	in := newTape(r)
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
	p.file.Warnings = p.warnings.list()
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
	p.source = &source{ctx: ctx, r: transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit: p.limit}
	text := bufio.NewReaderSize(p.source, readAhead)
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
		return nil, hint.With(fmt.Errorf("%s is a workbook or a zip archive", name), `save the sheet as "CSV UTF-8", or unpack the archive`)
	case bytes.HasPrefix(magic, []byte("SQLite format 3")):
		return nil, hint.With(fmt.Errorf("%s is a database", name), "open a collection with --db, or export it and import that")
	}
	return in, nil
}
