// This file checks events against the contracts' own counts, since a node may leave some logs out without an error.

package chain

import (
	"errors"
	"fmt"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/scanner"
	"cattery/kitty"
)

// flows are what some events moved. They can be added up in any order.
type flows struct {
	gained map[kitty.Address]int64       // kitties
	prices map[kitty.Address][]kitty.Wei // by auction contract
}

func newFlows() flows { return flows{map[kitty.Address]int64{}, map[kitty.Address][]kitty.Wei{}} }

func (f flows) add(events []gamelog.Event) flows {
	for i := range events {
		switch e := &events[i]; e.Kind {
		case gamelog.AuctionSuccessful:
			f.prices[e.Contract] = append(f.prices[e.Contract], e.Price)
		case gamelog.Transfer:
			f.gained[e.From]--
			f.gained[e.To]++
		}
	}
	return f
}

// check returns an error unless the flows, which should be all of those between two blocks, account for every change in
// the counts: the supply, the wallets' balances, and the kitties and ether of the auction contracts.
func (f flows) check(from, to *scanner.Counts) error {
	// A kitten comes from the zero address.
	if born, logged := int64(to.Supply)-int64(from.Supply), -f.gained[kitty.Address{}]; born != logged {
		return fmt.Errorf("they show %d of %d births", logged, born)
	}
	for wallet, now := range to.Wallets {
		if int64(from.Wallets[wallet].Held)+f.gained[wallet] != int64(now.Held) {
			return fmt.Errorf("they do not explain the balance of %s", wallet)
		}
	}
	for i, before := range from.Auctions {
		now := to.Auctions[i]
		if before.Address != now.Address || int64(before.Held)+f.gained[now.Address] != int64(now.Held) {
			return errors.New("they do not explain the number of kitties at auction")
		}
		// A kitty that is bought and listed again changes no count, but the
		// auction contract keeps a cut of its price. Less ether than expected
		// is only a withdrawal.
		expected := before.Ether
		for _, price := range f.prices[now.Address] {
			expected = expected.Add(cutOf(price, now.Cut))
		}
		if now.Ether.Compare(expected) > 0 {
			return errors.New("they do not explain the ether that an auction contract has earned")
		}
	}
	return nil
}
