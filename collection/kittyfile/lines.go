// This file gives the CSV and JSON readers their text with uniform line ends, and counts its lines for messages.

package kittyfile

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"slices"
)

// readAhead is the most that is read before the parsers ask for it.
const readAhead = 4096

// A lineReader gives a file's text, with "\n" for every line end, and enforces the limits on size. The CSV and JSON
// readers read ahead, and say where they are only as an offset in the text. So a lineReader keeps the offsets of the
// line ends that they have not yet passed, by which lineAt turns an offset into a line number.
type lineReader struct {
	ctx   context.Context
	r     io.Reader
	limit limits
	err   error // the first error, which every later Read returns

	raw, offset int64   // how many bytes were read from r, and how many were given out
	rowStart    int64   // the offset from which the present row's size is measured
	afterCR     bool    // the last byte was "\r", so a "\n" that follows is part of the same line end
	linesBehind int     // how many line ends lineAt has passed
	lineEnds    []int64 // the offsets of those that lineAt has not yet passed
}

func (s *lineReader) Read(b []byte) (n int, err error) {
	for n == 0 && s.err == nil && len(b) > 0 {
		switch {
		case s.ctx.Err() != nil:
			s.err = s.ctx.Err()
		case s.raw > s.limit.fileSize:
			s.err = s.limit.tooLarge()
		case s.offset-s.rowStart > s.limit.rowSize+readAhead:
			s.err = s.limit.rowTooLong()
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
func (s *lineReader) endLines(b []byte) int {
	if s.afterCR || bytes.IndexByte(b, '\r') >= 0 {
		b = s.dropReturns(b)
	}
	end := s.offset - 1
	for line := range bytes.Lines(b) {
		end += int64(len(line))
		if line[len(line)-1] == '\n' {
			s.lineEnds = append(s.lineEnds, end)
		}
	}
	return len(b)
}

func (s *lineReader) dropReturns(b []byte) []byte {
	kept := b[:0]
	for _, c := range b {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !s.afterCR {
			kept = append(kept, c)
		}
		s.afterCR = c == '\r'
	}
	return kept
}

// lineAt returns the number of the line that holds an offset. The offsets of successive calls must not decrease.
func (s *lineReader) lineAt(offset int64) int {
	passed, _ := slices.BinarySearch(s.lineEnds, offset)
	s.linesBehind, s.lineEnds = s.linesBehind+passed, s.lineEnds[passed:]
	return s.linesBehind + 1
}

// endsMidLine reports whether the text ends at offset, with no line end.
func (s *lineReader) endsMidLine(offset int64) bool {
	return errors.Is(s.err, io.EOF) && offset == s.offset && !slices.Contains(s.lineEnds, offset-1)
}

// startRow notes that a row starts at offset, so that the limit on its size counts from there. It returns its line.
func (s *lineReader) startRow(offset int64) (line int) {
	s.rowStart = offset
	return s.lineAt(offset)
}

// explainRead puts gzip's several errors for a damaged file into plain words.
func explainRead(err error) error {
	if _, corrupt := errors.AsType[flate.CorruptInputError](err); corrupt ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) {
		return errors.New("the gzip file is cut off or damaged")
	}
	return err
}
