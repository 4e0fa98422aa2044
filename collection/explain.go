// This file brings the history into line with the books. A sync sees only that a kitty came or went. The books say how,
// when and in which transaction, and what else happened between two syncs.

package collection

import (
	"cmp"
	"database/sql"
	"slices"
	"time"

	"cattery/internal/books"
	"cattery/kitty"
)

// An Action is what happened on the chain, in the history's words.
type Action string

// The actions. An event that is none of the kinds of [EventKind] has its action as its kind.
const (
	ActionBirth        Action = "birth"
	ActionBreeding     Action = "breeding"
	ActionHire         Action = "hire"      // a matron of the user's bred with a sire at auction
	ActionHiredOut     Action = "hired-out" // a sire of the user's was hired
	ActionListing      Action = "listing"
	ActionCancellation Action = "cancellation"
	ActionSale         Action = "sale"
	ActionPurchase     Action = "purchase"
	ActionTransferIn   Action = "transfer-in"
	ActionTransferOut  Action = "transfer-out"
)

var actions = map[books.EntryKind]Action{
	books.EntryBreed: ActionBreeding, books.EntryHire: ActionHire, books.EntryHiredOut: ActionHiredOut,
	books.EntryList: ActionListing, books.EntryCancel: ActionCancellation,
	books.EntrySell: ActionSale, books.EntryBuy: ActionPurchase, books.EntryTransfer: ActionTransferOut,
}

// actionOf returns what an entry of the books did to a kitty of the user's, or "" if it did nothing to one.
func actionOf(e *books.Entry) Action {
	switch {
	case e.Received && e.Kind == books.EntryBirth:
		return ActionBirth
	case e.Received:
		return ActionTransferIn
	}
	return actions[e.Kind]
}

// An explanation rewrites the history for one update of the books, in the transaction that stores the update.
type explanation struct {
	*conn
	update *books.Update
	now    time.Time

	undone []int64 // the events of kitties that came or went in blocks which have left the chain
}

// A move is an event that says that a kitty came or went.
type move struct {
	id    int64
	block uint64
	kind  EventKind
	open  bool // no entry explains it yet
}

// isMove is the SQL condition for an event by which a sync noticed that a kitty came or went.
const isMove = "kind IN ('born', 'bought', 'returned', 'imported', 'gone') AND block IS NOT NULL"

// takeBack undoes what the books said of blocks that a reorganisation has taken off the chain. It deletes their
// entries, and the events that came from those entries alone. An event by which a sync itself saw a kitty come or go
// is kept, unexplained, and dated to the present sync, since the new blocks may explain it again.
func (x *explanation) takeBack() error {
	for _, p := range x.update.Undone {
		for _, wallet := range p.Wallets {
			const entries = "SELECT id FROM book_entry WHERE wallet = ?1 AND block > ?2"
			err := x.Each("UPDATE event SET entry_id = NULL, action = NULL, block = ?3, at = ?4 WHERE "+isMove+
				" AND entry_id IN ("+entries+") RETURNING id", func(rows *sql.Rows) error {
				x.undone = append(x.undone, 0)
				return rows.Scan(&x.undone[len(x.undone)-1])
			}, wallet[:], int64(p.After), int64(x.update.Block), x.now.Unix())
			if err != nil {
				return err
			}
			err = x.Exec("DELETE FROM event WHERE entry_id IN ("+entries+"); DELETE FROM book_entry WHERE id IN ("+entries+")",
				wallet[:], int64(p.After))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// explain records an event for each entry that was added to the books, oldest first. Where a sync already noticed the
// same coming or going, the two become one event. It is given the events that the present sync noticed, and returns them
// with the new ones.
func (x *explanation) explain(added []bookEntry, noticed []Event) ([]Event, error) {
	added = slices.DeleteFunc(added, func(e bookEntry) bool { return actionOf(&e.Entry) == "" })
	// A kitty may have come more than once between two syncs, and the later sync saw only its last coming. So the
	// latest entries claim their events first.
	moves := make([]move, len(added))
	for i := range slices.Backward(added) {
		var err error
		if moves[i], err = x.claimMove(&added[i]); err != nil {
			return nil, err
		}
	}
	events, err := x.dropUndone(slices.Clone(noticed))
	if err != nil {
		return nil, err
	}

	var explained []Event
	moved := map[kitty.ID]EventKind{}
	for i, entry := range added {
		e := Event{
			At: x.now, Block: kitty.Known(x.update.Block), Kitty: entry.Kitty, Kitties: 1,
			Action: actionOf(&entry.Entry), Entry: entry.Entry,
		}
		e.Kind = cmp.Or(moves[i].kind, EventKind(e.Action))
		if moves[i].id != 0 {
			if moves[i].block != x.update.Block {
				continue // an earlier sync noticed it, and it keeps its place
			}
			// It is written again, so that the events of one sync stand in the order in which they happened.
			if err := x.ExecPrepared("DELETE FROM event WHERE id = ?", moves[i].id); err != nil {
				return nil, err
			}
			moved[e.Kitty] = e.Kind
		}
		if err := x.saveEvent(&e, entry.id); err != nil {
			return nil, err
		}
		explained = append(explained, e)
	}
	return append(explained, slices.DeleteFunc(events, func(e Event) bool { return moved[e.Kitty] == e.Kind })...), nil
}

// claimMove ties an entry to the event by which the next sync noticed that its kitty came or went, if there is one.
func (x *explanation) claimMove(e *bookEntry) (m move, err error) {
	came, went := e.Received || e.Kind == books.EntryBuy, e.Kind == books.EntrySell || e.Kind == books.EntryTransfer
	i := slices.IndexFunc(x.update.Periods, func(p books.Period) bool {
		return p.After < e.Block && e.Block <= p.Last && slices.Contains(p.Wallets, e.Wallet)
	})
	if !came && !went || i < 0 {
		return move{}, nil
	}
	period := &x.update.Periods[i]
	if e.Kind != books.EntryBirth && slices.Contains(period.Wallets, e.Other) {
		return move{}, nil // it stayed among the user's wallets
	}
	err = x.EachPrepared("SELECT id, block, kind, entry_id IS NULL FROM event WHERE kitty_id = ? AND "+isMove+
		" AND block BETWEEN ? AND ? ORDER BY block, id LIMIT 1",
		func(rows *sql.Rows) error { return rows.Scan(&m.id, &m.block, &m.kind, &m.open) },
		e.Kitty, int64(e.Block), int64(period.Last))
	if err != nil || !m.open || m.kind == EventImported || came == (m.kind == EventGone) {
		return move{}, err
	}
	return m, x.ExecPrepared("UPDATE event SET entry_id = ?, action = ? WHERE id = ?", e.id, string(actionOf(&e.Entry)), m.id)
}

// dropUndone deletes each coming or going that takeBack left unexplained and that the new blocks have not explained
// again, since it never happened. With it goes the event by which the present sync saw it reversed. It returns the
// rest of the noticed events.
func (x *explanation) dropUndone(noticed []Event) ([]Event, error) {
	for _, id := range x.undone {
		var dropped kitty.ID
		err := x.Each(`DELETE FROM event WHERE entry_id IS NULL AND id >= ?1
			AND kitty_id = (SELECT kitty_id FROM event WHERE id = ?1 AND entry_id IS NULL) RETURNING kitty_id`,
			func(rows *sql.Rows) error { return rows.Scan(&dropped) }, id)
		if err != nil {
			return nil, err
		}
		noticed = slices.DeleteFunc(noticed, func(e Event) bool { return dropped != 0 && e.Kitty == dropped })
	}
	return noticed, nil
}
