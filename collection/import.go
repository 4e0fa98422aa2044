// This file adds the kitties of files to the collection, all of them or none.

package collection

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cattery"
	"cattery/collection/internal/birth"
	"cattery/internal/hint"
)

// Import adds the files' kitties in one transaction. With others, they are kept
// for reference and none becomes the user's. Importing twice changes nothing.
//
// A file adds to what is on record: it never overrules the chain, nor replaces
// a name or a note. An id that is known with other genes fails the whole import.
// The files' own warnings are not repeated in the result.
func (db *DB) Import(ctx context.Context, files []File, others bool, now time.Time) (Changes, error) {
	claims, err := sortClaims(files)
	if err != nil {
		return Changes{}, err
	}
	return db.change(ctx, db.write, now, func(ch *change) error {
		im := importer{change: ch, others: others}
		if im.known, err = ch.wallets(); err != nil {
			return err
		}
		last, err := ch.lastSync(ofWallets)
		if err != nil {
			return err
		}
		im.syncedAt = last.Value.Game.Block.Number
		if err := ch.Row("SELECT coalesce(max(id), 0) FROM kitty").Scan(&im.highest); err != nil {
			return err
		}
		ch.Kitties = len(claims)
		for rest := claims; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].id == rest[0].id {
				n++
			}
			if err := im.store(rest[:n]); err != nil {
				return err
			}
			rest = rest[n:]
		}
		return nil
	})
}

// A claim is what one row of a file says of a kitty.
type claim struct {
	file  *File
	index int32
	id    cattery.ID
}

func (c claim) kitty() *cattery.Kitty { return &c.file.Kitties[c.index] }

func (c claim) place(column string) string { return c.file.Place(int(c.index), column) }

// sortClaims returns every row by rising id, which is the order in which SQLite
// stores them fastest. Rows about one kitty must agree on what cannot change.
func sortClaims(files []File) ([]claim, error) {
	total := 0
	for i := range files {
		total += len(files[i].Kitties)
	}
	claims := make([]claim, 0, total)
	for i := range files {
		for j := range files[i].Kitties {
			claims = append(claims, claim{&files[i], int32(j), files[i].Kitties[j].ID})
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(a.id, b.id) })
	var all cattery.Kitty
	var first claim
	for _, c := range claims {
		k := c.kitty()
		if k.ID == 0 {
			return nil, fmt.Errorf("%s: a kitty has no id", c.place("id"))
		}
		if k.ID != all.ID {
			all, first = *k, c
		}
		if fact := birth.Contradiction(&all, k); fact != birth.None {
			err := fmt.Errorf("%s: kitty %s is also in %s, with other %s",
				c.place(string(fact)), k.ID, first.place(""), fact.Noun())
			return nil, hint.With(err, "nothing was imported; correct or remove one of the rows")
		}
		birth.Take(&all, k)
	}
	return claims, nil
}

type importer struct {
	*change
	others   bool
	known    []cattery.Wallet
	syncedAt uint64 // the block of the last sync
	highest  int64  // no id above it is on record
}

// store merges all the claims about one kitty into its entry.
func (im *importer) store(claims []claim) (err error) {
	first := claims[0].kitty()
	var old entry
	if int64(first.ID) <= im.highest {
		if old, err = im.load(first.ID); err != nil {
			return err
		}
	}
	e := old
	e.transient = false
	if old.ID == 0 {
		e.ID, e.Genes = first.ID, first.Genes
	}
	for _, c := range claims {
		if err := im.merge(&e, c); err != nil {
			return err
		}
	}
	switch {
	case sameKitty(&old.Kitty, &e.Kitty):
		if !old.transient {
			return nil
		}
	case e.Relation == cattery.Own && old.Relation != cattery.Own:
		im.arrive(EventImported, &old, first)
	case e.Relation != cattery.Own && old.Relation == cattery.Own:
		im.dropped = append(im.dropped, e.ID)
	case old.ID == 0:
		im.Added++
	default:
		im.Updated++
	}
	return im.save(&e)
}
