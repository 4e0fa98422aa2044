// This file fetches the game's events between two blocks, in ranges as large as a node allows. The wallets, the market
// and the books all read them here, and the client remembers them so that they are read once.

package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/kitty"
)

// logRanges are the sizes of range, in blocks, in which logs are asked for. When a node refuses one size, the next is
// tried. They include the limits of the known providers.
var logRanges = []uint64{100_000, 10_000, 1000, 100, 10, 5}

// refusesRange reports whether a query for logs may have failed because its range was too long.
func refusesRange(err error) bool {
	kind := rpcpool.KindOf(err)
	return kind == rpcpool.TooMuch || kind == rpcpool.BadArgument || kind == rpcpool.Silent
}

// rangesBelow returns those of some sizes of range, in falling order, that are shorter than one that was refused.
func rangesBelow(ranges []uint64, refused uint64) []uint64 {
	return slices.DeleteFunc(slices.Clone(ranges), func(blocks uint64) bool { return blocks >= refused })
}

// eventsBetween returns all of the game's events after one block and up to another, in order, if they explain how the
// counts changed. Otherwise it says why no node's logs can be believed. The caller must not change the events.
func (c *Client) eventsBetween(
	ctx context.Context, from *scanner.Counts, to *scanner.Survey,
) (events []gamelog.Event, whyNot *reason, err error) {
	return c.eventsWithin(ctx, from, to, sweepCalls(to), func([]gamelog.Event) bool { return true })
}

// sweepCalls is roughly how many calls a sweep takes. Logs that would take more calls than that are not worth reading.
func sweepCalls(at *scanner.Survey) uint64 { return max(20, uint64(at.Supply)/20_000) }

// eventsWithin is eventsBetween with a budget of calls. It gives up on a node whose ranges are so small that it would
// need more, and on one whose events do not pass the caller's own test.
func (c *Client) eventsWithin(
	ctx context.Context, from *scanner.Counts, to *scanner.Survey, budget uint64, pass func([]gamelog.Event) bool,
) (events []gamelog.Event, whyNot *reason, err error) {
	known, err := c.recall(ctx, from.Block, to.Block, to.Ancestors)
	if err != nil {
		return nil, nil, err
	}
	nothing := &eventMemory{after: from.Block.Number, ends: []kitty.Block{from.Block}}
	for pool := range c.pool.Each {
		// What is remembered may be the part that is incomplete, and a backend that lags gives too few logs without an
		// error. So a node whose logs do not add up gets a second chance, from the start.
		events, err := c.readOn(ctx, pool, cmp.Or(known, nothing), from, to, budget, pass)
		if isIncomplete(err) && rpcpool.Sleep(ctx, c.opts.patience/30) == nil {
			events, err = c.readOn(ctx, pool, nothing, from, to, budget, pass)
		}
		switch {
		case err == nil || ctx.Err() != nil:
			return events, nil, ctx.Err()
		case whyNot != nil:
			whyNot.detail = fmt.Errorf("%w; %w", whyNot.detail, err)
		case isIncomplete(err):
			whyNot = &reason{cause: logsIncomplete, block: from.Block.Number, detail: err}
		default:
			whyNot = &reason{cause: logsNotServed, block: from.Block.Number, detail: err}
		}
	}
	return nil, whyNot, nil
}

// An incompleteError says that a node served logs, but not all of them.
type incompleteError struct{ error }

func isIncomplete(err error) bool {
	_, is := errors.AsType[incompleteError](err)
	return is
}

// readOn returns the events between two blocks, and asks a node only for those that come after the known ones. If they
// account for the change in the counts, the client remembers them. Otherwise the error is an incompleteError.
func (c *Client) readOn(
	ctx context.Context, pool *rpcpool.Pool, known *eventMemory, from *scanner.Counts, to *scanner.Survey, budget uint64,
	pass func([]gamelog.Event) bool,
) ([]gamelog.Event, error) {
	grows := known.last().Hash != to.Block.Hash
	if grows {
		more, err := readEvents(ctx, pool, known.last().Number, to, budget)
		if err != nil {
			return nil, err
		}
		known = known.extend(more, to.Block)
	}
	events := known.between(from.Block.Number, to.Block.Number)
	if err := newFlows().add(events).check(from, &to.Counts); err != nil {
		return nil, incompleteError{err}
	} else if !pass(events) {
		return nil, incompleteError{errors.New("they do not explain what became of every kitty")}
	}
	// The books may ask about old blocks, which must not push out the recent ones.
	if old := c.memory.Load(); grows && (old == nil || old.last().Number <= to.Block.Number+reorgDepth) {
		c.memory.Store(known)
	}
	return events, nil
}

