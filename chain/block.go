// This file reads block headers, and tells whether a block is still on the chain.

package chain

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"cattery/chain/internal/rpcpool"
	"cattery/internal/progress"
	"cattery/kitty"
)

// A header is the part of a block that is used here. The hash is the node's:
// one computed from a types.Header is wrong after any fork that adds a field.
type header struct {
	Number hexutil.Uint64 `json:"number"`
	Hash   common.Hash    `json:"hash"`
	Parent common.Hash    `json:"parentHash"`
	Time   hexutil.Uint64 `json:"timestamp"`
	Bloom  types.Bloom    `json:"logsBloom"`
}

func (h *header) block() kitty.Block {
	return kitty.Block{Number: uint64(h.Number), Hash: h.Hash, Time: time.Unix(int64(h.Time), 0)}
}

func fetchHeader(ctx context.Context, n *rpcpool.Node, number rpc.BlockNumber) (*header, error) {
	var h *header
	if err := n.Eth.Client().CallContext(ctx, &h, "eth_getBlockByNumber", number, false); err != nil {
		return nil, n.Diagnose(err)
	}
	switch {
	case h == nil:
		return nil, n.Faultf(rpcpool.Behind, "it does not have block %s", blockName(number))
	case h.Hash == common.Hash{} || h.Number > math.MaxInt64 || number >= 0 && int64(h.Number) != number.Int64():
		return nil, n.Faultf(rpcpool.Unreliable, "its reply is not block %s", blockName(number))
	}
	return h, nil
}

func blockName(number rpc.BlockNumber) string {
	if number < 0 {
		return number.String()
	}
	return fmt.Sprint(number.Int64())
}

func (c *Client) header(ctx context.Context, number uint64) (*header, error) {
	return rpcpool.Get(ctx, c.pool, func(ctx context.Context, n *rpcpool.Node) (*header, error) {
		return fetchHeader(ctx, n, rpc.BlockNumber(number))
	})
}

// worthWaiting is how many blocks behind a node can be and still catch up
// within the usual patience.
const worthWaiting = 3

// latest returns the head of a node that has reached block floor.
func (c *Client) latest(ctx context.Context, floor uint64) (h *header, err error) {
	err = c.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) (err error) {
		if h, err = fetchHeader(ctx, n, rpc.LatestBlockNumber); err != nil {
			return err
		}
		if head := uint64(h.Number); head < floor {
			f := n.Faultf(rpcpool.Outdated,
				"it is at block %d, behind the collection, which was synced at block %d", head, floor)
			if floor-head <= worthWaiting {
				f.Kind = rpcpool.Trailing
			}
			return f
		}
		mined := h.block().Time.UTC()
		if n.ChainID() == rpcpool.Mainnet && time.Since(mined) > time.Hour && n.ShouldTell(time.Hour) {
			progress.Notef(ctx, "node %s may be out of date: its latest block is from %s",
				n.Host, mined.Format(time.DateTime+" MST"))
		}
		return nil
	})
	return h, err
}

// Block returns a block by its number, or an error if it is not mined yet.
func (c *Client) Block(ctx context.Context, number uint64) (block kitty.Block, err error) {
	err = c.pool.Persist(ctx, func(rpcpool.Kind) (bool, error) {
		h, err := c.latest(ctx, 0)
		if err != nil {
			return false, err
		}
		if head := uint64(h.Number); number > head {
			return false, fmt.Errorf("block %d is not mined yet: the chain is at block %d", number, head)
		} else if number < head {
			if h, err = c.header(ctx, number); err != nil {
				return false, err
			}
		}
		block = h.block()
		return false, nil
	})
	return block, err
}

// confirm returns a fault unless a block is still on the chain.
func (c *Client) confirm(ctx context.Context, block kitty.Block) error {
	return c.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) error {
		h, err := fetchHeader(ctx, n, rpc.BlockNumber(block.Number))
		if err == nil && h.Hash != block.Hash {
			return backoff.Permanent(n.Faultf(rpcpool.Behind, "block %d has been reorganised away", block.Number))
		}
		return err
	})
}

// onChain reports whether a block is known to be on the node's chain.
func (c *Client) onChain(ctx context.Context, block kitty.Block) (bool, error) {
	h, err := c.header(ctx, block.Number)
	if rpcpool.LacksBlock(err) {
		return false, nil
	}
	return err == nil && h.Hash == block.Hash, err
}
