package chain

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery"
)

// Each has three words of data, and no indexed argument.
var (
	transferEvent = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))
	saleEvent     = crypto.Keccak256Hash([]byte("AuctionSuccessful(uint256,uint256,address)"))
)

// A replay adds up logs, to see whether they explain what the contracts count.
type replay struct {
	watched  []cattery.Address
	moved    []cattery.ID // to or from a watched address
	gained   map[cattery.Address]int64
	prices   map[cattery.Address][]*big.Int // by auction contract
	cutShort bool
}

func newReplay(watched []cattery.Address) *replay {
	return &replay{watched: watched, gained: map[cattery.Address]int64{}, prices: map[cattery.Address][]*big.Int{}}
}

func (r *replay) add(l *types.Log) {
	emitter := cattery.Address(l.Address)
	switch {
	case l.Topics[0] == saleEvent:
		r.prices[emitter] = append(r.prices[emitter], new(big.Int).SetBytes(l.Data[32:64]))
	case l.Topics[0] == transferEvent && emitter == KittyCore():
		from, to := cattery.Address(l.Data[12:32]), cattery.Address(l.Data[44:64])
		r.gained[from]--
		r.gained[to]++
		if slices.Contains(r.watched, from) || slices.Contains(r.watched, to) {
			r.moved = append(r.moved, cattery.ID(new(big.Int).SetBytes(l.Data[64:]).Uint64()))
		}
	}
}

// audit says what the logs between two ledgers fail to explain, or is "".
func (r *replay) audit(from, to *ledger) string {
	if r.cutShort {
		return fmt.Sprintf("they stop before block %d", to.Block.Number)
	}
	// A kitten comes from the zero address.
	if born, logged := int64(to.Supply)-int64(from.Supply), -r.gained[cattery.Address{}]; born != logged {
		return fmt.Sprintf("they show %d of %d births", logged, born)
	}
	for wallet, now := range to.Wallets {
		if int64(from.Wallets[wallet].Held)+r.gained[wallet] != int64(now.Held) {
			return fmt.Sprintf("they do not explain the balance of %s", wallet)
		}
	}
	for i, before := range from.Auctions {
		now := to.Auctions[i]
		if before.Address != now.Address || int64(before.Held)+r.gained[now.Address] != int64(now.Held) {
			return "they do not explain the number of kitties at auction"
		}
		// A kitty that is bought and listed again changes no count, but the
		// auction contract keeps a cut of its price. Less ether than expected
		// is only a withdrawal.
		expected := before.Ether.Big()
		for _, price := range r.prices[now.Address] {
			cut := new(big.Int).Mul(price, new(big.Int).SetUint64(now.Cut))
			expected.Add(expected, cut.Div(cut, big.NewInt(10_000)))
		}
		if now.Ether.Big().Cmp(expected) > 0 {
			return "they do not explain the ether that an auction contract has earned"
		}
	}
	return ""
}
