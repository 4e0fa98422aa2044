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

const (
	// blocksPerSearch is the most blocks that one [Client.UpdateTrace] looks through.
	blocksPerSearch = 32
	// finalAfter is how many blocks must follow one before no reorganisation is expected to undo it.
	finalAfter = 64
)

// A Trace is how far a call has been followed. The wallet may never say which
// transaction carries the call, or may replace that transaction with another, so
// the blocks in which the sender sent anything are searched for it.
type Trace struct {
	Hash    common.Hash `json:"hash"`    // of the transaction; zero until it is known
	Nonce   *uint64     `json:"nonce"`   // of the transaction; nil until it is known, or if a relayer sends it
	Pending bool        `json:"pending"` // the node has the transaction, and has not mined it

	Searched uint64 `json:"searched"` // the last block that is known not to hold the call
	Count    uint64 `json:"count"`    // the sender's nonce at that block
	Others   int    `json:"others"`   // how many other transactions it has sent since the trace began
	Behind   bool   `json:"behind"`   // there are blocks left to search

	Outcome
	Undone uint64 `json:"undone"` // the block of an earlier outcome, which the node has since lost; 0 if there was none
}

// An Outcome is how a call ended. It is zero while that is not known.
type Outcome struct {
	Fate      Fate        `json:"fate"`
	Block     uint64      `json:"block"`      // in which the fate was settled
	BlockHash common.Hash `json:"block_hash"` // of that block, for as long as a reorganisation may undo it
	GasCost   *kitty.Wei  `json:"gas_wei"`    // nil unless the sender paid it, for this call

	// These are read only of a transaction that reverted.
	UsedAllGas bool `json:"used_all_gas"`
	LackedList bool `json:"lacked_list"` // it went straight to its contract, with no access list
}

// Final reports whether the call has a fate that can no longer change.
func (o Outcome) Final() bool { return o.Fate != "" && o.BlockHash == common.Hash{} }

// A Fate is what became of a call.
type Fate string

// The fates.
const (
	Succeeded Fate = "succeeded"
	Reverted  Fate = "reverted"
	Replaced  Fate = "replaced" // another transaction has taken its nonce
)

// Trace starts to follow a call that the sender is about to be asked for.
func (s *State) Trace(ctx context.Context, sender kitty.Address) (Trace, error) {
	count, err := nonceAt(ctx, s.client.pool, sender, s.Game.Block)
	return Trace{Searched: s.Game.Block.Number, Count: count}, err
}

// carries reports whether the transaction makes a call, itself or inside a batch or a Dapper wallet's invoke0.
func (tx *transaction) carries(call Call) bool {
	return bytes.Contains(tx.Input, call.Data) && (tx.To == call.To || bytes.Contains(tx.Input, call.To[:]))
}

// UpdateTrace brings a trace up to date. It does not wait: call it again until the outcome is final. The call is from
// whoever signs it. The transactions in taken are known to answer other requests, although they may carry the same call.
// With an error, the trace still has what was found out before it.
func (c *Client) UpdateTrace(ctx context.Context, call Call, trace Trace, taken ...common.Hash) (Trace, error) {
	err := c.pool.Persist(ctx, func(rpcpool.Kind) (bool, error) {
		head, err := c.latest(ctx, 0)
		if err == nil && trace.Fate == "" && trace.Hash != (common.Hash{}) {
			err = c.lookUp(ctx, call, &trace)
		}
		if err == nil && trace.Fate == "" {
			err = c.search(ctx, call, &trace, head.block(), taken)
		}
		if err == nil && trace.Fate != "" && !trace.Final() {
			err = c.checkOutcome(ctx, &trace, uint64(head.Number))
		}
		return false, err
	})
	return trace, err
}

// checkOutcome takes an outcome back if its block has left the chain, and makes it final once the block is deep enough.
func (c *Client) checkOutcome(ctx context.Context, trace *Trace, head uint64) error {
	stands, err := c.onChain(ctx, kitty.Block{Number: trace.Block, Hash: trace.BlockHash})
	switch {
	case err != nil:
	case !stands:
		trace.Undone, trace.Outcome = trace.Block, Outcome{}
	case head >= trace.Block+finalAfter:
		trace.BlockHash = common.Hash{}
	}
	return err
}

