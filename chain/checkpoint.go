// This file saves the progress of sweeps and loads it again, so that an interrupted sync can go on.
// What is saved is a line of JSON for each unfinished sweep, the latest first, so that a sync
// for other wallets, or one without the market, leaves it alone. After each line come the
// listings that its sync had read, if it got that far.

package chain

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"cattery/kitty"
)

const (
	// checkpointFormat changes whenever a saved syncState, or a saved kitty.Kitty, would be misread.
	checkpointFormat = 1
	// maxCheckpoints is how many unfinished sweeps are kept.
	maxCheckpoints = 4
)

// decodeSweeps returns the sweeps up to the first that is damaged. Losing one costs only time.
func decodeSweeps(saved []byte) (sweeps []*syncState) {
	for {
		state, line := &syncState{}, json.NewDecoder(bytes.NewReader(saved))
		if line.Decode(state) != nil || state.Format != checkpointFormat {
			return sweeps
		}
		rest := bytes.TrimPrefix(saved[line.InputOffset():], []byte("\n"))
		listings := min(state.ListingBytes, uint(len(rest)))
		state.listings, saved = rest[:listings], rest[listings:]
		sweeps = append(sweeps, state)
	}
}

func encodeSweeps(sweeps []*syncState) ([]byte, error) {
	var saved bytes.Buffer
	for _, state := range sweeps[:min(len(sweeps), maxCheckpoints)] {
		state.ListingBytes = uint(len(state.listings))
		if err := json.NewEncoder(&saved).Encode(state); err != nil {
			return nil, err
		}
		saved.Write(state.listings)
	}
	return saved.Bytes(), nil
}

// decodeListings returns the kitties up to the first that is damaged. The others are then read again.
func decodeListings(saved []byte) (kitties []kitty.Kitty) {
	for decoder := gob.NewDecoder(bytes.NewReader(saved)); ; {
		var k kitty.Kitty
		if decoder.Decode(&k) != nil {
			return kitties
		}
		kitties = append(kitties, k)
	}
}

// loadSweeps returns the unfinished sweeps that can be read.
func (s *syncer) loadSweeps(ctx context.Context) ([]*syncState, error) {
	if s.request.Checkpoints == nil {
		return nil, nil
	}
	saved, err := s.request.Checkpoints.Load(ctx)
	if err != nil {
		return nil, fmt.Errorf("loading the sweep's progress: %w", err)
	}
	return decodeSweeps(saved), nil
}

// saveListings stores the state with the listings that have been read. They are large, so it is called only when a
// sync ends unfinished.
func (s *syncer) saveListings(ctx context.Context) error {
	if !s.request.Market || len(s.kitties) == 0 {
		return nil
	}
	var listings bytes.Buffer
	encoder := gob.NewEncoder(&listings)
	for i := range s.kitties {
		if err := encoder.Encode(&s.kitties[i]); err != nil {
			return err
		}
	}
	s.kitties, s.state.listings = nil, listings.Bytes()
	return s.save(ctx)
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
