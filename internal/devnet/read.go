// This file reads the game's state, for tests to compare with.

package devnet

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/eth/ethconfig"

	"cattery/kitty"
)

// call runs a contract's view at the head. It goes straight to the EVM, since tests make tens of thousands of these
// calls, and JSON-RPC would cost more than the calls themselves.
func (n *Node) call(c contract, method string, args ...any) ([]any, error) {
	chain := n.backend.BlockChain()
	head := chain.CurrentBlock()
	state, err := chain.StateAt(head.Root, head.Number, head.Time)
	if err != nil {
		return nil, err
	}
	evm := vm.NewEVM(core.NewEVMBlockContext(head, chain, nil), state, chain.Config(), vm.Config{})
	defer evm.Release()
	gas := vm.NewGasBudget(ethconfig.Defaults.RPCGasCap, 0)
	reply, _, err := evm.StaticCall(common.Address{}, c.address, c.pack(method, args...), gas)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", method, err)
	}
	return c.abi().Unpack(method, reply)
}

// read calls a method that has one result.
func read[T any](n *Node, c contract, method string, args ...any) (result T, err error) {
	results, err := n.call(c, method, args...)
	if err != nil {
		return result, err
	}
	return results[0].(T), nil
}

// Supply returns the highest id.
func (n *Node) Supply() (kitty.ID, error) {
	supply, err := read[*big.Int](n, kittyCore, "totalSupply")
	if err != nil {
		return 0, err
	}
	return kitty.ID(supply.Uint64()), nil
}

// Balance returns an address's ether at the head.
func (n *Node) Balance(address kitty.Address) (kitty.Wei, error) {
	balance, err := n.client.BalanceAt(context.Background(), common.Address(address), nil)
	if err != nil {
		return kitty.Wei{}, err
	}
	return kitty.WeiFromBig(balance), nil
}

// Kitty returns a kitty at the head. It makes one plain call for each fact, so
// that tests can hold faster readers against it.
func (n *Node) Kitty(id kitty.ID) (kitty.Kitty, error) {
	words, err := n.call(kittyCore, "getKitty", number(id))
	if err != nil {
		return kitty.Kitty{}, err
	}
	holder, err := read[common.Address](n, kittyCore, "kittyIndexToOwner", number(id))
	if err != nil {
		return kitty.Kitty{}, err
	}
	large := func(i int) *big.Int { return words[i].(*big.Int) }
	small := func(i int) uint64 { return large(i).Uint64() }
	k := kitty.Kitty{
		ID: id, Owner: kitty.Address(holder),
		Status: kitty.Known(kitty.Status{
			Block: n.Head().Number, Cooldown: kitty.Cooldown(small(2)), NextActionAt: small(3), SiringWith: kitty.ID(small(4)),
		}),
		BirthTime:  kitty.Known(int64(small(5))),
		Parents:    kitty.Known(kitty.Parents{Matron: kitty.ID(small(6)), Sire: kitty.ID(small(7))}),
		Generation: kitty.Known(uint16(small(8))),
	}
	large(9).FillBytes(k.Genes[:])

	for kind, auction := range auctions {
		if holder != auction.address {
			continue
		}
		words, err = n.call(auction, "getAuction", number(id))
		if errors.Is(err, vm.ErrExecutionReverted) {
			break // The kitty was sent there without an auction.
		} else if err != nil {
			return kitty.Kitty{}, err
		}
		k.Owner = kitty.Address(words[0].(common.Address))
		k.Auction = &kitty.Auction{
			Kind: kind, StartPrice: kitty.WeiFromBig(large(1)), EndPrice: kitty.WeiFromBig(large(2)),
			Duration: small(3), StartedAt: int64(small(4)),
		}
	}
	return k, nil
}
