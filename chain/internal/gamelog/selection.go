// This file picks out the actions that concern some wallets.

package gamelog

import (
	"cmp"
	"maps"
	"slices"

	"cattery/internal/books"
	"cattery/kitty"
)

// maxStrangers is how many of strangers' births a [Selection] keeps, and how many of their transfers. Each costs a call
// to learn who sent it.
const maxStrangers = 2000

// A Selection gathers the actions that concern some wallets. It reads them from the newest to the oldest, because only
// a kitty's listing says who sold it.
type Selection struct {
	Wallets []kitty.Address

	Own       []Action            // those in which a wallet has a part
	Births    []Action            // the latest births of strangers' kittens; a wallet may have called giveBirth for the fee
	Transfers []Action            // the latest between strangers; a wallet may have called transferFrom for them
	Purchases map[kitty.ID]Action // those whose listing has not been read yet
}

// AddEarlier adds actions, in their own order, that came before all those added so far.
func (s *Selection) AddEarlier(actions []Action) {
	if s.Purchases == nil {
		s.Purchases = map[kitty.ID]Action{}
	}
	for _, a := range slices.Backward(actions) {
		switch a.Kind {
		case books.EntryBuy:
			s.Purchases[a.Kitty] = a
			continue
		case books.EntryList:
			s.SoldBy(a.Kitty, a.By)
		}
		s.add(a)
	}
}

// NewestPurchases returns the Purchases, the newest first.
func (s *Selection) NewestPurchases() []Action {
	return slices.SortedFunc(maps.Values(s.Purchases), func(a, b Action) int { return cmp.Compare(b.Block, a.Block) })
}

// SoldBy names the seller of one of the Purchases. The zero address stands for a stranger.
func (s *Selection) SoldBy(kitty kitty.ID, seller kitty.Address) {
	if purchase, waiting := s.Purchases[kitty]; waiting {
		delete(s.Purchases, kitty)
		purchase.Other = seller
		s.add(purchase)
	}
}

func (s *Selection) add(a Action) {
	approved := a.Kind == books.EntryApprove // Being approved costs nothing, so it makes no entry.
	switch {
	case slices.Contains(s.Wallets, a.By), slices.Contains(s.Wallets, a.Other) && !approved:
		s.Own = append(s.Own, a)
	case a.Kind == books.EntryBirth && len(s.Births) < maxStrangers:
		s.Births = append(s.Births, a)
	case a.Kind == books.EntryTransfer && len(s.Transfers) < maxStrangers:
		s.Transfers = append(s.Transfers, a)
	}
}
