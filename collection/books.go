// This file stores and reads the books: their entries, their periods, and the transactions that the page sent.

package collection

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"cattery/internal/books"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// sentPatience is how long a sent transaction that no node knows is still asked about. It may be waiting to be mined.
const sentPatience = 14 * 24 * time.Hour

// RecordSent notes a transaction that the user sent, so that the books enter it even if it leaves no event.
func (db *DB) RecordSent(ctx context.Context, tx books.TxHash, now time.Time) error {
	return db.write(ctx, func(c *conn) error {
		return c.Exec("INSERT OR IGNORE INTO sent_transaction (tx, at) VALUES (?, ?)", tx[:], now.Unix())
	})
}

// Unentered returns the transactions given to [DB.RecordSent] that the books do not have.
func (v *View) Unentered() (hashes []books.TxHash, err error) {
	const query = "SELECT tx FROM sent_transaction AS s WHERE NOT EXISTS (SELECT 1 FROM book_entry WHERE tx = s.tx)"
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var raw []byte
		err := rows.Scan(&raw)
		hashes = append(hashes, books.TxHash{})
		copy(hashes[len(hashes)-1][:], raw)
		return err
	})
	return hashes, err
}

// SaveBooks stores an update of the books in one transaction, and tells the history what each new entry was. before is
// the periods that the update began from, and if they have changed since, the error is [ErrStale].
//
// noticed is the events of the sync that the update follows. The result is those events as they now stand, and the
// new ones.
func (db *DB) SaveBooks(
	ctx context.Context, before []books.Period, update books.Update, noticed []Event, now time.Time,
) (events []Event, err error) {
	err = db.write(ctx, func(c *conn) error {
		if stored, err := c.periods(); err != nil {
			return err
		} else if !reflect.DeepEqual(stored, before) {
			return fmt.Errorf("%w: another sync wrote the books meanwhile", ErrStale)
		}
		history := &explanation{conn: c, update: &update, now: unixTime(now.Unix())}
		if err := history.takeBack(); err != nil {
			return err
		}
		added, err := c.saveEntries(update.Entries)
		if err != nil {
			return err
		}
		if events, err = history.explain(added, noticed); err != nil {
			return err
		}
		for _, tx := range update.Missing {
			err := c.Exec("DELETE FROM sent_transaction WHERE tx = ? AND at < ?", tx[:], now.Add(-sentPatience).Unix())
			if err != nil {
				return err
			}
		}
		return c.savePeriods(update.Periods)
	})
	return events, err
}

// Periods returns the books' periods by their last block, those of forgotten wallets included.
func (v *View) Periods() ([]books.Period, error) { return v.c.periods() }

const periodColumns = "after_block, last_block, after_at, last_at, lacks, wallets, sent, counts"

func (c *conn) periods() (periods []books.Period, err error) {
	err = c.Each("SELECT "+periodColumns+" FROM book_period ORDER BY last_block, id", func(rows *sql.Rows) error {
		var p books.Period
		var from, to int64
		var wallets, sent []byte
		err := rows.Scan(&p.After, &p.Last, &from, &to, &p.Lacks, &wallets, &sent, &p.Counts)
		if errors.Join(err, json.Unmarshal(wallets, &p.Wallets), json.Unmarshal(sent, &p.Sent)) != nil {
			return fmt.Errorf("a period of the books: %w", sqlitefile.ErrDamaged)
		}
		p.From, p.To = unixTime(from), unixTime(to)
		periods = append(periods, p)
		return nil
	})
	return periods, err
}

func (c *conn) savePeriods(periods []books.Period) error {
	if err := c.Exec("DELETE FROM book_period"); err != nil {
		return err
	}
	for _, p := range periods {
		wallets, _ := json.Marshal(p.Wallets) // addresses and numbers can always be marshalled
		sent, _ := json.Marshal(p.Sent)
		err := c.ExecPrepared("INSERT INTO book_period ("+periodColumns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
			int64(p.After), int64(p.Last), p.From.Unix(), p.To.Unix(), int(p.Lacks), string(wallets), string(sent), p.Counts)
		if err != nil {
			return err
		}
	}
	return nil
}

// Entries returns the books of the wallets that a sync reads, oldest first. A forgotten wallet's entries stay in the
// file, and come back with it.
func (v *View) Entries() (entries []books.Entry, err error) {
	const where = "wallet IN (SELECT address FROM wallet) ORDER BY block, uncovered_from, log_index, sent DESC, wallet, id"
	err = v.c.Each("SELECT "+bookColumns+" FROM book_entry WHERE "+where, func(rows *sql.Rows) error {
		e, err := scanBookEntry(rows)
		entries = append(entries, e.Entry)
		return err
	})
	return entries, err
}

// A bookEntry is an entry and the id of its row.
type bookEntry struct {
	id int64
	books.Entry
}

const bookColumns = "id, at, block, uncovered_from, tx, log_index, kind, wallet, other, kitty_id, matron_id, sire_id, " +
	"auction, received, sent, price, fee, gross, cut, gas"

