// This file stores and reads the sales of kitties, from the chain and from files.

package collection

import (
	"context"
	"fmt"
	"time"

	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// chainTwin holds for a row of the table sale if the chain has a sale of that kitty within a day of it. A file may give
// only the day of a sale, or its time in another zone, so such a row from a file is taken for the same sale.
const chainTwin = `EXISTS (SELECT 1 FROM sale AS twin WHERE twin.block IS NOT NULL
	AND twin.kitty_id = sale.kitty_id AND twin.at BETWEEN sale.at - 86400 AND sale.at + 86400)`

// ImportSales stores the sales that read gives to add, or changes nothing if it fails. A sale replaces one that a file
// gave for the same kitty and time, and with replaceAll every earlier file's are deleted first. What the chain said
// outranks a file.
func (db *DB) ImportSales(
	ctx context.Context, replaceAll bool, read func(add func(kitty.SaleRecord) error) error,
) (added, deleted int, err error) {
	err = db.write(ctx, func(c *conn) error {
		if err := c.Exec("DELETE FROM sale WHERE block IS NULL AND ?", replaceAll); err != nil {
			return err
		}
		var before int
		if err := c.Row("SELECT changes(), count(*) FROM sale").Scan(&deleted, &before); err != nil {
			return err
		}
		err := read(func(s kitty.SaleRecord) error {
			return c.ExecPrepared(`INSERT INTO sale VALUES (?, ?, ?, NULL)
				ON CONFLICT DO UPDATE SET price = excluded.price WHERE block IS NULL`,
				s.At.Unix(), int64(s.Kitty), s.Price.String())
		})
		if err != nil {
			return err
		}
		if err := c.Exec("DELETE FROM sale WHERE block IS NULL AND " + chainTwin); err != nil {
			return err
		}
		return c.Row("SELECT count(*) - ? FROM sale", before).Scan(&added)
	})
	return added, deleted, err
}

// Sales returns the sales from a time on, the newest first: all of them, or at most limit if that is not 0.
func (v *View) Sales(since time.Time, limit int) (sales []kitty.SaleRecord, err error) {
	if limit == 0 {
		limit = -1 // which is SQLite's word for none
	}
	var at, id, block sqlitefile.Column[int64]
	var price sqlitefile.Column[string]
	const query = "SELECT at, kitty_id, price, block FROM sale WHERE at >= ? ORDER BY at DESC, kitty_id DESC LIMIT ?"
	err = v.c.EachInto(query, []any{&at, &id, &price, &block}, func() error {
		wei, err := kitty.ParseWei(price.Value)
		if err != nil {
			return fmt.Errorf("a sale of kitty %d: %w", id.Value, sqlitefile.ErrDamaged)
		}
		sales = append(sales, kitty.SaleRecord{
			Kitty: kitty.ID(id.Value), At: unixTime(at.Value), Price: wei, Block: uint64(block.Value),
		})
		return nil
	}, since.Unix(), limit)
	return sales, err
}
