// This file looks kitties up by id: in the file, and failing that on the chain.

package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cattery/chain"
	"cattery/collection"
	"cattery/kitty"
)

// ErrNoKitty is the error for an id that neither the file nor the chain can give.
var ErrNoKitty = chain.ErrNoKitty

// A kittyIndex holds kitties by id.
type kittyIndex map[kitty.ID]*kitty.Kitty

// load adds kitties from the file, and returns the ids that it lacks, in order.
func (index kittyIndex) load(v *collection.View, ids ...kitty.ID) (missing []kitty.ID, err error) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if id == 0 || index[id] != nil {
			continue
		}
		switch k, err := v.Kitty(id); {
		case errors.Is(err, collection.ErrNotFound):
			missing = append(missing, id)
		case err != nil:
			return nil, err
		default:
			index[id] = &k
		}
	}
	return missing, nil
}

// fetch looks kitties up in the file, and fetches and remembers the rest. With
// an error it still returns those that it has.
func (a *App) fetch(ctx context.Context, ids []kitty.ID) (kittyIndex, error) {
	found := kittyIndex{}
	missing, err := read(ctx, a, func(v *collection.View) ([]kitty.ID, error) { return found.load(v, ids...) })
	if err != nil || len(missing) == 0 {
		return found, err
	}
	node, err := a.node(ctx)
	if askedNoNode(err) {
		return found, fmt.Errorf("%w %s in the collection, and %w", ErrNoKitty, missing[0], err)
	} else if err != nil {
		return found, err
	}
	fetched, err := node.Kitties(ctx, missing)
	if errors.Is(err, ErrNoKitty) {
		return found, err
	} else if err != nil {
		return found, fmt.Errorf("%s is not in the collection, and fetching it failed: %w", missing[0], err)
	}
	for i := range fetched {
		found[fetched[i].ID] = &fetched[i]
	}
	a.remember(ctx, node, fetched)
	return found, nil
}
