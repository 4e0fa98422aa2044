// This file checks logs against the contracts' own counts, since a node may leave some out without an error.

package chain

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery"
	"cattery/chain/internal/scanner"
)

// Each of these events has three words of data, and no indexed argument.
var (
	transferEvent = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))
	saleEvent     = crypto.Keccak256Hash([]byte("AuctionSuccessful(uint256,uint256,address)"))
)

// logTotals add up logs, to see whether they explain what the contracts count.
type logTotals struct {
	watched  []cattery.Address
	moved    []cattery.ID // to or from a watched address
	gained   map[cattery.Address]int64
	prices   map[cattery.Address][]*big.Int // by auction contract
	cutShort bool
}

func newLogTotals(watched []cattery.Address) *logTotals {
	return &logTotals{watched: watched, gained: map[cattery.Address]int64{}, prices: map[cattery.Address][]*big.Int{}}
}

func (t *logTotals) add(l *types.Log) {
	emitter := cattery.Address(l.Address)
	switch {
	case l.Topics[0] == saleEvent:
		t.prices[emitter] = append(t.prices[emitter], new(big.Int).SetBytes(l.Data[32:64]))
	case l.Topics[0] == transferEvent && emitter == KittyCore():
		from, to := cattery.Address(l.Data[12:32]), cattery.Address(l.Data[44:64])
		t.gained[from]--
		t.gained[to]++
		if slices.Contains(t.watched, from) || slices.Contains(t.watched, to) {
			t.moved = append(t.moved, cattery.ID(new(big.Int).SetBytes(l.Data[64:]).Uint64()))
		}
	}
}

// audit says what the logs between two blocks fail to explain of their counts, or is nil.
func (t *logTotals) audit(from, to *scanner.Counts) error {
	if t.cutShort {
		return fmt.Errorf("they stop before block %d", to.Block.Number)
	}
	// A kitten comes from the zero address.
	if born, logged := int64(to.Supply)-int64(from.Supply), -t.gained[cattery.Address{}]; born != logged {
		return fmt.Errorf("they show %d of %d births", logged, born)
	}
	for wallet, now := range to.Wallets {
		if int64(from.Wallets[wallet].Held)+t.gained[wallet] != int64(now.Held) {
			return fmt.Errorf("they do not explain the balance of %s", wallet)
		}
	}
	for i, before := range from.Auctions {
		now := to.Auctions[i]
		if before.Address != now.Address || int64(before.Held)+t.gained[now.Address] != int64(now.Held) {
			return errors.New("they do not explain the number of kitties at auction")
		}
		// A kitty that is bought and listed again changes no count, but the
		// auction contract keeps a cut of its price. Less ether than expected
		// is only a withdrawal.
		expected := before.Ether.Big()
		for _, price := range t.prices[now.Address] {
			cut := new(big.Int).Mul(price, new(big.Int).SetUint64(now.Cut))
			expected.Add(expected, cut.Div(cut, big.NewInt(10_000)))
		}
		if now.Ether.Big().Cmp(expected) > 0 {
			return errors.New("they do not explain the ether that an auction contract has earned")
		}
	}
	return nil
}
