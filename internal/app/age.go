// This file says how old the facts are that an answer rests on.

package app

import (
	"strings"

	"cattery/collection"
	"cattery/internal/display"
	"cattery/kitty"
)

// noteAge says how old the sync is that an answer about the collection rests
// on, and how many of the user's kitties it did not read.
func (a *App) noteAge(v *collection.View, market bool, notes *Notes) error {
	last, err := v.LastSync()
	var unsynced int
	if last.Known {
		unsynced, err = v.Unsynced()
	}
	if err != nil {
		return err
	}
	var except string
	if unsynced > 0 {
		except = display.Plural(unsynced, "imported kitty")
	}
	return a.noteSync(v, last, market, except, notes)
}

// noteSync says how old the last sync is. The kitties named in except are those that it did not read.
func (a *App) noteSync(
	v *collection.View, last kitty.Optional[collection.SyncInfo], market bool, except string, notes *Notes,
) error {
	if a.sample {
		notes.add("this is a generated sample: none of these kitties is real")
		return nil
	}
	if except != "" {
		except = "; it did not read " + except
	}
	if last.Known {
		notes.add("as of the sync %s, at block %d%s",
			display.Age(last.Value.At, a.Now()), last.Value.Game.Block.Number, except)
	}
	if !market {
		return nil
	}
	last, err := v.LastMarketSync()
	if last.Known {
		notes.add("the market is as of the sync %s, at block %d; prices are worked out for now",
			display.Age(last.Value.At, a.Now()), last.Value.Game.Block.Number)
	}
	return err
}

// noteAgeOf says how old what is known of particular kitties is.
func (a *App) noteAgeOf(v *collection.View, notes *Notes, kitties ...*kitty.Kitty) error {
	last, err := v.LastSync()
	if err != nil {
		return err
	}
	market, err := v.LastMarketSync()
	if err != nil {
		return err
	}
	var synced, listed bool
	var imported []string
	for _, k := range kitties {
		switch block := k.Status.Value.Block; {
		case k.Reported != nil:
			notes.add("the state and cooldown of %s are a file's word, of unknown age", k.ID)
		case k.ID == 0:
		case !k.Status.Known:
			imported = append(imported, k.ID.String())
		case k.Relation != kitty.Own && k.Auction != nil && market.Known && block == market.Value.Game.Block.Number:
			synced, listed = true, true
		case last.Known && block == last.Value.Game.Block.Number:
			synced = true
		default:
			notes.add("the state of %s is as read at block %d", k.ID, block)
		}
	}
	if !synced {
		return nil
	}
	return a.noteSync(v, last, listed, strings.Join(imported, " and "), notes)
}
