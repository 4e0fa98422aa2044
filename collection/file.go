package collection

import (
	"bufio"
	"bytes"
	"compress/flate"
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
	packed := bufio.NewReader(r)
	r = packed
	switch magic, _ := packed.Peek(16); {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		unpacked, err := gzip.NewReader(packed)
		if err != nil {
			return File{}, fmt.Errorf("%s: %w", name, explainRead(err))
		}
		r = unpacked
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")), bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0")):
		return File{}, hint.With(fmt.Errorf("%s is a workbook or a zip archive", name), `save the sheet as "CSV UTF-8", or unpack the archive`)
	case bytes.HasPrefix(magic, []byte("SQLite format 3")):
		return File{}, hint.With(fmt.Errorf("%s is a database", name), "open a collection with --db, or export it and import that")
	}
	p := &parser{file: File{Name: name}, limit: limit}
	p.source = &source{r: transform.NewReader(r, unicode.BOMOverride(transform.Nop)), limit: limit}
	text := bufio.NewReaderSize(p.source, readAhead)
	start, err := text.Peek(readAhead)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return File{}, fmt.Errorf("%s: %w", name, err)
	case err != nil && len(bytes.TrimSpace(start)) == 0:
		return File{}, fmt.Errorf("%s is empty", name)
	case jsonStart.Match(start):
		err = p.readJSON(text)
	default:
		err = p.readCSV(text)
	}
	if err != nil {
		return File{}, err
	}
	p.settleDates()
	p.file.Warnings = p.warnings.list()
	p.file.Kitties = slices.Clip(p.file.Kitties)
	return p.file, nil
}

// readAhead is the most that is read before the parsers ask for it.
const readAhead = 4096

// A source is a file's text, with "\n" for every line end. It enforces the
// limits on size, and can tell the line of any place that is not yet behind.
type source struct {
	r     io.Reader
	limit limits
	err   error // once there is one, the only result

	raw, offset int64 // how much was read, and how much given out
	rowStart    int64
	afterCR     bool
	linesBehind int
	lineEnds    []int64 // the offsets of those that lineAt has not yet passed
}

func (s *source) Read(b []byte) (n int, err error) {
	for n == 0 && s.err == nil && len(b) > 0 {
		switch {
		case s.raw > s.limit.fileSize:
			s.err = hint.With(fmt.Errorf("the file is larger than the limit of %d MiB, unpacked", s.limit.fileSize>>20), "split it")
		case s.offset-s.rowStart > s.limit.rowSize+readAhead:
			s.err = hint.With(fmt.Errorf("the row is longer than the limit of %d KiB", s.limit.rowSize>>10), "look for a quote that is never closed")
		default:
			n, err = s.r.Read(b[:min(len(b), readAhead)])
			s.raw += int64(n)
			n, s.err = s.endLines(b[:n]), explainRead(err)
			s.offset += int64(n)
		}
	}
	if n > 0 {
		return n, nil
	}
	return 0, s.err
}

// endLines rewrites the line ends in b, notes them, and returns the new length.
func (s *source) endLines(b []byte) (n int) {
	for _, c := range b {
		skip := s.afterCR && c == '\n'
		if s.afterCR = c == '\r'; skip {
			continue
		}
		if c == '\r' || c == '\n' {
			c, s.lineEnds = '\n', append(s.lineEnds, s.offset+int64(n))
		}
		b[n] = c
		n++
	}
	return n
}

// lineAt returns the line of an offset, which must not be before the last one.
func (s *source) lineAt(offset int64) int {
	passed, _ := slices.BinarySearch(s.lineEnds, offset)
	s.linesBehind, s.lineEnds = s.linesBehind+passed, s.lineEnds[passed:]
	return s.linesBehind + 1
}

// endsMidLine reports whether the text ends at offset, with no line end.
func (s *source) endsMidLine(offset int64) bool {
	return errors.Is(s.err, io.EOF) && offset == s.offset && !slices.Contains(s.lineEnds, offset-1)
}

// startRow gives the text from offset on a whole row's allowance.
func (s *source) startRow(offset int64) (line int) {
	s.rowStart = offset
	return s.lineAt(offset)
}

func explainRead(err error) error {
	if _, corrupt := errors.AsType[flate.CorruptInputError](err); corrupt ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) {
		return errors.New("the gzip file is cut off or damaged")
	}
	return err
}
