// This file keeps account of what a sync, an import or forgetting a wallet changes, for its report and for the history.

package collection

import (
	"context"
	"time"

	"cattery/collection/internal/warning"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Changes is what a sync, an import or forgetting a wallet did.
type Changes struct {
	// Kitties is how many the wallets have now, or how many rows an import read.
	Kitties int
	// Added counts the kitties that became the user's, and any others that an
	// import put on record. Removed counts those that are no longer the user's.
	Added, Updated, Removed int

	Events []Event    // oldest first
	Notes  hint.Notes // warnings of where one source overruled another
}

// maxListed is the most kitties that get an event each when they come or go
// together: in an import, or with a wallet that is added or forgotten.
const maxListed = 100

// A change is a write transaction that keeps account of what it does.
type change struct {
	*conn
	Changes
	now      time.Time
	block    kitty.Optional[uint64]
	warnings warning.List

	imported, dropped []kitty.ID // those that came, or went, in bulk; see maxListed
	newcomers         []kitty.ID // those that arrived and had never been the user's, which may be firsts
	orphans           []kitty.ID // those whose births a reorganisation of the chain undid
}

// change calls f in the transaction that transact starts, and then stores the events of what f did.
func (db *DB) change(
	ctx context.Context, transact func(context.Context, func(*conn) error) error, now time.Time, f func(*change) error,
) (Changes, error) {
	ch := change{now: unixTime(now.Unix())}
	err := transact(ctx, func(c *conn) error {
		ch.conn = c
		if err := f(&ch); err != nil {
			return err
		}
		ch.Removed += len(ch.dropped)
		ch.recordMany(EventGone, ch.dropped)
		ch.recordMany(EventImported, ch.imported)
		if err := ch.recordFirsts(db.catalog); err != nil {
			return err
		}
		return c.saveEvents(ch.Events)
	})
	if err != nil {
		return Changes{}, err
	}
	ch.Notes = ch.warnings.Notes()
	return ch.Changes, nil
}

// arrive notes that a kitty has become the user's.
func (ch *change) arrive(kind EventKind, old *entry, k *kitty.Kitty) {
	ch.Added++
	if kind == EventImported {
		ch.imported = append(ch.imported, k.ID)
	} else {
		ch.record(kind, k.ID)
	}
	if old.Relation == kitty.Other {
		ch.newcomers = append(ch.newcomers, k.ID)
	}
}

func (ch *change) warn(id kitty.ID, what string) {
	ch.warnings.Add(what, func() string { return "kitty " + id.String() })
}

func (ch *change) record(kind EventKind, id kitty.ID) *Event {
	ch.Events = append(ch.Events, Event{At: ch.now, Block: ch.block, Kind: kind, Kitty: id, Kitties: 1})
	return &ch.Events[len(ch.Events)-1]
}

// recordMany records an event for each of the kitties, or if there are more than maxListed, one that counts them.
func (ch *change) recordMany(kind EventKind, ids []kitty.ID) {
	if len(ids) > maxListed {
		ch.record(kind, 0).Kitties = len(ids)
		return
	}
	for _, id := range ids {
		ch.record(kind, id)
	}
}
