package chain

import (
	"context"
	"fmt"
	"math"
	"time"

	"cattery/internal/hint"
)

// maxSweeps is how many sweeps a sync begins or takes up before it gives up.
const maxSweeps = 3

// repin moves the sync to the latest block, given the fault that stopped it. It
// stays where it is if it may, and moving would lose anything.
func (s *syncer) repin(ctx context.Context, last kind) error {
	if err := s.aim(ctx, last); err != nil {
		return err
	}
	s.pinnedAt = time.Now()
	if s.at != nil && s.at.Block.Hash == s.target.Hash {
		return nil
	}
	to, err := s.surveyTarget(ctx)
	if err != nil {
		return err
	}
	if s.at == nil {
		return s.beginAt(ctx, to, "")
	}
	if to.Block.Number < s.at.Block.Number {
		if onChain, err := s.onChain(ctx, s.at.Block); onChain || err != nil {
			return err // this backend lags
		}
	}

	carried, loss, err := s.carry(ctx, s.trail, to)
	switch {
	case err != nil:
		return err
	case loss.why != "" && !loss.reorganised && last != stateGone:
		return nil
	case carried == nil:
		return s.beginAt(ctx, to, loss.why)
	}
	s.trail, s.at, s.kitties, s.read = carried, to, nil, nil
	return nil
}

// aim chooses the block to move to. A lagging backend never has the very latest,
// so it is waited for on one block, for as long as that is on the chain.
func (s *syncer) aim(ctx context.Context, last kind) error {
	if last == behind && s.target != nil {
		if onChain, err := s.onChain(ctx, s.target.block()); onChain || err != nil {
			if s.at == nil || s.at.Block.Number <= uint64(s.target.Number) {
				return err
			}
		}
	}
	var floor uint64
	if s.request.Previous != nil {
		floor = s.request.Previous.Game.Block.Number
	}
	latest, err := s.latest(ctx, floor)
	if err == nil {
		s.target = latest
	}
	return err
}

func (s *syncer) surveyTarget(ctx context.Context) (*survey, error) {
	var ancestors []uint64
	for _, t := range s.starts {
		ancestors = append(ancestors, t.Block.Number)
	}
	if s.at != nil {
		ancestors = append(ancestors, s.at.Block.Number)
	}
	to, err := s.survey(ctx, s.target, s.wallets, ancestors)
	if err != nil {
		return nil, err
	}
	if s.at == nil && to.auctionAddresses() != mainnetAuctions {
		s.notify("the game has new auction contracts, %s and %s; kitties left in the old ones are not seen", to.Auctions[0].Address, to.Auctions[1].Address)
	}
	return to, s.readNonces(ctx, to, s.wallets)
}

// beginAt takes up the best trail that can be carried to a block, or a new one.
// The reason is why the one before was dropped, if one was.
func (s *syncer) beginAt(ctx context.Context, to *survey, reason string) error {
	var t *trail
	for t == nil && len(s.starts) > 0 {
		carried, loss, err := s.carry(ctx, s.starts[0], to)
		if err != nil {
			return err
		}
		if t = carried; t == nil {
			s.starts, reason = s.starts[1:], loss.why
		}
	}
	s.at, s.kitties, s.read, s.leastUnswept = to, nil, nil, math.MaxUint64
	if t == nil || t.Origin == checkpoint {
		s.sweeps++
	}
	switch {
	case s.sweeps > maxSweeps:
		return hint.With(fmt.Errorf("gave up after %d sweeps: %s", maxSweeps, reason),
			"try again when the wallet is quiet, or give a node that serves logs with --rpc-url")
	case t == nil:
		if t = s.newTrail(); reason != "" {
			s.notify("sweeping every kitty, because %s", reason)
		}
	case t.Origin == checkpoint && t.Unswept.count() < uint64(t.Supply):
		s.notify("going on with an interrupted sweep, %d%% done", 100*(uint64(t.Supply)-t.Unswept.count())/uint64(t.Supply))
	}
	s.trail = t
	return nil
}
