// This file is the one way to look kitties up by id: in the collection, then in the census, and last on the chain.

package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An Index holds kitties by id.
type Index map[kitty.ID]*kitty.Kitty

// A Reach says how far a look-up goes.
type Reach int

const (
	// OnRecord asks only the collection and the census.
	OnRecord Reach = iota
	// Anywhere also fetches the kitties that both lack. It suits a question about genes and parents, which never change.
	Anywhere
	// Afresh asks the node about every kitty, for a question about its present state. The record answers if it cannot.
	Afresh
)

// Found is the result of a look-up. Its kitties are the caller's own copies.
type Found struct {
	Kitties Index // the best that is known of each; one that could not be found is absent
	Stored  Index // as the collection has them
	Live    Index // those of Kitties that the node has just given
	WhyNot  error // why the node did not give all that it was to be asked for, or nil

	ids []kitty.ID // in rising order
}

// Find looks kitties up, and ignores the id 0. A kitty that cannot be found is no error: see [Found.Missing].
// Kitties that the node gives are remembered, unless they are the user's own, which only a sync changes.
func (r *Reading) Find(ctx context.Context, reach Reach, ids ...kitty.ID) (Found, error) {
	ids = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id kitty.ID) bool { return id == 0 })
	f := Found{Kitties: Index{}, Stored: Index{}, Live: Index{}, ids: ids}
	if err := r.findOnRecord(&f); err != nil {
		return f, err
	}
	toAsk := slices.DeleteFunc(slices.Clone(ids), func(id kitty.ID) bool {
		return reach == OnRecord || reach == Anywhere && f.Kitties[id] != nil
	})
	if len(toAsk) > 0 {
		f.WhyNot = r.findOnChain(ctx, &f, toAsk)
	}
	if hint.CodeOf(f.WhyNot) == hint.Usage {
		return f, f.WhyNot
	}
	return f, ctx.Err()
}

// Missing returns the error for the first kitty that could not be found, or nil if all were.
func (f Found) Missing() error {
	i := slices.IndexFunc(f.ids, func(id kitty.ID) bool { return f.Kitties[id] == nil })
	switch {
	case i < 0:
		return nil
	case f.WhyNot == nil:
		return fmt.Errorf("%s is %w", f.ids[i], collection.ErrNotFound)
	case AskedNoNode(f.WhyNot):
		return fmt.Errorf("%w %s in the collection, and %w", chain.ErrNoKitty, f.ids[i], f.WhyNot)
	case errors.Is(f.WhyNot, chain.ErrNoKitty):
		return f.WhyNot
	}
	return fmt.Errorf("%s is not in the collection, and fetching it failed: %w", f.ids[i], f.WhyNot)
}

func (r *Reading) findOnRecord(f *Found) error {
	err := r.Collection.EachOf(collection.All, f.ids, func(k *kitty.Kitty) error {
		f.Stored[k.ID] = new(*k)
		return nil
	})
	if err != nil {
		return err
	}
	for _, id := range f.ids {
		if k := r.fetched[id]; k != nil && f.Stored[id] == nil {
			f.Stored[id] = new(*k)
		}
		k := f.Stored[id]
		if k != nil {
			k = new(*k)
			f.Kitties[id] = k
		}
		if r.Census == nil || k != nil && k.Generation.Known && k.Parents.Known && k.BirthTime.Known {
			continue
		}
		switch counted, err := r.Census.Kitty(id); {
		case err != nil:
			return err
		case counted.Known && k == nil:
			f.Kitties[id] = &counted.Value
		case counted.Known:
			TakeBirth(k, &counted.Value)
		}
	}
	return nil
}

// TakeBirth gives the collection's record of a kitty what the census says of its birth, and reports whether the two
// agree on its genes. If they do not, it changes nothing.
func TakeBirth(record, counted *kitty.Kitty) (same bool) {
	if same = record.Genes == counted.Genes || record.Genes.Kai() == counted.Genes.Kai(); same {
		record.Generation, record.Parents, record.BirthTime = counted.Generation, counted.Parents, counted.BirthTime
	}
	return same
}

// Resolve gives the kitties that the user named, or an error if one cannot be found. A bare genome becomes a kitty with
// the id 0. The notes say where the chain has overtaken the collection, or why the node gave no answer.
func (r *Reading) Resolve(ctx context.Context, reach Reach, notes *hint.Notes, refs ...KittyRef) ([]*kitty.Kitty, Found, error) {
	var ids []kitty.ID
	for _, ref := range refs {
		ids = append(ids, ref.ID)
	}
	f, err := r.Find(ctx, reach, ids...)
	if err = cmp.Or(err, f.Missing()); err != nil {
		return nil, f, err
	}
	if f.WhyNot != nil && !AskedNoNode(f.WhyNot) {
		source := "file"
		if len(f.Stored) == 0 {
			source = "census"
		}
		notes.Add("the node could not be asked, so this is from the %s: %v", source, f.WhyNot)
	}
	for _, id := range f.ids {
		if f.Live[id] != nil && f.Stored[id] != nil {
			NoteChange(notes, f.Stored[id], f.Live[id])
		}
	}
	kitties := make([]*kitty.Kitty, len(refs))
	for i, ref := range refs {
		kitties[i] = cmp.Or(f.Kitties[ref.ID], &kitty.Kitty{Genes: ref.Genes})
	}
	return kitties, f, nil
}

// NoteChange says where the chain has overtaken the file in a way that the user may not expect.
func NoteChange(notes *hint.Notes, then, now *kitty.Kitty) {
	switch {
	case now.Genes.Kai() != then.Genes.Kai():
		notes.Add("the chain gives %s other genes than the file did, and this answer uses the chain's: "+
			"a sync corrects them", now.ID)
	case then.Relation == kitty.Own && now.Relation != kitty.Own:
		notes.Add("%s has moved to %s since the last sync", now.ID, now.Owner)
	case then.Auction != nil && now.Auction == nil:
		notes.Add("%s is no longer at auction: it is %s", now.ID, display.State(now))
	}
}