// lookUp reads the outcome of the trace's transaction if it is mined, and otherwise its nonce.
func (c *Client) lookUp(ctx context.Context, call Call, trace *Trace) error {
	mined, err := rpcpool.Get(ctx, c.pool, func(ctx context.Context, n *rpcpool.Node) (*receipt, error) {
		return fetchReceipt(ctx, n, trace.Hash)
	})
	if err != nil && !notFound(err) {
		return err
	}
	tx, err := rpcpool.Get(ctx, c.pool, func(ctx context.Context, n *rpcpool.Node) (*transaction, error) {
		return fetchTransaction(ctx, n, trace.Hash)
	})
	if err != nil && !notFound(err) {
		return err
	}
	trace.Pending = tx != nil && mined == nil
	if tx != nil {
		trace.Nonce = nil // A relayer's nonce says nothing of the sender's transactions.
		if tx.From == call.From {
			trace.Nonce = new(uint64(tx.Nonce))
		}
	}
	if mined != nil {
		trace.Outcome = outcomeOf(call, mined, tx)
	}
	return nil
}

// outcomeOf tells from its transaction's receipt how a call ended. The transaction itself may be nil.
//
// A smart wallet's transaction can succeed although the call inside it fails, so the receipt must also have an event of
// KittyCore. Of the calls that this package builds, only approveSiring emits none.
func outcomeOf(call Call, r *receipt, tx *transaction) Outcome {
	o := Outcome{Fate: Reverted, Block: uint64(r.Block), BlockHash: r.BlockHash}
	if r.From == call.From {
		o.GasCost = new(r.gas())
	}
	silent := bytes.HasPrefix(call.Data, selector("approveSiring(address,uint256)"))
	ofTheGame := func(l types.Log) bool { return kitty.Address(l.Address) == KittyCore() }
	if r.succeeded() && (silent || slices.ContainsFunc(r.Logs, ofTheGame)) {
		o.Fate = Succeeded
	} else if tx != nil {
		inner, _ := Call{To: tx.To, Data: tx.Input}.Invoked()
		o.UsedAllGas = r.GasUsed >= tx.Gas-tx.Gas/16 // each level of calls keeps a 64th back
		o.LackedList = len(tx.AccessList) == 0 && (tx.To == call.To || inner != nil)
	}
	return o
}

// search looks through new blocks until it has seen all that the sender has sent.
func (c *Client) search(ctx context.Context, call Call, trace *Trace, head kitty.Block, taken []common.Hash) error {
	count, err := nonceAt(ctx, c.pool, call.From, head)
	if err != nil || head.Number <= trace.Searched {
		return err
	}
	trace.Behind = true
	last := min(head.Number, trace.Searched+blocksPerSearch)
	for ; trace.Count < count && trace.Searched < last; trace.Searched++ {
		block, err := c.sentIn(ctx, trace.Searched+1, call.From)
		if err != nil {
			return err
		}
		for _, tx := range block.Transactions {
			switch nonce := uint64(tx.Nonce); {
			case tx.carries(call) && !slices.Contains(taken, tx.Hash):
				trace.Hash, trace.Nonce, trace.Behind = tx.Hash, &nonce, false
				return c.lookUp(ctx, call, trace)
			case trace.Nonce != nil && *trace.Nonce == nonce:
				trace.Outcome, trace.Behind = Outcome{Fate: Replaced, Block: trace.Searched + 1, BlockHash: block.Hash}, false
				return nil
			}
		}
		sent := len(block.Transactions)
		trace.Count, trace.Others = trace.Count+uint64(sent), trace.Others+sent
	}
	// An EIP-7702 authorisation raises the count without a transaction.
	if trace.Count >= count || trace.Searched == head.Number {
		trace.Searched, trace.Count, trace.Behind = head.Number, count, false
	}
	return nil
}

// A fullBlock is a block with its transactions.
type fullBlock struct {
	Hash         common.Hash
	Transactions []transaction
}

// sentIn returns a block with only the transactions that an address sent.
func (c *Client) sentIn(ctx context.Context, number uint64, sender kitty.Address) (*fullBlock, error) {
	return rpcpool.Get(ctx, c.pool, func(ctx context.Context, n *rpcpool.Node) (block *fullBlock, err error) {
		if err := n.Eth.Client().CallContext(ctx, &block, "eth_getBlockByNumber", hexutil.Uint64(number), true); err != nil {
			return nil, n.Diagnose(err)
		}
		if block == nil {
			return nil, n.Faultf(rpcpool.Behind, "it does not have block %d", number)
		}
		block.Transactions = slices.DeleteFunc(block.Transactions, func(tx transaction) bool { return tx.From != sender })
		return block, nil
	})
}
