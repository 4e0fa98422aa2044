// This file reads the sales of the game's sale auction. Those since the last sync are checked against the contracts'
// counts, like any events of a sync. Older ones are read backwards, and are believed only as far back as the node is
// shown to have logs, since one that has dropped them may answer with none instead of an error.

package chain

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rpc"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/internal/progress"
	"cattery/kitty"
)

// SalesBetween gives keep the sales from one sync to the next, of whose snapshots it needs only the game and the handover.
// It makes no call if the sale auction's kitties and ether are as they were, since it keeps a cut of every sale.
func (c *Client) SalesBetween(ctx context.Context, previous, current *kitty.Snapshot, keep func(kitty.SalesRead) error) error {
	countsAt := func(s *kitty.Snapshot) scanner.Counts {
		return scanner.Counts{Block: s.Game.Block, Supply: s.Game.Supply, Auctions: readHandover(s.Handover, s.Game.Block).Auctions}
	}
	from, to := countsAt(previous), countsAt(current)
	read := kitty.SalesRead{SaleSpan: kitty.SaleSpan{After: from.Block, Last: to.Block}}
	if from.Auctions == nil || to.Auctions == nil || from.Block.Hash == to.Block.Hash {
		return nil
	} else if from.Auctions[0] == to.Auctions[0] && from.Block.Number <= to.Block.Number {
		return keep(read)
	}
	ctx = rpcpool.Optional(ctx)
	switch stands, err := c.onChain(ctx, from.Block); {
	case err != nil:
		return err
	case !stands: // a reorganisation may have undone sales that were kept
		lowest := min(from.Block.Number, to.Block.Number)
		read.After = kitty.Block{Number: lowest - min(lowest, reorgDepth)}
		return c.ReadSales(ctx, []kitty.SaleSpan{read.SaleSpan}, keep)
	}
	events, whyNot, err := c.eventsBetween(ctx, &from, &scanner.Survey{Counts: to})
	if whyNot != nil {
		return fmt.Errorf("no node gave the logs since block %d: %w", from.Block.Number, whyNot.detail)
	}
	if err == nil {
		read.Sales, err = c.salesIn(ctx, events)
	}
	if err != nil {
		return err
	}
	return keep(read)
}

// isSale tells a sale from a hire, whose event names KittyCore as the winner.
func isSale(e gamelog.Event) bool { return e.Kind == gamelog.AuctionSuccessful && e.To != KittyCore() }

// mostHeaders is how many blocks' times are asked for at once, of a node that does not give them with its logs.
const mostHeaders = 12

// salesIn returns the sales among some events. If they lack their times and are many, it asks for those of a few blocks,
// and spreads the other blocks evenly between them.
func (c *Client) salesIn(ctx context.Context, events []gamelog.Event) (sales []kitty.SaleRecord, err error) {
	var undated []int // indexes into sales
	for _, e := range events {
		if isSale(e) {
			if e.Time == 0 {
				undated = append(undated, len(sales))
			}
			sales = append(sales, kitty.SaleRecord{Kitty: e.Kitty, At: time.Unix(e.Time, 0), Price: e.Price, Block: e.Block})
		}
	}
	var before kitty.Block // the last whose header was read
	stride := max(1, (len(undated)+mostHeaders-3)/(mostHeaders-1))
	for done, next := 0, 0; done < len(undated); done, next = next+1, min(next+stride, len(undated)-1) {
		h, err := c.header(ctx, sales[undated[next]].Block)
		if err != nil {
			return nil, err
		}
		after := h.block()
		for _, i := range undated[done : next+1] {
			share := float64(after.Number-sales[i].Block) / float64(max(after.Number-before.Number, 1))
			sales[i].At = after.Time.Add(-time.Duration(share * float64(after.Time.Sub(before.Time)))).Truncate(time.Second)
		}
		before = after
	}
	return sales, nil
}

// UnreadSales returns the blocks from a time up to a block that lie in none of some spans, the newest first. The spans
// must be in rising order and apart. The oldest result may start at a block whose time is unknown: it is reckoned
// from the shortest time between mainnet's blocks, with a margin, so it is rather too early than too late.
func UnreadSales(read []kitty.SaleSpan, since time.Time, last kitty.Block) (unread []kitty.SaleSpan) {
	const margin = 10_000
	first := last.Number - min(last.Number, uint64(max(last.Time.Sub(since), 0)/kitty.BlockTime)+margin)
	if last.Number > beforeTheGame {
		first = max(first, beforeTheGame)
	}
	for _, span := range slices.Backward(read) {
		if span.Last.Number < first {
			break
		}
		if span.Last.Number < last.Number {
			unread = append(unread, kitty.SaleSpan{After: span.Last, Last: last})
		}
		if span.After.Number < last.Number {
			last = span.After
		}
	}
	if first < last.Number {
		unread = append(unread, kitty.SaleSpan{After: kitty.Block{Number: first}, Last: last})
	}
	return unread
}

