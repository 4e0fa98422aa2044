// This file stores and reads the books: their entries and their periods.

package collection

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"cattery/internal/books"
	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// sentPatience is for how many blocks, two weeks of them, a sent transaction that no node knows is still asked about. It
// may be waiting to be mined. Blocks are counted because the computer's clock may be wrong.
const sentPatience = int64(14 * 24 * time.Hour / kitty.BlockTime)

// Unentered returns the transactions that the page sent and that the books do not have, so that they are entered even
// if they left no event.
func (v *View) Unentered() (sent []books.Sent, err error) {
	const query = `SELECT tx, kitty_id FROM payment JOIN payment_call ON payment_id = id AND position = 0
		WHERE tx IS NOT NULL AND NOT EXISTS (SELECT 1 FROM book_entry WHERE tx = payment.tx)
		AND max(trace ->> 'searched', trace ->> 'block') >= (SELECT coalesce(max(last_block), 0) FROM book_period) - ?`
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var raw []byte
		var s books.Sent
		err := rows.Scan(&raw, &s.Kitty)
		copy(s.Tx[:], raw)
		sent = append(sent, s)
		return err
	}, sentPatience)
	return sent, err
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
		// Periods are added before others are deleted, so the highest id rises with every change.
		var highest int64
		if err := c.Row("SELECT coalesce(max(id), 0) FROM book_period").Scan(&highest); err != nil {
			return err
		} else if highest > 0 && !slices.ContainsFunc(before, func(p books.Period) bool { return p.ID == highest }) {
			return fmt.Errorf("%w: another sync wrote the books meanwhile", ErrStale)
		}
		if err := c.savePeriods(before, update.Periods); err != nil {
			return err
		}
		history := &explanation{conn: c, update: &update, now: unixTime(now.Unix())}
		if err := history.takeBack(); err != nil {
			return err
		}
		added, err := c.saveEntries(update.Entries)
		if err != nil {
			return err
		}
		events, err = history.explain(added, noticed)
		return err
	})
	return events, err
}

// Periods returns the books' periods by their last block, those of forgotten wallets included.
func (v *View) Periods() ([]books.Period, error) { return v.periods("true") }

// WorkingPeriods returns the periods that an ordinary sync can change, which are few however old the books are: the
// latest, which a reorganisation may undo; the latest with a gap; the last of each wallet; and the one written last.
func (v *View) WorkingPeriods() ([]books.Period, error) {
	return v.periods(`id IN (
		SELECT * FROM (SELECT id FROM book_period ORDER BY last_block DESC LIMIT 150)
		UNION SELECT * FROM (SELECT id FROM book_period WHERE lacks OR unchecked ORDER BY last_block DESC LIMIT 100)
		UNION SELECT (SELECT id FROM book_period WHERE instr(lower(wallets), lower(hex(address)))
			ORDER BY last_block DESC LIMIT 1) FROM wallet
		UNION SELECT max(id) FROM book_period)`)
}

const periodColumns = "after_block, last_block, after_at, last_at, lacks, unchecked, wallets, sent, counts"

func (v *View) periods(where string) (periods []books.Period, err error) {
	query := "SELECT id, " + periodColumns + " FROM book_period WHERE " + where + " ORDER BY last_block, id"
	err = v.c.Each(query, func(rows *sql.Rows) error {
		var p books.Period
		var from, to int64
		var wallets, sent []byte
		err := rows.Scan(&p.ID, &p.After, &p.Last, &from, &to, &p.Lacks, &p.Unchecked, &wallets, &sent, &p.Counts)
		if errors.Join(err, json.Unmarshal(wallets, &p.Wallets), json.Unmarshal(sent, &p.Sent)) != nil {
			return fmt.Errorf("a period of the books: %w", sqlitefile.ErrDamaged)
		}
		p.From, p.To = unixTime(from), unixTime(to)
		periods = append(periods, p)
		return nil
	})
	return periods, err
}

