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

// Every error for a file that is past a limit wraps errLimit, whose words stand in the middle of the message.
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

// measureCSV counts the rows of a table or a list of ids, without reading kitties from them.
func (p *parser) measureCSV(text *bufio.Reader) error {
	skip := func(*header, []string, int, bool) error { return nil }
	return p.eachRecord(text, skip, func(*fileRow) error { return nil })
}

// measureJSON counts the objects that a jsonParser would take for kitties. It follows only braces and strings, so
// that a file with too many is refused in under a tenth of the time that parsing it takes.
//
// It may count too few, as in JSON that is not valid. That only delays the refusal, since the parser counts again.
func (p *parser) measureJSON(text *bufio.Reader) error {
	var (
		depth, rowDepth   int // how many objects enclose this byte, and how many enclose a kitty
		inString, escaped bool
		key               []byte // the start of the last string in the outermost object, which is the key of any "["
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
				if depth == 1 && len(key) <= len("auctions") {
					key = append(key, c)
				}
			case c == '}':
				depth--
			case c == '[' && rowDepth == 0:
				if depth == 1 && isWrapperKey(string(key)) || depth == 2 && string(key) == "data" {
					rowDepth = depth
				}
			case c == ']' && depth == rowDepth:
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
