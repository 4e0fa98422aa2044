package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// logRanges are the numbers of blocks to ask for at once, from the first that
// the node takes. Providers' limits are among them.
var logRanges = []uint64{100_000, 10_000, 1000, 100, 10, 5}

// moves returns the kitties that came to or left a watched address between two
// blocks, or why no node's logs can tell.
func (s *syncer) moves(ctx context.Context, from *ledger, to *survey) (moved spans, whyNot string, err error) {
	for c := range s.eachNode {
		// A backend that lags gives too few logs without an error, so it gets
		// a second chance.
		for _, pause := range []time.Duration{0, s.opts.patience / 30} {
			if err := sleep(ctx, pause); err != nil {
				return nil, "", err
			}
			replay := newReplay(s.watched(to))
			if err := c.readLogs(ctx, from.Block.Number, to, replay); err != nil {
				whyNot = fmt.Sprintf("the logs since block %d are not served (%v)", from.Block.Number, err)
				break
			}
			unexplained := replay.audit(from, &to.ledger)
			if unexplained == "" {
				return spansOf(replay.moved), "", nil
			}
			whyNot = fmt.Sprintf("the node's logs since block %d are incomplete (%s)", from.Block.Number, unexplained)
		}
	}
	return nil, whyNot, ctx.Err()
}

// readLogs replays the logs after a block, up to a survey's.
func (c *Client) readLogs(ctx context.Context, after uint64, to *survey, replay *replay) error {
	query := ethereum.FilterQuery{
		Addresses: []common.Address{common.Address(KittyCore()), common.Address(to.Auctions[0].Address), common.Address(to.Auctions[1].Address)},
		Topics:    [][]word{{transferEvent, saleEvent}},
	}
	// Beyond this many calls, a sweep is about as cheap.
	budget := max(20, uint64(to.Supply)/20_000)
	var lastLogged uint64
	for ranges, last := logRanges, to.Block.Number; after < last; {
		blocks, ranged := min(last-after, ranges[0]), query
		ranged.FromBlock, ranged.ToBlock = new(big.Int).SetUint64(after+1), new(big.Int).SetUint64(after+blocks)
		logs, err := c.logs(ctx, ranged, after+1, after+blocks)
		if k := kindOf(err); k == tooMuch || k == badArgument || k == silent {
			for len(ranges) > 0 && ranges[0] >= blocks {
				ranges = ranges[1:]
			}
			if len(ranges) > 0 && (last-after)/ranges[0] <= budget {
				continue
			}
		}
		if err != nil {
			return err
		}
		for i := range logs {
			replay.add(&logs[i])
			lastLogged = max(lastLogged, logs[i].BlockNumber)
		}
		after += blocks
	}

	// A range may be cut short in silence, but a block asked for by hash cannot.
	if lastLogged == to.Block.Number || !to.bloom.Test(query.Addresses[0][:]) || !to.bloom.Test(transferEvent[:]) {
		return nil
	}
	query.BlockHash = new(word(to.Block.Hash))
	logs, err := c.logs(ctx, query, to.Block.Number, to.Block.Number)
	replay.cutShort = len(logs) > 0
	return err
}

// logs makes one query. A sync can do without logs, so it soon stops trying, and
// holds no fault against the node but a rate limit.
func (c *Client) logs(ctx context.Context, query ethereum.FilterQuery, first, last uint64) (logs []types.Log, err error) {
	tries := 0
	err = c.ask(ctx, func(ctx context.Context, n *node) (err error) {
		logs, err = n.eth.FilterLogs(ctx, query)
		if err = n.diagnose(err); err == nil {
			err = n.nonsense(checkLogs(logs, first, last))
		}
		switch kindOf(err) {
		case noFault, throttled:
			return err
		case unreliable, behind:
			if tries++; tries < failOverAfter {
				return err
			}
		}
		return backoff.Permanent(err)
	})
	return logs, err
}

func checkLogs(logs []types.Log, first, last uint64) error {
	if logs == nil {
		return errors.New("it is no list of logs")
	}
	for i := range logs {
		if l := &logs[i]; l.Removed || l.BlockNumber < first || l.BlockNumber > last || len(l.Topics) != 1 || len(l.Data) != 3*len(word{}) {
			return errors.New("it has a log that was not asked for")
		}
	}
	return nil
}
