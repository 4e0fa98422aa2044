// This file finds out how much gas a node gives a call, and whether a call has run out of it.

package scanner

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// usualGasCap is geth's and Erigon's. They give it to a call that names no gas, and lower what a call
// names to their cap. Besu gives such a call only 16.7 million, and a call that names more what it names.
const usualGasCap = 50_000_000

// gasFor returns the gas that a call names, or 0 for none.
func (s *Scanner) gasFor(n *rpcpool.Node, j job) uint64 {
	takes, known := s.takesGas.Load(n)
	if j != sweepJob && j != readJob && j != birthsJob || known && takes == false {
		return 0
	}
	return usualGasCap
}

// refusesGas learns from the first call that named its gas, since some nodes refuse more than their
// cap. It reports whether the call should be made again without.
func (s *Scanner) refusesGas(n *rpcpool.Node, gas uint64, err error) bool {
	switch rpcpool.KindOf(err) {
	case rpcpool.Throttled, rpcpool.Silent, rpcpool.StateGone, rpcpool.Behind, rpcpool.OutOfGas:
		return false
	}
	if gas == 0 {
		return false
	}
	takes, _ := s.takesGas.LoadOrStore(n, err == nil)
	return err != nil && takes == false
}

// explain tells what Besu meant by "Internal error". If it can give a nonce at
// the same block, then it has the state, and the call ran out of gas.
func explain(ctx context.Context, n *rpcpool.Node, block kitty.Block, err error) error {
	if f, ok := errors.AsType[*rpcpool.Fault](err); ok && f.Unexplained {
		if _, noState := n.Eth.NonceAt(ctx, common.Address{}, new(big.Int).SetUint64(block.Number)); noState == nil {
			f.Kind = rpcpool.OutOfGas
		}
	}
	return err
}
