// This file says when the last sync ended, and whether one was left unfinished.

package app

import (
	"context"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/kitty"
)

// A SyncRecord is what the file holds of syncs.
type SyncRecord struct {
	At         time.Time    // when the last one ended; zero if none has
	Unfinished *SyncRequest // that goes on with an interrupted sweep, or nil
}

// SyncRecord reads the file's record of syncs.
func (a *App) SyncRecord(ctx context.Context) (SyncRecord, error) {
	last, err := read(ctx, a, (*collection.View).LastSync)
	if err != nil {
		return SyncRecord{}, err
	}
	record := SyncRecord{At: last.Value.At}
	checkpoint, err := a.db.Checkpoints().Load(ctx)
	if wallets, market, found := chain.UnfinishedSweep(checkpoint); found {
		record.Unfinished = &SyncRequest{Market: market}
		for _, address := range wallets {
			record.Unfinished.Wallets = append(record.Unfinished.Wallets, kitty.Wallet{Address: address})
		}
	}
	return record, err
}

// DiscardUnfinished drops the progress of interrupted sweeps, which costs only the time that they took.
func (a *App) DiscardUnfinished(ctx context.Context) error { return a.db.Checkpoints().Save(ctx, nil) }