// savePeriods adds the periods that have no ID, and deletes those that are gone, with the entries that stood in for them.
func (c *conn) savePeriods(before, after []books.Period) (err error) {
	kept := map[int64]bool{}
	for _, p := range after {
		wallets, _ := json.Marshal(p.Wallets) // addresses and numbers can always be marshalled
		sent, _ := json.Marshal(p.Sent)
		if kept[p.ID] = true; p.ID == 0 && err == nil {
			err = c.ExecPrepared("INSERT INTO book_period ("+periodColumns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", int64(p.After),
				int64(p.Last), p.From.Unix(), p.To.Unix(), int(p.Lacks), p.Unchecked, string(wallets), string(sent), p.Counts)
		}
	}
	for _, p := range before {
		if !kept[p.ID] && err == nil {
			err = c.Exec(`DELETE FROM book_entry WHERE block = ?2 AND uncovered_from = ?3
				AND instr((SELECT lower(wallets) FROM book_period WHERE id = ?1), lower(hex(wallet)));
				DELETE FROM book_period WHERE id = ?1`, p.ID, int64(p.Last), int64(p.After+1))
		}
	}
	return err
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

// EachWithDeal calls f for each kitty to which the user has given a price. The kitty is reused.
func (v *View) EachWithDeal(f func(*kitty.Kitty) error) error {
	return v.c.eachKitty("deals IS NOT NULL", f)
}

// number gives a kitty the next number in the books, unless it has one.
func (c *conn) number(id kitty.ID) error {
	return c.ExecPrepared("INSERT OR IGNORE INTO book_kitty (kitty_id) VALUES (?)", id)
}

// Numbers returns a number from 1 up for each kitty that has come, been sold or been given a price. It never changes.
func (v *View) Numbers() (map[kitty.ID]int, error) {
	numbers := map[kitty.ID]int{}
	var id, number sqlitefile.Column[int64]
	return numbers, v.c.EachInto("SELECT kitty_id, number FROM book_kitty", []any{&id, &number}, func() error {
		numbers[kitty.ID(id.Value)] = int(number.Value)
		return nil
	})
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

// saveEntries returns those that the books did not have, oldest first. An entry that is read again never loses what was
// known of it.
func (c *conn) saveEntries(entries []books.Entry) (added []bookEntry, err error) {
	if len(entries) == 0 {
		return nil, nil
	}
	entries = slices.SortedStableFunc(slices.Values(entries), func(a, b books.Entry) int {
		return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(a.Index, b.Index))
	})
	for _, e := range entries {
		var old bookEntry
		if e.UncoveredFrom == 0 {
			old, err = c.findBookEntry("tx = ? AND log_index = ? AND wallet = ? AND kind = ?",
				e.Tx[:], int64(e.Index), e.Wallet[:], string(e.Kind))
		}
		e.Fee, e.Gross, e.Gas = cmp.Or(e.Fee, old.Fee), cmp.Or(e.Gross, old.Gross), cmp.Or(e.Gas, old.Gas)
		e.Other, e.Sent = cmp.Or(e.Other, old.Other), e.Sent || old.Sent
		if err == nil && !e.Gross.Known && e.Breeds() {
			e.Gross, err = c.valueSent(&e)
		}
		if err == nil && (e.Received || e.Kind == books.EntryBuy || e.Kind == books.EntrySell) {
			err = c.number(e.Kitty)
		}
		if err != nil {
			return nil, err
		}
		id, err := c.saveBookEntry(old.id, &e)
		if err != nil {
			return nil, err
		} else if old.id == 0 && e.UncoveredFrom == 0 {
			added = append(added, bookEntry{id, e})
		}
	}
	// A kitty needs no stand-in if its coming or going is known from a transaction that the page sent.
	return added, c.Exec(`DELETE FROM book_entry AS s INDEXED BY book_entry_by_block
		WHERE block >= ? AND tx IS NULL AND EXISTS (SELECT 1 FROM book_entry
			WHERE block BETWEEN s.uncovered_from AND s.block AND wallet = s.wallet AND kitty_id = s.kitty_id AND tx IS NOT NULL
			AND (kind IN ('buy', 'sell', 'transfer') OR received) AND (kind = 'buy' OR received) = s.received)`,
		int64(entries[0].Block))
}

// valueSent returns what the page recorded that it sent with a breeding, which is unknown if the page did not send it.
func (c *conn) valueSent(e *books.Entry) (value kitty.Optional[kitty.Wei], err error) {
	const where = "tx = ? AND kitty_id = ? AND function IN ('breedWithAuto', 'bidOnSiringAuction')"
	payments, err := c.payments(where, e.Tx[:], e.Matron)
	if len(payments) > 0 {
		value = payments[0].Calls[0].Value
	}
	return value, err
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
