// This file runs each read and each write as one transaction, on a connection of its own.

package sqlitefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	sqlite3 "modernc.org/sqlite/lib"
)

// hasLog reports whether part of the database may lie in a file beside it.
func (db *File) hasLog() bool {
	path, _ := filepath.EvalSymlinks(db.Path)
	for _, suffix := range []string{"-wal", "-journal"} {
		if info, err := os.Stat(path + suffix); err == nil && info.Size() > 0 {
			return true
		}
	}
	return false
}

// Read calls f in one read transaction.
func (db *File) Read(ctx context.Context, f func(*Conn) error) error { return db.read(ctx, true, f) }

func (db *File) read(ctx context.Context, upgrade bool, f func(*Conn) error) error {
	info, err := db.stat()
	if err != nil {
		return err
	}
	if info == nil {
		return db.readEmpty(ctx, f)
	}
	c, version, isImmutable, err := db.beginRead(ctx)
	if err != nil {
		return db.explain(ctx, err)
	}
	if upgrade && version != db.format.version() {
		c.close()
		if version == 0 {
			return db.readEmpty(ctx, f)
		}
		err := db.Write(ctx, func(*Conn) error { return nil })
		if errors.Is(err, ErrReadOnly) || errors.Is(err, ErrDiskFull) {
			if since := db.format.SameTablesSince; since > 0 && version >= since {
				return db.read(ctx, false, f)
			}
			return db.readUpgradedCopy(ctx, f)
		} else if err != nil {
			return fmt.Errorf("cannot upgrade the %s from format %d: %w", db.format.Noun, version, err)
		}
		return db.Read(ctx, f)
	}
	defer c.close()
	err = f(c)
	if isImmutable {
		if after, _ := db.stat(); after != nil && !after.ModTime().Equal(info.ModTime()) {
			return fmt.Errorf("%s was changed while it was being read: try again", db.Path)
		}
	}
	return err
}

// beginRead starts a transaction. SQLite makes two files beside the database
// even to read it. They cannot be made in a read-only directory or on a full
// disk, and beside a read-only database they would stay behind, so in those
// cases it is read as immutable.
func (db *File) beginRead(ctx context.Context) (c *Conn, version int, isImmutable bool, err error) {
	begin := func(mode string) error {
		if c, err = db.connect(ctx, mode); err != nil {
			return err
		}
		if readOnly, _ := c.raw.IsReadOnly("main"); readOnly && mode != immutable && !db.hasLog() {
			err = fs.ErrPermission
		} else if err = c.Exec("BEGIN"); err == nil {
			version, err = db.version(c)
		}
		if err != nil {
			c.close()
		}
		return err
	}
	err = begin("mode=rw")
	cannotWrite := []int{sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}
	if (errors.Is(err, fs.ErrPermission) || slices.Contains(cannotWrite, Code(err))) && !db.hasLog() {
		isImmutable, err = true, begin(immutable)
	}
	return c, version, isImmutable, err
}

// readUpgradedCopy calls f on a temporary copy, for a file of an older format that cannot be written.
func (db *File) readUpgradedCopy(ctx context.Context, f func(*Conn) error) error {
	dir, err := os.MkdirTemp("", "cattery-upgrade-*")
	if err != nil {
		return fmt.Errorf("cannot upgrade the %s, nor a copy of it: %w", db.format.Noun, err)
	}
	defer os.RemoveAll(dir)
	copied := &File{Path: filepath.Join(dir, filepath.Base(db.Path)), format: db.format}
	c, _, _, err := db.beginRead(ctx)
	if err != nil {
		return db.explain(ctx, err)
	}
	err = c.Exec("COMMIT; VACUUM INTO ?", URI(copied.Path))
	c.close()
	if err == nil {
		err = copied.Write(ctx, func(*Conn) error { return nil })
	}
	if err != nil {
		return fmt.Errorf("cannot upgrade the %s, nor a copy of it: %w", db.format.Noun, copied.explain(ctx, err))
	}
	return copied.Read(ctx, f)
}

// readEmpty calls f on a database in memory that has nothing in it.
func (db *File) readEmpty(ctx context.Context, f func(*Conn) error) error {
	c, err := db.open(ctx, ":memory:")
	if err != nil {
		return err
	}
	defer c.close()
	if err := c.Exec("BEGIN"); err != nil {
		return err
	}
	if err := db.upgrade(c); err != nil {
		return err
	}
	return f(c)
}

// Write calls f in one write transaction, and creates the file if need be.
func (db *File) Write(ctx context.Context, f func(*Conn) error) error {
	if err := db.create(); err != nil {
		return err
	}
	c, err := db.connect(ctx, "mode=rwc")
	if err != nil {
		return db.explain(ctx, err)
	}
	defer c.close()
	if readOnly, _ := c.raw.IsReadOnly("main"); readOnly {
		return db.readOnly()
	}
	return db.explain(ctx, db.transact(c, f))
}

func (db *File) transact(c *Conn, f func(*Conn) error) error {
	if version, err := db.version(c); err != nil {
		return err
	} else if version == 0 {
		// Created before the log is switched on, so that the file itself always
		// has the header that checkHeader looks for.
		if err := db.commit(c, func(*Conn) error { return nil }); err != nil {
			return err
		}
	}
	// With a write-ahead log, readers and a writer do not wait for each other.
	// The switch can lose a race without waiting, and the next write tries again.
	if err := c.Exec("PRAGMA journal_mode = WAL"); err != nil && Code(err) != sqlite3.SQLITE_BUSY {
		return err
	}
	settings := fmt.Sprintf("PRAGMA synchronous = FULL; PRAGMA cache_size = -%d", db.format.CacheMiB<<10)
	if err := c.Exec(settings); err != nil {
		return err
	}
	return db.commit(c, f)
}

func (db *File) commit(c *Conn, f func(*Conn) error) error {
	if err := c.Exec("BEGIN IMMEDIATE"); err != nil {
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
	_, err := c.conn.ExecContext(context.Background(), "COMMIT")
	return err
}
