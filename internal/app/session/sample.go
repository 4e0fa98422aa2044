// This file opens the generated sample that the demo shows.

package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"cattery/collection/census"
	"cattery/internal/progress"
	"cattery/internal/sample"
	"cattery/kitty"
)

// OpenSample opens a temporary collection of generated kitties. It never uses
// the network, and Close removes it.
func OpenSample(ctx context.Context, now func() time.Time) (*Session, error) {
	dir, err := os.MkdirTemp("", "cattery-sample-")
	if err != nil {
		return nil, err
	}
	s, err := Open(ctx, Config{DB: filepath.Join(dir, "sample.db"), Offline: true, Now: now})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s.sample = true
	snapshot := sample.Snapshot(now())
	if _, err := s.Collection.Apply(ctx, snapshot, nil, now()); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	_, _, err = s.Collection.ImportSales(ctx, false, func(add func(kitty.SaleRecord) error) (err error) {
		for _, sale := range sample.Sales(snapshot) {
			err = errors.Join(err, add(sale))
		}
		return err
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// AddSamplePast gives the sample a census and books, which only the page has the room to show.
func (s *Session) AddSamplePast(ctx context.Context) error {
	snapshot := sample.Snapshot(s.config.Now())
	if _, err := s.Collection.SaveBooks(ctx, nil, sample.Books(snapshot), nil, s.config.Now()); err != nil {
		return err
	}
	db, err := s.OpenCensus(ctx)
	if err != nil {
		return err
	}
	game, block := sample.Game(snapshot), snapshot.Game.Block
	return errors.Join(
		db.StartAt(ctx, game[0].ID),
		db.Store(ctx, census.Sync{Block: block.Number, Time: block.Time, Supply: snapshot.Game.Supply}, game),
		db.Count(progress.With(ctx, progress.Silent{})))
}

func (s *Session) removeSample() error {
	if !s.sample {
		return nil
	}
	return os.RemoveAll(filepath.Dir(s.config.DB))
}
