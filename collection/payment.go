// This file remembers the calls that were handed to a wallet, so that none is paid twice and the books know their values.

package collection

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"cattery/internal/books"
	"cattery/kitty"
)

// PaymentOpen is the state of a payment that may be mined at any moment. No two that are open share a kitty, unless
// the chain has reopened one.
const PaymentOpen = "open"

// A Payment is one transaction that a wallet was asked to send.
type Payment struct {
	ID      int64
	At      time.Time
	Summary string
	Signer  kitty.Address
	Calls   []PaymentCall // never empty

	// These change as the payment is followed.
	Batch string
	State string
	Trace []byte       // JSON that is opaque here
	Tx    books.TxHash // zero until it is known
}

// A PaymentCall is one call to the game, as the page gave it to the wallet.
type PaymentCall struct {
	Kitty, Sire kitty.ID // Sire is 0 unless the call is for a breeding
	Function    string
	From, To    kitty.Address // From is the Dapper wallet, if the payment's signer is a key of one
	Data        []byte
	Value       kitty.Optional[kitty.Wei] // unknown if it was sent before format 3
}

// Kitties returns the kitties of all of the payment's calls.
func (p Payment) Kitties() (ids []kitty.ID) {
	for _, call := range p.Calls {
		if ids = append(ids, call.Kitty); call.Sire != 0 {
			ids = append(ids, call.Sire)
		}
	}
	return ids
}

// Concerns reports whether any of some kitties is among the payment's.
func (p Payment) Concerns(ids ...kitty.ID) bool {
	return slices.ContainsFunc(p.Kitties(), func(id kitty.ID) bool { return slices.Contains(ids, id) })
}

// Payment returns a payment, or [ErrNotFound].
func (v *View) Payment(id int64) (Payment, error) { return v.c.payment(id) }

// RecentPayments returns the payments that are open or were made since a time, oldest first.
func (v *View) RecentPayments(since time.Time) ([]Payment, error) {
	return v.c.payments("state = ? OR at >= ?", PaymentOpen, since.Unix())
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
	query := `SELECT id, at, summary, signer, coalesce(batch, ''), state, trace, tx,
		kitty_id, coalesce(sire_id, 0), function, wallet, contract, data, value
		FROM payment JOIN payment_call ON payment_id = id WHERE ` + condition + " ORDER BY id, position"
	err = c.Each(query, func(rows *sql.Rows) error {
		var p Payment
		var call PaymentCall
		var at int64
		var signer, tx, from, to []byte
		var value sql.NullString
		err := rows.Scan(&p.ID, &at, &p.Summary, &signer, &p.Batch, &p.State, &p.Trace, &tx,
			&call.Kitty, &call.Sire, &call.Function, &from, &to, &call.Data, &value)
		if call.Value.Known = value.Valid; err == nil && value.Valid {
			call.Value.Value, err = kitty.ParseWei(value.String)
		}
		p.At = time.Unix(at, 0)
		copy(p.Signer[:], signer)
		copy(p.Tx[:], tx)
		copy(call.From[:], from)
		copy(call.To[:], to)
		if len(found) == 0 || found[len(found)-1].ID != p.ID {
			found = append(found, p)
		}
		found[len(found)-1].Calls = append(found[len(found)-1].Calls, call)
		return err
	}, args...)
	return found, err
}

// AddPayment stores a payment, and returns its ID.
func (db *DB) AddPayment(ctx context.Context, p Payment) (id int64, err error) {
	err = db.write(ctx, func(c *conn) error {
		err := c.Row("INSERT INTO payment (at, summary, signer, state, trace) VALUES (?, ?, ?, ?, ?) RETURNING id",
			p.At.Unix(), p.Summary, p.Signer[:], p.State, string(p.Trace)).Scan(&id)
		for i := 0; err == nil && i < len(p.Calls); i++ {
			call := p.Calls[i]
			err = c.Exec("INSERT INTO payment_call VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?)",
				id, i, call.Kitty, call.Sire, call.Function, call.From[:], call.To[:], call.Data, call.Value.Value.String())
		}
		return err
	})
	return id, err
}

// ChangePayment reads a payment, lets change set its Batch, State, Trace and Tx, and stores those, all in one
// transaction. change is also given the other open payments that share a kitty with it.
func (db *DB) ChangePayment(ctx context.Context, id int64, change func(p *Payment, rivals []Payment) error) error {
	return db.amend(ctx, func(c *conn) error {
		p, err := c.payment(id)
		if err != nil {
			return err
		}
		open, err := c.payments("state = ? AND id <> ?", PaymentOpen, id)
		if err != nil {
			return err
		}
		rivals := slices.DeleteFunc(open, func(other Payment) bool { return !other.Concerns(p.Kitties()...) })
		if err := change(&p, rivals); err != nil {
			return err
		}
		return c.Exec("UPDATE payment SET batch = nullif(?, ''), state = ?, trace = ?, tx = nullif(?, zeroblob(32)) WHERE id = ?",
			p.Batch, p.State, string(p.Trace), p.Tx[:], id)
	})
}
