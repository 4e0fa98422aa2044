// This file follows the chain: it looks at each new block, syncs when one matters, and passes on the news.

package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A WatchRequest says what to follow, and whom to tell.
type WatchRequest struct {
	Market  bool                   // keep the market up to date too
	Listing kitty.Optional[Filter] // tell of each new listing that matches it
	Every   time.Duration          // between looks at the chain; 0 for the default
	// KeepTrying goes on even if the first sync fails, which is otherwise taken for a wrong setting.
	KeepTrying bool

	// Report is given the news of each sync, even if there is none. An error from it ends the watch.
	Report   func([]News) error
	Trouble  func(error)                            // told when the node starts to fail, and nil when it is back; may be nil
	Notify   func(message string)                   // may be nil
	Progress func(stage string, done, total uint64) // of the first sync; may be nil
}

// How often to look at the chain. A development chain mines a block whenever it is sent something.
const (
	developmentInterval = 2 * time.Second
	shortestInterval    = 10 * time.Millisecond
	// A node that fails is left alone for longer each time, up to this many intervals.
	longestPause = 5
)

// ParseWatch reads the fields Listing, Market and Every. A listing implies the market.
func (a *App) ParseWatch(in hint.Input) (WatchRequest, error) {
	p := a.parser(in)
	r := WatchRequest{Market: p.on(hint.Market)}
	if in[hint.Listing] != "" {
		r.Listing, r.Market = kitty.Known(p.filter(hint.Listing)), true
		filter := r.Listing.Value
		p.require(!filter.AsksForCensus() && !filter.AsksForAwards(), hint.Listing,
			"%s cannot ask for jewels, rarity or awards, since only a census knows those", hint.Listing)
	}
	if text := in[hint.Every]; text != "" {
		var err error
		r.Every, err = time.ParseDuration(text)
		p.require(err == nil && r.Every >= shortestInterval && r.Every <= time.Hour, hint.Every,
			"%s must be a time from 10ms to 1h, such as 12s", hint.Every)
	}
	return r, p.err
}

// A watcher is one watch under way.
type watcher struct {
	*App
	request WatchRequest
	node    *chain.Client
	failing atomic.Bool

	follower *chain.Follower // nil until a sync has succeeded
	last     *kitty.Snapshot // that the follower began with, less its kitties
	wakeAt   uint64          // the next block at which a kitty's state changes by itself
	told     told
}

// Watch follows the chain until ctx ends, which is no error. After the first sync it outlasts any
// failure of the node. It writes to the file only when a block concerns the user.
func (a *App) Watch(ctx context.Context, r WatchRequest) error {
	w, err := a.newWatcher(ctx, r)
	if err != nil {
		return unlessEnded(ctx, err)
	}
	defer w.node.Close()
	ctx = Listen(ctx, nil, w.notify)
	for failures := 0; ; {
		news, synced, err := w.step(ctx)
		if ctx.Err() != nil || err != nil && w.follower == nil && !r.KeepTrying {
			return unlessEnded(ctx, err)
		}
		if w.failing.Swap(err != nil) != (err != nil) && r.Trouble != nil {
			r.Trouble(err)
		}
		failures++
		if err == nil {
			failures = 0
		}
		if synced {
			if err := r.Report(news); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(w.interval(ctx) * time.Duration(min(1+failures, longestPause))):
		}
	}
}

func (a *App) newWatcher(ctx context.Context, r WatchRequest) (_ *watcher, err error) {
	w := &watcher{App: a, request: r}
	if err := w.recallFile(ctx); err != nil {
		return nil, err
	}
	w.node, err = a.dial(ctx)
	return w, err
}

func unlessEnded(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return err
}

// notify keeps quiet while the node fails, since Trouble has said so once.
func (w *watcher) notify(message string) {
	if w.request.Notify != nil && !w.failing.Load() {
		w.request.Notify(message)
	}
}

func (w *watcher) interval(ctx context.Context) time.Duration {
	if recorded, _ := read(ctx, w.App, (*collection.View).Chain); recorded.ID != 0 && !recorded.IsMainnet() {
		return cmp.Or(w.request.Every, developmentInterval)
	}
	return cmp.Or(w.request.Every, kitty.BlockTime)
}

