// This file tells the time by the computer's clock and by the chain's. Auctions go by the chain's.

package app

import (
	"context"
	"time"

	"cattery/collection"
)

// Now returns the time by the computer's clock.
func (a *App) Now() time.Time { return a.config.Now() }

// chainNow returns the time of the last sync's block, run on by the time that has passed since. So prices
// are right on a computer whose clock is wrong. Before any sync it is the computer's time.
func (a *App) chainNow() time.Time { return a.Now().Add(time.Duration(a.chainAhead.Load())) }

// SetClock sets the chain's clock by the last sync. Opening and syncing do so. A program that runs for long also calls it
// before each question, since another may have synced.
func (a *App) SetClock(ctx context.Context) {
	// A file that cannot be read is reported by the question that follows.
	if last, _ := read(ctx, a, (*collection.View).LastSync); last.Known {
		a.chainAhead.Store(int64(last.Value.Game.Block.Time.Sub(last.Value.At)))
	}
}
