// This file runs the sync that the page starts, in the background.

package web

import (
	"context"
	"errors"
	"sync"

	"cattery/internal/app"
	"cattery/internal/hint"
)

// A syncJob is the one sync that the page may have running. It outlives the
// request that began it, so that the user can look around meanwhile.
type syncJob struct {
	app     *app.App
	server  context.Context
	running sync.WaitGroup

	mu    sync.Mutex
	state syncState
	stop  context.CancelFunc
}

type syncState struct {
	Running  bool     `json:"running"`
	Stage    string   `json:"stage"`
	Done     uint64   `json:"done"`
	Total    uint64   `json:"total"`
	Messages []string `json:"messages"`

	Wallet string      `json:"-"` // as typed, to try again with
	Result *app.Synced `json:"-"`
	Err    error       `json:"-"`
}

func (j *syncJob) update(change func(*syncState)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.state)
}

func (j *syncJob) current() (state syncState) {
	j.update(func(s *syncState) { state = *s })
	return state
}

func (j *syncJob) start(r app.SyncRequest, wallet string) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.state.Running {
		return app.Usagef("a sync is running already")
	}
	ctx, stop := context.WithCancel(j.server)
	j.state, j.stop = syncState{Running: true, Stage: "connecting", Messages: []string{}, Wallet: wallet}, stop
	r.Progress = func(stage string, done, total uint64) {
		j.update(func(s *syncState) { s.Stage, s.Done, s.Total = stage, done, total })
	}
	r.Notify = func(message string) { j.update(func(s *syncState) { s.Messages = append(s.Messages, message) }) }
	j.running.Go(func() {
		defer stop()
		synced, err := j.app.Sync(ctx, r)
		if err != nil && ctx.Err() != nil {
			err = hint.With(errors.New("the sync was stopped, and the collection is as it was"),
				"the next sync goes on from here")
		}
		j.update(func(s *syncState) {
			s.Running = false
			if err != nil {
				s.Err = err
			} else {
				s.Result, s.Wallet = &synced, ""
			}
		})
	})
	return nil
}

func (j *syncJob) cancel() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.stop != nil {
		j.stop()
	}
}
