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

// usualGasCap is the most gas that geth and Erigon give a call, whether it asks for more or does not say. Besu gives a
// call that does not say only 16.7 million, so the long jobs ask for this much.
const usualGasCap = 50_000_000

// gasFor returns the gas that a job's call asks for, or 0 to leave that to the node.
func (s *Scanner) gasFor(n *rpcpool.Node, j job) uint64 {
	takes, known := s.takesGas.Load(n)
	if j != sweepJob && j != readJob && j != birthsJob || known && takes == false {
		return 0
	}
	return usualGasCap
}

// refusesGas reports whether a failed call should be made again without asking for an amount of gas. Some nodes refuse
// a call that asks for more than their cap, so the outcome of the first such call is remembered for each node.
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
