// This file shows the progress of a slow view, by sending the top of its page early and a bar at each step.

package web

import (
	"html/template"
	"net/http"
	"sync"
	"time"

	"cattery/internal/hint"
	"cattery/internal/progress"
)

// An output is the response to one request, and the [progress.Reporter] of the work behind it.
type output struct {
	http.ResponseWriter
	templates *template.Template
	model     model
	began     time.Time

	mu    sync.Mutex
	begun bool          // the status and the template "top" have been sent
	shown progress.Step // the last bar, in hundredths
	notes hint.Notes
}

// quietTime is how long a view may work before it shows its progress.
const quietTime = 300 * time.Millisecond

// Step shows a bar. From then on the status is 200, and the loader can no longer redirect. The style
// sheet hides every bar that something follows.
func (out *output) Step(step progress.Step) {
	out.mu.Lock()
	defer out.mu.Unlock()
	bar := progress.Step{Stage: label(step.Stage), Done: 100 * step.Done / max(step.Total, 1), Total: 100}
	if bar == out.shown || time.Since(out.began) < quietTime {
		return
	}
	// These writes fail only if the browser has gone, which also ends the work.
	if !out.begun {
		_ = out.templates.ExecuteTemplate(out, "top", out.model)
	}
	out.begun, out.shown = true, bar
	_ = out.templates.ExecuteTemplate(out, "working", bar)
	_ = http.NewResponseController(out.ResponseWriter).Flush()
}

// Note keeps a note for the view's own.
func (out *output) Note(note hint.Text) {
	out.mu.Lock()
	defer out.mu.Unlock()
	out.notes = append(out.notes, note)
}
