// This file writes and reads the rows of the kitty table.

package census

import (
	"context"
	"database/sql"
	"fmt"

	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// Store keeps kitties that a node gave. Their ids must rise by one, from no higher than the one after
// [Extent.ReadTo]. The node's word replaces whatever the census had for those ids, and for any past the supply.
func (db *DB) Store(ctx context.Context, sync Sync, kitties []kitty.Kitty) error {
	return db.write(ctx, func(t *tx) error {
		last := t.extent.LastSync
		if last.Known && !last.Value.Chain.Matches(sync.Chain) {
			return hint.Withf(fmt.Errorf("%s is the census of another chain", db.file.Path),
				"name another file with %s", hint.Census)
		}
		if sync.Supply > MaxID {
			return fmt.Errorf("the game has %d kitties, and the limit of a census is %d", sync.Supply, MaxID)
		}
		for i := range kitties {
			k := &kitties[i]
			if k.ID > t.extent.ReadTo+1 {
				return hint.With(fmt.Errorf("%s was changed while it was being filled", db.file.Path), "try again")
			}
			changed, err := t.put(k)
			if err != nil {
				return err
			}
			// After a kitten that was reorganised away, the later ones must be read again too.
			if changed || k.ID > t.extent.ReadTo {
				t.extent.ReadTo = k.ID
			}
		}
		// The time decides, since a reorganisation can lower a block's number.
		if sync.Time.Before(last.Value.Time) {
			return nil // this node lags, or another process has read a newer block
		}
		t.extent.LastSync = kitty.Known(sync)
		return t.dropAbove(sync.Supply)
	})
}

// StartAt tells an empty census that its game has no kitty below an id. The sample's game is such a one.
func (db *DB) StartAt(ctx context.Context, first kitty.ID) error {
	return db.write(ctx, func(t *tx) error {
		t.extent.HighestID, t.extent.ReadTo, t.extent.CountedTo = first-1, first-1, first-1
		return nil
	})
}

// Import keeps the kitties that read gives to add, in any order, or none of them if it fails. Each needs its
// generation, parents and birth time. A kitty replaces one from an earlier file, but never one from a node.
func (db *DB) Import(ctx context.Context, read func(add func(*kitty.Kitty) error) error) error {
	return db.write(ctx, func(t *tx) error {
		return read(func(k *kitty.Kitty) error {
			if k.ID > t.extent.ReadTo {
				_, err := t.put(k)
				return err
			}
			known, err := t.kitty(k.ID)
			if err == nil && !sameGenes(known.Value.Genes, k.Genes) {
				return hint.Withf(fmt.Errorf("kitty %s has other genes than the node gave", k.ID),
					"the file is wrong, or of another chain, which needs its own %s", hint.Census)
			}
			return err
		})
	})
}

// check refuses a kitty that cannot be counted.
func check(k *kitty.Kitty) error {
	switch parents := k.Parents.Value; {
	case k.ID == 0 || k.ID > MaxID:
		return fmt.Errorf("kitty %s is outside the census's limit: ids run from 1 to %d", k.ID, MaxID)
	case !k.Generation.Known || !k.Parents.Known || !k.BirthTime.Known:
		return hint.With(fmt.Errorf("kitty %s lacks its generation, parents or birth date", k.ID),
			"a census needs the columns id, gen, matron_id, sire_id, birthdate and genes")
	case parents.Matron >= k.ID || parents.Sire >= k.ID:
		return fmt.Errorf("kitty %s cannot be the child of %s and %s, since a parent has a lower id",
			k.ID, parents.Matron, parents.Sire)
	}
	return nil
}

// put stores a kitty, and reports whether that changed the census.
func (t *tx) put(k *kitty.Kitty) (changed bool, err error) {
	var old kitty.Optional[kitty.Kitty]
	if k.ID <= t.extent.HighestID {
		if old, err = t.kitty(k.ID); err != nil || old.Known && sameBirth(&old.Value, k) {
			return false, err
		}
	}
	if err := check(k); err != nil {
		return false, err
	}
	if k.ID <= t.extent.CountedTo {
		if err := t.forgetCounts(); err != nil {
			return false, err
		}
	}
	if !old.Known {
		t.extent.Kitties++
	}
	t.extent.HighestID = max(t.extent.HighestID, k.ID)
	return true, t.ExecPrepared("REPLACE INTO kitty VALUES (?, ?, ?, ?, ?, ?)", int64(k.ID), k.Genes[:],
		int64(k.Generation.Value), int64(k.Parents.Value.Matron), int64(k.Parents.Value.Sire), k.BirthTime.Value)
}

func sameBirth(a, b *kitty.Kitty) bool {
	return a.Genes == b.Genes && a.Generation == b.Generation && a.Parents == b.Parents && a.BirthTime == b.BirthTime
}

// dropAbove deletes the kitties that the chain does not have, or no longer has.
func (t *tx) dropAbove(supply kitty.ID) error {
	e := &t.extent
	if e.HighestID <= supply {
		return nil
	}
	if e.CountedTo > supply {
		if err := t.forgetCounts(); err != nil {
			return err
		}
	}
	if err := t.Exec("DELETE FROM kitty WHERE id > ?", supply); err != nil {
		return err
	}
	e.ReadTo = min(e.ReadTo, supply)
	return t.Row("SELECT count(*), coalesce(max(id), 0) FROM kitty").Scan(&e.Kitties, &e.HighestID)
}

// kittyColumns packs the small numbers together, because each column that is handed to Go costs more than the packing.
// An id is below 1 << 23.
const (
	birthColumns  = "(born_at << 24) | id, genes"
	kittyColumns  = birthColumns + ", (generation << 46) | (matron_id << 23) | sire_id"
	selectKitties = "SELECT " + kittyColumns + " FROM kitty "
)

type integer = sqlitefile.Column[int64]

// kittyReader returns the targets for a row of selectKitties, and a function that calls f with the kitty in them. The
// pointer is reused. A query may leave out the last column and its target, and the generation and parents are then unknown.
func kittyReader(f func(*kitty.Kitty) error) (targets []any, visit func() error) {
	var row struct {
		idAndTime, family integer
		genes             sqlitefile.Column[[]byte]
		kitty             kitty.Kitty
	}
	return []any{&row.idAndTime, &row.genes, &row.family}, func() error {
		const idMask = 1<<23 - 1
		k, family := &row.kitty, row.family.Value
		k.ID, k.BirthTime = kitty.ID(row.idAndTime.Value&(1<<24-1)), kitty.Known(row.idAndTime.Value>>24)
		if copy(k.Genes[:], row.genes.Value) != len(k.Genes) || k.ID > MaxID {
			return fmt.Errorf("kitty %s: %w", k.ID, sqlitefile.ErrDamaged)
		}
		if !row.family.Valid {
			return f(k)
		}
		matron, sire := kitty.ID(family>>23&idMask), kitty.ID(family&idMask)
		if max(matron, sire) >= k.ID {
			return fmt.Errorf("the parents of kitty %s: %w", k.ID, sqlitefile.ErrDamaged)
		}
		k.Generation, k.Parents = kitty.Known(uint16(family>>46)), kitty.Known(kitty.Parents{Matron: matron, Sire: sire})
		return f(k)
	}
}

// withKitty calls f with one kitty, if the census has it.
func (t *tx) withKitty(id kitty.ID, f func(*kitty.Kitty) error) error {
	targets, visit := kittyReader(f)
	return t.EachPrepared(selectKitties+"WHERE id = ?", func(rows *sql.Rows) error {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		return visit()
	}, int64(id))
}

func (t *tx) kitty(id kitty.ID) (found kitty.Optional[kitty.Kitty], err error) {
	err = t.withKitty(id, func(k *kitty.Kitty) error {
		found = kitty.Known(*k)
		return nil
	})
	return found, err
}

// each calls f for the kitties with ids from first to last, in that order. The pointer is reused.
func (t *tx) each(first, last kitty.ID, f func(*kitty.Kitty) error) error {
	targets, visit := kittyReader(f)
	return t.EachInto(selectKitties+"WHERE id BETWEEN ? AND ? ORDER BY id", targets, visit, first, last)
}

// eachAncestor calls f once for each ancestor that the census has, the newest first, of kitties whose parents are
// marked in wanted. That is indexed by id, and it marks the further ancestors there as it goes.
func (t *tx) eachAncestor(wanted []bool, f func(*kitty.Kitty) error) error {
	visit := func(k *kitty.Kitty) error {
		wanted[k.Parents.Value.Matron], wanted[k.Parents.Value.Sire] = true, true
		return f(k)
	}
	for id := len(wanted) - 1; id > 0; id-- {
		if !wanted[id] {
			continue
		}
		if err := t.withKitty(kitty.ID(id), visit); err != nil {
			return err
		}
	}
	return nil
}
