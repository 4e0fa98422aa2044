package collection

import (
	"bufio"
	"bytes"
	"compress/gzip"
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

// The limits on one file. The whole game has about two million kitties.
const (
	MaxRows     = 3_000_000
	MaxRowSize  = 1 << 20 // in bytes, for a line of CSV or a kitty in JSON
	MaxFileSize = 2 << 30 // in bytes, unpacked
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
func ReadKitties(name string, r io.Reader) (File, error) {
	return readKitties(name, r, limits{MaxRows, MaxRowSize, MaxFileSize})
}

type limits struct {
	rows              int
	rowSize, fileSize int64
}

// jsonStart tells JSON from a title in brackets above a table.
var jsonStart = regexp.MustCompile(`^\s*(\{\s*("|\}|$)|\[\s*([{\[\]"\d]|$))`)

func readKitties(name string, r io.Reader, limit limits) (File, error) {
	p := &parser{file: File{Name: name}, limit: limit}
	in := bufio.NewReader(r)
	var err error
	switch magic, _ := in.Peek(16); {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		err = p.readGzip(in)
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")), bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0")):
		err = hint.With(fmt.Errorf("%s is a workbook or a zip archive", name), `save the sheet as "CSV UTF-8", or unpack the archive`)
	case bytes.HasPrefix(magic, []byte("SQLite format 3")):
		err = hint.With(fmt.Errorf("%s is a database", name), "open a collection with --db, or export it and import that")
	default:
		err = p.readText(in)
	}
	if err != nil {
		return File{}, err
	}
	p.settleDates()
	p.file.Warnings = p.warnings.list()
	p.file.Kitties = slices.Clip(p.file.Kitties)
	return p.file, nil
}

// errLimit is in the error for a file that is past one of the limits.
var errLimit = errors.New("the limit")

// readGzip measures the start of a file before it keeps any of it, because a few
// megabytes can unpack to more kitties than there is memory for.
func (p *parser) readGzip(r io.Reader) error {
	unpack := func(p *parser, r io.Reader) error {
		text, err := gzip.NewReader(r)
		if err != nil {
			return fmt.Errorf("%s: %w", p.file.Name, explainRead(err))
		}
		return p.readText(text)
	}
	var start bytes.Buffer
	trial := &parser{file: File{Name: p.file.Name}, limit: p.limit, measuring: true}
	if err := unpack(trial, io.TeeReader(io.LimitReader(r, 32<<20), &start)); errors.Is(err, errLimit) {
		return err
	}
	return unpack(p, io.MultiReader(&start, r))
}

func (p *parser) readText(r io.Reader) error {
	p.source = &source{r: transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit: p.limit}
	text := bufio.NewReaderSize(p.source, readAhead)
	switch start, err := text.Peek(readAhead); {
	case err != nil && !errors.Is(err, io.EOF):
		return fmt.Errorf("%s: %w", p.file.Name, err)
	case err != nil && len(bytes.TrimSpace(start)) == 0:
		return fmt.Errorf("%s is empty", p.file.Name)
	case jsonStart.Match(start):
		return p.readJSON(text)
	}
	return p.readCSV(text)
}
