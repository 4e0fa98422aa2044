// Package sqlitefile keeps a versioned SQLite file safely: it creates and upgrades the file, runs each operation as one
// transaction, and explains faults such as a full disk. It knows nothing of kitties.
package sqlitefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A File is an SQLite file of one format. It is safe for concurrent use, and other processes may use the file too.
//
// Each operation opens the file anew. So a long-running reader notices when the file is created, restored or upgraded,
// and between operations it is one file that can be copied.
type File struct {
	Path     string        // absolute
	Patience time.Duration // how long to wait for another writer

	format Format
	closed atomic.Bool
}

// Open opens the file at path, and upgrades it if it has an older format. A missing file reads as empty, and the first
// write creates it. A newer format or another program's file is refused untouched.
func Open(ctx context.Context, path string, format Format) (*File, error) {
	if path == "" {
		return nil, fmt.Errorf("the %s's file name is empty", format.Noun)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	db := &File{Path: path, Patience: time.Minute, format: format}
	if exists, err := db.Exists(); !exists {
		return db, err
	}
	if err := db.checkHeader(ctx); err != nil {
		return nil, err
	}
	return db, db.Read(ctx, func(*Conn) error { return nil })
}

// Close makes later operations fail. Those under way go on to their end.
func (db *File) Close() error {
	db.closed.Store(true)
	return nil
}

// Exists reports whether the file has been created.
func (db *File) Exists() (bool, error) {
	info, err := db.stat()
	return info != nil, err
}

// stat returns nil if there is no file yet.
func (db *File) stat() (fs.FileInfo, error) {
	if db.closed.Load() {
		return nil, fmt.Errorf("%s: %w", db.Path, fs.ErrClosed)
	}
	info, err := os.Stat(db.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("cannot open the %s: %w", db.format.Noun, err)
	case info.IsDir():
		return nil, db.foreign("it is a directory")
	case !info.Mode().IsRegular():
		return nil, db.foreign("it is not a regular file")
	case info.Size() == 1: // which SQLite would take for empty, and overwrite
		return nil, db.foreign("it is no SQLite database")
	}
	return info, nil
}

// creating keeps writers from a new file until create has closed it, since closing a file drops the process's locks on it.
var creating sync.Mutex

// create makes an empty file that only its owner can read, if there is none. SQLite gives its logs the file's mode.
func (db *File) create() error {
	creating.Lock()
	defer creating.Unlock()
	if info, err := db.stat(); info != nil || err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(db.Path), 0o700); err != nil {
		return fmt.Errorf("cannot create the %s: %w", db.format.Noun, err)
	}
	file, err := os.OpenFile(db.Path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil //nolint:nilerr // SQLite fails in the same way, and its error is explained
	}
	return file.Close()
}

// URI returns the name by which SQLite opens an absolute path, whatever characters it has.
func URI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func (db *File) connect(ctx context.Context, mode string) (*Conn, error) {
	dsn := fmt.Sprintf("%s?%s&_busy_timeout=%d&_error_rc=1", URI(db.Path), mode, db.Patience.Milliseconds())
	return db.open(ctx, dsn)
}

// immutable is the mode that reads the file alone, with no locks and no log beside it.
const immutable = "mode=ro&immutable=1"

// checkHeader refuses a file by its header, before an ordinary connection can tidy up
// its journal. Whatever else is wrong is left to that connection, since a file
// that is being written can look damaged from here.
func (db *File) checkHeader(ctx context.Context) error {
	c, err := db.connect(ctx, immutable)
	if err != nil {
		return db.explain(ctx, err)
	}
	defer c.close()
	if _, err := db.version(c); err != nil && Code(err) == 0 {
		return err
	}
	return nil
}
