package collection

import (
	"context"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"cattery"
	"cattery/internal/hint"
)

// ErrNotFound is the error for a kitty or a wallet that is not on record.
var ErrNotFound = errors.New("not in the collection")

// ErrStale is the error for a snapshot that another sync, or a forgotten
// wallet, has overtaken. One taken from a fresh [View.Snapshot] can succeed.
var ErrStale = errors.New("the sync is out of date")

// ErrInvalid is matched by the error for a tag, name, note or query that is
// wrong in itself, whatever the state of the file.
var ErrInvalid = errors.New("invalid input")

// invalid makes an error match ErrInvalid, and keeps its text.
type invalid struct{ error }

func (e invalid) Unwrap() []error { return []error{e.error, ErrInvalid} }

var (
	errDamaged  = errors.New("a record has an impossible value")
	errReadOnly = errors.New("the file or its directory is read-only")
	errDiskFull = errors.New("the disk is full")
)

func notFound(id cattery.ID) error { return fmt.Errorf("kitty %s is %w", id, ErrNotFound) }

func (db *DB) foreign(why string) error {
	return hint.With(fmt.Errorf("%s is not a cattery collection: %s", db.path, why), "name another file with --db")
}

func (db *DB) readOnly() error {
	return hint.With(fmt.Errorf("cannot write to %s: %w", db.path, errReadOnly),
		"nothing was changed; make both writable, or work on a copy with --db")
}

// code returns SQLite's primary result code, or 0 if err is not SQLite's.
func code(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// explain turns a fault of the file into its cause and what to do about it.
func (db *DB) explain(ctx context.Context, err error) error {
	if err == nil || hint.Of(err) != "" {
		return err
	}
	if code(err) != 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	if code(err) == sqlite3.SQLITE_CORRUPT || errors.Is(err, errDamaged) {
		return hint.With(fmt.Errorf("%s is damaged: %w", db.path, err),
			"restore a backup, or salvage your notes with the sqlite3 shell's .recover; a sync into a new file reads the rest again")
	}
	switch code(err) {
	case sqlite3.SQLITE_NOTADB:
		return hint.With(fmt.Errorf("%s is not a cattery collection: it is no SQLite database, or its start is damaged", db.path),
			"name another file with --db, or restore a backup; CSV and JSON files are read with cattery import")
	case sqlite3.SQLITE_READONLY:
		return db.readOnly()
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return hint.With(fmt.Errorf("cannot open or create %s: %w", db.path, err), "check the permissions of the file and its directory")
	case sqlite3.SQLITE_FULL:
		return hint.With(fmt.Errorf("cannot write to %s: %w", db.path, errDiskFull), "nothing was changed; free some space and try again")
	case sqlite3.SQLITE_IOERR:
		return hint.With(fmt.Errorf("cannot use %s: %w, over quota or failing: %w", db.path, errDiskFull, err),
			"nothing was changed; free some space and try again")
	case sqlite3.SQLITE_BUSY:
		return hint.With(fmt.Errorf("%s is busy: another program has been writing to it for over %s", db.path, db.patience),
			"nothing was changed; try again when it has finished")
	}
	return err
}