// step looks at the chain once, and reports whether the collection has moved on.
func (w *watcher) step(ctx context.Context) (news []News, synced bool, err error) {
	if w.follower != nil {
		switch overtaken, err := w.overtaken(ctx); {
		case err != nil:
			return nil, false, err
		case overtaken:
			return w.takeUpOthersSync(ctx)
		}
		head, quiet, err := w.follower.Poll(ctx)
		if err != nil || quiet && head.Number < w.wakeAt {
			return nil, false, err
		}
	}
	request := SyncRequest{Market: w.request.Market, Notify: w.notify, following: w.node}
	if w.follower == nil {
		request.Progress = w.request.Progress
	}
	result, err := w.Sync(ctx, request)
	if err != nil {
		return nil, false, err
	}
	for _, note := range result.Notes {
		if words := note.String(); !slices.Contains(w.told.notes, words) {
			w.notify(words)
		}
	}
	w.told.notes = nil
	for _, note := range result.Notes {
		w.told.notes = append(w.told.notes, note.String())
	}
	events := result.Events
	// Another command may have stored the same blocks a moment sooner, and so have had their events.
	if w.last != nil && result.Block > w.last.Game.Block.Number {
		if events, err = w.eventsSince(ctx, len(events)); err != nil {
			return nil, false, err
		}
	}
	return w.goOnFrom(ctx, events)
}

// overtaken reports whether another command has synced, or forgotten a wallet.
func (w *watcher) overtaken(ctx context.Context) (bool, error) {
	return read(ctx, w.App, func(v *collection.View) (bool, error) {
		last, err := v.LastSync()
		if err != nil {
			return false, err
		}
		wallets, err := v.Wallets()
		return last.Value.Game.Block.Hash != w.last.Game.Block.Hash || len(wallets) != len(w.last.Wallets), err
	})
}

// takeUpOthersSync tells what another command's sync found. It makes no sync of its own,
// or two watches would set each other off for ever.
func (w *watcher) takeUpOthersSync(ctx context.Context) ([]News, bool, error) {
	events, err := w.eventsSince(ctx, 0)
	if err != nil {
		return nil, false, err
	}
	return w.goOnFrom(ctx, events)
}

// eventsSince returns the history after the block that the follower began with, oldest first.
// It looks at the number of events that is expected, and some more.
func (w *watcher) eventsSince(ctx context.Context, expected int) ([]Event, error) {
	events, err := w.History(ctx, HistoryRequest{Limit: expected + 500})
	events = slices.DeleteFunc(events, func(e Event) bool { return e.Block.Value <= w.last.Game.Block.Number })
	slices.Reverse(events)
	return events, err
}

// goOnFrom follows the chain from the sync that is now in the file, and returns its news.
func (w *watcher) goOnFrom(ctx context.Context, events []Event) ([]News, bool, error) {
	w.SetClock(ctx)
	var now *kitty.Snapshot
	var market kitty.Optional[collection.SyncInfo]
	err := w.db.View(ctx, func(v *collection.View) (err error) {
		if now, err = v.Snapshot(); err == nil {
			market, err = v.LastMarketSync()
		}
		return err
	})
	if err == nil && now == nil {
		err = hint.Withf(errors.New("no wallet is known any more"), "%s", hint.AddWallet)
	}
	if err != nil {
		return nil, false, err
	}
	follower, err := w.node.Follow(now, w.request.Market)
	if err != nil {
		return nil, false, err
	}
	if w.follower == nil {
		w.notify("watching " + display.Plural(len(now.Kitties), "kitty") + " from block " +
			display.Count(now.Game.Block.Number))
	}
	w.wakeAt = nextChange(now.Kitties, now.Game.Block.Number)
	if w.request.Market && market.Value.Game.Block.Hash != now.Game.Block.Hash {
		w.wakeAt = 0 // another command has synced the wallets alone
	}
	news := w.gatherNews(ctx, now, events)
	now.Kitties = nil
	w.follower, w.last = follower, now
	return news, true, nil
}
