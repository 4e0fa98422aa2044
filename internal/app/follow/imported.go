// This file is the stage of a sync that reads the kitties which only a file has told of.

package follow

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty"
)

// importedAtOnce is how many kitties are read and stored together. It bounds the memory, and what an interruption loses.
const importedAtOnce = 20_000

func planImported(reading *session.Reading, r SyncRequest) (stagePlan, error) {
	if !r.Imported {
		return stagePlan{}, nil
	}
	own, others, err := reading.Collection.Imported()
	return stagePlan{wanted: len(own)+len(others) > 0, needed: true}, err
}

// syncImported reads the user's own imported kitties each time, and those that were imported for reference once.
func syncImported(ctx context.Context, j *job) error {
	var own, others []kitty.ID
	err := j.session.Read(ctx, func(reading *session.Reading) (err error) {
		own, others, err = reading.Collection.Imported() // The wallets have by now claimed theirs.
		return err
	})
	if err != nil {
		return err
	}
	listed := len(own) + len(others)
	unborn := func(id kitty.ID) bool { return id > j.stored.Game.Supply }
	own, others = slices.DeleteFunc(own, unborn), slices.DeleteFunc(others, unborn)
	total := len(own) + len(others)
	if total < listed {
		j.synced.Notes.Add("the chain lacks %s: its highest id is %d", display.Plural(listed-total, "imported kitty"), j.stored.Game.Supply)
	}
	read := func(ids []kitty.ID, visit func(*kitty.Kitty)) error {
		for some := range slices.Chunk(ids, importedAtOnce) {
			progress.Report(ctx, "reading imported kitties", j.synced.Imported, total)
			if err := j.remember(ctx, some, visit); err != nil {
				return err
			}
			j.synced.Imported += len(some)
		}
		return nil
	}

	held := map[kitty.Address]int{}
	var sires []kitty.ID
	err = read(own, func(k *kitty.Kitty) {
		held[k.Owner]++
		if k.Pregnant() {
			sires = append(sires, k.Status.Value.SiringWith)
		}
	})
	if err == nil && len(sires) > 0 {
		err = j.remember(ctx, sires, func(*kitty.Kitty) {})
	}
	if err != nil {
		return err
	}
	noteHolders(&j.synced.Notes, held)
	return read(others, func(*kitty.Kitty) {})
}

// remember reads some kitties from the node, visits each, and stores them.
func (j *job) remember(ctx context.Context, ids []kitty.ID, visit func(*kitty.Kitty)) error {
	kitties, err := j.node.Kitties(ctx, ids)
	if err != nil {
		return err
	}
	for i := range kitties {
		visit(&kitties[i])
	}
	changes, err := j.session.Collection.Remember(ctx, kitties)
	j.synced.Notes.Merge(changes.Notes)
	return err
}

// noteHolders says who has the imported kitties that count as the user's. Only the user knows whether that is so.
func noteHolders(notes *hint.Notes, held map[kitty.Address]int) {
	const most = 3
	holders := slices.SortedFunc(maps.Keys(held), func(a, b kitty.Address) int {
		return cmp.Or(held[b]-held[a], bytes.Compare(a[:], b[:]))
	})
	for _, holder := range holders[:min(len(holders), most)] {
		add := hint.Remedy{Label: "add it", Command: "sync", Input: hint.Input{hint.Wallet: holder.String()}}
		notes.Add("%s has %s that you imported as yours; if that wallet is yours, %s",
			display.ShortAddress(holder), display.Plural(held[holder], "kitty"), add)
	}
	if more := len(holders) - most; more > 0 {
		notes.Add("the rest of those that you imported as yours are in %s", display.Plural(more, "other wallet"))
	}
}
