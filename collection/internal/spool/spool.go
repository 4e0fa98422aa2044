// Package spool holds bytes that may be too many for memory.
package spool

import (
	"bytes"
	"fmt"
	"os"

	"cattery/internal/hint"
)

// InMemory is the most bytes that a Spool keeps in memory. The rest are in a temporary file.
const InMemory = 4 << 20

// A Spool is written at its end, and read anywhere. The zero Spool is empty.
type Spool struct {
	file   *os.File
	inFile int64
	tail   []byte // what follows the file
}

// Len returns how many bytes have been written.
func (s *Spool) Len() int64 { return s.inFile + int64(len(s.tail)) }

// Append adds bytes at the end.
func (s *Spool) Append(b []byte) error {
	s.tail = append(s.tail, b...)
	if len(s.tail) <= InMemory {
		return nil
	}
	if err := s.flush(); err != nil {
		return hint.With(fmt.Errorf("cannot keep a temporary copy: %w", err),
			"free some space, or set TMPDIR to a directory that has some")
	}
	return nil
}

func (s *Spool) flush() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "cattery-import-*"); err != nil {
			return err
		}
		// Where an open file can be removed, not even kill -9 leaves it behind.
		os.Remove(s.file.Name())
	}
	if _, err := s.file.WriteAt(s.tail, s.inFile); err != nil {
		return err
	}
	s.inFile, s.tail = s.Len(), s.tail[:0]
	return nil
}

// ReadAt implements [io.ReaderAt].
func (s *Spool) ReadAt(b []byte, offset int64) (n int, err error) {
	if offset < s.inFile {
		n, err = s.file.ReadAt(b[:min(int64(len(b)), s.inFile-offset)], offset)
	}
	if err != nil || n == len(b) {
		return n, err
	}
	more, err := bytes.NewReader(s.tail).ReadAt(b[n:], offset+int64(n)-s.inFile)
	return n + more, err
}

// Close removes the temporary file.
func (s *Spool) Close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
