// This file reads kitties from the census: any one of them, or all of them for a search.

package app

import (
	"context"
	"iter"
	"slices"

	"cattery/collection"
	"cattery/collection/census"
	"cattery/internal/hint"
	"cattery/kitty"
)

// complete adds to the index what the census, which may be nil, knows of some kitties: those that it lacks, and the
// birth of those that a file gave without it. It returns the ids that neither has.
func (index kittyIndex) complete(game *census.View, ids ...kitty.ID) (missing []kitty.ID, err error) {
	for _, id := range ids {
		known := index[id]
		if id == 0 || known != nil && hasBirth(known) {
			continue
		}
		var k kitty.Optional[kitty.Kitty]
		if game != nil {
			if k, err = game.Kitty(id); err != nil {
				return nil, err
			}
		}
		switch {
		case known == nil && !k.Known:
			missing = append(missing, id)
		case known == nil:
			index[id] = &k.Value
		case k.Known:
			takeBirth(known, &k.Value)
		}
	}
	return missing, nil
}

func hasBirth(k *kitty.Kitty) bool {
	return k.Generation.Known && k.Parents.Known && k.BirthTime.Known
}

// takeBirth gives the collection's record of a kitty what the census says of its birth, and reports whether the two
// agree on its genes. If they do not, it changes nothing.
func takeBirth(record, counted *kitty.Kitty) (same bool) {
	if same = record.Genes == counted.Genes || record.Genes.Kai() == counted.Genes.Kai(); same {
		record.Generation, record.Parents, record.BirthTime = counted.Generation, counted.Parents, counted.BirthTime
	}
	return same
}

// find looks kitties up in the file, and fetches and remembers the rest. What no node gives is taken from the census.
// With an error it still returns those that it has.
func (a *App) find(ctx context.Context, ids []kitty.ID) (kittyIndex, error) {
	found, fetchErr := a.fetch(ctx, ids)
	incomplete := func(id kitty.ID) bool { return id != 0 && (found[id] == nil || !hasBirth(found[id])) }
	if !slices.ContainsFunc(ids, incomplete) || isUsage(fetchErr) || ctx.Err() != nil {
		return found, fetchErr
	}
	var missing []kitty.ID
	err := a.withCensus(ctx, func(game *census.View) (err error) {
		missing, err = found.complete(game, ids...)
		return err
	})
	if err != nil {
		return found, err
	} else if len(missing) > 0 {
		return found, fetchErr
	}
	if fetchErr != nil && !askedNoNode(fetchErr) && a.config.Notify != nil {
		a.config.Notify("this is from the census, because " + fetchErr.Error())
	}
	return found, nil
}

// A gameSource gives a search the kitties of the census. One that the collection has too comes with what is on record
// there, such as its state and tags.
type gameSource struct {
	game       *census.View
	collection *collection.View
	// needsRecords is false if the search asks only what the census knows, so that each can leave the collection unread.
	needsRecords bool
	needsFamily  bool // the search asks about generations or parents
}

// each calls f for every kitty by rising id.
func (s gameSource) each(f func(*kitty.Kitty) error) error {
	if !s.needsRecords && s.needsFamily {
		return s.game.Each(f)
	} else if !s.needsRecords {
		return s.game.EachWithoutFamily(f)
	}
	return streamKitties(func(f func(*kitty.Kitty) error) error { return s.collection.Each(collection.All, f) },
		func(records iter.Seq[*kitty.Kitty]) error {
			next, stop := iter.Pull(records)
			defer stop()
			record, more := next()
			return s.game.Each(func(k *kitty.Kitty) error {
				for more && record.ID < k.ID {
					record, more = next()
				}
				if more && record.ID == k.ID && takeBirth(record, k) {
					k = record
				}
				return f(k)
			})
		})
}

// eachOf calls f for some kitties, in the order given.
func (s gameSource) eachOf(ids []kitty.ID, f func(*kitty.Kitty) error) error {
	for some := range slices.Chunk(ids, 2000) {
		records := kittyIndex{}
		err := s.collection.EachOf(collection.All, some, func(k *kitty.Kitty) error {
			records[k.ID] = new(*k)
			return nil
		})
		if err != nil {
			return err
		}
		err = s.game.EachOf(some, func(k *kitty.Kitty) error {
			if record := records[k.ID]; record != nil && takeBirth(record, k) {
				k = record
			}
			return f(k)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// searchGame is the remedy that lists the kitties of the whole game that pass a filter.
func searchGame(label, filter string) hint.Remedy {
	return hint.Remedy{Label: label, Command: "list", Input: hint.Input{hint.Game: "1", hint.Filter: filter}}
}
