// This file opens the generated sample that the demo shows.

package app

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"cattery/internal/sample"
)

// OpenSample opens a temporary collection of generated kitties. It never uses
// the network, and Close removes it.
func OpenSample(ctx context.Context, now func() time.Time) (*App, error) {
	dir, err := os.MkdirTemp("", "cattery-sample-")
	if err != nil {
		return nil, err
	}
	a, err := Open(ctx, Config{DB: filepath.Join(dir, "sample.db"), Offline: true, Now: now})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	a.sample = true
	if _, err := a.db.Apply(ctx, sample.Snapshot(now()), now()); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// IsSample reports whether the kitties are generated.
func (a *App) IsSample() bool { return a.sample }

func (a *App) removeSample() error {
	if !a.sample {
		return nil
	}
	return os.RemoveAll(filepath.Dir(a.config.DB))
}
