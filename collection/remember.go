// This file stores what the chain says of kitties outside the user's wallets.

package collection

import (
	"context"
	"time"

	"cattery/collection/internal/birth"
	"cattery/kitty"
)

// Remember stores kitties that were read from the chain by id. It changes no
// kitty's relation, and leaves those in the wallets as the last sync saw them.
func (db *DB) Remember(ctx context.Context, kitties []kitty.Kitty) (Changes, error) {
	return db.change(ctx, db.write, time.Time{}, func(ch *change) error { return ch.observe(kitties, false) })
}

// observe stores what the chain says of kitties outside the wallets.
func (ch *change) observe(kitties []kitty.Kitty, transient bool) error {
	for i := range kitties {
		k := &kitties[i]
		old, err := ch.load(k.ID)
		if err != nil {
			return err
		}
		if old.inWallet() {
			continue
		}
		e := old
		if !old.verified || old.Status.Value.Block <= k.Status.Value.Block {
			e = ch.verify(&old, k)
		}
		e.transient = transient && (old.ID == 0 || old.transient)
		if err := ch.save(&e); err != nil {
			return err
		}
	}
	return nil
}

// verify returns an entry with the chain's facts in place of any others.
func (ch *change) verify(old *entry, k *kitty.Kitty) entry {
	if fact := birth.Contradiction(&old.Kitty, k); fact != birth.None && old.ID != 0 {
		ch.warn(k.ID, "the chain's "+fact.Noun()+" replaced what was on record")
	}
	if !old.verified && !old.Owner.IsZero() && old.Owner != k.Owner {
		ch.warn(k.ID, "the chain gives another owner than a file did")
	}
	e := *old
	e.Kitty, e.verified = *k, true
	e.Relation, e.Name, e.Note, e.Tags = old.Relation, old.Name, old.Note, old.Tags
	e.Edition, e.Deals = old.Edition, old.Deals
	return e
}
