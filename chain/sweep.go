// This file is the stage of a sync that looks through ids for the wanted kitties.

package chain

import (
	"context"
	"errors"
	"slices"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/scanner"
	"cattery/internal/progress"
	"cattery/kitty"
)

// sweep looks through the state's unswept ids. It reports whether that took so
// long that the sync should move to a newer block before it goes on.
func (s *syncer) sweep(ctx context.Context) (stale bool, err error) {
	state := s.state
	if state.Unswept.Count() == 0 {
		return false, nil
	}
	total := uint64(state.Supply)
	if state.Origin == fromLastSync {
		total = state.Unswept.Count()
	}
	progress.Report(ctx, "sweeping", total-state.Unswept.Count(), total)
	keep := func(found scanner.Swept, done idset.Set) error {
		state.Found, state.Unswept = state.Found.Union(found.Wanted), state.Unswept.Without(done)
		state.AtAuction = state.AtAuction.Union(found.AtAuction)
		s.leastUnswept = min(s.leastUnswept, state.Unswept.Count())
		progress.Report(ctx, "sweeping", total-state.Unswept.Count(), total)
		return s.saveIfDue(ctx)
	}

	err = s.scanner.Sweep(ctx, s.at, s.watched(s.at), state.Unswept, s.movedAt.Add(s.moveAfter), keep)
	if saveErr := s.save(ctx); err == nil {
		err = saveErr
	}
	if errors.Is(err, scanner.ErrPaused) {
		return true, nil
	}
	// A long sweep ends at an old block, so the sync moves to the latest and sweeps the kittens born meanwhile. It does so
	// only once, or a steady stream of births would keep it from ending.
	stale, state.sweptOnce = !state.sweptOnce && state.Origin != fromLastSync, err == nil
	return stale, err
}

// watched returns the addresses whose kitties are wanted.
func (s *syncer) watched(at *scanner.Survey) []kitty.Address {
	watched := slices.Clip(s.wallets)
	if s.request.Market {
		watched = append(watched, at.Auctions[0].Address, at.Auctions[1].Address)
	}
	return watched
}
