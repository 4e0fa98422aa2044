// This file turns SQLite's result codes into errors that name the cause and say what to do.

package sqlitefile

import (
	"context"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"cattery/internal/hint"
)

// The faults that a caller may need to tell apart. A transaction returns ErrDamaged for a value that cannot be right.
var (
	ErrDamaged  = errors.New("a record has an impossible value")
	ErrReadOnly = errors.New("the file or its directory is read-only")
	ErrDiskFull = errors.New("the disk is full")
)

func (db *File) foreign(why string) error {
	return hint.Withf(fmt.Errorf("%s is not a cattery %s: %s", db.Path, db.format.Noun, why),
		"name another file with %s", db.format.Flag)
}

func (db *File) readOnly() error {
	return hint.Withf(fmt.Errorf("cannot write to %s: %w", db.Path, ErrReadOnly),
		"nothing was changed; make both writable, or work on a copy with %s", db.format.Flag)
}

// Code returns SQLite's primary result code, or 0 if err is not SQLite's.
func Code(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// An explained error has the message of its explanation, and still matches SQLite's own error.
type explained struct {
	error
	cause error
}

func (e explained) Unwrap() []error { return []error{e.error, e.cause} }

// explain turns a fault of the file into its cause and what to do about it. It leaves any other error alone, and so
// one that has been explained already.
func (db *File) explain(ctx context.Context, err error) error {
	if _, done := errors.AsType[explained](err); done || Code(err) == 0 && !errors.Is(err, ErrDamaged) {
		return err
	}
	return explained{db.explanation(ctx, err), err}
}

func (db *File) explanation(ctx context.Context, err error) error {
	if Code(err) != 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	if Code(err) == sqlite3.SQLITE_CORRUPT || errors.Is(err, ErrDamaged) {
		return hint.With(fmt.Errorf("%s is damaged: %w", db.Path, err), db.format.Repair)
	}
	switch Code(err) {
	case sqlite3.SQLITE_NOTADB:
		const notSQLite = "%s is not a cattery %s: it is no SQLite database, or its start is damaged"
		return hint.Withf(fmt.Errorf(notSQLite, db.Path, db.format.Noun),
			"name another file with %s%s", db.format.Flag, db.format.Other)
	case sqlite3.SQLITE_READONLY:
		return db.readOnly()
	case sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return hint.With(fmt.Errorf("cannot open or create %s: %w", db.Path, err),
			"check the permissions of the file and its directory")
	case sqlite3.SQLITE_FULL:
		return hint.With(fmt.Errorf("cannot write to %s: %w", db.Path, ErrDiskFull),
			"nothing was changed; free some space and try again")
	case sqlite3.SQLITE_IOERR:
		return hint.With(fmt.Errorf("cannot use %s: %w, over quota or failing: %w", db.Path, ErrDiskFull, err),
			"nothing was changed; free some space and try again")
	case sqlite3.SQLITE_BUSY:
		return hint.With(fmt.Errorf("%s is busy: another program has been writing to it for over %s",
			db.Path, db.Patience),
			"nothing was changed; try again when it has finished")
	}
	return err
}
