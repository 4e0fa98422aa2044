// This file follows new blocks at little cost, to tell when a sync is worth making.

package chain

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/kitty"
)

// maxUnsynced bounds the events that the client must remember for a follower. Past it, the follower asks for a sync even
// if none concerns the user, since the events before a sync can be forgotten.
const maxUnsynced = 5000

// pollsPerCheck is how many polls may pass before logs that were read a block at a time are checked against the counts.
const pollsPerCheck = 10

// A Follower looks at the blocks after a snapshot. The client remembers their events, so that its
// next sync need not read them again. A Follower is not safe for concurrent use.
type Follower struct {
	client  *Client
	synced  scanner.Counts
	game    kitty.Game
	wallets []kitty.Address
	own     idset.Set
	market  bool
	seen    kitty.Block // the last block that was found quiet
	// unchecked counts the polls since logs were read that nothing has checked. It is 0 if there are none.
	unchecked int
}

// Follow returns a follower of a snapshot's wallets, and with market of every auction too.
func (c *Client) Follow(snapshot *kitty.Snapshot, market bool) (*Follower, error) {
	f := &Follower{client: c, game: snapshot.Game, wallets: addressesOf(snapshot), market: market, seen: snapshot.Game.Block}
	f.synced, f.own = countsOf(snapshot), idsOf(snapshot.Kitties)
	was := readHandover(snapshot.Handover, snapshot.Game.Block)
	if was.Auctions == nil {
		return nil, errors.New("the snapshot lacks the handover that a sync gave it")
	}
	f.synced.Auctions = was.Auctions
	if m := c.memory.Load(); m != nil && f.seen.Number > reorgDepth {
		c.memory.Store(m.forgetUntil(f.seen.Number - reorgDepth))
	}
	return f, nil
}

// Poll returns the latest block, and reports whether the chain has been quiet since the snapshot, so that no sync is
// needed. It is not quiet if a kitty is sold, if an event concerns the wallets, their kitties or a followed market, if
// a block that was seen has been reorganised away, or if the node's logs cannot tell. A quiet block costs at most 2 calls,
// and now and then a third checks that no log was left out.
func (f *Follower) Poll(ctx context.Context) (head kitty.Block, quiet bool, err error) {
	// A node may lag or fall back a little, but one that is far behind is an error.
	h, err := f.client.latest(ctx, f.seen.Number-min(f.seen.Number, 2*reorgDepth))
	if err != nil {
		return kitty.Block{}, false, err
	}
	var events []gamelog.Event
	var known bool
	if f.unchecked > 0 {
		f.unchecked++
	}
	due := f.unchecked > pollsPerCheck
	switch head = h.block(); {
	case head.Number < f.seen.Number || head.Hash == f.seen.Hash && !due:
		return f.seen, true, nil
	case head.Number == f.seen.Number && head.Hash != f.seen.Hash:
		return head, false, nil
	case head.Number == f.seen.Number+1 && !due:
		events, known = f.nextBlock(ctx, h)
	default:
		events, known, err = f.severalBlocks(ctx, h)
	}
	quiet = known && len(events) <= maxUnsynced && !slices.ContainsFunc(events, f.concerns)
	if quiet {
		f.seen = head
	}
	return head, quiet, errors.Join(err, ctx.Err())
}

// nextBlock returns the events since the snapshot, given the block after the one last seen. Its logs
// are asked for by hash, so a backend that lags cannot give too few, though one that has lost them can.
func (f *Follower) nextBlock(ctx context.Context, h *header) (events []gamelog.Event, known bool) {
	if h.Parent != f.seen.Hash {
		return nil, false
	}
	if mayHaveEvents(h.Bloom) {
		query := gameFilter(f.synced.AuctionAddresses())
		query.BlockHash, f.unchecked = &h.Hash, max(f.unchecked, 1)
		var err error
		for pool := range f.client.pool.Each {
			if events, err = queryEvents(ctx, pool, query, uint64(h.Number), uint64(h.Number)); err == nil {
				break
			}
		}
		if err != nil {
			return nil, false
		}
	}
	m := f.client.memory.Load()
	if m == nil || m.last().Hash != f.seen.Hash {
		m = &eventMemory{after: f.seen.Number, ends: []kitty.Block{f.seen}}
	}
	m = m.extend(events, h.block())
	f.client.memory.Store(m)
	return m.between(f.synced.Block.Number, uint64(h.Number)), true
}

// severalBlocks returns the events since the snapshot, if they explain the counts at a block.
func (f *Follower) severalBlocks(ctx context.Context, h *header) (events []gamelog.Event, known bool, err error) {
	at, err := f.client.scanner.Survey(ctx, h.block(), h.Bloom, f.wallets, []uint64{f.seen.Number})
	if rpcpool.LacksBlock(err) {
		return nil, false, nil // a sync knows how to wait for the block
	} else if err != nil {
		return nil, false, err
	}
	sameRules := at.Game.Fee == f.game.Fee && at.Game.Paused == f.game.Paused
	at.Ancestors[at.Block.Number], f.unchecked = at.Block.Hash, 0
	if at.Ancestors[f.seen.Number] != common.Hash(f.seen.Hash) || !sameRules {
		return nil, false, nil
	}
	events, whyNot, err := f.client.eventsBetween(ctx, &f.synced, at)
	return events, whyNot == nil && err == nil, err
}

func (f *Follower) concerns(e gamelog.Event) bool {
	return slices.Contains(f.wallets, e.From) || slices.Contains(f.wallets, e.To) ||
		f.own.Has(e.Kitty) || f.own.Has(e.Matron) || f.own.Has(e.Sire) ||
		isSale(e) || f.market && e.Contract != KittyCore()
}
