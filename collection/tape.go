package collection

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"cattery/internal/hint"
)

// tapeMemory is how much of a stream is kept in memory.
const tapeMemory = 32 << 20

// A tape is input that can be read a second time. A regular file is read again,
// and anything else is recorded.
type tape struct {
	r    io.Reader
	size int64 // of a regular file

	file     *io.SectionReader // the same file, from where it stood
	start    bytes.Buffer
	overflow *os.File
	err      error // what ended r
}

func newTape(r io.Reader) *tape {
	t := &tape{r: r}
	if f, ok := r.(*os.File); ok {
		info, statErr := f.Stat()
		at, seekErr := f.Seek(0, io.SeekCurrent)
		if statErr == nil && seekErr == nil && info.Mode().IsRegular() && info.Size() > at {
			t.size = info.Size() - at
			t.file = io.NewSectionReader(f, at, t.size)
		}
	}
	return t
}

func (t *tape) Read(b []byte) (n int, err error) {
	if t.err == nil {
		n, t.err = t.r.Read(b)
		if err := t.record(b[:n]); err != nil {
			t.err = hint.With(fmt.Errorf("cannot keep a temporary copy: %w", err), "free some space, or set TMPDIR to a directory that has some")
		}
	}
	return n, t.err
}

func (t *tape) record(b []byte) (err error) {
	switch {
	case t.file != nil:
		return nil
	case t.start.Len() < tapeMemory:
		t.start.Write(b)
		return nil
	case t.overflow == nil:
		if t.overflow, err = os.CreateTemp("", "cattery-import-*"); err != nil {
			return err
		}
		// Where an open file can be removed, not even kill -9 leaves it behind.
		os.Remove(t.overflow.Name())
	}
	_, err = t.overflow.Write(b)
	return err
}

// rewind returns all of the input, whether it has been read or not.
func (t *tape) rewind() (io.Reader, error) {
	if t.err != nil && !errors.Is(t.err, io.EOF) {
		return nil, t.err
	} else if t.file != nil {
		return t.file, nil
	}
	parts := []io.Reader{&t.start}
	if t.overflow != nil {
		if _, err := t.overflow.Seek(0, io.SeekStart); err != nil {
			return nil, err
		}
		parts = append(parts, t.overflow)
	}
	if t.err == nil {
		parts = append(parts, t.r)
	}
	return io.MultiReader(parts...), nil
}

func (t *tape) close() {
	if t.overflow != nil {
		t.overflow.Close()
		os.Remove(t.overflow.Name())
	}
}
