// This file has the ways in which the scanner gets into a node, and its reply out.
//
// What creation code returns is taken for a contract's code, and may not pass 24,576 bytes. Most nodes allow that,
// but it holds only some 550 births, where the gas of one call pays for ten times as many. Revert data has no such limit,
// and nor has the result of code that a state override puts at an address. Not every provider allows either.

package scanner

import (
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// A channel is a way to get the scanner's reply.
type channel int

const (
	asRevertData channel = iota
	asOverrideResult
	asCode
)

// overrideAddress is where a state override puts the scanner. Nothing is deployed there.
var overrideAddress = common.HexToAddress("0x00000000000000000000000000000000ca77e41e")

// send runs a program at a block, and returns its reply.
func (f form) send(ctx context.Context, n *rpcpool.Node, block kitty.Block, program []byte) ([]byte, error) {
	message := struct {
		From  common.Address  `json:"from"`
		To    *common.Address `json:"to,omitempty"`
		Input hexutil.Bytes   `json:"input"`
		Gas   hexutil.Uint64  `json:"gas,omitempty"`
	}{Input: program, Gas: hexutil.Uint64(f.gas)}
	var overrides []any
	if f.via == asOverrideResult {
		message.To, message.Input = &overrideAddress, nil
		overrides = append(overrides, map[common.Address]map[string]hexutil.Bytes{overrideAddress: {"code": program}})
	}
	callAt := func(block any) (reply hexutil.Bytes, err error) {
		err = n.Eth.Client().CallContext(ctx, &reply, "eth_call", append([]any{message, block}, overrides...)...)
		return reply, err
	}
	reply, err := rpcpool.AtBlock(n,
		func() ([]byte, error) { return callAt(rpc.BlockNumberOrHashWithHash(block.Hash, false)) },
		func() ([]byte, error) { return callAt(hexutil.Uint64(block.Number)) })
	if fault, ok := errors.AsType[*rpcpool.Fault](err); ok && f.via == asRevertData {
		// Some nodes put a word before the hex.
		if _, digits, _ := strings.Cut(fault.RevertData, "0x"); digits != "" {
			return common.FromHex(digits), nil
		}
	}
	return reply, explain(ctx, n, block, err)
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
