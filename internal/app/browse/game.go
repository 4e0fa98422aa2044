// This file searches the census, with what the collection knows of its kitties.

package browse

import (
	"iter"
	"slices"

	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A gameSource gives a search the kitties of the census. One that the collection has too comes with what is on record
// there, such as its state and tags.
type gameSource struct {
	reading *session.Reading
	// needsRecords is false if the search asks only what the census knows, so that each can leave the collection unread.
	needsRecords bool
	needsFamily  bool // the search asks about generations or parents
}

// each calls f for every kitty by rising id.
func (s gameSource) each(f func(*kitty.Kitty) error) error {
	if !s.needsRecords {
		return s.eachBirth(f)
	}
	next, stop := iter.Pull(s.reading.Stream(func(f func(*kitty.Kitty) error) error {
		return s.reading.Collection.Each(collection.All, f)
	}))
	defer stop()
	record, more := next()
	return s.reading.Census.Each(func(k *kitty.Kitty) error {
		for more && record.ID < k.ID {
			record, more = next()
		}
		if more && record.ID == k.ID && session.TakeBirth(record, k) {
			k = record
		}
		return f(k)
	})
}

// eachBirth is each for a search that needs nothing of the collection but the few editions that files gave.
func (s gameSource) eachBirth(f func(*kitty.Kitty) error) error {
	each := s.reading.Census.EachWithoutFamily
	if s.needsFamily {
		each = s.reading.Census.Each
	}
	editions, err := s.reading.Collection.WithEditions()
	if err != nil {
		return err
	}
	return each(func(k *kitty.Kitty) error {
		for len(editions) > 0 && editions[0].ID < k.ID {
			editions = editions[1:]
		}
		if len(editions) > 0 && editions[0].ID == k.ID && session.TakeBirth(&editions[0], k) {
			k = &editions[0]
		}
		return f(k)
	})
}

// eachOf calls f for some kitties, in the order given.
func (s gameSource) eachOf(ids []kitty.ID, f func(*kitty.Kitty) error) error {
	for some := range slices.Chunk(ids, 2000) {
		records := session.Index{}
		err := s.reading.Collection.EachOf(collection.All, some, func(k *kitty.Kitty) error {
			records[k.ID] = new(*k)
			return nil
		})
		if err != nil {
			return err
		}
		err = s.reading.Census.EachOf(some, func(k *kitty.Kitty) error {
			if record := records[k.ID]; record != nil && session.TakeBirth(record, k) {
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
