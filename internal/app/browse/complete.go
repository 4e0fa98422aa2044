// This file finishes the words of a target or a filter as the user types.

package browse

import (
	"cattery/internal/app/session"
	"cattery/kitty/filter"
)

// Complete returns the ways to finish one word of a target or a filter.
func Complete(reading *session.Reading, grammar filter.Grammar, word string) (found []filter.Completion, err error) {
	vocabulary := filter.Vocabulary{Catalog: reading.Catalog, Now: reading.ChainNow, Wallets: reading.Wallets}
	vocabulary.Tags = func() (tags []string) {
		tags, err = reading.Collection.Tags()
		return tags
	}
	found = vocabulary.Complete(grammar, word)
	return found, err
}
