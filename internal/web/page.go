package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"html/template"
	"maps"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"cattery"
	"cattery/collection"
	"cattery/internal/app"
	"cattery/internal/hint"
)

// A page is one request, and what its template shows. Each view fills its own field.
type page struct {
	request  *http.Request
	app      *app.App
	redirect string // if set, there is nothing to show

	View, Title string
	Form        url.Values
	Error, Hint string
	Notes       app.Notes
	Sample      bool
	Pictures    bool

	Collection *collectionView
	Welcome    bool // there is nothing to show but the request for a wallet
	Overview   app.Overview
	Kitty      *kittyView
	Pair       *app.Odds
	Ranking    *app.Recommendation
	Recipes    []app.Recipe
	Ladders    []ladder
	Plan       *planView
	Fancies    []app.Fancy
	Due        *app.Pregnancies
	Sync       syncState
	History    []app.Event
}

var errNoPage = errors.New("there is no such page")

// page makes a handler of a view. If fill fails, the view is still shown, with
// the error above its form and the user's input in place.
func (s *server) page(view, title string, fill func(*page) error) http.Handler {
	t := template.Must(template.New("layout.html").Funcs(funcs).ParseFS(assets,
		"templates/layout.html", "templates/parts.html", "templates/"+view+".html"))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p := &page{request: r, app: s.app, View: view, Title: title, Sample: s.app.IsSample(), Pictures: wantsPictures(r)}
		err := r.ParseForm()
		if p.Form = r.Form; err != nil {
			err = app.Usagef("the address or the form cannot be read: %w", err)
		} else {
			err = fill(p)
		}
		if r.Context().Err() != nil {
			return
		}
		if p.redirect != "" {
			http.Redirect(w, r, p.redirect, http.StatusSeeOther)
			return
		}
		if err != nil {
			p.Error, p.Hint = err.Error(), hint.Of(err)
		}
		var body bytes.Buffer
		if err := t.Execute(&body, p); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status(err))
		_, _ = body.WriteTo(w) // the browser may have gone
	})
}

func status(err error) int {
	_, wrongUsage := errors.AsType[app.UsageError](err)
	switch {
	case err == nil:
		return http.StatusOK
	case wrongUsage:
		return http.StatusBadRequest
	case errors.Is(err, errNoPage), errors.Is(err, app.ErrNoKitty), errors.Is(err, collection.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, app.ErrNoMarket):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // the browser may have gone
}

// Get returns a field of the URL or the form.
func (p *page) Get(name string) string { return strings.TrimSpace(p.Form.Get(name)) }

// On reports whether a checkbox is ticked.
func (p *page) On(name string) bool {
	on, _ := strconv.ParseBool(p.Get(name))
	return on || p.Get(name) == "on"
}

// number reads a field that is empty or a whole number.
func (p *page) number(name string) (cattery.Optional[int], error) {
	if p.Get(name) == "" {
		return cattery.Optional[int]{}, nil
	}
	n, err := strconv.ParseUint(p.Get(name), 10, 31)
	if err != nil {
		return cattery.Optional[int]{}, app.Usagef("%s must be a whole number from 0 to %d, not %.40q", name, math.MaxInt32, p.Get(name))
	}
	return cattery.Known(int(n)), nil
}

// numberOr is number with a default.
func (p *page) numberOr(name string, otherwise int) (int, error) {
	n, err := p.number(name)
	if !n.Known {
		return otherwise, err
	}
	return n.Value, nil
}

// With returns this page's URL with some fields changed: name, value, name,
// value. An empty value removes its field.
func (p *page) With(pairs ...string) string {
	query := p.request.URL.Query()
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return withQuery(p.request.URL.EscapedPath(), query, pairs)
}

// link returns a URL with the given fields, as [page.With] takes them.
func link(path string, pairs ...string) string { return withQuery(path, url.Values{}, pairs) }

func withQuery(path string, query url.Values, pairs []string) string {
	for i := 0; i+1 < len(pairs); i += 2 {
		if query.Set(pairs[i], pairs[i+1]); pairs[i+1] == "" {
			query.Del(pairs[i])
		}
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

func (s *server) complete(w http.ResponseWriter, r *http.Request) {
	const most = 12
	found, err := s.app.Complete(r.Context(), app.Grammar(r.FormValue("grammar")), r.FormValue("word"))
	if err != nil {
		http.Error(w, err.Error(), status(err))
		return
	}
	writeJSON(w, found[:min(len(found), most)])
}
