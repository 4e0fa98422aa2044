// This file finds the kitties for an action that is taken for many, and passes over those for which it is done.

package prepare

import (
	"cmp"
	"fmt"
	"slices"

	"cattery/collection"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// mostKitties is how many kitties one action may be for. Each takes a dry run.
const mostKitties = 500

// findEach returns the user's kitties that pass the request's filter, as the last sync left them.
func (d *draft) findEach() (ids []kitty.ID, err error) {
	r := d.request
	if r.agreedKitties != nil {
		return r.agreedKitties, nil
	}
	toDo, unsure := 0, 0
	err = d.reading.Collection.Each(collection.Own, func(k *kitty.Kitty) error {
		if from := r.From.Address; !from.IsZero() && !k.Owner.IsZero() && k.Owner != from {
			return nil
		}
		if last := d.reading.LastSync; last.Known && !k.Status.Known && k.ID > last.Value.Game.Supply {
			return nil // A file told of it, and the chain had no such kitty. The note on the sync's age counts it.
		}
		if unsure += count.If(r.Each.Unsure(k)); r.Each.Matches(k) {
			ids, toDo = append(ids, k.ID), toDo+count.If(!d.isDone(k))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if toDo > mostKitties {
		tooMany := fmt.Errorf("%s match, and one action takes at most %d", display.Plural(toDo, "kitty"), mostKitties)
		return nil, hint.With(hint.Each.Blame(tooMany), "take them in parts, by adding a term such as id:1-50000")
	}
	r.Each.Note(&d.caveats, unsure)
	return ids, d.reading.NoteAge(&d.caveats, false)
}

// isDone reports whether a kitty is already as the action would leave it.
func (d *draft) isDone(k *kitty.Kitty) bool {
	switch d.request.Action {
	case Cancel:
		return !k.AtAuction()
	case Transfer:
		return !k.AtAuction() && !k.Owner.IsZero() && k.Owner == d.request.Recipient.Address
	}
	return isAt(k, d.request.Auction.Kind) && (k.Relation == kitty.Own || d.isYours(k))
}

// leftToDo returns the kitties to act on. Among many, it leaves out those that are done or on their way, so that the
// same request can be made again to finish an action that was interrupted.
func (d *draft) leftToDo() (left []*kitty.Kitty) {
	if d.request.Each == nil {
		return d.Kitties
	}
	done, onTheWay := 0, 0
	for _, k := range d.Kitties {
		if d.isDone(k) {
			done++
		} else if d.isOnTheWay(k.ID) {
			onTheWay++
		} else {
			left = append(left, k)
		}
	}
	if done > 0 {
		why := map[Action]string{Cancel: "not at auction", Transfer: "there already"}[d.request.Action]
		d.Notes.Add("left out as %s: %s", cmp.Or(why, "listed already"), display.Plural(done, "kitty"))
	}
	if onTheWay > 0 {
		d.Notes.Add("left out as in a request that the page has made of a wallet, and has not seen mined: %s",
			display.Plural(onTheWay, "kitty"))
	}
	return left
}

// isOnTheWay reports whether a kitty is in an open payment.
func (d *draft) isOnTheWay(id kitty.ID) bool {
	return slices.ContainsFunc(d.unsettled, func(p Payment) bool { return p.IsOpen() && p.Concerns(id) })
}
