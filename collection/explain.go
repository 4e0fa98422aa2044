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

// actionOf is "" for an entry that changed nothing about a kitty of the user's.
func actionOf(e *books.Entry) Action {
	switch {
	case e.Received && e.Kind == books.EntryBirth:
		return ActionBirth
	case e.Received:
		return ActionTransferIn
	}
	return actions[e.Kind]
}

// An explanation is the history's part in storing an update of the books.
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

const isMove = "kind IN ('born', 'bought', 'returned', 'imported', 'gone') AND block IS NOT NULL"

// takeBack deletes the entries of the undone periods, and the events that only they told of. A kitty's coming or going
// is moved to the present sync, where the new chain may explain it again.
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

// explain gives each new entry its event, and returns the events of the present sync.
func (x *explanation) explain(added []bookEntry, noticed []Event) ([]Event, error) {
	added = slices.DeleteFunc(added, func(e bookEntry) bool { return actionOf(&e.Entry) == "" })
	slices.SortStableFunc(added, func(a, b bookEntry) int {
		return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(a.Index, b.Index))
	})
	// If a kitty came more than once between two syncs, it is the last time that the later sync saw.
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

// dropUndone deletes each undone coming or going that the new chain has not made again, together with the event by
// which the present sync saw it reversed. It returns what is left of that sync's events.
func (x *explanation) dropUndone(noticed []Event) ([]Event, error) {
	for _, id := range x.undone {
		var kitty kitty.ID
		err := x.Each(`DELETE FROM event WHERE entry_id IS NULL AND id >= ?1
			AND kitty_id = (SELECT kitty_id FROM event WHERE id = ?1 AND entry_id IS NULL) RETURNING kitty_id`,
			func(rows *sql.Rows) error { return rows.Scan(&kitty) }, id)
		if err != nil {
			return nil, err
		}
		noticed = slices.DeleteFunc(noticed, func(e Event) bool { return kitty != 0 && e.Kitty == kitty })
	}
	return noticed, nil
}
