// This file reads a run of events as what players did, since one call of a contract emits up to three events.

package gamelog

import (
	"cattery/internal/books"
	"cattery/kitty"
)

// An Action is one thing that a player did. Its Place is that of its first event.
type Action struct {
	Place
	Kind         books.EntryKind
	Auction      kitty.AuctionKind // of a listing, a cancellation, a purchase or a hire
	Kitty        kitty.ID
	Matron, Sire kitty.ID
	Price        kitty.Wei

	// By is whose action it is: the breeder, the buyer, the seller who lists or cancels, or the holder who gives or
	// approves. No event says who gave a birth.
	By kitty.Address
	// Other is the seller of what was bought or hired, or who received a kitty or an approval. No event of a purchase
	// names its seller, so [Actions] leaves that zero.
	Other kitty.Address
}

// Actions reads the events of whole blocks, in order. siring is the address of the siring auction.
func Actions(events []Event, siring kitty.Address) (actions []Action) {
	for len(events) > 0 {
		action, used := firstAction(events)
		action.Auction = kitty.Sale
		if events[0].Contract == siring || events[used-1].Contract == siring {
			action.Auction = kitty.Siring
		}
		if action.Kind != "" {
			actions = append(actions, action)
		}
		events = events[used:]
	}
	return actions
}

// firstAction returns the action that the events begin with, and how many of them it takes.
func firstAction(events []Event) (a Action, used int) {
	begins := func(kinds ...Kind) bool {
		for i, kind := range kinds {
			if i >= len(events) || events[i].Kind != kind || events[i].Tx != events[0].Tx {
				return false
			}
		}
		used = len(kinds)
		return true
	}
	first := &events[0]
	a = Action{Place: first.Place, Kitty: first.Kitty, Matron: first.Matron, Sire: first.Sire}
	switch {
	// In a hire, KittyCore bids on the breeder's behalf, and the sire goes back to his seller. A batch that buys a kitty
	// and then breeds emits the same three events, but there the auction's winner is not KittyCore.
	case begins(AuctionSuccessful, Transfer, Pregnant) && first.To == events[2].Contract:
		a.Kind, a.By, a.Other, a.Price = books.EntryHire, events[2].To, events[1].To, first.Price
		a.Kitty, a.Matron, a.Sire = events[2].Matron, events[2].Matron, events[2].Sire
	case begins(AuctionSuccessful, Transfer):
		a.Kind, a.By, a.Price = books.EntryBuy, events[1].To, first.Price
	case begins(Transfer, AuctionCreated):
		a.Kind, a.By, a.Price = books.EntryList, first.From, events[1].Price
	case begins(Transfer, AuctionCancelled):
		a.Kind, a.By = books.EntryCancel, first.To
	// A kitty of generation 0 has no matron, and comes as a gift from the zero address.
	case begins(Birth, Transfer) && first.Matron != 0:
		a.Kind, a.Other = books.EntryBirth, first.To
	case begins(Pregnant):
		a.Kind, a.By = books.EntryBreed, first.To
	case begins(Transfer):
		a.Kind, a.By, a.Other = books.EntryTransfer, first.From, first.To
	case begins(Approval):
		a.Kind, a.By, a.Other = books.EntryApprove, first.From, first.To
	default:
		used = 1
	}
	return a, used
}