func scanBookEntry(rows *sql.Rows) (e bookEntry, err error) {
	var at int64
	var tx, wallet, other []byte
	var uncovered sql.Null[uint64]
	var subject, matron, sire sql.Null[kitty.ID]
	var auction sql.NullString
	var amounts [5]sql.NullString
	err = rows.Scan(&e.id, &at, &e.Block, &uncovered, &tx, &e.Index, &e.Kind, &wallet, &other, &subject, &matron, &sire,
		&auction, &e.Received, &e.Sent, &amounts[0], &amounts[1], &amounts[2], &amounts[3], &amounts[4])
	var cut kitty.Optional[kitty.Wei]
	for i, amount := range []*kitty.Optional[kitty.Wei]{&e.Price, &e.Fee, &e.Gross, &cut, &e.Gas} {
		if err == nil && amounts[i].Valid {
			amount.Known = true
			amount.Value, err = kitty.ParseWei(amounts[i].String)
		}
	}
	if err != nil {
		return e, fmt.Errorf("an entry of the books: %w", sqlitefile.ErrDamaged)
	}
	e.At, e.UncoveredFrom, e.Cut, e.Auction = unixTime(at), uncovered.V, cut.Value, kitty.AuctionKind(auction.String)
	e.Kitty, e.Matron, e.Sire = subject.V, matron.V, sire.V
	copy(e.Tx[:], tx)
	copy(e.Wallet[:], wallet)
	copy(e.Other[:], other)
	return e, nil
}

// findBookEntry returns the entry that meets a condition. Its id is 0 if there is none.
func (c *conn) findBookEntry(where string, args ...any) (e bookEntry, err error) {
	err = c.EachPrepared("SELECT "+bookColumns+" FROM book_entry WHERE "+where+" LIMIT 1", func(rows *sql.Rows) error {
		e, err = scanBookEntry(rows)
		return err
	}, args...)
	return e, err
}

// saveEntries returns those that the books did not have. An entry that is read again never loses what was known of it.
func (c *conn) saveEntries(entries []books.Entry) (added []bookEntry, err error) {
	if err := c.Exec("DELETE FROM book_entry WHERE tx IS NULL"); err != nil {
		return nil, err
	}
	for _, e := range entries {
		if e.UncoveredFrom != 0 {
			continue
		}
		old, err := c.findBookEntry("tx = ? AND log_index = ? AND wallet = ? AND kind = ?",
			e.Tx[:], int64(e.Index), e.Wallet[:], string(e.Kind))
		if err != nil {
			return nil, err
		}
		e.Fee, e.Gross, e.Gas = cmp.Or(e.Fee, old.Fee), cmp.Or(e.Gross, old.Gross), cmp.Or(e.Gas, old.Gas)
		e.Other, e.Sent = cmp.Or(e.Other, old.Other), e.Sent || old.Sent
		id, err := c.saveBookEntry(old.id, &e)
		if err != nil {
			return nil, err
		}
		if old.id == 0 {
			added = append(added, bookEntry{id, e})
		}
	}
	return added, c.saveStandIns(entries)
}

// saveStandIns leaves out a kitty whose coming or going is known from a transaction that the page sent.
func (c *conn) saveStandIns(entries []books.Entry) error {
	for _, e := range entries {
		if e.UncoveredFrom == 0 {
			continue
		}
		known, err := c.findBookEntry(`block BETWEEN ? AND ? AND wallet = ? AND kitty_id = ? AND tx IS NOT NULL
			AND kind IN ('buy', 'sell', 'birth', 'transfer') AND (kind = 'buy' OR received) = ?`,
			int64(e.UncoveredFrom), int64(e.Block), e.Wallet[:], e.Kitty, e.Received)
		if err == nil && known.id == 0 {
			_, err = c.saveBookEntry(0, &e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// saveBookEntry replaces the row with an id, or adds one if that is 0.
func (c *conn) saveBookEntry(id int64, e *books.Entry) (int64, error) {
	wei := func(amount kitty.Optional[kitty.Wei]) sql.NullString {
		return sql.NullString{String: amount.Value.String(), Valid: amount.Known}
	}
	tx := sql.Null[[]byte]{V: e.Tx[:], Valid: e.UncoveredFrom == 0}
	other := sql.Null[[]byte]{V: e.Other[:], Valid: !e.Other.IsZero()}
	cut := sql.NullString{String: e.Cut.String(), Valid: e.UncoveredFrom == 0}
	net := sql.NullString{String: e.Net().String(), Valid: e.Complete()}
	err := c.EachPrepared("REPLACE INTO book_entry ("+bookColumns+", net) "+
		"VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
		func(rows *sql.Rows) error { return rows.Scan(&id) },
		orNull(id), e.At.Unix(), int64(e.Block), orNull(int64(e.UncoveredFrom)), tx, int64(e.Index), string(e.Kind),
		e.Wallet[:], other, orNull(e.Kitty), orNull(e.Matron), orNull(e.Sire), orNull(string(e.Auction)),
		e.Received, e.Sent, wei(e.Price), wei(e.Fee), wei(e.Gross), cut, wei(e.Gas), net)
	return id, err
}
