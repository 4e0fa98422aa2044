// This file has the kitties that the devnet starts with.

package released

import (
	"cattery"
	"cattery/genetics"
	"cattery/internal/testkit"
)

// gameKitties differ only in fur and eye shape. Alice can breed a raisedbrow from 1 and 2, and needs the market for
// the fur FU24, which only 8 and 9 have.
func gameKitties() []cattery.Kitty {
	price := testkit.Must(cattery.ParseAmount("0.01", "eth"))
	auction := func(kind cattery.AuctionKind) *cattery.Auction {
		return &cattery.Auction{Kind: kind, StartPrice: price, EndPrice: price}
	}
	kitty := func(id cattery.ID, owner, eyes, fur string, listed *cattery.Auction) cattery.Kitty {
		genes := testkit.Must(genetics.ParseGenome("3333 3333 3333 3333 3333 3333 3333 3333" + eyes + "3333 3333" + fur))
		return cattery.Kitty{ID: id, Genes: genes, Owner: address(owner), Auction: listed}
	}
	return []cattery.Kitty{
		kitty(1, alice, "7777", "gggg", nil),
		kitty(2, alice, "8888", "eeee", nil),
		kitty(3, alice, "7777", "gggg", nil),
		kitty(4, alice, "7777", "gggg", nil),
		kitty(5, alice, "8888", "eeee", nil),
		kitty(6, bob, "1111", "aaaa", nil),
		kitty(7, alice, "1111", "gggg", auction(cattery.Sale)),
		kitty(8, stranger, "1111", "qqqq", auction(cattery.Siring)),
		kitty(9, stranger, "1111", "qqqq", auction(cattery.Sale)),
		kitty(10, stranger, "1111", "1111", nil),
		kitty(11, alice, "1111", "1111", nil),
		kitty(12, stranger, "2222", "2222", auction(cattery.Sale)),
		kitty(13, stranger, "8888", "eeee", auction(cattery.Siring)),
	}
}
