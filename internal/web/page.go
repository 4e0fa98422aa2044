// This file turns a request into HTML: it runs a view's loader and draws the view inside the layout.

package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"net/http"

	"cattery/collection"
	"cattery/internal/app"
)

// A page is what all views share: the request, and what the layout shows. Each
// view's model embeds one, and adds what its own template shows.
type page struct {
	form
	*server
	ctx      context.Context // ends when the browser abandons the request
	view     view
	out      *output
	watched  *watchState // when the request came; nil without a watch
	sent     bool        // the loader has written the whole response itself
	redirect string      // a loader sets it to send the browser elsewhere

	Title     string
	Problem   error  // shown above the view
	ProblemAt string // if set, the view draws Problem itself, in the part of that name
	Notes     app.Notes
}

// A model is the data of one view's template.
type model interface{ common() *page }

func (p *page) common() *page { return p }

// A loader makes a view's model for one request. It returns the model even
// with an error, so that the form is shown again with the user's input in place.
type loader func(page) (model, error)

// with makes a loader of a method that fills in a model.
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
		s.app.SetClock(r.Context())
		out := &output{ResponseWriter: w, templates: t}
		m, err := load(page{
			form: form{r}, server: s, ctx: r.Context(), view: v, out: out, watched: s.watch.now(), Title: v.title,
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
		out.finish(status(err))
	})
}

// finish sends as much of the page as has not been sent.
func (out *output) finish(status int) {
	var top, rest bytes.Buffer
	err := out.templates.ExecuteTemplate(&rest, "rest", out.model)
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

var errNoPage = errors.New("there is no such page")

func status(err error) int {
	_, wrongUsage := errors.AsType[app.UsageError](err)
	_, conflict := errors.AsType[app.ConflictError](err)
	switch {
	case err == nil:
		return http.StatusOK
	case wrongUsage:
		return http.StatusBadRequest
	case errors.Is(err, errNoPage), errors.Is(err, app.ErrNoKitty), errors.Is(err, collection.ErrNotFound),
		errors.Is(err, app.ErrNoWallet), errors.Is(err, app.ErrNoChase):
		return http.StatusNotFound
	case conflict, errors.Is(err, app.ErrNoMarket), errors.Is(err, collection.ErrAnnotated), errors.Is(err, collection.ErrFromChain):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the browser may have gone
}

// Noting returns the page with other notes, for the template "notes" to draw a second list.
func (p page) Noting(notes app.Notes) *page {
	p.Notes = notes
	return &p
}
