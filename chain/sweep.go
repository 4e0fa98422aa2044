package chain

import (
	"context"
	"errors"
	"slices"

	"cattery"
)

// sweepBatch is a little more than the 13,200 ids that 50 million gas pays for.
// It also keeps a call short on a node with a higher cap.
const sweepBatch = 16_384

// sweep looks through the trail's unswept ids. It reports whether that took so
// long that the sync should move to a newer block before it goes on.
func (s *syncer) sweep(ctx context.Context) (stale bool, err error) {
	t := s.trail
	if len(t.Unswept) == 0 {
		return false, nil
	}
	work := chore[spans]{
		scan: s.at.scan(sweepJob), batch: sweepBatch, items: spanWords, decode: decodeSweep,
		until: s.pinnedAt.Add(s.opts.repin),
	}
	work.wallets = s.watched(s.at)
	total := uint64(t.Supply)
	if t.Origin == lastSync {
		total = t.Unswept.count()
	}
	s.report(Progress{"sweeping", total - t.Unswept.count(), total})
	work.keep = func(found, done spans) error {
		t.Found, t.Unswept = t.Found.union(found), t.Unswept.without(done)
		s.leastUnswept = min(s.leastUnswept, t.Unswept.count())
		s.report(Progress{"sweeping", total - t.Unswept.count(), total})
		return s.saveIfDue(ctx)
	}

	err = drain(ctx, s.Client, work, t.Unswept)
	if saveErr := s.save(ctx); err == nil {
		err = saveErr
	}
	if errors.Is(err, errPaused) {
		return true, nil
	}
	// Only once, or a steady stream of births would keep the sync from ending.
	stale, t.finished = !t.finished && t.Origin != lastSync, err == nil
	return stale, err
}

// watched returns the addresses whose kitties are wanted.
func (s *syncer) watched(at *survey) []cattery.Address {
	watched := slices.Clip(s.wallets)
	if s.request.Market {
		watched = append(watched, at.Auctions[0].Address, at.Auctions[1].Address)
	}
	return watched
}

func decodeSweep(r *reply, swept spans) spans {
	var ids []cattery.ID
	for previous := cattery.ID(0); len(r.rest) > 0; {
		id := previous + r.id()
		if id <= previous || !swept.has(id) {
			r.fail("it names an id that was not asked about")
			return nil
		}
		ids, previous = append(ids, id), id
	}
	return spansOf(ids)
}
