package collection

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cattery"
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
		if im.highest, err = ch.number("SELECT max(id) FROM kitty"); err != nil {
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
			return nil, fmt.Errorf("%s: a kitty has no id", c.file.place(c.index, fieldID))
		}
		if k.ID != all.ID {
			all, first = *k, c
		}
		if f, ok := contradiction(&all, k); ok {
			return nil, hint.With(fmt.Errorf("%s: kitty %s is also in %s, with other %s", c.file.place(c.index, f), k.ID, first.file.place(first.index, noField), contradicted[f]),
				"nothing was imported; correct or remove one of the rows")
		}
		takeBirth(&all, k)
	}
	return claims, nil
}

var contradicted = map[field]string{fieldGenes: "genes", fieldGeneration: "generation", fieldMatron: "parents", fieldSire: "parents"}

// contradiction returns a fact of birth on which two records disagree.
func contradiction(a, b *cattery.Kitty) (field, bool) {
	differ := func(x, y cattery.ID) bool { return x != 0 && y != 0 && x != y }
	switch p, q := a.Parents.Value, b.Parents.Value; {
	case !sameGenes(a.Genes, b.Genes):
		return fieldGenes, true
	case a.Generation.Known && b.Generation.Known && a.Generation != b.Generation:
		return fieldGeneration, true
	case differ(p.Matron, q.Matron):
		return fieldMatron, true
	case differ(p.Sire, q.Sire):
		return fieldSire, true
	}
	return noField, false
}

// takeBirth copies whatever from knows of the kitty's birth.
func takeBirth(k, from *cattery.Kitty) {
	if inherited(k.Genes) != from.Genes {
		k.Genes = from.Genes
	}
	k.Generation = cmp.Or(from.Generation, k.Generation)
	k.BirthTime = cmp.Or(from.BirthTime, k.BirthTime)
	if p := from.Parents.Value; from.Generation == cattery.Known[uint16](0) && from.Parents.Known {
		k.Parents = from.Parents
	} else if from.Parents.Known {
		k.Parents = cattery.Known(cattery.Parents{Matron: cmp.Or(p.Matron, k.Parents.Value.Matron), Sire: cmp.Or(p.Sire, k.Parents.Value.Sire)})
	}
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
	if e.transient = false; old.ID == 0 {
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

func (im *importer) merge(e *entry, c claim) error {
	k := c.kitty()
	warn := func(what string) { im.warnings.add(what, "kitty "+k.ID.String()) }
	f, contradicts := contradiction(&e.Kitty, k)
	switch {
	case contradicts && f == fieldGenes && e.verified:
		return hint.With(fmt.Errorf("%s: kitty %s is already known with other genes, which the chain gave", c.file.place(c.index, f), k.ID),
			"nothing was imported; correct or remove the row")
	case contradicts && f == fieldGenes:
		return hint.With(fmt.Errorf("%s: kitty %s is already known with other genes, from an earlier import", c.file.place(c.index, f), k.ID),
			"nothing was imported; correct or remove the row, or sync the kitty's wallet to let the chain decide")
	case contradicts && e.verified:
		warn("the file's generation or parents differ from the chain's, which were kept")
	case contradicts:
		warn("the file's generation or parents replace those of an earlier import")
	}

	// A plain list has no block, and takes nothing away from an export.
	outdated := k.Status.Known && e.Status.Known && k.Status.Value.Block < e.Status.Value.Block
	if !e.verified {
		takeBirth(&e.Kitty, k)
		switch {
		case e.synced || outdated:
		case k.Status.Known:
			e.Status, e.Owner, e.Auction = k.Status, k.Owner, k.Auction
		case !e.Status.Known:
			e.Owner, e.Auction = cmp.Or(k.Owner, e.Owner), cmp.Or(k.Auction, e.Auction)
		}
	}

	const notHeld = "the last sync did not find it in your wallets, so it is recorded as gone"
	switch {
	case im.others || k.Relation == cattery.Other || k.Relation == e.Relation:
	case e.inWallet():
		warn("the file calls it gone, but the last sync found it in your wallets")
	case e.synced:
		warn(notHeld)
	case outdated && e.Relation != cattery.Other:
		warn("the file is older than the record, so whether the kitty is yours was left as it was")
	case k.Relation == cattery.Own && hasWallet(im.known, k.Owner) && k.Status.Value.Block <= im.syncedAt:
		warn(notHeld)
		if e.Relation, e.synced = cattery.Gone, true; !e.verified {
			e.Owner, e.Auction = cattery.Address{}, nil
		}
	default:
		e.Relation = k.Relation
	}

	written := cattery.Kitty{Name: k.Name, Note: k.Note, Tags: k.Tags}
	if f, err := tidyWriting(&written); err != nil {
		return fmt.Errorf("%s: %w", c.file.place(c.index, f), err)
	}
	if e.Name = cmp.Or(e.Name, written.Name); written.Name != "" && written.Name != e.Name {
		warn("it already has another name, which was kept")
	}
	if e.Note = cmp.Or(e.Note, written.Note); written.Note != "" && written.Note != e.Note {
		warn("it already has another note, which was kept")
	}
	var err error
	if e.Tags, err = addTags(e.Tags, written.Tags); err != nil {
		return fmt.Errorf("%s: %w", c.file.place(c.index, fieldTags), err)
	}
	return nil
}
