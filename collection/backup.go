// This file copies the collection to a new file.

package collection

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
)

// Backup writes a copy of the collection, as it stands at one moment, to a new
// file. Others may go on reading and writing. The file appears only when it is
// whole, and an existing one is never overwritten.
func (db *DB) Backup(ctx context.Context, path string) error {
	if exists, err := db.file.Exists(); err != nil {
		return err
	} else if !exists {
		return hint.Withf(fmt.Errorf("there is no collection at %s to back up", db.path), "name it with %s", hint.DB)
	}
	exists := hint.With(fmt.Errorf("cannot back up to %s: %w", path, fs.ErrExist),
		"a backup never overwrites: choose a new name")
	if _, err := os.Lstat(path); err == nil {
		return exists
	}
	target, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(target), "cattery-*.partial")
	if err != nil {
		return fmt.Errorf("cannot back up to %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	err = db.read(ctx, func(c *conn) error {
		if err := c.checkIntegrity(); err != nil {
			return err
		}
		// VACUUM is a transaction of its own.
		err := c.Exec("COMMIT; VACUUM INTO ?", sqlitefile.URI(partial.Name()))
		if ctx.Err() == nil && (sqlitefile.Code(err) == sqlite3.SQLITE_FULL ||
			sqlitefile.Code(err) == sqlite3.SQLITE_IOERR) {
			return hint.With(fmt.Errorf("cannot back up to %s: the disk is full, over quota or failing", path),
				"free some space and try again")
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	// A rename would overwrite, so the name is claimed first.
	claim, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return exists
	} else if err != nil {
		return err
	}
	claim.Close()
	return os.Rename(partial.Name(), target)
}

// checkIntegrity looks for damage anywhere in the collection.
func (c *conn) checkIntegrity() error {
	var result string
	if err := c.Row("PRAGMA main.quick_check(1)").Scan(&result); err != nil || result == "ok" {
		return err
	}
	return c.Explain(fmt.Errorf("%w (%s)", sqlitefile.ErrDamaged, strings.ReplaceAll(result, "\n", " ")))
}
