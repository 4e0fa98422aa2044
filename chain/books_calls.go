// This file asks the nodes for what the books need beside logs: receipts, transactions, and the state of past blocks.

package chain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/rpcpool"
	"cattery/internal/books"
	"cattery/kitty"
)

// A horizon is the newest block for which every node has failed to answer one kind of question. Nodes forget the oldest
// blocks first, so that question is not asked about any older block.
type horizon struct{ block atomic.Uint64 }

var errForgotten = errors.New("no node serves so old a block")

// askAbout asks each node in turn about a block, until one answers. If none can, the horizon moves up to that block.
func askAbout[T any](
	ctx context.Context, pool *rpcpool.Pool, h *horizon, block uint64,
	call func(context.Context, *rpcpool.Node) (T, error),
) (answer T, err error) {
	if block < h.block.Load() {
		return answer, errForgotten
	}
	var unknown error // a working node's word that it has no such transaction, which says more than another's fault
	for alone := range pool.Each {
		if answer, err = rpcpool.Get(ctx, alone, call); err == nil || rpcpool.KindOf(err) == rpcpool.Reverted {
			return answer, err
		} else if notFound(err) {
			unknown = err
		}
	}
	if unknown == nil {
		h.block.Store(max(block, h.block.Load()))
	}
	return answer, cmp.Or(unknown, err)
}

// actions returns what the transaction did in the game.
func (r *receipt) actions(auctions [2]kitty.Address) []gamelog.Action {
	var events []gamelog.Event
	for i := range r.Logs {
		e, err := gamelog.Decode(&r.Logs[i])
		if err == nil && (e.Contract == KittyCore() || slices.Contains(auctions[:], e.Contract)) {
			events = append(events, e)
		}
	}
	actions := gamelog.Actions(events, auctions[1])
	for i := range actions {
		actions[i].Alone = false // A receipt cannot show what else happened in its block.
	}
	return actions
}

// withoutEvents returns the action of a transaction that emitted nothing: it failed, or approved a sire.
func (r *receipt) withoutEvents(call *transaction) gamelog.Action {
	a := gamelog.Action{Kind: books.EntryApprove, By: r.From}
	a.Block, a.BlockHash, a.Tx = uint64(r.Block), r.BlockHash, books.TxHash(r.Tx)
	if !r.succeeded() {
		a.Kind = books.EntryFailed
	}
	for signature, place := range kittyArgument {
		end := 4 + (place+1)*common.HashLength
		if len(call.Input) >= end && bytes.HasPrefix(call.Input, selector(signature)) {
			a.Kitty = kitty.ID(new(big.Int).SetBytes(call.Input[end-4 : end]).Uint64())
		}
	}
	return a
}

// kittyArgument says which argument of each call is the kitty that it is about.
var kittyArgument = map[string]int{
	"breedWithAuto(uint256,uint256)": 0, "bidOnSiringAuction(uint256,uint256)": 1, "giveBirth(uint256)": 0,
	"approveSiring(address,uint256)": 1, "transfer(address,uint256)": 1, "bid(uint256)": 0, "cancelAuction(uint256)": 0,
	"createSaleAuction(uint256,uint256,uint256,uint256)": 0, "createSiringAuction(uint256,uint256,uint256,uint256)": 0,
}

func (b *bookkeeper) receipt(ctx context.Context, hash books.TxHash, block uint64) (*receipt, error) {
	return askAbout(ctx, b.pool, &b.receipts, block, func(ctx context.Context, n *rpcpool.Node) (*receipt, error) {
		return fetchReceipt(ctx, n, common.Hash(hash))
	})
}

func (b *bookkeeper) transaction(ctx context.Context, hash books.TxHash, block uint64) (*transaction, error) {
	return askAbout(ctx, b.pool, &b.receipts, block, func(ctx context.Context, n *rpcpool.Node) (*transaction, error) {
		return fetchTransaction(ctx, n, common.Hash(hash))
	})
}

// firstWord calls a contract as it was at the end of a block, and returns the first word of its answer.
func (b *bookkeeper) firstWord(ctx context.Context, block uint64, to kitty.Address, data []byte) (common.Hash, error) {
	return askAbout(ctx, b.pool, &b.state, block, func(ctx context.Context, n *rpcpool.Node) (common.Hash, error) {
		call := ethereum.CallMsg{To: new(common.Address(to)), Data: data}
		answer, err := n.Eth.CallContract(ctx, call, new(big.Int).SetUint64(block))
		if err != nil {
			return common.Hash{}, n.Diagnose(err)
		}
		if len(answer) < common.HashLength {
			return common.Hash{}, n.Faultf(rpcpool.Unreliable, "its answer about block %d is too short", block)
		}
		return common.Hash(answer), nil
	})
}

func (b *bookkeeper) birthFee(ctx context.Context, block uint64) (kitty.Wei, error) {
	fee, err := b.firstWord(ctx, block, KittyCore(), pack("autoBirthFee()"))
	return kitty.WeiFromBig(fee.Big()), err
}

// hasState reports whether a node has the state of all of a period's blocks.
func (b *bookkeeper) hasState(ctx context.Context, p *period) bool {
	_, err := b.coreBalance(ctx, p.Start.Block.Number)
	return err == nil
}

func (b *bookkeeper) coreBalance(ctx context.Context, block uint64) (*big.Int, error) {
	return askAbout(ctx, b.pool, &b.state, block, func(ctx context.Context, n *rpcpool.Node) (*big.Int, error) {
		balance, err := n.Eth.BalanceAt(ctx, common.Address(KittyCore()), new(big.Int).SetUint64(block))
		return balance, n.Diagnose(err)
	})
}

// coreGain returns how much ether KittyCore gained in a block, which is negative if it lost some.
func (b *bookkeeper) coreGain(ctx context.Context, block uint64) (*big.Int, error) {
	before, err := b.coreBalance(ctx, block-1)
	if err != nil {
		return nil, err
	}
	after, err := b.coreBalance(ctx, block)
	if err != nil {
		return nil, err
	}
	return after.Sub(after, before), nil
}

func (b *bookkeeper) nonce(ctx context.Context, wallet kitty.Address, block kitty.Block) (uint64, error) {
	return askAbout(ctx, b.pool, &b.state, block.Number, func(ctx context.Context, n *rpcpool.Node) (uint64, error) {
		return fetchNonce(ctx, n, wallet, block)
	})
}
