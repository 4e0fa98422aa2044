// This file lets a pipe be read twice, once to check its limits and once for its kitties.

package kittyfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"cattery/internal/hint"
)

// maxCopyInMemory is how much of a stream is kept in memory.
const maxCopyInMemory = 32 << 20

// A rereader is input that can be read a second time. A regular file is read again,
// and anything else is copied as it is read.
type rereader struct {
	r    io.Reader
	size int64 // of a regular file

	file     *io.SectionReader // the same file, from where it stood
	start    bytes.Buffer
	overflow *os.File
	err      error // what ended r
}

func newRereader(r io.Reader) *rereader {
	in := &rereader{r: r}
	if f, ok := r.(*os.File); ok {
		info, statErr := f.Stat()
		at, seekErr := f.Seek(0, io.SeekCurrent)
		if statErr == nil && seekErr == nil && info.Mode().IsRegular() && info.Size() > at {
			in.size = info.Size() - at
			in.file = io.NewSectionReader(f, at, in.size)
		}
	}
	return in
}

func (in *rereader) Read(b []byte) (n int, err error) {
	if in.err == nil {
		n, in.err = in.r.Read(b)
		if err := in.keep(b[:n]); err != nil {
			in.err = hint.With(fmt.Errorf("cannot keep a temporary copy: %w", err),
				"free some space, or set TMPDIR to a directory that has some")
		}
	}
	return n, in.err
}

func (in *rereader) keep(b []byte) (err error) {
	switch {
	case in.file != nil:
		return nil
	case in.start.Len() < maxCopyInMemory:
		in.start.Write(b)
		return nil
	case in.overflow == nil:
		if in.overflow, err = os.CreateTemp("", "cattery-import-*"); err != nil {
			return err
		}
		// Where an open file can be removed, not even kill -9 leaves it behind.
		os.Remove(in.overflow.Name())
	}
	_, err = in.overflow.Write(b)
	return err
}

// rewind returns all of the input, whether it has been read or not.
func (in *rereader) rewind() (io.Reader, error) {
	if in.err != nil && !errors.Is(in.err, io.EOF) {
		return nil, in.err
	} else if in.file != nil {
		return in.file, nil
	}
	parts := []io.Reader{&in.start}
	if in.overflow != nil {
		if _, err := in.overflow.Seek(0, io.SeekStart); err != nil {
			return nil, err
		}
		parts = append(parts, in.overflow)
	}
	if in.err == nil {
		parts = append(parts, in.r)
	}
	return io.MultiReader(parts...), nil
}

func (in *rereader) close() {
	if in.overflow != nil {
		in.overflow.Close()
		os.Remove(in.overflow.Name())
	}
}
