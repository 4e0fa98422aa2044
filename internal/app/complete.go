// This file finishes the words of a target or a filter as the user types.

package app

import (
	"context"

	"cattery/collection"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// Complete returns the ways to finish one word of a target or a filter.
func (a *App) Complete(ctx context.Context, grammar filter.Grammar, word string) (found []filter.Completion, err error) {
	vocabulary := filter.Vocabulary{Catalog: a.Catalog(), Now: a.chainNow()}
	vocabulary.Tags = func() (tags []string) {
		tags, err = read(ctx, a, (*collection.View).Tags)
		return tags
	}
	vocabulary.Wallets = func() (wallets []kitty.Wallet) {
		wallets, err = read(ctx, a, ownWallets)
		return wallets
	}
	found = vocabulary.Complete(grammar, word)
	return found, err
}
