// This file stores and reads the history: the kitties that came and went.

package collection

import (
	"database/sql"
	"time"

	"cattery/internal/books"
	"cattery/kitty"
)

// An EventKind says what happened.
type EventKind string

// The kinds of event. A gene or a recipe is new if no kitty that the user ever
// owned had it, a gene in any slot. The first kitties of a collection bring no
// such events, since everything about them is new.
const (
	EventBorn        EventKind = "born"     // since the sync before, to a matron of the user's
	EventBought      EventKind = "bought"   // or otherwise received
	EventReturned    EventKind = "returned" // after it was gone
	EventImported    EventKind = "imported" // from a file, or with a wallet's first sync
	EventGone        EventKind = "gone"
	EventNewGene     EventKind = "new-gene" // a base gene
	EventNewMutation EventKind = "new-mutation"
	EventNewRecipe   EventKind = "new-recipe"
)

// An Event is one change to the collection.
type Event struct {
	At    time.Time              // when it was noticed
	Block kitty.Optional[uint64] // of the sync that noticed it
	Kind  EventKind

	// More than 100 kitties that are imported or forgotten together share one
	// event, whose Kitty is 0. In any other event Kitties is 1.
	Kitty   kitty.ID
	Kitties int

	Detail string // a gene's code, or a recipe as "fancy:ducat"

	// Action is what happened on the chain, or "" if the books do not have it. Entry then says when, in which
	// transaction, and for how much.
	Action Action
	Entry  books.Entry
}

// History returns the events of one kitty, or of all if it is 0, newest first. A kitty's include the breedings and
// births in which it was a parent. A limit of 0 is none.
func (v *View) History(id kitty.ID, limit int) (events []Event, err error) {
	if limit <= 0 {
		limit = -1
	}
	where, args := "true", []any{limit}
	if id != 0 {
		where, args = `kitty_id = ?2 OR entry_id IN (SELECT id FROM book_entry WHERE ?2 IN (matron_id, sire_id))
			OR kind = 'born' AND EXISTS (SELECT 1 FROM kitty WHERE id = kitty_id AND ?2 IN (matron_id, sire_id))`, append(args, id)
	}
	query := "SELECT " + eventColumns + " FROM event WHERE " + where + " ORDER BY id DESC LIMIT ?1"
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var at int64
		var block sql.Null[uint64]
		var id sql.Null[kitty.ID]
		var detail, action sql.NullString
		var entry sql.NullInt64
		var e Event
		err := rows.Scan(&at, &block, &e.Kind, &id, &e.Kitties, &detail, &action, &entry)
		if err == nil && entry.Valid {
			var found bookEntry
			found, err = v.c.findBookEntry("id = ?", entry.Int64)
			e.Entry = found.Entry
		}
		e.At, e.Kitty, e.Detail, e.Action = unixTime(at), id.V, detail.String, Action(action.String)
		e.Block = kitty.Optional[uint64]{Value: block.V, Known: block.Valid}
		events = append(events, e)
		return err
	}, args...)
	return events, err
}

const eventColumns = "at, block, kind, kitty_id, kitties, detail, action, entry_id"

func (c *conn) saveEvents(events []Event) error {
	for i := range events {
		if err := c.saveEvent(&events[i], 0); err != nil {
			return err
		}
	}
	return nil
}

// saveEvent ties an event to the entry of the books that has an id, unless that is 0.
func (c *conn) saveEvent(e *Event, entry int64) error {
	block := sql.Null[int64]{V: int64(e.Block.Value), Valid: e.Block.Known}
	return c.ExecPrepared("INSERT INTO event ("+eventColumns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?)", e.At.Unix(), block,
		string(e.Kind), orNull(e.Kitty), e.Kitties, orNull(e.Detail), orNull(string(e.Action)), orNull(entry))
}
