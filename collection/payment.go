// This file remembers the calls that were handed to a wallet, so that none is paid twice.

package collection

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"cattery/kitty"
)

// PaymentOpen is the state of a payment that may still be mined.
const PaymentOpen = "open"

// A Payment is one call that a wallet was asked to send.
type Payment struct {
	ID                int64
	At                time.Time
	Kitty, Sire       kitty.ID // Sire is 0 unless the call is for a breeding
	Function, Summary string
	From, To          kitty.Address
	Data              []byte

	// These change as the call is followed.
	Batch string
	State string
	Trace []byte // JSON that is opaque here
}

// Payment returns a payment, or [ErrNotFound].
func (v *View) Payment(id int64) (Payment, error) { return v.c.payment(id) }

// OpenPayments returns the open payments that concern either of two kitties, oldest first.
func (v *View) OpenPayments(a, b kitty.ID) ([]Payment, error) { return v.c.openPayments(a, b) }

func (c *conn) openPayments(a, b kitty.ID) ([]Payment, error) {
	return c.payments("state = ?1 AND (kitty_id IN (?2, ?3) OR sire_id IN (?2, ?3))", PaymentOpen, a, b)
}

func (c *conn) payment(id int64) (Payment, error) {
	found, err := c.payments("id = ?", id)
	if err != nil {
		return Payment{}, err
	}
	if len(found) == 0 {
		return Payment{}, fmt.Errorf("payment %d is %w", id, ErrNotFound)
	}
	return found[0], nil
}

func (c *conn) payments(condition string, args ...any) (found []Payment, err error) {
	query := `SELECT id, at, kitty_id, coalesce(sire_id, 0), function, summary, wallet, contract, data,
		coalesce(batch, ''), state, trace FROM payment WHERE ` + condition + " ORDER BY id"
	err = c.Each(query, func(rows *sql.Rows) error {
		var p Payment
		var at int64
		var from, to []byte
		err := rows.Scan(&p.ID, &at, &p.Kitty, &p.Sire, &p.Function, &p.Summary, &from, &to, &p.Data,
			&p.Batch, &p.State, &p.Trace)
		p.At = time.Unix(at, 0)
		copy(p.From[:], from)
		copy(p.To[:], to)
		found = append(found, p)
		return err
	}, args...)
	return found, err
}

// AddPayment stores an open payment and returns it with its ID. If one is already
// open for either of its kitties, it stores nothing, and returns that one and false.
func (db *DB) AddPayment(ctx context.Context, p Payment) (_ Payment, added bool, err error) {
	err = db.write(ctx, func(c *conn) error {
		open, err := c.openPayments(p.Kitty, p.Sire)
		if err != nil {
			return err
		}
		if len(open) > 0 {
			p = open[0]
			return nil
		}
		p.State, added = PaymentOpen, true
		return c.Row(`INSERT INTO payment (at, kitty_id, sire_id, function, summary, wallet, contract, data, state, trace)
			VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
			p.At.Unix(), p.Kitty, p.Sire, p.Function, p.Summary, p.From[:], p.To[:], p.Data, p.State, string(p.Trace),
		).Scan(&p.ID)
	})
	return p, added, err
}

// ChangePayment reads a payment, lets change set its Batch, State and Trace, and
// stores those, all in one transaction.
func (db *DB) ChangePayment(ctx context.Context, id int64, change func(*Payment) error) error {
	return db.amend(ctx, func(c *conn) error {
		p, err := c.payment(id)
		if err != nil {
			return err
		}
		if err := change(&p); err != nil {
			return err
		}
		return c.Exec("UPDATE payment SET batch = nullif(?, ''), state = ?, trace = ? WHERE id = ?",
			p.Batch, p.State, string(p.Trace), id)
	})
}
