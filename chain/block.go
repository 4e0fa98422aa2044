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

	"cattery"
)

// A header is the part of a block that is used here. The hash is the node's:
// one computed from a types.Header is wrong after any fork that adds a field.
type header struct {
	Number hexutil.Uint64 `json:"number"`
	Hash   common.Hash    `json:"hash"`
	Time   hexutil.Uint64 `json:"timestamp"`
	Bloom  types.Bloom    `json:"logsBloom"`
}

func (h *header) block() cattery.Block {
	return cattery.Block{Number: uint64(h.Number), Hash: h.Hash, Time: time.Unix(int64(h.Time), 0)}
}

func (n *node) header(ctx context.Context, number rpc.BlockNumber) (*header, error) {
	var h *header
	if err := n.eth.Client().CallContext(ctx, &h, "eth_getBlockByNumber", number, false); err != nil {
		return nil, n.diagnose(err)
	}
	switch {
	case h == nil:
		return nil, n.faultf(behind, "it does not have block %s", blockName(number))
	case h.Hash == common.Hash{} || h.Number > math.MaxInt64 || number >= 0 && int64(h.Number) != number.Int64():
		return nil, n.faultf(unreliable, "its reply is not block %s", blockName(number))
	}
	return h, nil
}

func blockName(number rpc.BlockNumber) string {
	if number < 0 {
		return number.String()
	}
	return fmt.Sprint(number.Int64())
}

func (c *Client) header(ctx context.Context, number uint64) (h *header, err error) {
	err = c.ask(ctx, func(ctx context.Context, n *node) (err error) {
		h, err = n.header(ctx, rpc.BlockNumber(number))
		return err
	})
	return h, err
}

// worthWaiting is how many blocks behind a node can be and still catch up
// within the usual patience.
const worthWaiting = 3

// latest returns the head of a node that has reached block floor.
func (c *Client) latest(ctx context.Context, floor uint64) (h *header, err error) {
	err = c.ask(ctx, func(ctx context.Context, n *node) (err error) {
		if h, err = n.header(ctx, rpc.LatestBlockNumber); err != nil {
			return err
		}
		if head := uint64(h.Number); head < floor {
			f := n.faultf(outdated, "it is at block %d, behind the collection, which was synced at block %d", head, floor)
			if floor-head <= worthWaiting {
				f.kind = trailing
			}
			return f
		}
		if age := time.Since(h.block().Time); n.chainID.Load() == mainnet && age > time.Hour && n.shouldTell(time.Hour) {
			c.notify("node %s may be out of date: its latest block is from %s", n.host, h.block().Time.UTC().Format(time.DateTime+" MST"))
		}
		return nil
	})
	return h, err
}

// Block returns a block by its number, or an error if it is not mined yet.
func (c *Client) Block(ctx context.Context, number uint64) (block cattery.Block, err error) {
	err = c.persist(ctx, func(kind) (bool, error) {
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
func (n *node) confirm(ctx context.Context, block cattery.Block) error {
	h, err := n.header(ctx, rpc.BlockNumber(block.Number))
	if err == nil && h.Hash != block.Hash {
		return backoff.Permanent(n.faultf(behind, "block %d has been reorganised away", block.Number))
	}
	return err
}

// onChain reports whether a block is known to be on the node's chain.
func (c *Client) onChain(ctx context.Context, block cattery.Block) (bool, error) {
	h, err := c.header(ctx, block.Number)
	if k := kindOf(err); k == behind || k == stateGone {
		return false, nil
	}
	return err == nil && h.Hash == block.Hash, err
}
