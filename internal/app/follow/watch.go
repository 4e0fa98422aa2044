// This file follows the chain: it looks at each new block, syncs when one matters, and passes on the news.

package follow

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"cattery/chain"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty"
)

// A WatchRequest says what to follow, and whom to tell.
type WatchRequest struct {
	Market  bool                           // keep the market up to date too
	Listing kitty.Optional[session.Filter] // tell of each new listing that matches it
	Every   time.Duration                  // between looks at the chain; 0 for the default
	// KeepTrying goes on even if the first sync fails, which is otherwise taken for a wrong setting.
	KeepTrying bool

	// Report is given the news of each sync, even if there is none. An error from it ends the watch.
	Report  func([]News) error
	Trouble func(error) // told when the node starts to fail, and nil when it is back; may be nil
	// Headlines is given, after each sync, all the news so far that still holds, money and births first. It may be nil.
	Headlines func([]News)
}

// How often to look at the chain. A development chain mines a block whenever it is sent something.
const (
	developmentInterval = 2 * time.Second
	shortestInterval    = 10 * time.Millisecond
	// A node that fails is left alone for longer each time, up to this many intervals.
	longestPause = 5
)

// ParseWatch reads the fields Listing, Market and Every. A listing implies the market.
func ParseWatch(reading *session.Reading, in hint.Input) (WatchRequest, error) {
	p := reading.Parser(in)
	r := WatchRequest{Market: p.On(hint.Market)}
	if in[hint.Listing] != "" {
		r.Listing, r.Market = kitty.Known(p.Filter(hint.Listing)), true
		wanted := r.Listing.Value
		p.Require(!wanted.AsksForCensus() && !wanted.AsksForAwards(), hint.Listing,
			"%s cannot ask for jewels, rarity or awards, since only a census knows those", hint.Listing)
	}
	if every := p.Duration(hint.Every); every.Known {
		r.Every = every.Value
		p.Require(r.Every >= shortestInterval && r.Every <= time.Hour, hint.Every,
			"%s must be a time from 10ms to 1h, such as 12s", hint.Every)
	}
	return r, p.Err
}

// A watcher is one watch under way.
type watcher struct {
	session  *session.Session
	request  WatchRequest
	node     *chain.Client
	reporter progress.Reporter // the caller's
	failing  atomic.Bool
	begun    atomic.Bool // the first sync is over

	onDevnet bool
	follower *chain.Follower // nil until a sync has succeeded
	last     *kitty.Snapshot // that the follower began with, less its kitties
	wakeAt   uint64          // the next block at which a kitty's state changes by itself
	told     told

	headlines []News
}

// Watch follows the chain until ctx ends, which is no error. After the first sync it outlasts any
// failure of the node. It writes to the file only when a block concerns the user.
func Watch(ctx context.Context, s *session.Session, r WatchRequest) error {
	w, err := newWatcher(ctx, s, r)
	if err != nil {
		return unlessEnded(ctx, err)
	}
	defer w.node.Close()
	ctx = progress.With(ctx, w)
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
			if r.Headlines != nil {
				r.Headlines(w.headlines)
			}
			if err := r.Report(news); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(w.interval() * time.Duration(min(1+failures, longestPause))):
		}
	}
}

func newWatcher(ctx context.Context, s *session.Session, r WatchRequest) (_ *watcher, err error) {
	w := &watcher{session: s, request: r, reporter: progress.From(ctx)}
	if err := s.Read(ctx, w.recallFile); err != nil {
		return nil, err
	}
	w.node, err = s.Dial(ctx)
	return w, err
}

func unlessEnded(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return err
}

// Step passes on the progress of the first sync only.
func (w *watcher) Step(step progress.Step) {
	if !w.begun.Load() {
		w.reporter.Step(step)
	}
}

// Note keeps quiet while the node fails, since Trouble has said so once.
func (w *watcher) Note(note hint.Text) {
	if !w.failing.Load() {
		w.reporter.Note(note)
	}
}

func (w *watcher) interval() time.Duration {
	if w.onDevnet {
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
			// It makes no sync of its own, or two watches would set each other off for ever.
			return w.goOnFrom(ctx, nil)
		}
		head, quiet, err := w.follower.Poll(ctx)
		if err != nil || quiet && head.Number < w.wakeAt {
			return nil, false, err
		}
	}
	result, err := Sync(ctx, w.session, SyncRequest{Market: w.request.Market, following: w.node})
	if err != nil {
		return nil, false, err
	}
	for _, note := range result.Notes {
		if !w.told.notes.Has(note) {
			w.Note(note)
		}
	}
	w.told.notes = result.Notes
	return w.goOnFrom(ctx, &result)
}

// overtaken reports whether another command has synced, or forgotten a wallet.
func (w *watcher) overtaken(ctx context.Context) (bool, error) {
	return session.Get(ctx, w.session, func(reading *session.Reading) (bool, error) {
		return reading.LastSync.Value.Game.Block.Hash != w.last.Game.Block.Hash || len(reading.Wallets) != len(w.last.Wallets), nil
	})
}

// goOnFrom follows the chain from the sync that is now in the file, and returns its news. That sync is the watch's own,
// or if that is nil, another command's.
func (w *watcher) goOnFrom(ctx context.Context, own *Synced) (news []News, synced bool, err error) {
	err = w.session.Read(ctx, func(reading *session.Reading) error {
		now, err := reading.Collection.Snapshot()
		if err != nil {
			return err
		} else if now == nil {
			return hint.Withf(errors.New("no wallet is known any more"), "%s", hint.AddWallet)
		}
		events, err := w.newEvents(ctx, reading, own)
		if err != nil {
			return err
		}
		follower, err := w.node.Follow(now, w.request.Market)
		if err != nil {
			return err
		}
		block := now.Game.Block
		if !w.begun.Swap(true) {
			progress.Notef(ctx, "watching %s from block %s", display.Plural(len(now.Kitties), "kitty"), display.Count(block.Number))
		}
		w.onDevnet, w.wakeAt = !reading.Chain.IsMainnet(), nextChange(now.Kitties, block.Number)
		if w.request.Market && reading.MarketSync.Value.Game.Block.Hash != block.Hash {
			w.wakeAt = 0 // another command has synced the wallets alone
		}
		news = w.gatherNews(ctx, moment{reading, now}, events)
		w.updateHeadlines(moment{reading, now}, news)
		now.Kitties = nil
		w.follower, w.last = follower, now
		return nil
	})
	return news, err == nil, err
}

// newEvents returns the history after the block that the follower began with, oldest first. It goes by the file even
// after a sync of the watch's own, since another command may have stored the same blocks a moment sooner.
func (w *watcher) newEvents(ctx context.Context, reading *session.Reading, own *Synced) ([]ledger.Event, error) {
	limit := 500 // more than another command's sync is likely to have found
	if own != nil {
		if w.last == nil || own.Block <= w.last.Game.Block.Number {
			return own.Events, nil
		}
		limit += len(own.Events)
	}
	events, err := ledger.History(ctx, reading, ledger.HistoryRequest{Limit: limit})
	events = slices.DeleteFunc(events, func(e ledger.Event) bool { return e.Block.Value <= w.last.Game.Block.Number })
	slices.Reverse(events)
	return events, err
}
