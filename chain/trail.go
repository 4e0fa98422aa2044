package chain

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"cattery"
)

// A trail is what is known of where the wanted kitties are at its ledger's block.
// Each that a wallet has at auction is in Found or in Unswept. So is each that is
// held, unless logs were missed on the way here, which balanceOf then shows.
type trail struct {
	Format int
	Origin origin
	Market bool
	ledger
	Found, Unswept spans
	Moved          bool // not all of it was swept at this block

	unlogged *ledger // where the logs that have not been needed yet begin
	finished bool    // its sweep has reached the end once
}

// trailFormat changes whenever a saved trail would be misread.
const trailFormat = 1

// An origin is what a trail began with.
type origin int

const (
	idOne origin = iota
	lastSync
	checkpoint
)

func (s *syncer) newTrail() *trail {
	t := &trail{Format: trailFormat, Market: s.request.Market, ledger: s.at.ledger}
	if len(s.watched(s.at)) > 0 {
		t.Unswept = between(0, t.Supply)
	}
	return t
}

// covers reports whether a trail looked for all of the request's wallets.
func (s *syncer) covers(t *trail) bool {
	return !slices.ContainsFunc(s.wallets, func(wallet cattery.Address) bool {
		_, ok := t.Wallets[wallet]
		return !ok
	})
}

// savedTrail returns an interrupted sweep, or nil if there is none that can serve.
func (s *syncer) savedTrail(ctx context.Context) (*trail, error) {
	if s.request.Checkpoints == nil {
		return nil, nil
	}
	state, err := s.request.Checkpoints.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("loading the sweep's progress: %w", err)
	}
	t := &trail{}
	if usable := json.Unmarshal(state, t) == nil && t.Format == trailFormat; !usable || !s.covers(t) || t.Market != s.request.Market {
		return nil, nil
	}
	t.Origin, t.Moved = checkpoint, true
	return t, nil
}

// saveIfDue saves after every call, unless saving would take over a tenth of the time.
func (s *syncer) saveIfDue(ctx context.Context) error {
	began := time.Now()
	if began.Before(s.saveAfter) {
		return nil
	}
	err := s.save(ctx)
	s.saveAfter = time.Now().Add(9 * time.Since(began))
	return err
}

// save works even when the sync has been interrupted.
func (s *syncer) save(ctx context.Context) error {
	if s.request.Checkpoints == nil || s.trail.Origin == lastSync {
		return nil
	}
	state, err := json.Marshal(s.trail)
	if err == nil {
		err = s.request.Checkpoints.Save(context.WithoutCancel(ctx), state)
	}
	if err != nil {
		return fmt.Errorf("saving the sweep's progress: %w", err)
	}
	return nil
}
