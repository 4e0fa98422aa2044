// This file runs the sync that the page starts, in the background, and tells each browser how it is going.

package web

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/progress"
)

// A syncJob is the one sync that the page may have running. It outlives the
// request that began it, so that the user can look around meanwhile.
type syncJob struct {
	session *session.Session
	server  context.Context
	running sync.WaitGroup

	mu    sync.Mutex
	state syncState
	stop  context.CancelFunc
}

// A syncState is the running sync or the last one. Its JSON is for static/syncing.js.
type syncState struct {
	Running  bool       `json:"running"`
	Stage    string     `json:"stage"`
	Done     uint64     `json:"done"`
	Total    uint64     `json:"total"`
	Left     string     `json:"left"`     // the time, in words
	Stored   bool       `json:"stored"`   // the wallets are, and Result has them
	Messages hint.Notes `json:"messages"` // only while it runs

	Result *follow.Synced `json:"-"`
	Err    error          `json:"-"`
	ended  time.Time

	// The request, to try again with.
	wallet            string // as typed
	all, market, full bool

	form string // that began it, if one did
	// It names a new wallet and has not got as far as reading kitties, so a failure may be a mistyped name.
	unproven bool
}

func (j *syncJob) update(change func(*syncState)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.state)
}

// startSync begins a sync, unless one is running.
func (p *page) startSync(r follow.SyncRequest) error {
	if err := p.facts.WhyNoChain; err != nil {
		return hint.Usage.Wrap(err)
	}
	j := p.sync
	j.mu.Lock()
	defer j.mu.Unlock()
	form := p.request.PostForm.Encode()
	if j.state.Running && form != "" && form == j.state.form {
		return nil // The button was pressed twice.
	} else if j.state.Running {
		return hint.With(hint.Conflict.Errorf("another sync is running"), "wait for its end, or stop it")
	}
	j.state = syncState{
		Running: true, Stage: "connecting", Messages: hint.Notes{}, form: form,
		wallet: p.Get("wallet"), all: r.All, market: r.Market, full: r.Full, unproven: len(r.Wallets) > 0,
	}
	ctx, stop := context.WithCancel(j.server)
	j.stop = stop
	j.running.Go(func() {
		defer stop()
		j.run(ctx, r)
	})
	return nil
}

// Step implements [progress.Reporter].
func (j *syncJob) Step(step progress.Step) {
	j.update(func(s *syncState) {
		s.Stage, s.Done, s.Total, s.Left, s.unproven = step.Title(), step.Done, step.Total, step.TimeLeft(), false
	})
}

// Note implements [progress.Reporter].
func (j *syncJob) Note(note hint.Text) {
	j.update(func(s *syncState) { s.Messages = append(s.Messages, note) })
}

func (j *syncJob) run(ctx context.Context, r follow.SyncRequest) {
	keep := func(synced follow.Synced) {
		j.update(func(s *syncState) { s.Stored, s.Result, s.ended = true, &synced, j.session.Now() })
	}
	r.Early = keep
	synced, err := follow.Sync(progress.With(ctx, j), j.session, r)
	stopped := "the sync was stopped, and the collection is as it was"
	if synced.Stored() {
		keep(synced)
		stopped = "the sync was stopped, and what it had read is stored"
	}
	if err != nil && ctx.Err() != nil {
		err = hint.With(errors.New(stopped), "the next sync goes on from here")
	}
	j.update(func(s *syncState) {
		s.Running, s.Messages, s.Err, s.ended = false, hint.Notes{}, err, j.session.Now()
	})
}

func (j *syncJob) cancel() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.stop != nil {
		j.stop()
	}
}

// awaitWallets waits until a running sync has stored the wallets or has ended, but no longer than the patience.
func (j *syncJob) awaitWallets(ctx context.Context, patience time.Duration) {
	for deadline := time.Now().Add(patience); ctx.Err() == nil && time.Now().Before(deadline); {
		var behind bool
		if j.update(func(s *syncState) { behind = s.Running && !s.Stored }); !behind {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (j *syncJob) now() (state syncState) {
	j.update(func(s *syncState) { state = *s })
	return state
}

// syncNews returns the state of the page's sync, less a failure that a later
// sync has made good. It also returns any sync that was left unfinished, here or elsewhere.
func (p *page) syncNews() (state syncState, unfinished *follow.SyncRequest) {
	state = p.sync.now()
	if p.record.At.After(state.ended) {
		state.Err = nil
	}
	return state, p.record.Unfinished
}

// SyncBanner returns a running, failed or unfinished sync for the top of the page, or nil.
func (p *page) SyncBanner() *syncState {
	state, unfinished := p.syncNews()
	if p.view.name == "sync" || !state.Running && state.Err == nil && unfinished == nil {
		return nil
	}
	return &state
}

func (s *server) syncStatus(w http.ResponseWriter, _ *http.Request) { writeJSON(w, s.sync.now()) }
