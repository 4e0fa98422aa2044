// This file opens the collection's SQLite file, and starts the transactions that every other file works in.

package collection

import (
	"context"
	_ "embed" // for the migrations

	"cattery"
	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
)

// A DB is a collection's file. It is safe for concurrent use, and other processes may use the file at the same time.
//
// Each operation opens the file anew. So a long-running reader notices when the file is created, restored or upgraded,
// and between operations the collection is one file that can be copied.
type DB struct {
	file    *sqlitefile.File
	path    string // absolute
	catalog *genetics.Catalog
}

//go:embed migrations/2.sql
var toFormat2 string

//go:embed migrations/3.sql
var toFormat3 string

// currentFormat must gain a migration with every change to schema.sql.
var currentFormat = sqlitefile.Format{
	ApplicationID: 0x43415454, // "CATT"
	Schema:        cattery.Schema,
	Migrations:    []string{toFormat2, toFormat3},
	CacheMiB:      32, // enough for the indexes of a million kitties
	Noun:          "collection",
	Flag:          hint.DB,
	Repair: "restore a backup, or salvage your notes with the sqlite3 shell's .recover; " +
		"a sync into a new file reads the rest again",
	Other: ", or restore a backup; CSV and JSON files are read with cattery import",
}

// Open opens the collection at path, and upgrades it if it has an older format. A missing file reads as empty, and the
// first write creates it. A newer format or another program's file is refused untouched. The catalog names the genes
// in SQL, and gives the recipes that history reports.
func Open(ctx context.Context, path string, catalog *genetics.Catalog) (*DB, error) {
	return open(ctx, path, catalog, currentFormat)
}

func open(ctx context.Context, path string, catalog *genetics.Catalog, format sqlitefile.Format) (*DB, error) {
	format.Refresh = func(c *sqlitefile.Conn) error { return saveGeneNames(c, catalog) }
	file, err := sqlitefile.Open(ctx, path, format)
	if err != nil {
		return nil, err
	}
	return &DB{file: file, path: file.Path, catalog: catalog}, nil
}

// Close makes later operations fail. Those under way go on to their end.
func (db *DB) Close() error { return db.file.Close() }

// A conn is a connection inside a transaction. Each table's file gives it the methods that load and save its rows.
type conn struct{ *sqlitefile.Conn }

// read calls f in one read transaction.
func (db *DB) read(ctx context.Context, f func(*conn) error) error {
	return db.file.Read(ctx, func(c *sqlitefile.Conn) error { return f(&conn{c}) })
}

// write calls f in one write transaction, and creates the file if need be.
func (db *DB) write(ctx context.Context, f func(*conn) error) error {
	return db.file.Write(ctx, func(c *sqlitefile.Conn) error { return f(&conn{c}) })
}

// amend is write for a change to something that must already be on record. It leaves no new file behind when it fails
// for want of that.
func (db *DB) amend(ctx context.Context, f func(*conn) error) error {
	if exists, err := db.file.Exists(); err == nil && !exists {
		return db.read(ctx, f)
	}
	return db.write(ctx, f)
}

// orNull stores the zero value as NULL.
func orNull[T comparable](v T) any {
	var zero T
	if v == zero {
		return nil
	}
	return v
}
