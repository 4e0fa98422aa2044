// This file reads the entries of the books as one story: which kitty each belongs to, which fee was only the user's own
// coming back, which prices the chain does not have, and what the user has said of those.

package ledger

import (
	"slices"
	"time"

	"cattery/internal/books"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A line is an entry of the books, with what the others tell of it.
type line struct {
	books.Entry
	// account is the kitty that it counts for, or 0. A breeding counts for the matron until the kitten is born to the user.
	account  kitty.ID
	amongOwn bool  // it is a deal or a transfer between two of the user's wallets
	breeding *line // of a birth, if the books have it
	birth    *line // of a breeding, if one of the user's wallets was paid for it
	refund   bool  // it is a birth whose fee is the user's own coming back
	unpriced bool  // its kitty came or went for a price that is unknown
	stated   bool  // it is the user's own word, and may have no time, block, transaction or wallet
}

// outside returns the line's gross, less any price that stayed among the user's wallets.
func (l *line) outside() kitty.Wei {
	if l.amongOwn {
		return l.Gross.Value.Minus(l.Price.Value)
	}
	return l.Gross.Value
}

// A tenure is what the books know of a kitty's time with the user.
type tenure struct {
	held bool
	// unpriced are, by side, its comings and goings whose prices are unknown. One that the books do not show is nil.
	unpriced [2][]*line
}

// tenureOf returns the tenure of a kitty that the user must hold, and so has got before the books began if they do not
// show how.
func (b *ownBooks) tenureOf(id kitty.ID) *tenure {
	t := b.tenures[id]
	if t == nil {
		t = &tenure{}
		b.tenures[id] = t
	}
	if !t.held {
		t.held, t.unpriced[kitty.Paid] = true, append(t.unpriced[kitty.Paid], nil)
	}
	return t
}

// close ends the tenure of a kitty that is no longer the user's, if the books do not show how it went.
func (t *tenure) close(stillOwn bool) {
	if t.held && !stillOwn {
		t.held, t.unpriced[kitty.Received] = false, append(t.unpriced[kitty.Received], nil)
	}
}

// link makes a line of each entry, and follows each kitty through them.
func (b *ownBooks) link() {
	b.tenures = map[kitty.ID]*tenure{}
	carrying := map[kitty.ID]*line{} // by matron: her breeding, or the transfer by which she may have come pregnant
	bornOf := map[kitty.ID]*line{}   // the same by kitten, since a birth can have an entry for each of several wallets
	for _, e := range b.entries {
		l := &line{Entry: e, account: e.Kitty}
		l.amongOwn = b.isOwn(e.Other) && e.Kind != books.EntryBirth && e.Kind != books.EntryApprove
		b.lines = append(b.lines, l)
		switch {
		case e.Breeds(), e.Kind == books.EntryTransfer && e.Received && !l.amongOwn && e.UncoveredFrom == 0:
			carrying[e.Kitty] = l
		case e.Kind == books.EntryBirth:
			if cause := carrying[e.Matron]; cause != nil {
				bornOf[e.Kitty] = cause
				delete(carrying, e.Matron)
			}
			cause, ownKitten := bornOf[e.Kitty], e.Received || b.isOwn(e.Other)
			if l.refund = ownKitten && cause == nil; cause != nil && cause.Breeds() && cause.Sire == e.Sire {
				if ownKitten {
					cause.account = e.Kitty
				}
				l.breeding, l.refund, l.account = cause, true, cause.account
				if e.Gross.Value != (kitty.Wei{}) {
					cause.birth = l
				}
			} else if !ownKitten {
				l.account = 0
			}
		}
		b.follow(l)
	}
}

// follow notes the coming or going of a line's kitty.
func (b *ownBooks) follow(l *line) {
	switch l.Kind {
	case books.EntryApprove, books.EntryFailed, books.EntryRelay, books.EntryUnknown:
		return // The kitty may be anybody's.
	case books.EntryBirth:
		if !l.Received {
			return
		}
		l.unpriced = l.breeding == nil
	case books.EntryTransfer:
		l.unpriced = !l.amongOwn && !isPromo(&l.Entry)
	}
	t, side := b.tenureOf(l.Kitty), kitty.Paid
	switch paid := t.unpriced[kitty.Paid]; {
	case l.amongOwn:
	case l.Received || l.Kind == books.EntryBuy:
		if last := len(paid) - 1; last >= 0 && paid[last] == nil {
			t.unpriced[kitty.Paid] = paid[:last] // The books do show how it came.
		}
	case l.Kind == books.EntrySell || l.Kind == books.EntryTransfer:
		t.held, side = false, kitty.Received
	}
	if l.unpriced {
		t.unpriced[side] = append(t.unpriced[side], l)
	}
}

// isPromo reports whether an entry is of a kitty that the game made for a wallet, which paid it nothing.
func isPromo(e *books.Entry) bool {
	return e.Kind == books.EntryTransfer && e.Received && e.Other.IsZero() && e.UncoveredFrom == 0
}

// sameDay is how far the user's date may lie from the chain's time of the same deal, given time zones.
const sameDay = 48 * time.Hour

// addDeals adds a line for each price that the user gave for a kitty, unless the chain has that price.
func (b *ownBooks) addDeals(k *kitty.Kitty) {
	t := b.tenures[k.ID]
	if t == nil {
		t = b.tenureOf(k.ID)
		t.close(k.Relation == kitty.Own)
	}
	for side, deal := range k.Deals {
		unpriced := t.unpriced[side]
		if deal == nil {
			continue
		} else if len(unpriced) == 0 {
			why := "the chain has that deal"
			if kitty.Side(side) == kitty.Received && t.held {
				why = "the kitty is still yours"
			}
			b.unused[k.ID] = append(b.unused[k.ID],
				hint.Textf("your price of %s for %s is not used, as %s", display.ExactEther(deal.Price), k.ID, why))
			continue
		}
		price := kitty.Known(deal.Price)
		l := &line{account: k.ID, stated: true, Entry: books.Entry{
			Kind: [...]books.EntryKind{kitty.Paid: books.EntryBuy, kitty.Received: books.EntrySell}[side], Kitty: k.ID,
			Price: price, Gross: price, Gas: kitty.Known(kitty.Wei{}),
		}}
		// The price is that of the last coming or going that had happened by its date.
		i := len(unpriced) - 1
		if deal.At != 0 {
			l.At = time.Unix(deal.At, 0).UTC()
			for i > 0 && unpriced[i] != nil && unpriced[i].At.Sub(l.At) > sameDay {
				i--
			}
		}
		if move := unpriced[i]; move != nil {
			move.unpriced, l.Wallet = false, move.Wallet
			if move.Kind == books.EntryTransfer {
				move.Gross.Known = true // What it may have moved is in the new line.
			}
			if move.UncoveredFrom == 0 && (deal.At == 0 || move.At.Sub(l.At).Abs() <= sameDay) {
				l.At, l.Block, l.Tx = move.At, move.Block, move.Tx
			}
		}
		b.lines, t.unpriced[side] = append(b.lines, l), slices.Delete(unpriced, i, i+1)
	}
}

// lacks reports whether a price of a kitty is unknown on one side.
func (b *ownBooks) lacks(id kitty.ID, side kitty.Side) bool {
	return b.tenures[id] != nil && len(b.tenures[id].unpriced[side]) > 0
}
