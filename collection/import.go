// This file adds the kitties of files to the collection, all of them or none.

package collection

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"cattery/collection/internal/birth"
	"cattery/collection/kittyfile"
	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// An ImportRequest is files to import.
type ImportRequest struct {
	Names  []string
	Open   func(name string) (io.ReadCloser, error)
	Others bool // the kitties are kept for reference, and none becomes the user's

	// Fetch reads kitties from the chain: those whose genes are in no row and not on record. It is given some thousands
	// of ids at a time, and must return all of them. If it is nil, such a kitty fails the import.
	Fetch func(ctx context.Context, ids []kitty.ID) ([]kitty.Kitty, error)
}

// idsPerFetch bounds the memory that kitties from the node take.
const idsPerFetch = 20_000

// Import reads files as [kittyfile.Each] does, and adds their kitties in one transaction. The rows wait in a
// temporary file, so it needs little memory, and it holds up other writers only once all have been read. Importing
// twice changes nothing.
//
// A file adds to what is on record: it never overrules the chain, nor replaces a name or a note. An id that is known
// with other genes fails the whole import.
func (db *DB) Import(ctx context.Context, r ImportRequest, now time.Time) (Changes, []kittyfile.Report, error) {
	var claims claimList
	defer claims.encoded.Close()
	for _, name := range r.Names {
		file, err := r.Open(name)
		if err != nil {
			return Changes{}, nil, err
		}
		report, err := kittyfile.Each(ctx, name, file, claims.addRow)
		file.Close()
		if err != nil {
			return Changes{}, nil, err
		}
		claims.files = append(claims.files, report)
	}
	changes, err := db.importClaims(ctx, &claims, r, now)
	return changes, claims.files, err
}

// importClaims fetches the genes that no row has, and then merges every claim into the record in one transaction.
func (db *DB) importClaims(ctx context.Context, claims *claimList, r ImportRequest, now time.Time) (Changes, error) {
	rows := len(claims.index)
	claims.sort()
	if missing := claims.withoutGenes(); len(missing) > 0 && r.Fetch != nil {
		if err := db.fetchClaims(ctx, claims, missing, r); err != nil {
			return Changes{}, err
		}
	}
	return db.change(ctx, db.write, now, func(ch *change) (err error) {
		im := importer{change: ch, others: r.Others}
		if im.known, err = ch.wallets(); err != nil {
			return err
		}
		last, err := ch.lastSync(ofWallets)
		if err != nil {
			return err
		}
		im.syncedAt, ch.Kitties = last.Value.Game.Block.Number, rows
		if err := ch.Row("SELECT coalesce(max(id), 0) FROM kitty").Scan(&im.highest); err != nil {
			return err
		}
		if err := claims.each(im.take); err != nil {
			return err
		}
		return ch.deriveGenerations()
	})
}

// fetchClaims adds what the node says of those of the ids that are not on record.
func (db *DB) fetchClaims(ctx context.Context, claims *claimList, ids []kitty.ID, r ImportRequest) error {
	var unknown []kitty.ID
	err := db.read(ctx, func(c *conn) error {
		for _, id := range ids {
			if e, err := c.load(id); err != nil {
				return err
			} else if e.ID == 0 {
				unknown = append(unknown, id)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for some := range slices.Chunk(unknown, idsPerFetch) {
		kitties, err := r.Fetch(ctx, some)
		if err != nil {
			which := "kitty " + unknown[0].String()
			if len(unknown) > 1 {
				which += fmt.Sprintf(" and %d more", len(unknown)-1)
			}
			return fmt.Errorf("nothing was imported: the genes of %s must be read from a node: %w", which, err)
		}
		for i := range kitties {
			if err := claims.add(&kitties[i], fromNode, 0, 0); err != nil {
				return err
			}
		}
	}
	claims.sort()
	return nil
}

// An importer merges claims, which come by rising id, into the record.
type importer struct {
	*change
	others   bool
	known    []kitty.Wallet
	syncedAt uint64   // the block of the last sync
	highest  kitty.ID // the highest id on record, above which no kitty need be looked up

	// These are about the kitty whose claims are being merged.
	old    entry // as it was on record before the import; its ID is 0 if it was not
	merged entry // with its claims so far
	rows   claim // the place of its first row, and all that its rows so far say of its birth
}

// take merges one claim, and stores the kitty after its last.
func (im *importer) take(c *claim, isLast bool) (err error) {
	if c.ID != im.merged.ID {
		im.old = entry{}
		if c.ID <= im.highest {
			if im.old, err = im.load(c.ID); err != nil {
				return err
			}
		}
		im.merged = im.old
		im.merged.transient = false
		if im.old.ID == 0 && c.source == fromRowWithoutGenes {
			return fmt.Errorf("%s: the kitty has no genes", c.place("genes"))
		} else if im.old.ID == 0 {
			im.merged.ID, im.merged.Genes = c.ID, c.Genes
		}
	}
	switch c.source {
	case fromNode:
		if im.old.ID == 0 {
			im.merged = entry{Kitty: c.Kitty, verified: true}
			im.merged.Relation = kitty.Other
		}
		return nil
	case fromRowWithoutGenes:
		c.Genes = im.merged.Genes
	}
	if err := cmp.Or(im.checkAgainstOtherRows(c), im.merge(&im.merged, c)); err != nil || !isLast {
		return err
	}
	return im.store(&im.old, &im.merged)
}

// checkAgainstOtherRows makes sure that the rows about one kitty agree on what cannot change.
func (im *importer) checkAgainstOtherRows(c *claim) error {
	if c.ID != im.rows.ID {
		im.rows = *c
	}
	if fact := birth.Contradiction(&im.rows.Kitty, &c.Kitty); fact != birth.None {
		err := fmt.Errorf("%s: kitty %s is also in %s, with other %s",
			c.place(string(fact)), c.ID, im.rows.place(""), fact.Noun())
		return hint.With(err, "nothing was imported; correct or remove one of the rows")
	}
	birth.Take(&im.rows.Kitty, &c.Kitty)
	return nil
}

// store saves an entry if it has changed, and counts it.
func (im *importer) store(old, e *entry) error {
	switch {
	case sameKitty(&old.Kitty, &e.Kitty):
		if !old.transient {
			return nil
		}
	case e.Relation == kitty.Own && old.Relation != kitty.Own:
		im.arrive(EventImported, old, &e.Kitty)
	case e.Relation != kitty.Own && old.Relation == kitty.Own:
		im.dropped = append(im.dropped, e.ID)
	case old.ID == 0:
		im.Added++
	default:
		im.Updated++
	}
	if old.ID == 0 {
		return im.insert(e)
	}
	return im.save(e)
}

// deriveGenerations gives a generation to each kitty that lacks one and whose parents have theirs. Parents have lower
// ids than their kittens, so one pass by rising id reaches every descendant.
func (c *conn) deriveGenerations() error {
	// The plus signs keep SQLite from using the indexes of parents, which would visit the table out of order.
	const lacking = "SELECT id FROM kitty WHERE generation IS NULL AND +matron_id > 0 AND +sire_id > 0 ORDER BY id"
	var id sqlitefile.Column[int64]
	return c.EachInto(lacking, []any{&id}, func() error {
		return c.ExecPrepared(`UPDATE kitty SET generation = max(matron.generation, sire.generation) + 1
			FROM kitty AS matron, kitty AS sire
			WHERE kitty.id = ? AND matron.id = kitty.matron_id AND sire.id = kitty.sire_id
				AND max(matron.generation, sire.generation) < 65535`, id.Value)
	})
}
