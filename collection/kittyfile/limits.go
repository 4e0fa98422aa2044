// This file has the limits on a file's size, and a quick first pass that checks them.

package kittyfile

import (
	"bufio"
	"errors"
	"fmt"

	"cattery/internal/hint"
)

// limits bound one file.
type limits struct {
	rows     int
	rowSize  int64 // in bytes, for a line of CSV or a kitty in JSON
	fileSize int64 // in bytes, unpacked
}

// The whole game has about two million kitties.
var fileLimits = limits{rows: 3_000_000, rowSize: 1 << 20, fileSize: 2 << 30}

// errLimit is in the error for a file that is past one of the limits.
var (
	errLimit   = errors.New("the limit")
	errLongRow = fmt.Errorf("the row is longer than %w", errLimit)
)

func (l limits) tooLarge() error {
	return hint.With(fmt.Errorf("the file is larger than %w of %d MiB, unpacked", errLimit, l.fileSize>>20), "split it")
}

func (l limits) rowTooLong() error {
	return hint.With(fmt.Errorf("%w of %d KiB", errLongRow, l.rowSize>>10), "look for a quote that is never closed")
}

func (p *parser) countRow(line int) error {
	if p.rows++; p.rows > p.limit.rows {
		return hint.With(fmt.Errorf("%s: the file has more than %w of %d rows", p.file.at(line, noColumn),
			errLimit, p.limit.rows), "split it")
	}
	return nil
}

func (p *parser) measureCSV(text *bufio.Reader) error {
	skip := func(*header, []string, int, bool) error { return nil }
	return p.eachRecord(text, skip, func(*fileRow) error { return nil })
}

// measureJSON counts the objects that a jsonParser takes for kitties. It follows
// only braces and strings, because json.Decoder is over ten times as slow.
func (p *parser) measureJSON(text *bufio.Reader) error {
	var (
		depth, rowDepth   int // how many objects lie around this byte, and around a kitty
		inString, escaped bool
		key               []byte // the start of the outermost object's last string
		offset            int64
	)
	chunk := make([]byte, readAhead)
	for {
		n, err := text.Read(chunk)
		if errors.Is(err, errLongRow) {
			return nil // it may be a lost brace or quote, which the parser can name
		} else if err != nil {
			return fmt.Errorf("%s: %w", p.file.Name, err)
		}
		for i, c := range chunk[:n] {
			switch {
			case escaped:
				escaped = false
			case c == '"':
				inString = !inString
				if inString && depth == 1 {
					key = key[:0]
				}
			case inString:
				escaped = c == '\\'
				if depth == 1 && len(key) <= len("kitties") {
					key = append(key, c)
				}
			case c == '}':
				depth--
			case c == '[' && depth == 1:
				if isWrapperKey(string(key)) {
					rowDepth = 1
				}
			case c == ']' && depth == 1:
				rowDepth = 0
			case c == '{':
				depth++
				if depth-1 == rowDepth {
					if err := p.countRow(p.input.startRow(offset + int64(i) + 1)); err != nil {
						return err
					}
				}
			}
		}
		offset += int64(n)
	}
}
