// Package progress lets a long job say how it is going, without knowing who listens. A front end puts a [Reporter] in
// the context with [With], and the job calls [Report] and [Notef]. Without a reporter they do nothing.
package progress

import (
	"context"
	"fmt"
	"math"
	"time"

	"cattery/internal/hint"
)

// A Step says how far one stage of a job has come. A stage may come again, with another total.
type Step struct {
	Stage       string // in words, such as "sweeping"
	Done, Total uint64 // Total is 0 if it is not known

	// A job of several parts may add these.
	Part string        // the one that the stage belongs to, in words
	Left time.Duration // about how long the whole job will still take; 0 if that is not known
}

// Title returns the step's part and stage.
func (s Step) Title() string {
	if s.Part == "" {
		return s.Stage
	}
	return s.Part + ", " + s.Stage
}

// TimeLeft words Left as roughly as it is known, or returns "".
func (s Step) TimeLeft() string {
	switch {
	case s.Left <= 0:
		return ""
	case s.Left <= 50*time.Second:
		return fmt.Sprintf("about %.0f seconds left", 10*math.Ceil(s.Left.Seconds()/10))
	case s.Left < 90*time.Second:
		return "about a minute left"
	}
	return fmt.Sprintf("about %.0f minutes left", math.Round(s.Left.Minutes()))
}

// A Reporter shows a job's progress. Its methods may be called from several goroutines at once.
type Reporter interface {
	Step(Step)
	// Note is told what cannot wait for the answer, such as that a node asks for a pause.
	Note(hint.Text)
}

// Silent is the reporter that shows nothing. Embed it to listen to only steps or only notes.
type Silent struct{}

// Step does nothing.
func (Silent) Step(Step) {}

// Note does nothing.
func (Silent) Note(hint.Text) {}

type reporterKey struct{}

// With returns a context whose jobs report to r.
func With(ctx context.Context, r Reporter) context.Context {
	return context.WithValue(ctx, reporterKey{}, r)
}

// From returns the context's reporter, which is [Silent] if it was given none.
func From(ctx context.Context) Reporter {
	if r, ok := ctx.Value(reporterKey{}).(Reporter); ok {
		return r
	}
	return Silent{}
}

// Report says how far a stage has come.
func Report[N ~int | ~uint32 | ~uint64](ctx context.Context, stage string, done, total N) {
	From(ctx).Step(Step{Stage: stage, Done: uint64(done), Total: uint64(total)})
}

// Notef tells the user something at once. It formats as [hint.Textf] does.
func Notef(ctx context.Context, format string, args ...any) {
	From(ctx).Note(hint.Textf(format, args...))
}
