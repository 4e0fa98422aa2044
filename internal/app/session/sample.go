// This file opens the generated sample that the demo shows.

package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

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

func (s *Session) removeSample() error {
	if !s.sample {
		return nil
	}
	return os.RemoveAll(filepath.Dir(s.config.DB))
}
