// This file turns a request into HTML: it runs a view's loader and draws the view inside the layout.

package web

import (
	"bytes"
	"context"
	"encoding/json"
	"html/template"
	"io"
	"net/http"
	"time"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/progress"
)

// A page is what all views share: the request, and what the layout shows. Each
// view's model embeds one, and adds what its own template shows.
type page struct {
	form
	*server
	ctx      context.Context   // ends when the browser abandons the request
	facts    *session.Facts    // of the reading that the view was loaded from
	record   follow.SyncRecord // from the same reading
	view     view
	out      *output
	watched  *watchState // when the request came; nil without a watch
	sent     bool        // the loader has written the whole response itself
	drawn    []string    // the names of the fields that the view has drawn so far
	redirect string      // a loader sets it to send the browser elsewhere

	Title     string
	Problem   error  // shown above the view
	ProblemAt string // if set, the view draws Problem itself, in the part of that name
	Notes     hint.Notes
}

// A model is the data of one view's template.
type model interface{ common() *page }

func (p *page) common() *page { return p }

// A loader makes a view's model for one request. It returns the model even
// with an error, so that the form is shown again with the user's input in place.
type loader func(page) (model, error)

// asking makes a loader of a method that fills in a model from one reading.
func asking[M any, P interface {
	*M
	model
}](fill func(P, *session.Reading) error) loader {
	return with(func(m P) error {
		return m.common().read(func(reading *session.Reading) error { return fill(m, reading) })
	})
}

// read calls f with a reading, whose facts the view is then drawn by.
func (p *page) read(f func(*session.Reading) error) error {
	return p.session.Read(p.ctx, func(reading *session.Reading) (err error) {
		p.facts = reading.Facts
		if p.record, err = follow.ReadSyncRecord(reading); err != nil {
			return err
		}
		return f(reading)
	})
}

// with makes a loader of a method that may change the collection, and takes its own readings.
func with[M any, P interface {
	*M
	model
}](fill func(P) error) loader {
	return func(p page) (model, error) {
		m := P(new(M))
		*m.common(), p.out.model = p, m
		if err := m.common().parse(); err != nil {
			return m, err
		}
		return m, fill(m)
	}
}

func (s *server) handler(v view, load loader) http.Handler {
	t := template.Must(template.New("layout.html").Funcs(funcs).ParseFS(assets,
		"templates/layout.html", "templates/parts/*.html", "templates/"+v.name+".html"))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if r.Method == http.MethodGet {
			w.Header().Set("Cache-Control", "no-store") // or Back would show the collection as it was
		}
		out := &output{ResponseWriter: w, templates: t, began: time.Now()}
		m, err := load(page{
			form: form{r}, server: s, ctx: progress.With(r.Context(), out), facts: s.session.BareFacts(),
			view: v, out: out, watched: s.watch.now(), Title: v.title,
		})
		p := m.common()
		if p.ctx.Err() != nil || p.sent {
			return
		}
		if p.redirect != "" {
			http.Redirect(w, r, p.redirect, http.StatusSeeOther)
			return
		}
		if err != nil {
			p.Problem = err
		}
		p.Notes.Merge(out.notes)
		out.finish(status(err))
	})
}

// finish sends as much of the page as has not been sent.
func (out *output) finish(status int) {
	var top, view, rest bytes.Buffer
	p := out.model.common()
	age := p.Notes.Take(hint.OnAge)
	// The view is drawn first, since the frame shows whichever notes the view does not.
	err := out.templates.ExecuteTemplate(&view, "view", out.model)
	if err == nil {
		drawn := template.HTML(view.String()) //nolint:gosec // a template has just written it
		err = out.templates.ExecuteTemplate(&rest, "rest", framed{p, drawn, age})
	}
	if err == nil && !out.begun {
		err = out.templates.ExecuteTemplate(&top, "top", out.model)
	}
	if err != nil {
		http.Error(out, err.Error(), http.StatusInternalServerError)
		return
	}
	if !out.begun {
		out.WriteHeader(status)
	}
	_, _ = io.Copy(out, io.MultiReader(&top, &rest)) // the browser may have gone
}

var errNoPage = hint.NotFound.Errorf("there is no such page")

var statuses = map[hint.Code]int{
	hint.Failed: http.StatusInternalServerError, hint.Usage: http.StatusBadRequest,
	hint.NotFound: http.StatusNotFound, hint.Conflict: http.StatusConflict,
}

func status(err error) int {
	if err == nil {
		return http.StatusOK
	}
	return statuses[hint.CodeOf(err)]
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the browser may have gone
}
