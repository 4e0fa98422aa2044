// Package census keeps every kitty of the game in an SQLite file of its own, and works out what only the whole game
// can tell: how rare each gene is, who holds which family jewel, and each fancy's number.
//
// It holds only what never changes about a kitty, so the file can be deleted at any time and read again. Kitties come
// in through [DB.Store], from a node, or [DB.Import], from files. [DB.Count] then brings the figures up to date, and a
// [View] reads them. schema.sql describes the file.
package census

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"time"

	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

//go:embed schema.sql
var schema string

//go:embed genomes.sql
var genomeViews string

var format = sqlitefile.Format{
	ApplicationID:   0x43415443, // "CATC"
	Schema:          schema + genomeViews,
	Migrations:      []string{"DROP VIEW game_kitties;" + genomeViews},
	SameTablesSince: 1,
	CacheMiB:        8, // nearly every write appends
	Noun:            "census",
	Flag:            hint.Census,
	Repair:          "delete it and take the census again: nothing of yours is in it",
}

// Views returns the names of a census's views.
func Views() []string { return format.Views() }

// MaxID is the highest id that a census takes. Counting needs about 40 bytes of memory for each id up to the highest.
const MaxID kitty.ID = 6_000_000

// ErrNone is the error of [DB.View] when there is no file, or no kitty in it.
var ErrNone = errors.New("there is no census")

// A DB is a census's file. It is safe for concurrent use, and other processes may use the file at the same time.
type DB struct {
	file    *sqlitefile.File
	catalog *genetics.Catalog
}

// Open opens the census at path. A missing file is created by the first write, and a newer format or another program's
// file is refused untouched. The catalog gives the recipes to count, and names the genes in SQL.
func Open(ctx context.Context, path string, catalog *genetics.Catalog) (*DB, error) {
	file, err := sqlitefile.Open(ctx, path, format)
	if err != nil {
		return nil, err
	}
	return &DB{file, catalog}, nil
}

// Close makes later operations fail.
func (db *DB) Close() error { return db.file.Close() }

// A Sync says which chain a node served, and how the game stood on it.
type Sync struct {
	Chain  kitty.Chain
	Block  uint64
	Time   time.Time // of the block
	Supply kitty.ID  // the game's highest id
}

// An Extent says how far a census has come.
type Extent struct {
	Kitties   int
	HighestID kitty.ID // of those kitties
	ReadTo    kitty.ID // a node gave every id up to this one
	CountedTo kitty.ID // the figures cover the ids up to this one
	LastSync  kitty.Optional[Sync]
}

// Missing returns how many ids the census is known to lack. One that only files filled may also end too early.
func (e Extent) Missing() int {
	last := max(e.HighestID, e.LastSync.Value.Supply)
	if e.ReadTo == last {
		return 0
	}
	return int(last) - e.Kitties
}

// Complete reports whether the figures cover every kitty that the game had at the last reading from a node.
func (e Extent) Complete() bool {
	return e.LastSync.Known && e.Missing() == 0 && e.ReadTo == e.HighestID && e.CountedTo == e.HighestID
}

// A tx is one transaction on the file, with the extent as that transaction sees it.
type tx struct {
	*sqlitefile.Conn
	extent   Extent
	revision int64
}

func begin(c *sqlitefile.Conn) (*tx, error) {
	t := &tx{Conn: c}
	e, r := &t.extent, &t.extent.LastSync.Value
	var chain []byte
	var blockTime int64
	err := c.Row("SELECT kitties, highest_id, read_to, counted_to, revision, chain, block, block_time, supply FROM extent").
		Scan(&e.Kitties, &e.HighestID, &e.ReadTo, &e.CountedTo, &t.revision, &chain, &r.Block, &blockTime, &r.Supply)
	e.LastSync.Known, r.Time = len(chain) > 0, time.Unix(blockTime, 0)
	badChain := e.LastSync.Known && r.Chain.UnmarshalText(chain) != nil
	if errors.Is(err, sql.ErrNoRows) || badChain || e.HighestID > MaxID || e.CountedTo > e.HighestID {
		return nil, c.Explain(fmt.Errorf("its extent: %w", sqlitefile.ErrDamaged))
	}
	return t, err
}

func (db *DB) read(ctx context.Context, f func(*tx) error) error {
	if exists, err := db.file.Exists(); err != nil {
		return err
	} else if !exists {
		return ErrNone
	}
	return db.file.Read(ctx, func(c *sqlitefile.Conn) error {
		t, err := begin(c)
		if err != nil {
			return err
		}
		if t.extent.Kitties == 0 {
			return ErrNone
		}
		return f(t)
	})
}

// write calls f in one write transaction, and stores the extent as f leaves it.
func (db *DB) write(ctx context.Context, f func(*tx) error) error {
	return db.file.Write(ctx, func(c *sqlitefile.Conn) error {
		t, err := begin(c)
		if err != nil {
			return err
		}
		if err := f(t); err != nil {
			return err
		}
		e, r := &t.extent, &t.extent.LastSync.Value
		var chain []byte
		if e.LastSync.Known {
			chain, _ = r.Chain.MarshalText()
		}
		return c.Exec(`UPDATE extent SET kitties = ?, highest_id = ?, read_to = ?, counted_to = ?, revision = revision + 1,
			chain = ?, block = ?, block_time = ?, supply = ?`,
			e.Kitties, e.HighestID, e.ReadTo, e.CountedTo, string(chain), r.Block, r.Time.Unix(), r.Supply)
	})
}
