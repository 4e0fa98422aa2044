// This file reads any kitties by their ids.

package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/scanner"
	"cattery/internal/hint"
	"cattery/kitty"
)

// ErrNoKitty is the error for an id that no kitty has yet.
var ErrNoKitty = hint.NotFound.Wrap(errors.New("no kitty"))

// Kitties returns any kitties, in the order asked, as they are at one recent
// block. Their Relation is Other. An id past the supply gives [ErrNoKitty].
func (c *Client) Kitties(ctx context.Context, ids []kitty.ID) (kitties []kitty.Kitty, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	err = c.atLatest(ctx, func(at *scanner.Survey) (err error) {
		kitties, err = c.readKitties(ctx, at, ids)
		return err
	})
	return kitties, err
}

// readKitties is [Client.Kitties] at a survey's block.
func (c *Client) readKitties(ctx context.Context, at *scanner.Survey, ids []kitty.ID) ([]kitty.Kitty, error) {
	for _, id := range ids {
		if id == 0 || id > at.Supply {
			return nil, fmt.Errorf("%w %s: the highest id is %d", ErrNoKitty, id, at.Supply)
		}
	}
	read := map[kitty.ID]*kitty.Kitty{}
	err := c.scanner.Read(ctx, at, idset.Of(ids), time.Time{}, func(found []kitty.Kitty, _ idset.Set) error {
		for i := range found {
			read[found[i].ID] = &found[i]
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	kitties := make([]kitty.Kitty, len(ids))
	for i, id := range ids {
		kitties[i] = *read[id]
	}
	return kitties, nil
}

func sortByID(kitties []kitty.Kitty) {
	slices.SortFunc(kitties, func(a, b kitty.Kitty) int { return cmp.Compare(a.ID, b.ID) })
}

func idsOf(kitties []kitty.Kitty) idset.Set {
	ids := make([]kitty.ID, len(kitties))
	for i := range kitties {
		ids[i] = kitties[i].ID
	}
	return idset.Of(ids)
}
