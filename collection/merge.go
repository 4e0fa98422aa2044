// This file decides what a row of an imported file may change about a kitty that is on record.

package collection

import (
	"cmp"
	"fmt"

	"cattery/collection/internal/annotation"
	"cattery/collection/internal/birth"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// merge adds a row to what is on record, by the rules in docs/collection.md.
func (im *importer) merge(e *entry, c *claim) error {
	k := &c.Kitty
	warn := func(what string) { im.warn(k.ID, what) }
	fact := birth.Contradiction(&e.Kitty, k)
	switch {
	case fact == birth.Genes && e.verified:
		return hint.With(fmt.Errorf("%s: kitty %s is already known with other genes, which the chain gave",
			c.place("genes"), k.ID),
			"nothing was imported; correct or remove the row")
	case fact == birth.Genes:
		remove := hint.Remedy{Label: "remove the kitty", Command: "remove",
			Input: hint.Input{hint.Kitty: fmt.Sprint(uint32(k.ID))}}
		return hint.Withf(fmt.Errorf("%s: kitty %s is already known with other genes, from an earlier import",
			c.place("genes"), k.ID),
			"nothing was imported; correct the row, or if the earlier genes are the wrong ones, %s", remove)
	case fact != birth.None && e.verified:
		warn("the file's generation or parents differ from the chain's, which were kept")
	case fact != birth.None:
		warn("the file's generation or parents replace those of an earlier import")
	}

	outdated := e.outdates(k)
	if e.verified && !outdated && overruledState(e, k) {
		warn("the file's owner or state differs from what the chain last gave, which was kept")
	}
	if !e.verified {
		birth.Take(&e.Kitty, k)
		switch {
		case e.synced || outdated:
		case k.Status.Known:
			e.Status, e.Owner, e.Auction, e.Reported = k.Status, k.Owner, k.Auction, nil
		case !e.Status.Known:
			e.Owner = cmp.Or(k.Owner, e.Owner)
			takeReported(&e.Kitty, k)
		case overruledState(e, k):
			warn("the file's owner or state has no block, so that of an earlier export was kept")
		}
	}

	// Whether the kitty is the user's is settled apart from its state: the last sync knows that best.
	const notHeld = "the last sync did not find it in your wallets, so it is recorded as gone"
	switch {
	case im.others || k.Relation == kitty.Other || k.Relation == e.Relation:
	case e.inWallet():
		warn("the file calls it gone, but the last sync found it in your wallets")
	case e.synced:
		warn(notHeld)
	case outdated && e.Relation != kitty.Other:
		warn("the file is older than the record, so whether the kitty is yours was left as it was")
	case k.Relation == kitty.Own && hasWallet(im.known, k.Owner) && k.Status.Value.Block <= im.syncedAt:
		warn(notHeld)
		e.Relation, e.synced = kitty.Gone, true
		if !e.verified {
			e.Owner, e.Auction = kitty.Address{}, nil
		}
	default:
		e.Relation = k.Relation
	}

	if k.Edition != nil {
		old, said := *cmp.Or(e.Edition, &kitty.Edition{}), *k.Edition
		if said.Kind == old.Kind {
			said.Name = cmp.Or(said.Name, old.Name)
		} else if old.Kind != "" {
			warn("the file's edition replaces that of an earlier import")
		}
		e.Edition = nullable.Of(said)
	}

	e.Name, e.Note = cmp.Or(e.Name, k.Name), cmp.Or(e.Note, k.Note)
	if k.Name != "" && k.Name != e.Name {
		warn("it already has another name, which was kept")
	}
	if k.Note != "" && k.Note != e.Note {
		warn("it already has another note, which was kept")
	}
	for _, side := range []kitty.Side{kitty.Paid, kitty.Received} {
		switch old, said := e.Deal(side), k.Deal(side); {
		case said == nil:
		case im.others:
			warn("its prices were left out, since they are not yours")
		case old == nil || old.Price == said.Price && old.At == 0:
			e.SetDeal(side, said)
		case old.Price != said.Price || said.At != 0 && said.At != old.At:
			warn("you have already given it another price or date, which was kept; correct that in the ledger")
		}
	}
	if k.Deal(kitty.Received) != nil && !im.others && !k.Status.Known { // An export says for itself whose a kitty is.
		e.noteSale()
	}
	var err error
	if e.Tags, err = annotation.AddTags(e.Tags, k.Tags); err != nil {
		return fmt.Errorf("%s: %w", c.place("tags"), err)
	}
	return nil
}

// takeReported updates k from a row that has no block. The row's state, auction and cooldown replace k's, and
// whichever of them it leaves out stays as it was.
func takeReported(k, row *kitty.Kitty) {
	old, said := *cmp.Or(k.Reported, &kitty.Reported{}), *cmp.Or(row.Reported, &kitty.Reported{})
	if said.State != "" || row.Auction != nil {
		// A row that says "for sale" and no more leaves the price as it was.
		if said.State != k.State() || row.Auction != nil {
			k.Auction = row.Auction
		} else if k.Auction != nil {
			said.State = ""
		}
	} else {
		said.State, said.SiringWith = old.State, old.SiringWith
	}
	said.Cooldown, said.NextActionAt = cmp.Or(said.Cooldown, old.Cooldown), cmp.Or(said.NextActionAt, old.NextActionAt)
	k.Reported = nullable.Of(said)
}

// outdates reports whether the entry is newer than a row of an export. A plain
// list has no block, and is never taken for older.
func (e *entry) outdates(k *kitty.Kitty) bool {
	if !k.Status.Known || !e.Status.Known {
		return false
	}
	// A kitty that leaves keeps the block at which it was last seen, so of two
	// exports with that block, the one that calls it gone is the later.
	leftSince := !e.verified && e.Relation == kitty.Gone && k.Relation == kitty.Own
	return k.Status.Value.Block < e.Status.Value.Block || k.Status.Value.Block == e.Status.Value.Block && leftSince
}

// overruledState reports whether a row gives another owner, state or cooldown than the entry, so that keeping the
// entry calls for a warning.
func overruledState(e *entry, k *kitty.Kitty) bool {
	if r := k.Reported; r != nil && (r.State != "" && r.State != e.State() || r.Cooldown.Known &&
		r.Cooldown.Value != e.Cooldown()) {
		return true
	}
	said := k.Status.Value
	said.Block = e.Status.Value.Block
	return k.Status.Known && said != e.Status.Value ||
		!k.Owner.IsZero() && !e.Owner.IsZero() && (k.Owner != e.Owner || k.Auction != nil && e.Auction == nil)
}
