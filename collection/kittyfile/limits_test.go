package kittyfile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"cattery/collection/internal/spool"
	"cattery/internal/testkit"
)

// endless repeats a text for ever.
type endless struct {
	text string
	read int
}

func (e *endless) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(b)
	return len(b), nil
}

func TestLimitsStopEndlessInput(t *testing.T) {
	limit := limits{rows: 1000, rowSize: 16 << 10, fileSize: 1 << 20}
	const longRow, manyRows = "longer than the limit of 16 KiB", "limit of 1000 rows"
	for _, c := range []struct{ start, repeat, says string }{
		{"", "x", longRow},
		{"", "title\n", "has no header"},
		{cleanHeader, "x", longRow},
		{cleanHeader, "\n", longRow},
		{cleanHeader + `"`, cleanRow, longRow},
		{cleanHeader, cleanRow, manyRows},
		{cleanHeader, ",\n", manyRows},
		{"x," + cleanHeader, strings.Repeat("x", 10_000) + "," + cleanRow, "limit of 1 MiB"},
		{`[{"name": "`, "x", longRow},
		{`{"x": `, "[", "f, line 1"},
		{"{", `"x": 1,`, longRow},
		{"[", cleanObject + ",", manyRows},
		{cleanObject, "[]", longRow},
		{"", "1001\n", manyRows},
		{"id\n", "1001\n", manyRows},
		{"", "1001,", longRow},
	} {
		rest := &endless{text: c.repeat}
		_, err := readWithin(t.Context(), "f", io.MultiReader(strings.NewReader(c.start), rest), limit)
		fails(t, err, c.says)
		if c.says == longRow && rest.read > int(limit.fileSize)/8 {
			t.Errorf("%q: read %d bytes before refusing", c.start, rest.read)
		}
	}

	// A JSON array on one line is limited by the kitty, not by the line.
	file, err := readWithin(t.Context(), "f", strings.NewReader("["+strings.Repeat(cleanObject+",", 999)+cleanObject+"]"), limit)
	check(t, err)
	equal(t, "kitties", len(file.Kitties), 1000)
}

// sources gives a text in each of the ways in which one can come.
func sources(t *testing.T, text string) map[string]io.Reader {
	return map[string]io.Reader{
		"a stream": iotest.HalfReader(strings.NewReader(text)),
		"a file":   onDisk(t, text),
		"gzip":     onDisk(t, gzipped(text)),
		"UTF-16":   strings.NewReader(utf16(unicode.LittleEndian, text)),
	}
}

func onDisk(t *testing.T, text string) *os.File {
	path := filepath.Join(t.TempDir(), "kitties")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	f := testkit.Must(os.Open(path))
	t.Cleanup(func() { f.Close() })
	return f
}

func TestAFilePastTheLimitIsRefusedUnparsed(t *testing.T) {
	// What only looks like a row must not be counted.
	const (
		row    = "1001,2,10,20,\"Zoë\n\"\"\n\"," + hex1001 + "\r\n\n"
		object = `{"id":1001,"note":"\\\"}{\\","name":"kitties","cattributes":[{},{}],"sire":{"id":2},"genes":"` + hex1001 + `"}`
	)
	tenRows := fileLimits
	tenRows.rows = 10
	for name, c := range map[string]struct {
		start, kitty, end string
		most              int
	}{
		"CSV":        {"A 5\" title\n" + cleanHeader, row, "", 10},
		"JSON Lines": {"", object + "\n", "", 10},
		"an array":   {"[", object + ",", object + "]", 9},
		"a wrapper":  {`{"pages": [{}, {}], "Kitties": [`, object + ",", object + `], "next": [{}]}`, 8},
	} {
		for how, r := range sources(t, c.start+strings.Repeat(c.kitty, c.most)+c.end) {
			if _, err := readWithin(t.Context(), "f", r, tenRows); err != nil {
				t.Errorf("%s from %s, at the limit: %v", name, how, err)
			}
		}
		// The first row is wrong too, and would be the error if it were parsed.
		wrong := strings.Replace(c.kitty, "1001", "-1", 1)
		for how, r := range sources(t, c.start+wrong+strings.Repeat(c.kitty, c.most)+c.end) {
			t.Log(name, "from", how)
			_, err := readWithin(t.Context(), "f", r, tenRows)
			fails(t, err, "limit of 10 rows")
		}
	}
}

func TestAFileIsRefusedByItsSize(t *testing.T) {
	f := onDisk(t, strings.Repeat("x", 1<<20+1))
	_, err := readWithin(t.Context(), "f", f, limits{rows: 10, rowSize: 10, fileSize: 1 << 20})
	fails(t, err, "f: the file is larger than the limit of 1 MiB")
}

func TestALostBraceIsNoLongRow(t *testing.T) {
	text := `{"id": 1,` + strings.Repeat("\n"+cleanObject, 200)
	_, err := readWithin(t.Context(), "f", strings.NewReader(text), limits{rows: 1000, rowSize: 1 << 10, fileSize: 1 << 20})
	fails(t, err, "f, line 2: this is not valid JSON")
}

func TestALargeStreamIsReadWhole(t *testing.T) {
	const rows = 70
	text := "x," + cleanHeader + strings.Repeat(strings.Repeat("x", spool.InMemory/64)+","+cleanRow, rows)
	useTemp := func(dir string) {
		t.Setenv("TMPDIR", dir)
		t.Setenv("TMP", dir)
	}
	dir := t.TempDir()
	useTemp(dir)
	equal(t, "kitties", len(testkit.Must(read(text)).Kitties), rows)
	equal(t, "files left behind", len(testkit.Must(os.ReadDir(dir))), 0)

	useTemp(filepath.Join(dir, "missing"))
	_, err := read(text)
	fails(t, err, "f: cannot keep a temporary copy", "TMPDIR")
}

// An error that comes only once must not pass for the end of the file.
func TestAReadThatFailsGivesNoKitties(t *testing.T) {
	for _, text := range []string{cleanHeader + strings.Repeat(cleanRow, 100), strings.Repeat(cleanObject, 100)} {
		_, err := readFrom(t.Context(), "f", iotest.TimeoutReader(strings.NewReader(text)))
		equal(t, "a failed read", errors.Is(err, iotest.ErrTimeout), true)

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err = readFrom(ctx, "f", strings.NewReader(text))
		equal(t, "a cancelled read", errors.Is(err, context.Canceled), true)
	}
}
