// This file reads every kitty of the game, for a census.

package chain

import (
	"context"
	"errors"
	"slices"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/kitty"
)

// A BirthsRequest says how much of the game the caller has, and takes the rest. Its kitties have only what never
// changes: id, genes, generation, parents and birth time.
type BirthsRequest struct {
	// After is the id up to which the caller has every kitty, or 0.
	After kitty.ID
	// AsSynced reads up to the block of the client's last sync, if that is still served, and spares the calls for a newer one.
	AsSynced bool
	// Holds is given a few kitties by rising id, none above After, and returns how many of the first of them the caller
	// has with the very same facts. The ids after the last of those are read again, since a reorganisation may have
	// changed them.
	Holds func([]kitty.Kitty) (int, error)
	// Keep is given the game's state and kitties whose ids rise by one. Each call goes on from the one before, or after a
	// reorganisation from an earlier id. It is called at least once, and never concurrently. The slice is reused.
	Keep func(kitty.Game, []kitty.Kitty) error
}

// errMovedOn says that the node stopped serving a block after some kitties had been read at it. The reading has got
// further, so it goes on at a newer block however often that happens.
var errMovedOn = errors.New("the chain has moved on")

// Births reads the kitties that the caller lacks, up to the latest block. It needs no logs and no old state: what it
// reads never changes, so it can go on at a newer block whenever the node has forgotten one.
func (c *Client) Births(ctx context.Context, r BirthsRequest) error {
	if at := c.synced.Load(); r.AsSynced && at != nil {
		if err := c.birthsAt(ctx, at, &r); rpcpool.KindOf(err) == rpcpool.NoFault {
			return err
		}
	}
	for {
		err := c.atLatest(ctx, func(at *scanner.Survey) error {
			before := r.After
			err := c.birthsAt(ctx, at, &r)
			if r.After > before && rpcpool.LacksBlock(err) {
				return errMovedOn
			}
			return err
		})
		if !errors.Is(err, errMovedOn) {
			return err
		}
	}
}

// birthsAt reads at one block, and keeps r.After up to date.
func (c *Client) birthsAt(ctx context.Context, at *scanner.Survey, r *BirthsRequest) error {
	agreed, err := c.lastAgreed(ctx, at, r)
	if err != nil {
		return err
	}
	if agreed == at.Supply {
		return r.Keep(at.Game, nil)
	}
	err = c.scanner.Births(ctx, at, idset.Between(agreed, at.Supply), func(kitties []kitty.Kitty) error {
		r.After = kitties[len(kitties)-1].ID
		return r.Keep(at.Game, kitties)
	})
	if err != nil {
		return err
	}
	// A node goes on answering for a block that has left the chain, so that must be asked separately.
	return c.confirm(ctx, at.Block)
}

// lastAgreed returns an id up to which the caller's kitties are the chain's. A reorganisation changes only the newest,
// so one call looks at the caller's last id and at those 1, 2, 4, 8 and so on before it.
func (c *Client) lastAgreed(ctx context.Context, at *scanner.Survey, r *BirthsRequest) (kitty.ID, error) {
	last := min(r.After, at.Supply)
	var ids []kitty.ID
	for back := uint64(0); back < uint64(last); back = max(1, 2*back) {
		ids = append(ids, last-kitty.ID(back))
	}
	var samples []kitty.Kitty
	err := c.scanner.Births(ctx, at, idset.Of(ids), func(kitties []kitty.Kitty) error {
		samples = slices.Concat(samples, kitties)
		return nil
	})
	if err != nil || len(samples) == 0 {
		return 0, err
	}
	held, err := r.Holds(samples)
	if err != nil || held == 0 {
		return 0, err
	}
	return samples[held-1].ID, nil
}