// transfersSince returns the kitties that came to or left a watched address between two blocks, and those that went to
// auction, or why no node's logs can tell.
func (s *syncer) transfersSince(
	ctx context.Context, from *scanner.Counts, to *scanner.Survey,
) (_ scanner.Swept, whyNot *reason, err error) {
	events, whyNot, err := s.eventsBetween(ctx, from, to)
	watched, auctions := s.watched(to), to.AuctionAddresses()
	var wanted, atAuction []kitty.ID
	for i := range events {
		switch e := &events[i]; {
		case e.Kind != gamelog.Transfer:
		case slices.Contains(watched, e.From) || slices.Contains(watched, e.To):
			wanted = append(wanted, e.Kitty)
		case slices.Contains(auctions[:], e.To):
			atAuction = append(atAuction, e.Kitty)
		}
	}
	return scanner.Swept{Wanted: idset.Of(wanted), AtAuction: idset.Of(atAuction)}, whyNot, err
}

// readEvents reads the events after a block, up to a survey's.
func readEvents(
	ctx context.Context, pool *rpcpool.Pool, after uint64, to *scanner.Survey, budget uint64,
) ([]gamelog.Event, error) {
	var events []gamelog.Event
	for ranges, last := logRanges, to.Block.Number; after < last; {
		blocks := min(last-after, ranges[0])
		more, err := eventsInRange(ctx, pool, to.AuctionAddresses(), after, after+blocks)
		if refusesRange(err) {
			if ranges = rangesBelow(ranges, blocks); len(ranges) > 0 && (last-after)/ranges[0] <= budget {
				continue
			}
		}
		if err != nil {
			return nil, err
		}
		events, after = append(events, more...), after+blocks
	}

	// A range may be cut short in silence, but a block asked for by hash cannot.
	reached := len(events) > 0 && events[len(events)-1].Block == to.Block.Number
	if reached || !mayHaveEvents(to.Bloom) {
		return events, nil
	}
	query := gameFilter(to.AuctionAddresses())
	query.BlockHash = new(common.Hash(to.Block.Hash))
	missed, err := queryEvents(ctx, pool, query, to.Block.Number, to.Block.Number)
	if len(missed) > 0 {
		err = incompleteError{fmt.Errorf("they stop before block %d", to.Block.Number)}
	}
	return events, err
}

// mayHaveEvents reports whether a block's bloom filter allows for an event of the game. Whatever an auction does,
// KittyCore emits an event too.
func mayHaveEvents(bloom types.Bloom) bool {
	core := KittyCore()
	return bloom.Test(core[:]) && slices.ContainsFunc(gamelog.Topics, func(t common.Hash) bool { return bloom.Test(t[:]) })
}

func gameFilter(auctions [2]kitty.Address) ethereum.FilterQuery {
	return ethereum.FilterQuery{
		Addresses: []common.Address{common.Address(KittyCore()), common.Address(auctions[0]), common.Address(auctions[1])},
		Topics:    [][]common.Hash{gamelog.Topics},
	}
}

// eventsInRange asks once for the events after one block and up to another. Nothing has checked that they are all there.
// The pool is one that [rpcpool.Pool.Each] gave.
func eventsInRange(
	ctx context.Context, pool *rpcpool.Pool, auctions [2]kitty.Address, after, last uint64,
) ([]gamelog.Event, error) {
	query := gameFilter(auctions)
	query.FromBlock, query.ToBlock = new(big.Int).SetUint64(after+1), new(big.Int).SetUint64(last)
	return queryEvents(ctx, pool, query, after+1, last)
}

func queryEvents(
	ctx context.Context, pool *rpcpool.Pool, query ethereum.FilterQuery, first, last uint64,
) ([]gamelog.Event, error) {
	return rpcpool.Get(ctx, pool, func(ctx context.Context, n *rpcpool.Node) ([]gamelog.Event, error) {
		logs, err := n.Eth.FilterLogs(ctx, query)
		if err != nil {
			return nil, n.Diagnose(err)
		}
		events, err := decodeLogs(logs, first, last)
		return events, n.Nonsense(err)
	})
}

func decodeLogs(logs []types.Log, first, last uint64) ([]gamelog.Event, error) {
	if logs == nil {
		return nil, errors.New("it is no list of logs")
	}
	events := make([]gamelog.Event, len(logs))
	for i := range logs {
		e, err := gamelog.Decode(&logs[i])
		if err != nil || logs[i].Removed || e.Block < first || e.Block > last {
			return nil, gamelog.ErrNoEvent
		}
		if i > 0 && (e.Block < events[i-1].Block || e.Block == events[i-1].Block && e.Index <= events[i-1].Index) {
			return nil, errors.New("its logs are repeated or out of order")
		}
		events[i] = e
	}
	return events, nil
}
