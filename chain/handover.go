// This file writes the handover that a sync leaves for the next one, and makes the next one's first states from it.

package chain

import (
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/internal/progress"
	"cattery/kitty"
)

// A handover is what the next sync needs to know of a snapshot's block, beyond what the snapshot itself shows.
// Collections store it as JSON, so the names of its fields must not change.
type handover struct {
	Block    common.Hash
	Auctions []scanner.AuctionContract
	Listed   map[kitty.Address]int // how many each wallet has at auction, which no balance shows

	// Only a sync of the market sets these two. The market is refreshed from the block at which it was last read, and
	// later syncs without it may have replaced the wallets' counts of that block.
	Wallets  map[kitty.Address]scanner.Account `json:",omitempty"`
	Stranded idset.Set                         `json:",omitzero"` // held by an auction contract without an auction

	Fallback *fallback `json:",omitempty"`
}

// A fallback is an earlier block to go on from if a sync's own is reorganised away. Any kitty that was
// wanted there is still wanted at the sync's block, or else is in Moved.
type fallback struct {
	scanner.Counts
	Moved idset.Set // every kitty that was transferred between the two blocks
}

// newHandover returns the handover of a finished sync, given the wallets' kitties.
func (s *syncer) newHandover(ctx context.Context, own []kitty.Kitty) ([]byte, error) {
	h := handover{Block: s.at.Block.Hash, Auctions: s.at.Auctions, Listed: countListed(own)}
	if s.request.Market {
		h.Wallets, h.Stranded = s.at.Wallets, s.stranded()
	}
	if s.request.Following {
		h.Fallback = s.readFallback(ctx)
	}
	return json.Marshal(h)
}

// fallbackDepths are how many blocks back a fallback is looked for. The second is for a node that keeps little state.
var fallbackDepths = []uint64{reorgDepth, reorgDepth / 4}

// readFallback returns a fallback, or nil if no node gives one promptly. That costs only a sweep, and only if a
// reorganisation comes. So it is given little time, and once it has used that up it is left out for a while.
func (s *syncer) readFallback(ctx context.Context) (found *fallback) {
	if slowAt := s.fallbackSlowAt.Load(); slowAt != nil && time.Since(*slowAt) < 20*s.opts.patience {
		return nil
	}
	ctx, cancel := context.WithTimeout(rpcpool.Optional(ctx), s.opts.timeout/5)
	defer cancel()
	for _, depth := range fallbackDepths {
		if found = s.fallbackAt(ctx, s.at.Block.Number-min(s.at.Block.Number, depth)); found != nil {
			return found
		}
	}
	if ctx.Err() != nil {
		s.fallbackSlowAt.Store(new(time.Now()))
	}
	return nil
}

// fallbackAt returns nil if no node serves the block, or the logs since.
func (s *syncer) fallbackAt(ctx context.Context, block uint64) *fallback {
	h, err := s.header(ctx, block)
	if err != nil {
		return nil
	}
	earlier, err := s.scanner.Survey(ctx, h.block(), h.Bloom, s.wallets, nil)
	if err != nil {
		return nil
	}
	events, whyNot, err := s.eventsBetween(ctx, &earlier.Counts, s.at)
	if whyNot != nil || err != nil {
		return nil
	}
	var moved []kitty.ID
	for i := range events {
		if events[i].Kind == gamelog.Transfer {
			moved = append(moved, events[i].Kitty)
		}
	}
	for wallet, account := range earlier.Wallets {
		account.Nonce = math.MaxUint64 // it was not read, so it must never pass for unchanged
		earlier.Wallets[wallet] = account
	}
	return &fallback{earlier.Counts, idset.Of(moved)}
}

func countListed(kitties []kitty.Kitty) map[kitty.Address]int {
	listed := map[kitty.Address]int{}
	for i := range kitties {
		if kitties[i].Auction != nil {
			listed[kitties[i].Owner]++
		}
	}
	return listed
}

// readHandover returns the zero handover for one that is missing, damaged or of another block.
func readHandover(saved []byte, block kitty.Block) (h handover) {
	if json.Unmarshal(saved, &h) != nil || h.Block != block.Hash || len(h.Auctions) != len(mainnetAuctions) {
		return handover{}
	}
	return h
}

// previousStates returns the last sync as a state to go on from, and then its fallback if it has one.
// It returns none if the last sync cannot serve.
func (s *syncer) previousStates(ctx context.Context) []*syncState {
	previous := s.request.Previous
	if previous == nil || s.request.Full {
		return nil
	}
	state := &syncState{Origin: fromLastSync, Moved: true}
	state.Counts, state.Found = countsOf(previous), idsOf(previous.Kitties)
	if !s.covers(state) {
		return nil
	}
	was := readHandover(previous.Handover, state.Block)
	listed := countListed(previous.Kitties)
	for _, wallet := range s.wallets {
		if listed[wallet] < was.Listed[wallet] {
			progress.Notef(ctx, "sweeping every kitty, because the collection has lost some that %s had at auction", wallet)
			return nil
		}
	}
	if s.request.Market {
		var usable bool
		if was, usable = s.takeUpMarket(state); !usable {
			return nil
		}
	}
	state.Auctions = was.Auctions
	if was.Fallback == nil {
		return []*syncState{state}
	}
	earlier := *state
	earlier.Counts, earlier.Found, earlier.isFallback = was.Fallback.Counts, state.Found.Union(was.Fallback.Moved), true
	return []*syncState{state, &earlier}
}
