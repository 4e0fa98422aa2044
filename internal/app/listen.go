// This file passes what a job reports on to the functions of a request.

package app

import (
	"context"
	"sync"

	"cattery/internal/hint"
	reporting "cattery/internal/progress"
)

// Listen returns a context whose jobs report to two functions, one call at a time. Either may be nil.
func Listen(ctx context.Context, step func(stage string, done, total uint64), note func(string)) context.Context {
	return reporting.With(ctx, &listener{step: step, note: note})
}

type listener struct {
	mu   sync.Mutex
	step func(stage string, done, total uint64)
	note func(string)
}

func (l *listener) Step(s reporting.Step) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.step != nil {
		l.step(s.Stage, s.Done, s.Total)
	}
}

func (l *listener) Note(text hint.Text) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.note != nil {
		l.note(text.String())
	}
}
