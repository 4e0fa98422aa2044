// This file stores the user's chases: saved goals, and the pairs that each has advised.

package collection

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"cattery/kitty"
)

// A Chase is a goal that the user has saved under a name.
type Chase struct {
	ID       int64 // never used again, even after the chase is removed
	Name     string
	Settings map[string]string // the target and the limits, as typed, by the name of their field

	// Where the collection stood when the chase was first saved.
	Saved      time.Time
	StartBlock uint64     // of the last sync; 0 if there was none
	HighestID  kitty.ID   // any kitty above it is newer than the chase
	Had        []kitty.ID // the kitties that met the target already

	ReachedBlock kitty.Optional[uint64] // of the sync at which it was found to be reached
	Advice       []byte                 // what it last advised, in the caller's own form; may be nil
}

// An AdvisedPair is a pair that a chase told the user to breed.
type AdvisedPair struct {
	Chase   int64
	Block   uint64 // of the sync that the advice rested on
	Parents kitty.Parents
}

// Chases returns the chases, the oldest first.
func (v *View) Chases() (chases []Chase, err error) {
	const query = `SELECT id, name, settings, saved_at, start_block, highest_id, had, reached_block, advice
		FROM chase ORDER BY id`
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var c Chase
		var settings, had []byte
		var saved int64
		var reached sql.Null[uint64]
		err := rows.Scan(&c.ID, &c.Name, &settings, &saved, &c.StartBlock, &c.HighestID, &had, &reached, &c.Advice)
		if err != nil {
			return err
		}
		c.Saved, c.ReachedBlock = time.Unix(saved, 0), kitty.Optional[uint64]{Value: reached.V, Known: reached.Valid}
		err = errors.Join(json.Unmarshal(settings, &c.Settings), json.Unmarshal(had, &c.Had))
		chases = append(chases, c)
		return err
	})
	return chases, err
}

// AdvisedPairs returns every pair that was advised, the oldest advice first.
// Those of removed chases are among them, while any chase is left.
func (v *View) AdvisedPairs() (pairs []AdvisedPair, err error) {
	const query = "SELECT chase_id, block, matron_id, sire_id FROM advised_pair ORDER BY block, rowid"
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var p AdvisedPair
		err := rows.Scan(&p.Chase, &p.Block, &p.Parents.Matron, &p.Parents.Sire)
		pairs = append(pairs, p)
		return err
	})
	return pairs, err
}

// SaveChase adds a chase. If there is one of that name, only its settings change.
func (db *DB) SaveChase(ctx context.Context, chase Chase) error {
	settings, settingsErr := json.Marshal(chase.Settings)
	had, hadErr := json.Marshal(chase.Had)
	if err := errors.Join(settingsErr, hadErr); err != nil {
		return err
	}
	return db.write(ctx, func(c *conn) error {
		return c.Exec(`INSERT INTO chase (name, settings, saved_at, start_block, highest_id, had) VALUES (?, ?, ?, ?, ?, ?)
			ON CONFLICT (name) DO UPDATE SET settings = excluded.settings`,
			chase.Name, string(settings), chase.Saved.Unix(), chase.StartBlock, chase.HighestID, string(had))
	})
}

// SaveAdvice stores a chase's Advice and ReachedBlock, and the pairs that it now advises.
func (db *DB) SaveAdvice(ctx context.Context, chase Chase, pairs []AdvisedPair) error {
	return db.amend(ctx, func(c *conn) error {
		for _, p := range pairs {
			err := c.Exec("REPLACE INTO advised_pair (chase_id, block, matron_id, sire_id) VALUES (?, ?, ?, ?)",
				p.Chase, p.Block, p.Parents.Matron, p.Parents.Sire)
			if err != nil {
				return err
			}
		}
		reached := sql.Null[int64]{V: int64(chase.ReachedBlock.Value), Valid: chase.ReachedBlock.Known}
		return c.Exec("UPDATE chase SET advice = ?, reached_block = ? WHERE id = ?", chase.Advice, reached, chase.ID)
	})
}

// RemoveChase ends a chase, or returns [ErrNotFound].
func (db *DB) RemoveChase(ctx context.Context, id int64) error {
	return db.amend(ctx, func(c *conn) error {
		err := c.Row("SELECT id FROM chase WHERE id = ?", id).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			return fmt.Errorf("the chase is %w", ErrNotFound)
		} else if err != nil {
			return err
		}
		return c.Exec(`DELETE FROM chase WHERE id = ?;
			DELETE FROM advised_pair WHERE NOT EXISTS (SELECT 1 FROM chase)`, id)
	})
}
