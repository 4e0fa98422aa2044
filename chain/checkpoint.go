// This file saves the progress of sweeps and loads it again, so that an interrupted sync can go on.
// What is saved is a line of JSON for each unfinished sweep, the latest first, so that a sync
// for other wallets, or one without the market, leaves it alone.

package chain

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

const (
	// checkpointFormat changes whenever a saved syncState would be misread.
	checkpointFormat = 1
	// maxCheckpoints is how many unfinished sweeps are kept.
	maxCheckpoints = 4
)

// loadSweeps returns the unfinished sweeps that can be read.
func (s *syncer) loadSweeps(ctx context.Context) (sweeps []*syncState, err error) {
	if s.request.Checkpoints == nil {
		return nil, nil
	}
	saved, err := s.request.Checkpoints.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("loading the sweep's progress: %w", err)
	}
	for lines := json.NewDecoder(bytes.NewReader(saved)); ; {
		state := &syncState{}
		if lines.Decode(state) != nil || state.Format != checkpointFormat {
			return sweeps, nil //nolint:nilerr // losing a damaged checkpoint costs only time
		}
		sweeps = append(sweeps, state)
	}
}

func encodeSweeps(sweeps []*syncState) ([]byte, error) {
	var saved bytes.Buffer
	for _, state := range sweeps[:min(len(sweeps), maxCheckpoints)] {
		if err := json.NewEncoder(&saved).Encode(state); err != nil {
			return nil, err
		}
	}
	return saved.Bytes(), nil
}

// savedState returns an interrupted sweep, or nil if there is none that can serve.
func (s *syncer) savedState(ctx context.Context) (*syncState, error) {
	sweeps, err := s.loadSweeps(ctx)
	for _, state := range sweeps {
		if s.covers(state) && state.Market == s.request.Market {
			state.Origin, state.Moved = fromCheckpoint, true
			return state, nil
		}
	}
	return nil, err
}

// otherSweeps returns the saved sweeps that this sync does not make needless: those that look for another wallet, or for
// the market when this sync does not. A sync that goes on from the last one sweeps nothing, and so leaves them all.
func (s *syncer) otherSweeps(ctx context.Context) ([]*syncState, error) {
	sweeps, err := s.loadSweeps(ctx)
	if s.state.Origin == fromLastSync {
		return sweeps, err
	}
	return slices.DeleteFunc(sweeps, func(other *syncState) bool {
		for wallet := range other.Wallets {
			if !s.isWallet(wallet) {
				return false
			}
		}
		return !other.Market || s.request.Market
	}), err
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

// save stores the state as a checkpoint. It does so even if ctx has ended, since that is when one is needed.
func (s *syncer) save(ctx context.Context) error {
	if s.request.Checkpoints == nil || s.state.Origin == fromLastSync {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	others, err := s.otherSweeps(ctx)
	if err != nil {
		return err
	}
	saved, err := encodeSweeps(append([]*syncState{s.state}, others...))
	if err == nil {
		err = s.request.Checkpoints.Save(ctx, saved)
	}
	if err != nil {
		return fmt.Errorf("saving the sweep's progress: %w", err)
	}
	return nil
}
