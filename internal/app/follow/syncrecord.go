// This file says when the last sync ended, and whether one was left unfinished.

package follow

import (
	"context"
	"time"

	"cattery/chain"
	"cattery/internal/app/session"
	"cattery/kitty"
)

// A SyncRecord is what the file holds of syncs.
type SyncRecord struct {
	At         time.Time    // when the last one ended; zero if none has
	Unfinished *SyncRequest // that goes on with an interrupted sweep, or nil
}

// ReadSyncRecord reads the file's record of syncs.
func ReadSyncRecord(reading *session.Reading) (SyncRecord, error) {
	record := SyncRecord{At: reading.LastSync.Value.At}
	checkpoint, err := reading.Collection.Checkpoint()
	if wallets, market, found := chain.UnfinishedSweep(checkpoint); found {
		record.Unfinished = &SyncRequest{Market: market}
		for _, address := range wallets {
			record.Unfinished.Wallets = append(record.Unfinished.Wallets, kitty.Wallet{Address: address})
		}
	}
	return record, err
}

// DiscardUnfinished drops the progress of interrupted sweeps, which costs only the time that they took.
func DiscardUnfinished(ctx context.Context, s *session.Session) error {
	return s.Collection.Checkpoints().Save(ctx, nil)
}
