// This file reads kitties, all as they stood at one moment.

package collection

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strings"

	"cattery/kitty"
)

// A View reads the collection as it stood at one moment. It is valid during
// the call to [DB.View], and is not safe for concurrent use.
type View struct {
	db *DB
	c  *conn
}

// View calls f in one read transaction, which holds up no writer. The view's
// methods stop with the context's error when it is cancelled.
func (db *DB) View(ctx context.Context, f func(*View) error) error {
	return db.read(ctx, func(c *conn) error { return f(&View{db, c}) })
}

// A Scope is a set of the kinds of kitty on record.
type Scope uint8

// The kinds of kitty. Only Gone and Market overlap: a kitty that a stranger has
// listed since it left is in both. Its Relation is [kitty.Gone] if the scope
// includes Gone, and [kitty.Other] if not.
const (
	Own    Scope = 1 << iota // the user's, at auction or not
	Gone                     // once the user's
	Market                   // not the user's, and at auction when last read from the chain
	Others                   // all the rest

	All = Own | Gone | Market | Others
)

// where returns the scope as an SQL condition. The index on relation would have
// to sort any rows but those of one relation, so "+" keeps the others off it.
func (s Scope) where() string {
	switch s {
	case All:
		return "true"
	case Own:
		return "relation = 1"
	case Gone:
		return "relation = 2"
	}
	const listed = "(auction IS NOT NULL AND verified)"
	terms := []string{"false"}
	kinds := []string{"+relation = 1", "+relation = 2", "+relation != 1 AND " + listed, "+relation = 0 AND NOT " + listed}
	for i, term := range kinds {
		if s&(1<<i) != 0 {
			terms = append(terms, term)
		}
	}
	return strings.Join(terms, " OR ")
}

// Kitties returns the kitties in the scope, by rising id.
func (v *View) Kitties(s Scope) ([]kitty.Kitty, error) {
	var n int
	err := v.c.Row("SELECT count(*) FROM kitty WHERE " + s.where()).Scan(&n)
	if err != nil {
		return nil, err
	}
	kitties := make([]kitty.Kitty, 0, n)
	err = v.Each(s, func(k *kitty.Kitty) error {
		kitties = append(kitties, *k)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return kitties, nil
}

// Each calls f for the kitties in the scope, by rising id, until it returns an
// error. The pointer is reused: to keep a kitty, copy it.
func (v *View) Each(s Scope, f func(*kitty.Kitty) error) error {
	return v.c.eachKitty(s.where(), func(k *kitty.Kitty) error { return f(s.present(k)) })
}

// EachOf is [View.Each] for some kitties of the scope, in the order of their ids in the slice.
func (v *View) EachOf(s Scope, ids []kitty.ID, f func(*kitty.Kitty) error) error {
	const query = `SELECT ` + kittyColumns + ` FROM (SELECT value AS wanted FROM json_each(?))
		CROSS JOIN kitty ON id = wanted` // a cross join keeps the order of its left side
	var k kitty.Kitty
	var row kittyRow
	for some := range slices.Chunk(ids, 10_000) {
		list, err := json.Marshal(some)
		if err != nil {
			return err
		}
		err = v.c.EachInto(query, row.targets(), func() error {
			if err := row.fill(&k); err != nil {
				return err
			}
			return f(s.present(&k))
		}, string(list))
		if err != nil {
			return err
		}
	}
	return nil
}

// present makes a kitty that is gone a stranger's, unless the scope asks for those that are gone.
func (s Scope) present(k *kitty.Kitty) *kitty.Kitty {
	if k.Relation == kitty.Gone && s&Gone == 0 {
		k.Relation = kitty.Other
	}
	return k
}

func (c *conn) eachKitty(where string, f func(*kitty.Kitty) error, args ...any) error {
	var k kitty.Kitty
	var row kittyRow
	return c.EachInto("SELECT "+kittyColumns+" FROM kitty WHERE "+where+" ORDER BY id", row.targets(), func() error {
		if err := row.fill(&k); err != nil {
			return err
		}
		return f(&k)
	}, args...)
}

func (c *conn) kitties(where string, args ...any) (kitties []kitty.Kitty, err error) {
	err = c.eachKitty(where, func(k *kitty.Kitty) error {
		kitties = append(kitties, *k)
		return nil
	}, args...)
	return kitties, err
}

// Kitty returns any kitty on record, or [ErrNotFound].
func (v *View) Kitty(id kitty.ID) (kitty.Kitty, error) {
	e, err := v.c.load(id)
	if err == nil && e.ID == 0 {
		err = notFound(id)
	}
	return e.Kitty, err
}

// Children returns a kitty's children on record, by rising id.
func (v *View) Children(id kitty.ID) ([]kitty.Kitty, error) {
	return v.c.kitties(`id IN (SELECT id FROM kitty WHERE matron_id = ?1 AND matron_id > 0
		UNION SELECT id FROM kitty WHERE sire_id = ?1 AND sire_id > 0)`, int64(id))
}

// WithEditions returns the kitties that a file has called a special edition or a shiny fancy, by rising id.
func (v *View) WithEditions() ([]kitty.Kitty, error) { return v.c.kitties("edition IS NOT NULL") }

// Tags returns every tag in use, sorted.
func (v *View) Tags() (tags []string, err error) {
	err = v.c.Each("SELECT DISTINCT tags FROM kitty WHERE tags IS NOT NULL", func(rows *sql.Rows) error {
		var text string
		err := rows.Scan(&text)
		tags = append(tags, strings.Fields(text)...)
		return err
	})
	slices.Sort(tags)
	return slices.Compact(tags), err
}
