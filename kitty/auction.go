// This file is a listing at one of the two auctions, and its moving price.

package kitty

import (
	"time"

	"github.com/holiman/uint256"
)

// An AuctionKind says what an auction offers.
type AuctionKind string

// The kinds of auction.
const (
	Sale   AuctionKind = "sale" // the kitty itself
	Siring AuctionKind = "sire" // one breeding with the kitty as sire
)

// An Auction is a kitty's listing. Its seller is the kitty's Owner.
type Auction struct {
	Kind       AuctionKind
	StartPrice Wei
	EndPrice   Wei
	StartedAt  int64  // in Unix seconds
	Duration   uint64 // in seconds; can be too long for a time.Duration
}

// PriceAt returns the price as the contract computes it: it moves in a line
// from the start price to the end price, up or down, and then stays there.
func (a *Auction) PriceAt(t time.Time) Wei {
	elapsed := uint64(max(t.Unix()-a.StartedAt, 0))
	if elapsed >= a.Duration {
		return a.EndPrice
	}
	// Signed division, because the contract's truncates toward zero.
	var price Wei
	n := &price.n
	n.Sub(&a.EndPrice.n, &a.StartPrice.n)
	n.Mul(n, uint256.NewInt(elapsed))
	n.SDiv(n, uint256.NewInt(a.Duration))
	return price.Add(a.StartPrice)
}
