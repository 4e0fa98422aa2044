// This file fetches the game's logs, in ranges as large as a node allows.

package chain

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
)

// logRanges are the numbers of blocks to ask for at once, from the first that
// the node takes. Providers' limits are among them.
var logRanges = []uint64{100_000, 10_000, 1000, 100, 10, 5}

// transfersSince returns the kitties that came to or left a watched address between
// two blocks, or why no node's logs can tell.
func (s *syncer) transfersSince(
	ctx context.Context, from *scanner.Counts, to *scanner.Survey,
) (moved idset.Set, whyNot *reason, err error) {
	for pool := range s.pool.Each {
		// A backend that lags gives too few logs without an error, so it gets
		// a second chance.
		for _, pause := range []time.Duration{0, s.opts.patience / 30} {
			if err := rpcpool.Sleep(ctx, pause); err != nil {
				return moved, nil, err
			}
			totals := newLogTotals(s.watched(to))
			if err := readLogs(ctx, pool, from.Block.Number, to, totals); err != nil {
				whyNot = &reason{cause: logsNotServed, block: from.Block.Number, detail: err}
				break
			}
			unexplained := totals.audit(from, &to.Counts)
			if unexplained == nil {
				return idset.Of(totals.moved), nil, nil
			}
			whyNot = &reason{cause: logsIncomplete, block: from.Block.Number, detail: unexplained}
		}
	}
	return moved, whyNot, ctx.Err()
}

// readLogs adds up the logs after a block, up to a survey's.
func readLogs(ctx context.Context, pool *rpcpool.Pool, after uint64, to *scanner.Survey, totals *logTotals) error {
	query := ethereum.FilterQuery{
		Addresses: []common.Address{
			common.Address(KittyCore()), common.Address(to.Auctions[0].Address), common.Address(to.Auctions[1].Address),
		},
		Topics: [][]common.Hash{{transferEvent, saleEvent}},
	}
	// Beyond this many calls, a sweep is about as cheap.
	budget := max(20, uint64(to.Supply)/20_000)
	var lastLogged uint64
	for ranges, last := logRanges, to.Block.Number; after < last; {
		blocks, ranged := min(last-after, ranges[0]), query
		ranged.FromBlock, ranged.ToBlock = new(big.Int).SetUint64(after+1), new(big.Int).SetUint64(after+blocks)
		logs, err := queryLogs(ctx, pool, ranged, after+1, after+blocks)
		if k := rpcpool.KindOf(err); k == rpcpool.TooMuch || k == rpcpool.BadArgument || k == rpcpool.Silent {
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
			totals.add(&logs[i])
			lastLogged = max(lastLogged, logs[i].BlockNumber)
		}
		after += blocks
	}

	// A range may be cut short in silence, but a block asked for by hash cannot.
	if lastLogged == to.Block.Number || !to.Bloom.Test(query.Addresses[0][:]) || !to.Bloom.Test(transferEvent[:]) {
		return nil
	}
	query.BlockHash = new(common.Hash(to.Block.Hash))
	logs, err := queryLogs(ctx, pool, query, to.Block.Number, to.Block.Number)
	totals.cutShort = len(logs) > 0
	return err
}

// queryLogs makes one query. A sync can do without logs, so it soon stops trying, and
// holds no fault against the node but a rate limit.
func queryLogs(
	ctx context.Context, pool *rpcpool.Pool, query ethereum.FilterQuery, first, last uint64,
) (logs []types.Log, err error) {
	tries := 0
	err = pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) (err error) {
		logs, err = n.Eth.FilterLogs(ctx, query)
		if err = n.Diagnose(err); err == nil {
			err = n.Nonsense(checkLogs(logs, first, last))
		}
		switch rpcpool.KindOf(err) {
		case rpcpool.NoFault, rpcpool.Throttled:
			return err
		case rpcpool.Unreliable, rpcpool.Behind:
			tries++
			if tries < rpcpool.FailOverAfter {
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
		l := &logs[i]
		inRange := !l.Removed && first <= l.BlockNumber && l.BlockNumber <= last
		if !inRange || len(l.Topics) != 1 || len(l.Data) != 3*common.HashLength {
			return errors.New("it has a log that was not asked for")
		}
	}
	return nil
}
