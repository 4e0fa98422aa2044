package collection

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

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

// hasLog reports whether part of the collection may lie in a file beside it.
func (db *DB) hasLog() bool {
	path, _ := filepath.EvalSymlinks(db.path)
	for _, suffix := range []string{"-wal", "-journal"} {
		if info, err := os.Stat(path + suffix); err == nil && info.Size() > 0 {
			return true
		}
	}
	return false
}

// read calls f in one read transaction.
func (db *DB) read(ctx context.Context, d *sqlite.Driver, f func(*conn) error) error {
	info, err := db.stat()
	if err != nil {
		return err
	}
	if info == nil {
		return db.readEmpty(ctx, d, f)
	}
	c, version, isFrozen, err := db.beginRead(ctx, d)
	if err != nil {
		return db.explain(ctx, err)
	}
	if version != db.format.version() {
		c.close()
		if version == 0 {
			return db.readEmpty(ctx, d, f)
		}
		if err := db.write(ctx, func(*conn) error { return nil }); err != nil {
			return fmt.Errorf("cannot upgrade the collection from format %d: %w", version, err)
		}
		return db.read(ctx, d, f)
	}
	defer c.close()
	err = f(c)
	if isFrozen {
		if after, _ := db.stat(); after != nil && !after.ModTime().Equal(info.ModTime()) {
			return fmt.Errorf("%s was changed while it was being read: try again", db.path)
		}
	}
	return db.explain(ctx, err)
}

// beginRead starts a transaction. SQLite makes two files beside the collection
// even to read it. They cannot be made in a read-only directory or on a full
// disk, and beside a read-only collection they would stay behind, so in those
// cases it is read frozen.
func (db *DB) beginRead(ctx context.Context, d *sqlite.Driver) (c *conn, version int, isFrozen bool, err error) {
	begin := func(mode string) error {
		if c, err = db.dial(ctx, d, mode); err != nil {
			return err
		}
		if readOnly, _ := c.raw.IsReadOnly("main"); readOnly && mode != frozen && !db.hasLog() {
			err = fs.ErrPermission
		} else if err = c.exec("BEGIN"); err == nil {
			version, err = db.version(c)
		}
		if err != nil {
			c.close()
		}
		return err
	}
	err = begin("mode=rw")
	cannotWrite := []int{sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}
	if (errors.Is(err, fs.ErrPermission) || slices.Contains(cannotWrite, code(err))) && !db.hasLog() {
		isFrozen, err = true, begin(frozen)
	}
	return c, version, isFrozen, err
}

// readEmpty calls f on a collection in memory that has nothing in it.
func (db *DB) readEmpty(ctx context.Context, d *sqlite.Driver, f func(*conn) error) error {
	c, err := dial(ctx, d, ":memory:")
	if err != nil {
		return err
	}
	defer c.close()
	if err := c.exec("BEGIN"); err != nil {
		return err
	}
	if err := db.upgrade(c); err != nil {
		return err
	}
	return db.explain(ctx, f(c))
}

// write calls f in one write transaction, and creates the file if need be.
func (db *DB) write(ctx context.Context, f func(*conn) error) error {
	if _, err := db.stat(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(db.path), 0o700); err != nil {
		return fmt.Errorf("cannot create the collection: %w", err)
	}
	c, err := db.dial(ctx, plain, "mode=rwc")
	if err != nil {
		return db.explain(ctx, err)
	}
	defer c.close()
	if readOnly, _ := c.raw.IsReadOnly("main"); readOnly {
		return db.readOnly()
	}
	return db.explain(ctx, db.transact(c, f))
}

func (db *DB) transact(c *conn, f func(*conn) error) error {
	if version, err := db.version(c); err != nil {
		return err
	} else if version == 0 {
		// Created before the log is switched on, so that the file itself always
		// has the header that peek looks for.
		if err := db.commit(c, func(*conn) error { return nil }); err != nil {
			return err
		}
	}
	// With a write-ahead log, readers and a writer do not wait for each other.
	// The switch can lose a race without waiting, and the next write tries again.
	if err := c.exec("PRAGMA journal_mode = WAL"); err != nil && code(err) != sqlite3.SQLITE_BUSY {
		return err
	}
	// The cache grows only as needed. A small one would spill the indexes of a
	// large import to the log again and again.
	if err := c.exec("PRAGMA synchronous = FULL; PRAGMA cache_size = -262144"); err != nil {
		return err
	}
	return db.commit(c, f)
}

func (db *DB) commit(c *conn, f func(*conn) error) error {
	if err := c.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	if err := db.upgrade(c); err != nil {
		return err
	}
	if err := f(c); err != nil {
		return err
	}
	if err := c.ctx.Err(); err != nil {
		return err
	}
	// Not cancellable: the driver would call a commit failed that had succeeded.
	_, err := c.raw.ExecContext(context.Background(), "COMMIT", nil)
	return err
}

// amend is write for a change to something that must already be on record. It
// leaves no new file behind when it fails for want of that.
func (db *DB) amend(ctx context.Context, f func(*conn) error) error {
	if info, err := db.stat(); err == nil && info == nil {
		return db.readEmpty(ctx, plain, f)
	}
	return db.write(ctx, f)
}
