// This file records which chain the collection's facts came from.

package collection

import (
	"context"
	"database/sql"
	"fmt"

	"cattery/internal/hint"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// Chain returns the chain on record. It is zero until [DB.SetChain] is called.
func (v *View) Chain() (kitty.Chain, error) { return v.c.chain() }

func (c *conn) chain() (chain kitty.Chain, err error) {
	err = c.Each("SELECT identity FROM chain", func(rows *sql.Rows) error {
		var text []byte
		if rows.Scan(&text) != nil || chain.UnmarshalText(text) != nil {
			return fmt.Errorf("the collection's chain: %w", sqlitefile.ErrDamaged)
		}
		return nil
	})
	return chain, err
}

// SetChain records the chain that facts are about to be stored from, and
// returns an error if another is on record.
func (db *DB) SetChain(ctx context.Context, chain kitty.Chain) error {
	return db.write(ctx, func(c *conn) error {
		known, err := c.chain()
		if err != nil || known == chain {
			return err
		}
		if !known.Matches(chain) {
			return hint.Withf(fmt.Errorf("the collection is of %s, not %s", known, chain),
				"give another node with %s, or another file with %s", hint.RPCURL, hint.DB)
		}
		text, _ := chain.MarshalText()
		return c.Exec("INSERT OR IGNORE INTO chain (id, identity) VALUES (1, ?)", string(text))
	})
}

// Verified returns up to n kitties whose genes a chain gave: those that a sync
// found in the wallets first, and the oldest of them first.
func (v *View) Verified(n int) ([]kitty.Kitty, error) {
	return v.c.kitties("id IN (SELECT id FROM kitty WHERE verified ORDER BY synced DESC, id LIMIT ?)", n)
}
