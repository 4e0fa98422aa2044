// This file makes the books reach back before the first sync. No counts were taken then, so the logs are checked against
// those that an archive gives. Without one, the period is marked as unchecked.

package chain

import (
	"context"
	"slices"
	"time"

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
			p = newPeriod(scanner.Counts{}, first.Start, wallets)
			p.Uncounted = true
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
	for low < high {
		middle := (low + high + 1) / 2
		switch h, err := b.header(ctx, middle); {
		case err != nil && !rpcpool.LacksBlock(err):
			return kitty.Block{}, err
		case err != nil || h.block().Time.Before(t):
			low = middle
		default:
			high = middle - 1
		}
	}
	h, err := b.header(ctx, low)
	if rpcpool.LacksBlock(err) {
		h, err = b.header(ctx, low+1)
	}
	if err != nil {
		return kitty.Block{}, err
	}
	return h.block(), nil
}

// readBackwards reads an Uncounted period from its end towards its start, as far as any node's logs go. If they stop
// short, it splits the period: p becomes the later part, which was read, and the earlier part stays as it was.
func (b *bookkeeper) readBackwards(ctx context.Context, p *period) error {
	var best *backwardRead
	readBy := slices.Clone(p.ReadBy)
	for pool := range b.pool.Each {
		host := pool.First().Host
		if slices.Contains(p.ReadBy, host) && !b.insists() {
			continue
		}
		read := &backwardRead{period: newPeriod(p.Start, p.End, p.Wallets), selection: gamelog.Selection{Wallets: p.Wallets}}
		if err := read.run(ctx, b, pool); err != nil {
			return err
		} else if read.Start.Block.Number == p.End.Block.Number {
			continue
		}
		if read.unchecked && !slices.Contains(readBy, host) {
			readBy = append(readBy, host)
		}
		if best == nil || read.betterThan(best) {
			best = read
		}
		if !best.unchecked && best.Start.Block.Number == p.Start.Block.Number {
			break
		}
	}
	if best == nil {
		return nil
	}
	whole := best.Start.Block.Number == p.Start.Block.Number
	switch lacks := b.enter(ctx, best.period, &best.selection); {
	case lacks == books.LacksLogs:
		return nil
	case p.lacks == books.LacksLogs || p.unchecked && !best.unchecked:
		if rest := *p; !whole {
			rest.End = best.Start
			b.periods = append(b.periods, &rest)
		}
		p.Start, p.End, p.lacks, p.unchecked = best.Start, best.End, lacks, best.unchecked
	case whole:
		p.lacks = min(p.lacks, lacks)
	}
	if p.ReadBy = nil; p.unchecked {
		p.ReadBy = readBy
	}
	return nil
}

// A backwardRead is the part of a period that one node's logs cover, and what they tell.
type backwardRead struct {
	*period
	selection gamelog.Selection
	events    int
}

// betterThan prefers logs that were checked, then more of them, and then those that go further back.
func (r *backwardRead) betterThan(other *backwardRead) bool {
	if r.unchecked != other.unchecked {
		return other.unchecked
	}
	return r.events > other.events || r.events == other.events && r.Start.Block.Number < other.Start.Block.Number
}

// run reads the logs, and moves the period's Start up to where they can be believed.
func (r *backwardRead) run(ctx context.Context, b *bookkeeper, pool *rpcpool.Pool) error {
	end, counted := b.countsAt(ctx, r.End.Block, r.Wallets)
	if counted {
		r.End = end
	}
	first, last, supply := r.Start.Block.Number, r.End.Block.Number, r.End.Supply
	after, logged := last, last // the block before those that have been read, and the one before the oldest event
	flows, queries := newFlows(), b.logQueries()
	for blocks := logRanges[0]; after > first && blocks > 0 && queries > 0 && ctx.Err() == nil; queries-- {
		progress.Report(ctx, "reading logs", last-after, last-first)
		blocks = min(blocks, after-first)
		events, err := eventsInRange(ctx, pool, b.now.AuctionAddresses(), after-blocks, after)
		if err != nil || !countBirthsBack(&supply, events) {
			blocks /= 2
			continue
		}
		after, r.events = after-blocks, r.events+len(events)
		flows.add(events)
		r.selection.AddEarlier(gamelog.Actions(events, b.now.Auctions[1].Address))
		if len(events) > 0 {
			logged = events[0].Block - 1
		}
	}

	// A node that has dropped old logs may answer with none instead of an error. So if they do not explain the counts,
	// they are believed only from their oldest event on.
	for _, number := range []uint64{after, logged} {
		h, err := b.header(ctx, number)
		if err != nil {
			return err
		}
		start, known := b.countsAt(ctx, h.block(), r.Wallets)
		if !known || !counted {
			r.Start, r.unchecked = scanner.Counts{Block: h.block(), Supply: supply}, true
			break
		}
		if r.Start, r.unchecked = start, flows.check(&start, &r.End) != nil; !r.unchecked {
			break
		}
	}
	return nil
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
