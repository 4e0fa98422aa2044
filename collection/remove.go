// This file takes back what files said of kitties, so that a mistake in one can be corrected.

package collection

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cattery/internal/hint"
	"cattery/kitty"
)

// The errors for removing a kitty that the user has named, tagged or noted, and one that the chain told of.
var (
	ErrAnnotated = hint.Conflict.Wrap(errors.New("would be lost with it"))
	ErrFromChain = hint.Conflict.Wrap(errors.New("cannot be removed"))
)

// Remove deletes kitties that only a file told of, with their history: all of them or none. If the user has written
// about one, it returns [ErrAnnotated] unless forced. A kitty that the chain gave, and that only a file made the user's,
// stays on record as a stranger's. Any other that the chain gave gives [ErrFromChain]. It returns how many it removed.
func (db *DB) Remove(ctx context.Context, ids []kitty.ID, force bool) (int, error) {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	err := db.amend(ctx, func(c *conn) error {
		for _, id := range ids {
			if err := c.remove(id, force); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return len(ids), nil
}

// Removable reports whether [DB.Remove] would take a kitty, if forced.
func (v *View) Removable(id kitty.ID) (bool, error) {
	e, err := v.c.load(id)
	return e.ID != 0 && e.removable(), err
}

func (e *entry) removable() bool { return !e.verified || e.Relation != kitty.Other && !e.synced }

func (c *conn) remove(id kitty.ID, force bool) error {
	e, err := c.load(id)
	switch written := annotationsOf(&e.Kitty); {
	case err != nil:
		return err
	case e.ID == 0:
		return notFound(id)
	case e.inWallet():
		return hint.Withf(fmt.Errorf("kitty %s %w: the last sync found it in your wallets", id, ErrFromChain),
			"nothing was removed; it goes when you forget its wallet: %s", hint.ListWallets)
	case !e.removable():
		return hint.With(fmt.Errorf("kitty %s %w: the chain told of it, and not only a file", id, ErrFromChain),
			"nothing was removed; it is not counted as yours")
	case e.verified && (e.Deals == nil || force):
		e.Relation, e.Edition, e.Deals = kitty.Other, nil, nil
		err = c.save(&e)
	case written != "" && !force:
		return fmt.Errorf("kitty %s has %s, which %w", id, written, ErrAnnotated)
	default:
		err = c.ExecPrepared("DELETE FROM kitty WHERE id = ?", id)
	}
	if err != nil {
		return err
	}
	// An event with a block came from a sync.
	return c.ExecPrepared("DELETE FROM event WHERE kitty_id = ? AND block IS NULL", id)
}

// annotationsOf lists the kinds of thing that the user has written about a kitty.
func annotationsOf(k *kitty.Kitty) string {
	var kinds []string
	if k.Name != "" {
		kinds = append(kinds, "a name")
	}
	if len(k.Tags) > 0 {
		kinds = append(kinds, "tags")
	}
	if k.Note != "" {
		kinds = append(kinds, "a note")
	}
	if k.Deals != nil {
		kinds = append(kinds, "a price")
	}
	return strings.Join(kinds, " and ")
}
