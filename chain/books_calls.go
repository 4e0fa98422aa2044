// This file asks the nodes for what the books need beside logs: receipts, transactions, and the state of past blocks.

package chain

import (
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
	"cattery/chain/internal/scanner"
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
	unknown := false // a working node has no such transaction, which says nothing about its other blocks
	for alone := range pool.Each {
		if answer, err = rpcpool.Get(ctx, alone, call); err == nil || rpcpool.KindOf(err) == rpcpool.Reverted {
			return answer, err
		}
		unknown = unknown || notFound(err)
	}
	if !unknown {
		h.block.Store(max(block, h.block.Load()))
	}
	return answer, err
}

// actions returns what the transaction did in the game. One that emitted nothing has failed or approved a sire, and is
// about the given kitty.
func (r *receipt) actions(auctions [2]kitty.Address, about kitty.ID) []gamelog.Action {
	var events []gamelog.Event
	for i := range r.Logs {
		e, err := gamelog.Decode(&r.Logs[i])
		if err == nil && (e.Contract == KittyCore() || slices.Contains(auctions[:], e.Contract)) {
			events = append(events, e)
		}
	}
	if actions := gamelog.Actions(events, auctions[1]); len(actions) > 0 {
		return actions
	}
	a := gamelog.Action{Kind: books.EntryApprove, By: r.From, Kitty: about}
	a.Block, a.BlockHash, a.Tx = uint64(r.Block), r.BlockHash, books.TxHash(r.Tx)
	if !r.succeeded() {
		a.Kind = books.EntryFailed
	}
	return []gamelog.Action{a}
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

func (b *bookkeeper) birthFee(ctx context.Context, block uint64) kitty.Optional[kitty.Wei] {
	fee, err := b.firstWord(ctx, block, KittyCore(), pack("autoBirthFee()"))
	return kitty.Optional[kitty.Wei]{Value: kitty.WeiFromBig(fee.Big()), Known: err == nil}
}

func (b *bookkeeper) balance(ctx context.Context, of kitty.Address, block uint64) (kitty.Wei, error) {
	return askAbout(ctx, b.pool, &b.state, block, func(ctx context.Context, n *rpcpool.Node) (kitty.Wei, error) {
		balance, err := n.Eth.BalanceAt(ctx, common.Address(of), new(big.Int).SetUint64(block))
		if err != nil {
			return kitty.Wei{}, n.Diagnose(err)
		}
		return kitty.WeiFromBig(balance), nil
	})
}

// countsAt asks an archive for the counts at an old block, and reports whether it gave them all. It makes plain calls,
// which work under the rules of every fork.
func (b *bookkeeper) countsAt(ctx context.Context, block kitty.Block, wallets []kitty.Address) (scanner.Counts, bool) {
	var failure error
	count := func(data []byte) uint64 {
		if block.Number == beforeTheGame || failure != nil {
			return 0
		}
		word, err := b.firstWord(ctx, block.Number, KittyCore(), data)
		failure = err
		return word.Big().Uint64()
	}
	supply := kitty.ID(count(pack("totalSupply()")))
	counts := scanner.Counts{Block: block, Supply: supply, Wallets: map[kitty.Address]scanner.Account{}}
	for _, wallet := range wallets {
		nonce, err := askAbout(ctx, b.pool, &b.state, block.Number, func(ctx context.Context, n *rpcpool.Node) (uint64, error) {
			return fetchNonce(ctx, n, wallet, block)
		})
		failure = cmp.Or(failure, err)
		counts.Wallets[wallet] = scanner.Account{Held: count(pack("balanceOf(address)", wallet)), Nonce: nonce}
	}
	for _, auction := range b.now.Auctions {
		ether, err := b.balance(ctx, auction.Address, block.Number)
		failure = cmp.Or(failure, err)
		auction.Held, auction.Ether = count(pack("balanceOf(address)", auction.Address)), ether
		counts.Auctions = append(counts.Auctions, auction)
	}
	return counts, failure == nil
}
