// This file turns a request into HTML: it runs a view's loader and draws the view inside the layout.

package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"strings"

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
	redirect string // a loader sets it to send the browser elsewhere

	Title   string
	Problem error // shown above the view
	Notes   app.Notes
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
		*m.common() = p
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
		m, err := load(page{form: form{r}, server: s, ctx: r.Context(), view: v, Title: v.title})
		p := m.common()
		if p.ctx.Err() != nil {
			return
		}
		if p.redirect != "" {
			http.Redirect(w, r, p.redirect, http.StatusSeeOther)
			return
		}
		if err != nil {
			p.Problem = err
		}
		var body bytes.Buffer
		if err := t.Execute(&body, m); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status(err))
		_, _ = body.WriteTo(w) // the browser may have gone
	})
}

var errNoPage = errors.New("there is no such page")

func status(err error) int {
	_, wrongUsage := errors.AsType[app.UsageError](err)
	switch {
	case err == nil:
		return http.StatusOK
	case wrongUsage:
		return http.StatusBadRequest
	case errors.Is(err, errNoPage), errors.Is(err, app.ErrNoKitty), errors.Is(err, collection.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, app.ErrNoMarket), errors.Is(err, collection.ErrAnnotated), errors.Is(err, collection.ErrFromChain):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the browser may have gone
}

// Sample reports whether the kitties are generated.
func (p *page) Sample() bool { return p.app.IsSample() }

// Asset returns the URL of the view's own file with the given ending, or "" if it has none.
func (p *page) Asset(ending string) string {
	name := "static/" + p.view.name + ending
	if _, err := fs.Stat(assets, name); err != nil {
		return ""
	}
	return "/" + name
}

// An anchor is a link that a template draws.
type anchor struct {
	Text, URL string
	Current   bool // it leads to what is shown already
}

// Navigation returns the links to the views.
func (p *page) Navigation() (links []anchor) {
	for _, v := range views() {
		if v.section != "" {
			links = append(links, anchor{v.title, strings.TrimSuffix(v.path, "{$}"), v.name == p.view.name})
		}
	}
	return links
}
