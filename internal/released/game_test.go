// This file has the kitties that the devnet starts with.

package released

import (
	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// gameKitties differ only in fur and eye shape. Alice can breed a raisedbrow from 1 and 2, and needs the market for
// the fur FU24, which only 8 and 9 have.
func gameKitties() []kitty.Kitty {
	price := testkit.Must(kitty.ParseAmount("0.01", "eth"))
	auction := func(kind kitty.AuctionKind) *kitty.Auction {
		return &kitty.Auction{Kind: kind, StartPrice: price, EndPrice: price}
	}
	newKitty := func(id kitty.ID, owner, eyes, fur string, listed *kitty.Auction) kitty.Kitty {
		genes := testkit.Must(genetics.ParseGenome("3333 3333 3333 3333 3333 3333 3333 3333" + eyes + "3333 3333" + fur))
		return kitty.Kitty{ID: id, Genes: genes, Owner: address(owner), Auction: listed}
	}
	return []kitty.Kitty{
		newKitty(1, alice, "7777", "gggg", nil),
		newKitty(2, alice, "8888", "eeee", nil),
		newKitty(3, alice, "7777", "gggg", nil),
		newKitty(4, alice, "7777", "gggg", nil),
		newKitty(5, alice, "8888", "eeee", nil),
		newKitty(6, bob, "1111", "aaaa", nil),
		newKitty(7, alice, "1111", "gggg", auction(kitty.Sale)),
		newKitty(8, stranger, "1111", "qqqq", auction(kitty.Siring)),
		newKitty(9, stranger, "1111", "qqqq", auction(kitty.Sale)),
		newKitty(10, stranger, "1111", "1111", nil),
		newKitty(11, alice, "1111", "1111", nil),
		newKitty(12, stranger, "2222", "2222", auction(kitty.Sale)),
		newKitty(13, stranger, "8888", "eeee", auction(kitty.Siring)),
	}
}
