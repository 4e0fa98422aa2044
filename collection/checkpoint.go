package collection

import "context"

// Checkpoints keeps the progress of an unfinished sweep of the chain. It is in
// the collection's file, but no part of the collection.
type Checkpoints struct{ db *DB }

// Checkpoints returns the store for a sweep's progress. [DB.Apply] clears it.
func (db *DB) Checkpoints() *Checkpoints { return &Checkpoints{db} }

// Load returns what was last saved, or nil.
func (p *Checkpoints) Load(ctx context.Context) (progress []byte, err error) {
	err = p.db.read(ctx, plain, func(c *conn) error {
		return c.each("SELECT progress FROM checkpoint", func(r row) error {
			progress = r.blob(0)
			return nil
		})
	})
	return progress, err
}

// Save replaces the progress.
func (p *Checkpoints) Save(ctx context.Context, progress []byte) error {
	return p.db.write(ctx, func(c *conn) error {
		return c.exec("REPLACE INTO checkpoint (id, progress) VALUES (1, ?)", progress)
	})
}
