// This file reads the amounts that no event gives: what a breeding paid, and what a birth earned.

package chain

import (
	"bytes"
	"context"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"cattery/internal/books"
	"cattery/kitty"
)

// valueOf returns the ether that a transaction sent with a call that it made: its own value, or the one that its data
// gives for that call. That is unknown if the data has the call with no value, or with two.
//
// Wallets differ in the function that takes a batch, and a relayer or a cosigner wraps that in another. But all of them
// write a call as its address, a word for its value, and its data. Before the data, a Dapper wallet puts a word for its
// length, and the ABI two, for its place and its length.
func (tx *transaction) valueOf(call Call) (value kitty.Optional[kitty.Wei]) {
	if tx.From == call.From && tx.To == call.To {
		return kitty.Known(kitty.WeiFromBig(tx.Value.ToInt()))
	}
	const word = common.HashLength
	place, length := common.Hash{31: 3 * word}, common.Hash{31: byte(len(call.Data))}
	var values []kitty.Wei
	for _, between := range [][]byte{nil, length[:], slices.Concat(place[:], length[:])} {
		pieces := bytes.Split(tx.Input, slices.Concat(between, call.Data))
		for _, before := range pieces[:len(pieces)-1] {
			if end := len(before) - word; end > 0 && bytes.HasSuffix(before[:end], call.To[:]) {
				values = append(values, kitty.WeiFromBig(new(big.Int).SetBytes(before[end:])))
			}
		}
	}
	if values = slices.Compact(values); len(values) == 1 {
		return kitty.Known(values[0])
	}
	return value
}

// settleBirths finds what the births among one wallet's entries of one block earned, where that is still unknown.
//
// KittyCore pays the fee to whoever calls it, but goes on in silence if it lacks the ether or the caller refuses it. So
// the wallet's own balance decides. Beyond the rest of its entries, that must have gained the fee for every birth, or
// nothing. If anything else moved it in that block, the amounts stay unknown.
func (b *bookkeeper) settleBirths(ctx context.Context, entries []*books.Entry) books.Lack {
	var births []*books.Entry
	explained := new(big.Int)
	for _, e := range entries {
		explained.Add(explained, e.Net())
		if e.Kind == books.EntryBirth && e.Gas.Known && !e.Gross.Known {
			births = append(births, e)
		} else if !e.Complete() {
			return books.LacksNothing
		}
	}
	if len(births) == 0 {
		return books.LacksNothing
	}
	wallet, block := births[0].Wallet, births[0].Block
	before, errBefore := b.balance(ctx, wallet, block-1)
	after, errAfter := b.balance(ctx, wallet, block)
	fee := b.birthFee(ctx, block-1)
	if errBefore != nil || errAfter != nil || !fee.Known {
		return books.LacksState
	}
	gained := new(big.Int).Sub(after.Big(), explained.Add(explained, before.Big()))
	for _, e := range births {
		if gained.Sign() == 0 {
			e.Gross = noEther
		} else if gained.Cmp(new(big.Int).Mul(fee.Value.Big(), big.NewInt(int64(len(births))))) == 0 {
			e.Gross = fee
		}
	}
	return books.LacksNothing
}