// The costs of reading old sales. A year takes 27 queries of 100,000 blocks, or 264 of 10,000.
const (
	mostSalesQueries = 400     // of one node in one reading
	leastSalesRange  = 1000    // smaller ones are used only where they can finish the job
	blocksPerKeep    = 500_000 // which is the most that an interruption loses
)

// ReadSales reads the sales of some spans, each from its end backwards, and gives them to keep as it goes. Where one
// node's logs end, the next node goes on. If none can finish a span, the error says where they stopped and why, and what
// was kept stands. It reports the stage "reading sales", in blocks.
func (c *Client) ReadSales(ctx context.Context, spans []kitty.SaleSpan, keep func(kitty.SalesRead) error) error {
	r := &salesReader{Client: c, keep: keep}
	for _, span := range spans {
		r.blocks += span.Last.Number - span.After.Number
	}
	err := c.atLatest(ctx, func(s *scanner.Survey) error {
		r.auction = s.Auctions[0]
		return nil
	})
	for i := 0; i < len(spans) && err == nil; i++ {
		err = r.readSpan(ctx, spans[i])
	}
	return err
}

// A salesReader is one call of [Client.ReadSales].
type salesReader struct {
	*Client
	auction      scanner.AuctionContract
	keep         func(kitty.SalesRead) error
	keepErr      error
	left         kitty.SaleSpan // of the span in hand, what has not been kept
	kept, blocks uint64         // how many blocks have been kept, and how many there are in all
}

func (r *salesReader) readSpan(ctx context.Context, span kitty.SaleSpan) (faults error) {
	r.left = span
	for pool := range r.pool.Each {
		err := r.readBack(ctx, pool)
		switch {
		case err == nil || ctx.Err() != nil || r.keepErr != nil:
			return err
		case faults == nil:
			faults = err
		default:
			faults = fmt.Errorf("%w; %w", faults, err)
		}
	}
	return fmt.Errorf("no node gave those before %s: %w", r.left.Last.Time.UTC().Format(time.DateOnly), faults)
}

// An attempt is how far back one node's logs have been read. Besides sales it asks for births, which come several
// times a day, and whose ids show if any are missing.
type attempt struct {
	pool     *rpcpool.Pool
	ranges   []uint64        // the sizes that the node may still accept
	asked    uint64          // it has answered for every later block
	believed uint64          // the block before the oldest event that it gave
	events   []gamelog.Event // those that have not been kept
	supply   kitty.ID        // before the oldest birth that it gave; 0 if it gave none
	earned   kitty.Wei       // by the auction, from all the sales that it gave
}

// readBack reads and keeps as much of what is left as one node can be believed on.
func (r *salesReader) readBack(ctx context.Context, pool *rpcpool.Pool) error {
	span := r.left
	a := &attempt{pool: pool, ranges: logRanges, asked: span.Last.Number, believed: span.Last.Number}
	// A node that lags would cut the first range short without a word.
	err := pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) error {
		_, err := fetchHeader(ctx, n, rpc.BlockNumber(span.Last.Number))
		return err
	})
	for queries := 0; err == nil && a.asked > span.After.Number; queries++ {
		progress.Report(ctx, "reading sales", r.kept+r.left.Last.Number-a.asked, r.blocks)
		if queries == mostSalesQueries {
			err = fmt.Errorf("node %s was left after %d calls", pool.First().Host, queries)
		} else if err = r.readRange(ctx, a); err == nil && r.left.Last.Number-a.believed >= blocksPerKeep {
			err = r.keepBack(ctx, a)
		}
	}
	if err == nil && a.believed > span.After.Number {
		if r.silenceIsTrue(ctx, a, span) {
			a.believed = span.After.Number
		} else {
			err = fmt.Errorf("node %s gave no logs so old, and may have dropped them", pool.First().Host)
		}
	}
	if ctx.Err() != nil || r.keepErr != nil || a.believed == r.left.Last.Number {
		return err
	}
	return cmp.Or(r.keepBack(ctx, a), err)
}

