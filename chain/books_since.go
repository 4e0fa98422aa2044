// This file makes the books reach back before the first sync. No counts were taken then, so the logs are checked by
// their births instead: the kittens' ids must have no gaps, and every kitty's time of birth can still be read today.

package chain

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/internal/books"
	"cattery/internal/progress"
	"cattery/kitty"
)

// beforeTheGame is the last block of mainnet without KittyCore.
const beforeTheGame = 4_605_166

// reachBack adds a period from the request's Since to where each wallet's books begin.
func (b *bookkeeper) reachBack(ctx context.Context) error {
	if b.request.Since.IsZero() {
		return nil
	}
	after, err := b.lastBlockBefore(ctx, b.request.Since)
	if err != nil {
		return err
	}
	b.sort()
	left := b.wallets
	for _, first := range slices.Clone(b.periods) {
		var wallets []kitty.Address
		left = slices.DeleteFunc(slices.Clone(left), func(wallet kitty.Address) bool {
			if slices.Contains(first.Wallets, wallet) {
				wallets = append(wallets, wallet)
			}
			return slices.Contains(wallets, wallet)
		})
		if len(wallets) == 0 || first.Start.Block.Number <= after.Number {
			continue
		}
		p := first
		if !first.Uncounted || first.lacks != books.LacksLogs {
			p = newPeriod(mark{}, first.Start, wallets)
			p.Uncounted, p.lacks = true, books.LacksLogs
			b.periods = append(b.periods, p)
		}
		p.Start.Block = after
		if err := b.readBackwards(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// lastBlockBefore finds the last block before a time by binary search. If a node has none so old, as when it has dropped
// the blocks before the Merge, the result is the oldest that it has.
func (b *bookkeeper) lastBlockBefore(ctx context.Context, t time.Time) (kitty.Block, error) {
	low, high := uint64(0), b.now.Block.Number
	if high > beforeTheGame {
		low = beforeTheGame
	}
	for {
		middle := (low + high + 1) / 2
		h, err := b.header(ctx, middle)
		dropped := rpcpool.LacksBlock(err) && middle < b.now.Block.Number
		switch {
		case dropped && low == high:
			if h, err = b.header(ctx, low+1); err != nil {
				return kitty.Block{}, err
			}
			return h.block(), nil
		case err != nil && !dropped:
			return kitty.Block{}, err
		case low == high:
			return h.block(), nil
		case dropped || h.block().Time.Before(t):
			low = middle
		default:
			high = middle - 1
		}
	}
}

// readBackwards reads an Uncounted period from its end towards its start, as far as any node's logs go. If they stop
// short, it splits the period: p becomes the later part, which was read, and a new period that lacks its logs covers the
// earlier part.
func (b *bookkeeper) readBackwards(ctx context.Context, p *period) error {
	var best *backwardRead
	for pool := range b.pool.Each {
		read := &backwardRead{selection: gamelog.Selection{Wallets: p.Wallets}}
		if err := read.run(ctx, b, pool, p); err != nil {
			return err
		}
		if best == nil || read.after < best.after {
			best = read
		}
		if best.after == p.Start.Block.Number {
			break
		}
	}
	whole := best.after == p.Start.Block.Number
	if best.after == p.End.Block.Number || !whole && p.lacks != books.LacksLogs {
		return nil
	}

	start := mark{Counts: scanner.Counts{Block: best.afterBlock, Supply: best.supply}}
	sent := b.sentBetween(ctx, p, best.afterBlock)
	lacksSellers := b.findSellers(ctx, &best.selection)
	lacks, err := b.enter(ctx, &best.selection, sent, noSteadyFee)
	if err != nil || lacks == books.LacksLogs {
		return err
	}
	if !whole {
		rest := newPeriod(p.Start, start, p.Wallets)
		rest.Uncounted, rest.lacks = true, books.LacksLogs
		b.periods = append(b.periods, rest)
	}
	p.Start, p.sent, p.lacks = start, sent, max(lacks, lacksSellers)
	return nil
}

// A backwardRead is how far back one node's logs go, and what they tell.
type backwardRead struct {
	after      uint64 // the logs of all later blocks of the period have been read
	afterBlock kitty.Block
	supply     kitty.ID // at that block
	selection  gamelog.Selection
}

func (r *backwardRead) run(ctx context.Context, b *bookkeeper, pool *rpcpool.Pool, p *period) error {
	first, last := p.Start.Block.Number, p.End.Block.Number
	r.after, r.supply = last, p.End.Supply
	queries := b.logQueries()
	logged := last // the block before the oldest event
	for blocks := logRanges[0]; r.after > first && blocks > 0 && queries > 0 && ctx.Err() == nil; queries-- {
		progress.Report(ctx, "reading logs", last-r.after, last-first)
		blocks = min(blocks, r.after-first)
		events, err := eventsInRange(ctx, pool, b.now.AuctionAddresses(), r.after-blocks, r.after)
		if err != nil || !countBirthsBack(&r.supply, events) {
			blocks /= 2
			continue
		}
		r.after -= blocks
		r.selection.AddEarlier(gamelog.Actions(events, b.now.Auctions[1].Address))
		if len(events) > 0 {
			logged = events[0].Block - 1
		}
	}

	// A node that has dropped old logs may answer with none instead of an error. To catch that, look at the youngest
	// kitty whose birth the logs have not shown. If it was born in the blocks that were read, its log is missing, and the
	// logs are believed only from their oldest event on.
	h, err := b.header(ctx, r.after)
	if err == nil && r.supply > 0 && r.after < logged {
		var unseen []kitty.Kitty
		err = b.atLatest(ctx, func(at *scanner.Survey) (err error) {
			unseen, err = b.readKitties(ctx, at, []kitty.ID{r.supply})
			return err
		})
		if err == nil && unseen[0].BirthTime.Value > int64(h.Time) {
			r.after = logged
			h, err = b.header(ctx, logged)
		}
	}
	if err == nil {
		r.afterBlock = h.block()
	}
	return err
}

// countBirthsBack moves a supply back over the births among some events. If the kittens' ids do not count down from it one
// by one, a log is missing: it then changes nothing and reports false.
func countBirthsBack(supply *kitty.ID, events []gamelog.Event) (complete bool) {
	next := *supply
	for i := range slices.Backward(events) {
		if e := &events[i]; e.Kind == gamelog.Birth && e.Kitty != 0 {
			if e.Kitty != next {
				return false
			}
			next--
		}
	}
	*supply = next
	return true
}

// sentBetween returns how many transactions each wallet sent after a block and up to a period's end. It leaves out a
// wallet whose nonces no node serves.
func (b *bookkeeper) sentBetween(ctx context.Context, p *period, after kitty.Block) map[kitty.Address]uint64 {
	sent := map[kitty.Address]uint64{}
	for _, wallet := range p.Wallets {
		before, err := b.nonce(ctx, wallet, after)
		atEnd, errAtEnd := b.nonce(ctx, wallet, p.End.Block)
		if err == nil && errAtEnd == nil && atEnd >= before {
			sent[wallet] = atEnd - before
		}
	}
	return sent
}

// findSellers asks the sale auction who had listed the kitties whose listings are older than the logs that were read.
func (b *bookkeeper) findSellers(ctx context.Context, selection *gamelog.Selection) (lacks books.Lack) {
	newestFirst := func(a, b gamelog.Action) int { return cmp.Compare(b.Block, a.Block) }
	for _, a := range slices.SortedFunc(maps.Values(selection.Purchases), newestFirst) {
		seller, err := b.firstWord(ctx, a.Block-1, b.now.Auctions[0].Address, pack("getAuction(uint256)", idArg(a.Kitty)))
		if err != nil {
			lacks = books.LacksState
		}
		selection.SoldBy(a.Kitty, kitty.Address(common.BytesToAddress(seller[:])))
	}
	return lacks
}
