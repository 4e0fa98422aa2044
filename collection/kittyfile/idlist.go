// This file reads a bare list of ids, with line ends, commas, semicolons or spaces between them.

package kittyfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"cattery/internal/hint"
)

var (
	// listWord matches a quoted cell, an id with a "#" and commas for thousands, or a run of anything but separators.
	listWord = regexp.MustCompile(`"[^"]*"|#[1-9]\d{0,2}(?:,\d{3}\b)+|[^\s,;|]+`)
	// oneOrTwoIDs matches what could be one id with its thousands set off, or several ids.
	oneOrTwoIDs = regexp.MustCompile(`^(?:[1-9]\d{0,2}|[1-9][, ]\d{3})[, ]\d{3}$`)
	listComment = regexp.MustCompile(`^(?:#\s*[^\s\d]|//)`)
)

// splitList returns the words of one line. The line is ambiguous if it may be one id or two, as "12,345" may.
func splitList(line string) (words []string, ambiguous bool) {
	line = strings.Trim(line, " \t\n,;")
	if oneOrTwoIDs.MatchString(line) {
		// No id is written with a zero in front, so 1,001 is one id.
		return []string{line}, !strings.Contains(line, ",0") && !strings.Contains(line, " 0")
	}
	for part := range strings.SplitSeq(strings.ReplaceAll(line, "# ", "#"), ", ") {
		if part != line && oneOrTwoIDs.MatchString(part) && strings.Contains(part, ",") {
			words = append(words, part) // as in "1,001, 3,043"
			continue
		}
		for _, word := range listWord.FindAllString(part, -1) {
			words = append(words, strings.Trim(word, `"'`))
		}
	}
	return words, false
}

// isIDList reports whether a line has ids and nothing else.
func isIDList(line string) bool {
	words, _ := splitList(line)
	for _, word := range words {
		var r fileRow
		r.set(colID, word)
		if !r.id(colID).Known || r.err != nil {
			return false
		}
	}
	return len(words) > 0
}

// eachListed calls f for each id of a bare list. Words above the first id are a title.
func (p *parser) eachListed(text *bufio.Reader, f func(*fileRow) error) error {
	var offset int64
	var started, lastWasRow bool
	for {
		number := p.input.startRow(offset)
		line, err := text.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("%s: %w", p.file.at(number, noColumn), err)
		} else if line == "" {
			return nil
		}
		offset += int64(len(line))
		line = strings.TrimSpace(line)
		words, ambiguous := splitList(line)
		if len(words) == 0 || listComment.MatchString(line) {
			continue
		}
		if !started && !unicode.IsDigit(rune(line[0])) && !isIDList(line) {
			p.warn(&fileRow{line: number}, "skipped as a title, because it is not a list of ids")
			continue
		}
		// Two full lines of several numbers may be a table that has lost its header, whose other columns are not ids.
		isRow := len(words) > 1 && !strings.HasSuffix(line, ",")
		if ambiguous || isRow && lastWasRow {
			return hint.With(fmt.Errorf("%s: %.40q is ambiguous: it may be one kitty or several",
				p.file.at(number, noColumn), line),
				"write one id on each line in digits alone, or put a header that has an id column above a table")
		}
		started, lastWasRow = true, isRow
		for _, word := range words {
			r := fileRow{line: number}
			r.set(colID, word)
			if len(words) > 1 && len(word) > 1 && word[0] == '0' && word[1] != 'x' {
				return hint.With(fmt.Errorf("%s: %.40q may be the end of a longer id", p.file.at(number, noColumn), word),
					"write the ids in digits alone")
			}
			if err := cmp.Or(p.countRow(number), f(&r)); err != nil {
				return err
			}
		}
	}
}
