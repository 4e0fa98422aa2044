// This file finds out what became of a call that was handed to a wallet.

package chain

import (
	"bytes"
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// blocksPerSearch is the most blocks that one [Client.UpdateTrace] looks through.
const blocksPerSearch = 32

// A Trace is how far a call has been followed. The wallet may never say which
// transaction carries the call, or may replace that transaction with another, so
// the blocks in which the sender sent anything are searched for it.
type Trace struct {
	Hash  common.Hash `json:"hash"`  // of the transaction; zero until it is known
	Nonce *uint64     `json:"nonce"` // of the transaction; nil until it is known

	Searched uint64 `json:"searched"` // the last block that is known not to hold the call
	Count    uint64 `json:"count"`    // the sender's nonce at that block
	Others   int    `json:"others"`   // how many other transactions it has sent since the trace began

	Fate  Fate   `json:"fate"`
	Block uint64 `json:"block"` // in which the fate was settled
}

// A Fate is what became of a call. It is "" while that is not known.
type Fate string

// The fates.
const (
	Succeeded Fate = "succeeded"
	Reverted  Fate = "reverted"
	Replaced  Fate = "replaced" // another transaction, now in Hash, has taken its nonce
)

// Trace starts to follow a call that the sender is about to be asked for.
func (s *State) Trace(ctx context.Context, sender kitty.Address) (Trace, error) {
	count, err := nonceAt(ctx, s.pool, sender, s.Game.Block)
	return Trace{Searched: s.Game.Block.Number, Count: count}, err
}

// carries reports whether the transaction makes a call, itself or inside a batch.
func (tx *transaction) carries(call Call) bool {
	return bytes.Contains(tx.Input, call.Data) && (tx.To == call.To || bytes.Contains(tx.Input, call.To[:]))
}

// UpdateTrace brings a trace up to date. It does not wait: call it again until the trace has a Fate.
func (c *Client) UpdateTrace(ctx context.Context, call Call, trace Trace) (Trace, error) {
	err := c.pool.Persist(ctx, func(rpcpool.Kind) (bool, error) {
		if trace.Hash != (common.Hash{}) {
			if err := c.lookUp(ctx, call, &trace); err != nil || trace.Fate != "" {
				return false, err
			}
		}
		return false, c.search(ctx, call, &trace)
	})
	return trace, err
}

// lookUp reads the fate of the trace's transaction if it is mined, and otherwise its nonce.
func (c *Client) lookUp(ctx context.Context, call Call, trace *Trace) error {
	mined, err := rpcpool.Get(ctx, c.pool, func(ctx context.Context, n *rpcpool.Node) (*receipt, error) {
		return fetchReceipt(ctx, n, trace.Hash)
	})
	switch {
	case err == nil:
		trace.Fate, trace.Block = fateOf(call, mined), uint64(mined.Block)
		return nil
	case !notFound(err):
		return err
	case trace.Nonce != nil:
		return nil
	}
	pending, err := rpcpool.Get(ctx, c.pool, func(ctx context.Context, n *rpcpool.Node) (*transaction, error) {
		return fetchTransaction(ctx, n, trace.Hash)
	})
	if notFound(err) {
		return nil
	}
	if err == nil && pending.From == call.From {
		trace.Nonce = new(uint64(pending.Nonce))
	}
	return err
}

// fateOf tells from its transaction's receipt whether a call succeeded. A smart wallet's transaction can succeed
// although the call inside it fails, so the receipt must also have an event of KittyCore. Of the calls that this
// package builds, only approveSiring emits none.
func fateOf(call Call, r *receipt) Fate {
	silent := bytes.HasPrefix(call.Data, selector("approveSiring(address,uint256)"))
	ofTheGame := func(l types.Log) bool { return kitty.Address(l.Address) == KittyCore() }
	if r.succeeded() && (silent || slices.ContainsFunc(r.Logs, ofTheGame)) {
		return Succeeded
	}
	return Reverted
}

// search looks through new blocks until it has seen all that the sender has sent.
func (c *Client) search(ctx context.Context, call Call, trace *Trace) error {
	latest, err := c.latest(ctx, 0)
	if err != nil {
		return err
	}
	head := uint64(latest.Number)
	count, err := nonceAt(ctx, c.pool, call.From, latest.block())
	if err != nil || head <= trace.Searched {
		return err
	}
	for last := min(head, trace.Searched+blocksPerSearch); trace.Count < count && trace.Searched < last; trace.Searched++ {
		txs, err := c.sentIn(ctx, trace.Searched+1, call.From)
		if err != nil {
			return err
		}
		for _, tx := range txs {
			switch nonce := uint64(tx.Nonce); {
			case tx.carries(call):
				trace.Hash, trace.Nonce = tx.Hash, &nonce
				return c.lookUp(ctx, call, trace)
			case trace.Nonce != nil && *trace.Nonce == nonce:
				trace.Hash, trace.Fate, trace.Block = tx.Hash, Replaced, trace.Searched+1
				return nil
			}
		}
		trace.Count, trace.Others = trace.Count+uint64(len(txs)), trace.Others+len(txs)
	}
	// An EIP-7702 authorisation raises the count without a transaction.
	if trace.Count >= count || trace.Searched == head {
		trace.Searched, trace.Count = head, count
	}
	return nil
}

// sentIn returns the transactions that an address sent in a block.
func (c *Client) sentIn(ctx context.Context, number uint64, sender kitty.Address) ([]transaction, error) {
	return rpcpool.Get(ctx, c.pool, func(ctx context.Context, n *rpcpool.Node) ([]transaction, error) {
		var block *struct{ Transactions []transaction }
		if err := n.Eth.Client().CallContext(ctx, &block, "eth_getBlockByNumber", hexutil.Uint64(number), true); err != nil {
			return nil, n.Diagnose(err)
		}
		if block == nil {
			return nil, n.Faultf(rpcpool.Behind, "it does not have block %d", number)
		}
		byOthers := func(tx transaction) bool { return tx.From != sender }
		return slices.DeleteFunc(block.Transactions, byOthers), nil
	})
}
