// This file stores the progress of an unfinished sync, so that the next one can resume.

package collection

import (
	"context"
	"database/sql"
)

// Checkpoints keeps the progress of an unfinished sweep of the chain. It is in
// the collection's file, but no part of the collection.
type Checkpoints struct{ db *DB }

// Checkpoints returns the store for a sweep's progress. [DB.Apply] clears what its sync has finished.
func (db *DB) Checkpoints() *Checkpoints { return &Checkpoints{db} }

// Load returns what was last saved, or nil.
func (p *Checkpoints) Load(ctx context.Context) (progress []byte, err error) {
	err = p.db.View(ctx, func(v *View) (err error) {
		progress, err = v.Checkpoint()
		return err
	})
	return progress, err
}

// Checkpoint returns the progress of an unfinished sweep, or nil.
func (v *View) Checkpoint() (progress []byte, err error) {
	err = v.c.Each("SELECT progress FROM checkpoint", func(rows *sql.Rows) error { return rows.Scan(&progress) })
	return progress, err
}

// Save replaces the progress.
func (p *Checkpoints) Save(ctx context.Context, progress []byte) error {
	return p.db.write(ctx, func(c *conn) error { return c.saveCheckpoint(progress) })
}

func (c *conn) saveCheckpoint(progress []byte) error {
	if len(progress) == 0 {
		return c.Exec("DELETE FROM checkpoint")
	}
	return c.Exec("REPLACE INTO checkpoint (id, progress) VALUES (1, ?)", progress)
}
