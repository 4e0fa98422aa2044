// This file saves a sweep's progress and loads it again, so that an interrupted sync can go on.

package chain

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// checkpointFormat changes whenever a saved syncState would be misread.
const checkpointFormat = 1

// savedState returns an interrupted sweep, or nil if there is none that can serve.
func (s *syncer) savedState(ctx context.Context) (*syncState, error) {
	if s.request.Checkpoints == nil {
		return nil, nil
	}
	saved, err := s.request.Checkpoints.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("loading the sweep's progress: %w", err)
	}
	state := &syncState{}
	readable := json.Unmarshal(saved, state) == nil && state.Format == checkpointFormat
	if !readable || !s.covers(state) || state.Market != s.request.Market {
		return nil, nil
	}
	state.Origin, state.Moved = fromCheckpoint, true
	return state, nil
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
	if s.request.Checkpoints == nil || s.state.Origin == fromLastSync {
		return nil
	}
	saved, err := json.Marshal(s.state)
	if err == nil {
		err = s.request.Checkpoints.Save(context.WithoutCancel(ctx), saved)
	}
	if err != nil {
		return fmt.Errorf("saving the sweep's progress: %w", err)
	}
	return nil
}
