// This file stores and reads the sales of kitties, from the chain and from files.

package collection

import (
	"context"
	"database/sql"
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

// SaveSales stores the chain's sales of some blocks, in place of any that it had for them, and notes that those blocks
// have been read.
func (db *DB) SaveSales(ctx context.Context, read kitty.SalesRead) error {
	after, last := int64(read.After.Number), int64(read.Last.Number)
	afterAt, lastAt := read.After.Time.Unix(), read.Last.Time.Unix()
	const thatTime = "at BETWEEN ?1 - 86400 AND ?2 + 86400"
	return db.write(ctx, func(c *conn) error {
		err := c.Exec("DELETE FROM sale WHERE "+thatTime+" AND block > ?3 AND block <= ?4", afterAt, lastAt, after, last)
		for i := 0; i < len(read.Sales) && err == nil; i++ {
			s := &read.Sales[i]
			err = c.ExecPrepared("REPLACE INTO sale VALUES (?, ?, ?, ?)",
				s.At.Unix(), int64(s.Kitty), s.Price.String(), int64(s.Block))
		}
		if err != nil {
			return err
		}
		// The span takes in every other that it touches.
		return c.Exec(`DELETE FROM sale WHERE `+thatTime+` AND block IS NULL AND `+chainTwin+`;
			REPLACE INTO sale_span
				SELECT min(after_block), max(last_block), min(after_at), max(last_at) FROM (
					SELECT * FROM sale_span WHERE after_block <= ?4 AND last_block >= ?3 UNION ALL VALUES (?3, ?4, ?1, ?2));
			DELETE FROM sale_span WHERE EXISTS (SELECT 1 FROM sale_span AS wider
				WHERE wider.after_block < sale_span.after_block AND wider.last_block >= sale_span.last_block)`,
			afterAt, lastAt, after, last)
	})
}

// SaleSpans returns the runs of blocks whose sales have been read from the chain, in rising order.
func (v *View) SaleSpans() (spans []kitty.SaleSpan, err error) {
	const query = "SELECT after_block, last_block, after_at, last_at FROM sale_span ORDER BY after_block"
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var s kitty.SaleSpan
		var afterAt, lastAt int64
		err := rows.Scan(&s.After.Number, &s.Last.Number, &afterAt, &lastAt)
		s.After.Time, s.Last.Time = unixTime(afterAt), unixTime(lastAt)
		spans = append(spans, s)
		return err
	})
	return spans, err
}