// readRange asks for the next range back. If the node refuses it, but may give a shorter one or its newer part, it only
// takes a smaller size for the next time.
func (r *salesReader) readRange(ctx context.Context, a *attempt) error {
	left := a.asked - r.left.After.Number
	blocks := min(a.ranges[0], left)
	events, err := r.query(ctx, a.pool, a.asked-blocks, a.asked)
	if err != nil {
		smaller := rangesBelow(a.ranges, blocks)
		worthIt := len(smaller) > 0 && (smaller[0] >= leastSalesRange || left/smaller[0] <= mostSalesQueries/10)
		if worthIt && (refusesRange(err) || rpcpool.LacksBlock(err)) {
			a.ranges, err = smaller, nil
		}
		return err
	}
	for i := len(events) - 1; i >= 0 && a.supply == 0; i-- {
		if events[i].Kind == gamelog.Birth {
			a.supply = events[i].Kitty
		}
	}
	if !countBirthsBack(&a.supply, events) {
		return fmt.Errorf("node %s left out some births, and so perhaps some sales", a.pool.First().Host)
	}
	if a.asked -= blocks; len(events) > 0 {
		a.events, a.believed = append(events, a.events...), events[0].Block-1
	}
	for _, e := range events {
		if isSale(e) {
			a.earned = a.earned.Add(cutOf(e.Price, r.auction.Cut))
		}
	}
	return nil
}

// silenceIsTrue reports whether there is proof that nothing was sold between the start of a span and the oldest event that
// a node gave for it. A still older event is proof, since nodes drop the oldest logs first. So is the auction's balance,
// since it keeps a cut of every sale.
func (r *salesReader) silenceIsTrue(ctx context.Context, a *attempt, span kitty.SaleSpan) bool {
	first := span.After.Number
	if first > 0 {
		if older, err := r.query(ctx, a.pool, first-min(a.ranges[0], first), first); err == nil && len(older) > 0 {
			return true
		}
	}
	before := r.balanceAt(ctx, a.pool, first)
	explains := func(block uint64, earned kitty.Wei) bool {
		return r.balanceAt(ctx, a.pool, block) == kitty.Known(before.Value.Add(earned))
	}
	return before.Known && r.auction.Cut > 0 &&
		(explains(span.Last.Number, a.earned) || a.believed < span.Last.Number && explains(a.believed, kitty.Wei{}))
}

// query asks once for the sales and births after one block and up to another.
func (r *salesReader) query(ctx context.Context, pool *rpcpool.Pool, after, last uint64) ([]gamelog.Event, error) {
	return queryEvents(ctx, pool, ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(after + 1), ToBlock: new(big.Int).SetUint64(last),
		Addresses: []common.Address{common.Address(KittyCore()), common.Address(r.auction.Address)},
		Topics:    [][]common.Hash{{gamelog.Topics[gamelog.Birth], gamelog.Topics[gamelog.AuctionSuccessful]}},
	}, after+1, last)
}

// keepBack keeps what an attempt has been believed on. If that fails, the reading must end.
func (r *salesReader) keepBack(ctx context.Context, a *attempt) error {
	read := kitty.SalesRead{SaleSpan: r.left}
	h, err := r.header(ctx, a.believed)
	if err == nil {
		read.After = h.block()
		read.Sales, err = r.salesIn(ctx, a.events)
	}
	if err == nil {
		err = r.keep(read)
	}
	if r.keepErr = err; err == nil {
		r.kept, r.left.Last, a.events = r.kept+r.left.Last.Number-a.believed, read.After, nil
	}
	return err
}

// balanceAt returns the auction's ether at a block, if a node still has the state of that.
func (r *salesReader) balanceAt(ctx context.Context, pool *rpcpool.Pool, block uint64) kitty.Optional[kitty.Wei] {
	if block == 0 {
		return kitty.Known(kitty.Wei{}) // nothing has been earned yet
	}
	balance, err := rpcpool.Get(rpcpool.Optional(ctx), pool, func(ctx context.Context, n *rpcpool.Node) (*big.Int, error) {
		balance, err := n.Eth.BalanceAt(ctx, common.Address(r.auction.Address), new(big.Int).SetUint64(block))
		return balance, n.Diagnose(err)
	})
	if err != nil {
		return kitty.Optional[kitty.Wei]{}
	}
	return kitty.Known(kitty.WeiFromBig(balance))
}
