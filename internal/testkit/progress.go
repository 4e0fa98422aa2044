// This file listens to the progress of a job under test.

package testkit

import (
	"context"
	"strings"
	"sync"

	"cattery/internal/hint"
	"cattery/internal/progress"
)

// A Listener is a [progress.Reporter] that keeps the notes, and passes each step to OnStep, one at a time.
type Listener struct {
	OnStep func(progress.Step) // may be nil

	mu    sync.Mutex
	notes []string
}

// OnStep returns a context whose jobs pass each step to f.
func OnStep(ctx context.Context, f func(progress.Step)) context.Context {
	return progress.With(ctx, &Listener{OnStep: f})
}

// Step implements [progress.Reporter].
func (l *Listener) Step(step progress.Step) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.OnStep != nil {
		l.OnStep(step)
	}
}

// Note implements [progress.Reporter].
func (l *Listener) Note(note hint.Text) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.notes = append(l.notes, note.String())
}

// Told returns the notes so far, a line each.
func (l *Listener) Told() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.notes, "\n")
}
