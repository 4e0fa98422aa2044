package collection

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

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
