// This file tries a call on the node without sending it: what it needs warm, and what gas it takes.

package chain

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// Try runs a call from its sender without sending it, and returns the access list that it needs, which is empty for
// most calls. The seller is whom the call pays through an auction, if anybody. If no list helps, the error is [ErrCallFails].
//
// The auctions pay with 2,300 gas, which is too little for a first touch of anything. eth_createAccessList cannot find
// what that is, because the call reverts. So the call is tried with all that its payees may touch, and each entry that
// it can do without is then dropped.
func (s *State) Try(ctx context.Context, call Call, seller Account) (types.AccessList, error) {
	try := func(list types.AccessList) error {
		message := call.message()
		message.AccessList = list
		_, err := s.call(ctx, message)
		return err
	}
	if err := try(nil); !errors.Is(err, ErrCallFails) {
		return types.AccessList{}, err
	}
	needed := append(HireAccessList(), seller.accessList()...)
	if err := try(needed); err != nil {
		return nil, err
	}
	for i := len(needed) - 1; i >= 0 && len(needed) > 1; i-- {
		without := slices.Delete(slices.Clone(needed), i, i+1)
		if err := try(without); err == nil {
			needed = without
		} else if !errors.Is(err, ErrCallFails) {
			return nil, err
		}
	}
	return needed, nil
}

// Gas is what a call that succeeds takes.
type Gas struct {
	Needed uint64 // the node's estimate, which comes before refunds
	// Paid comes after refunds, and is up to a fifth less. It is unknown if the node has no eth_simulateV1.
	Paid kitty.Optional[uint64]
}

// Gas measures a call. Not every node can do so at a given block, so this is at the latest.
func (s *State) Gas(ctx context.Context, call Call, list types.AccessList) (Gas, error) {
	return rpcpool.Get(ctx, s.client.pool, func(ctx context.Context, n *rpcpool.Node) (gas Gas, err error) {
		message := call.message()
		if len(list) > 0 {
			message.AccessList = list
		}
		if gas.Needed, err = n.Eth.EstimateGas(ctx, message); err != nil {
			return gas, blameCall(n.Diagnose(err))
		}
		gas.Paid = simulate(ctx, n, call, list, 2*gas.Needed)
		return gas, nil
	})
}

// simulate returns the gas that a call's receipt would show. A node that cannot tell is not at fault.
func simulate(ctx context.Context, n *rpcpool.Node, call Call, list types.AccessList, limit uint64) kitty.Optional[uint64] {
	type transaction struct {
		From       kitty.Address    `json:"from"`
		To         kitty.Address    `json:"to"`
		Input      hexutil.Bytes    `json:"input"`
		Value      *hexutil.Big     `json:"value"`
		Gas        hexutil.Uint64   `json:"gas"`
		AccessList types.AccessList `json:"accessList,omitempty"`
	}
	type block struct {
		Calls []transaction `json:"calls"`
	}
	request := struct {
		Blocks []block `json:"blockStateCalls"`
	}{[]block{{[]transaction{{call.From, call.To, call.Data, (*hexutil.Big)(call.Value.Big()), hexutil.Uint64(limit), list}}}}}
	var blocks []struct {
		Calls []struct{ Status, GasUsed hexutil.Uint64 }
	}
	err := n.Eth.Client().CallContext(ctx, &blocks, "eth_simulateV1", request, "latest")
	if err != nil || len(blocks) != 1 || len(blocks[0].Calls) != 1 {
		return kitty.Optional[uint64]{}
	}
	result := blocks[0].Calls[0]
	return kitty.Optional[uint64]{Value: uint64(result.GasUsed), Known: uint64(result.Status) == types.ReceiptStatusSuccessful}
}
