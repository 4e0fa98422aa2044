// This file shows the progress of a slow view, by sending the top of its page early and a bar at each step.

package web

import (
	"html/template"
	"net/http"
	"sync"
	"time"
)

// An output is the response to one request.
type output struct {
	http.ResponseWriter
	templates *template.Template
	model     model

	mu    sync.Mutex
	begun bool // the status and the template "top" have been sent
}

// quietTime is how long a view may work before it shows its progress.
const quietTime = 300 * time.Millisecond

// progress returns a function for a loader's slow work to report to. Once a bar
// is shown, the status is 200 and the loader can no longer redirect. The style
// sheet hides every bar that something follows.
func (p *page) progress(label string) func(done, total int) {
	out, start, shown := p.out, time.Now(), -1
	return func(done, total int) {
		out.mu.Lock()
		defer out.mu.Unlock()
		percent := 100 * done / max(total, 1)
		if percent == shown || time.Since(start) < quietTime {
			return
		}
		// These writes fail only if the browser has gone, which also ends the work.
		if !out.begun {
			_ = out.templates.ExecuteTemplate(out, "top", out.model)
		}
		out.begun, shown = true, percent
		_ = out.templates.ExecuteTemplate(out, "working", struct {
			Label   string
			Percent int
		}{label, percent})
		_ = http.NewResponseController(out.ResponseWriter).Flush()
	}
}
