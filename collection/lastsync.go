// This file stores and reads the state of the game at the last sync.

package collection

import (
	"database/sql"
	"fmt"
	"time"

	"cattery/internal/sqlitefile"
	"cattery/kitty"
)

// SyncInfo is the game as a sync found it, and when that sync was stored.
type SyncInfo struct {
	Game kitty.Game
	At   time.Time
}

// The subjects of the sync table.
const (
	ofWallets = "wallets"
	ofMarket  = "market"
)

// LastSync returns the last sync, if there has been one.
func (v *View) LastSync() (kitty.Optional[SyncInfo], error) { return v.c.lastSync(ofWallets) }

// LastMarketSync returns the last sync that read the market, if any has.
func (v *View) LastMarketSync() (kitty.Optional[SyncInfo], error) { return v.c.lastSync(ofMarket) }

const syncColumns = "at, block, block_hash, block_time, supply, fee, seconds_per_block, paused"

func (c *conn) lastSync(subject string) (last kitty.Optional[SyncInfo], err error) {
	err = c.Each("SELECT "+syncColumns+" FROM sync WHERE subject = ?", func(rows *sql.Rows) error {
		var g kitty.Game
		var at, blockTime, secondsPerBlock int64
		var hash []byte
		var fee string
		err := rows.Scan(&at, &g.Block.Number, &hash, &blockTime, &g.Supply, &fee, &secondsPerBlock, &g.Paused)
		if err == nil {
			g.Fee, err = kitty.ParseWei(fee)
		}
		if err != nil {
			return fmt.Errorf("the last sync: %w", sqlitefile.ErrDamaged)
		}
		copy(g.Block.Hash[:], hash)
		g.Block.Time, g.SecondsPerBlock = unixTime(blockTime), uint64(secondsPerBlock)
		last = kitty.Known(SyncInfo{Game: g, At: unixTime(at)})
		return nil
	}, subject)
	return last, err
}

func (c *conn) saveSync(subject string, s *kitty.Snapshot, at time.Time) error {
	g := &s.Game
	return c.Exec("REPLACE INTO sync (subject, handover, "+syncColumns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		subject, s.Handover, at.Unix(), int64(g.Block.Number), g.Block.Hash[:], g.Block.Time.Unix(),
		int64(g.Supply), g.Fee.String(), int64(g.SecondsPerBlock), g.Paused)
}

func unixTime(seconds int64) time.Time { return time.Unix(seconds, 0).UTC() }

// Snapshot returns what the last sync gave, for the next one to start from: the
// game, the handover, the wallets, and only the kitties that the chain showed in
// them. It is nil before the first sync.
func (v *View) Snapshot() (*kitty.Snapshot, error) {
	last, err := v.LastSync()
	if err != nil || !last.Known {
		return nil, err
	}
	wallets, err := v.c.wallets()
	if err != nil {
		return nil, err
	}
	kitties, err := v.c.kitties("relation = 1 AND synced")
	if err != nil {
		return nil, err
	}
	for i := range kitties {
		kitties[i].Name, kitties[i].Note, kitties[i].Tags = "", "", nil
	}
	s := &kitty.Snapshot{Game: last.Value.Game, Wallets: wallets, Kitties: kitties}
	err = v.c.Row("SELECT nullif(handover, x'') FROM sync WHERE subject = ?", ofWallets).Scan(&s.Handover)
	if err != nil {
		return nil, err
	}
	return s, nil
}
