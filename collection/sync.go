// This file stores a sync: it compares the chain's snapshot with the record, and notes what came and went.

package collection

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cattery/internal/hint"
	"cattery/kitty"
)

// Apply stores a sync in one transaction, and replaces the checkpoint with the snapshot's.
// Kitties that the wallets no longer have are gone. If the snapshot has the
// market, that replaces the one on record.
//
// The wallets are always known at one block. So Apply returns [ErrStale] for a
// snapshot that is older than the last, that lacks a wallet on record, or that
// has one of startedWith, the wallets on record when the sync began, which has since been forgotten.
func (db *DB) Apply(ctx context.Context, s kitty.Snapshot, startedWith []kitty.Wallet, now time.Time) (Changes, error) {
	return db.change(ctx, db.write, now, func(ch *change) error {
		last, err := ch.lastSync(ofWallets)
		if err != nil {
			return err
		}
		known, err := ch.wallets()
		if err != nil {
			return err
		}
		if err := checkFresh(&s, last.Value.Game, startedWith, known); err != nil {
			return err
		}
		ch.block = kitty.Known(s.Game.Block.Number)
		if err := ch.dropOrphans(&s); err != nil {
			return err
		}
		if err := ch.syncWallets(&s, last.Value.Game, known); err != nil {
			return err
		}
		if err := ch.syncMarket(&s); err != nil {
			return err
		}
		if err := ch.observe(s.Sires, false); err != nil {
			return err
		}
		if err := ch.saveSync(ofWallets, &s, now); err != nil {
			return err
		}
		return ch.saveCheckpoint(s.Checkpoint)
	})
}

func checkFresh(s *kitty.Snapshot, last kitty.Game, startedWith, known []kitty.Wallet) error {
	const again = "nothing was changed; sync again"
	if s.Game.Block.Number < last.Block.Number {
		err := fmt.Errorf("%w: it read block %d, and the collection is already at block %d",
			ErrStale, s.Game.Block.Number, last.Block.Number)
		return hint.With(err, again+", through another node if this one is behind")
	}
	for _, w := range known {
		if !hasWallet(s.Wallets, w.Address) {
			return hint.With(fmt.Errorf("%w: wallet %s was added while it ran", ErrStale, w.Address), again)
		}
	}
	for _, w := range startedWith {
		if hasWallet(s.Wallets, w.Address) && !hasWallet(known, w.Address) {
			return hint.With(fmt.Errorf("%w: wallet %s was forgotten while it ran", ErrStale, w.Address), again)
		}
	}
	return nil
}

// unlisted forgets who has a kitty, and its auction.
const unlisted = "owner = NULL, auction = NULL, start_price = NULL, end_price = NULL, started_at = NULL, duration = NULL"

func (ch *change) syncWallets(s *kitty.Snapshot, last kitty.Game, known []kitty.Wallet) error {
	if err := ch.saveWallets(s.Wallets); err != nil {
		return err
	}
	held := make(map[kitty.ID]bool, len(s.Kitties))
	for i := range s.Kitties {
		held[s.Kitties[i].ID] = true
	}
	ch.Kitties = len(held)

	// A file that names one of these wallets as the owner is checked like a sync.
	var left []kitty.ID
	err := ch.eachKitty("relation = 1 AND owner IN (SELECT address FROM wallet)", func(k *kitty.Kitty) error {
		if !held[k.ID] {
			left = append(left, k.ID)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, id := range left {
		if old, err := ch.load(id); err != nil {
			return err
		} else if !old.verified {
			ch.warn(id, "a file gave one of your wallets as its owner, but it is not there, so it is recorded as gone")
		}
		err := ch.ExecPrepared("UPDATE kitty SET relation = 2, synced = 1, "+unlisted+" WHERE id = ?", id)
		if err != nil {
			return err
		}
		ch.Removed++
		ch.record(EventGone, id)
	}

	for i := range s.Kitties {
		k := &s.Kitties[i]
		if !hasWallet(s.Wallets, k.Owner) {
			return fmt.Errorf("the snapshot has kitty %s, whose owner %s is none of its wallets", k.ID, k.Owner)
		}
		old, err := ch.load(k.ID)
		if err != nil {
			return err
		}
		e := ch.verify(&old, k)
		e.Relation, e.synced, e.transient = kitty.Own, true, false
		if err := ch.save(&e); err != nil {
			return err
		}
		matron := k.Parents.Value.Matron
		_, matronLeft := slices.BinarySearch(left, matron)
		switch {
		case old.Relation == kitty.Own:
			old.Status.Value.Block = e.Status.Value.Block
			if !sameKitty(&old.Kitty, &e.Kitty) {
				ch.Updated++
			}
		case !hasWallet(known, k.Owner):
			ch.arrive(EventImported, &old, k)
		case old.Relation == kitty.Gone:
			ch.arrive(EventReturned, &old, k)
		case (k.ID > last.Supply || slices.Contains(ch.orphans, k.ID)) && (held[matron] || matronLeft):
			ch.arrive(EventBorn, &old, k)
		default:
			ch.arrive(EventBought, &old, k)
		}
	}
	return nil
}
