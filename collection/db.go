package collection

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"

	"cattery"
	"cattery/genetics"
)

// A DB is a collection's file. It is safe for concurrent use, and other
// processes may use the file at the same time.
//
// Each operation opens the file anew. So a long-running reader notices when the
// file is created, restored or upgraded, and between operations the collection
// is one file that can be copied.
type DB struct {
	path     string // absolute
	catalog  *genetics.Catalog
	format   format
	patience time.Duration // how long to wait for another writer
	closed   atomic.Bool

	// basis is the wallets that View.Snapshot last gave, by which Apply tells a
	// wallet that was forgotten during a sync from one that the sync adds.
	basis atomic.Pointer[[]cattery.Wallet]
}

// Open opens the collection at path, and upgrades it if it has an older format.
// A missing file reads as empty, and the first write creates it. A newer format
// or another program's file is refused untouched. The catalog names the genes
// in SQL, and gives the recipes that history reports.
func Open(ctx context.Context, path string, catalog *genetics.Catalog) (*DB, error) {
	return open(ctx, path, catalog, currentFormat)
}

func open(ctx context.Context, path string, catalog *genetics.Catalog, f format) (*DB, error) {
	if path == "" {
		return nil, errors.New("the collection's file name is empty")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	db := &DB{path: path, catalog: catalog, format: f, patience: time.Minute}
	if info, err := db.stat(); err != nil {
		return nil, err
	} else if info == nil {
		return db, nil
	}
	if err := db.peek(ctx); err != nil {
		return nil, err
	}
	if err := db.read(ctx, plain, func(*conn) error { return nil }); err != nil {
		return nil, err
	}
	return db, nil
}

// Close makes later operations fail. Those under way go on to their end.
func (db *DB) Close() error {
	db.closed.Store(true)
	return nil
}

var plain = new(sqlite.Driver)

// stat returns nil if there is no file yet.
func (db *DB) stat() (fs.FileInfo, error) {
	if db.closed.Load() {
		return nil, fmt.Errorf("%s: %w", db.path, fs.ErrClosed)
	}
	info, err := os.Stat(db.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("cannot open the collection: %w", err)
	case info.IsDir():
		return nil, db.foreign("it is a directory")
	case !info.Mode().IsRegular():
		return nil, db.foreign("it is not a regular file")
	case info.Size() == 1: // which SQLite would take for empty, and overwrite
		return nil, db.foreign("it is no SQLite database")
	}
	return info, nil
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func (db *DB) dial(ctx context.Context, d *sqlite.Driver, mode string) (*conn, error) {
	return dial(ctx, d, fmt.Sprintf("%s?%s&_busy_timeout=%d&_error_rc=1", fileURI(db.path), mode, db.patience.Milliseconds()))
}

// frozen reads the file alone, with no locks and no log beside it.
const frozen = "mode=ro&immutable=1"

// peek refuses a file by its header, before an ordinary connection can tidy up
// its journal. Whatever else is wrong is left to that connection, since a file
// that is being written can look damaged from here.
func (db *DB) peek(ctx context.Context) error {
	c, err := db.dial(ctx, plain, frozen)
	if err != nil {
		return db.explain(ctx, err)
	}
	defer c.close()
	if _, err := db.version(c); err != nil && code(err) == 0 {
		return err
	}
	return nil
}
