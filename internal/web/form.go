// This file reads the fields of a URL or a form, and describes inputs and links for the templates.

package web

import (
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cattery"
	"cattery/internal/app"
)

// A form is the fields of one request, whether they came in its URL or its body.
type form struct{ request *http.Request }

func (f form) parse() error {
	if err := f.request.ParseForm(); err != nil {
		return app.Usagef("the address or the form cannot be read: %w", err)
	}
	return nil
}

// Get returns a field, without the space around it.
func (f form) Get(name string) string { return strings.TrimSpace(f.request.Form.Get(name)) }

// On reports whether a checkbox is ticked.
func (f form) On(name string) bool {
	on, _ := strconv.ParseBool(f.Get(name))
	return on || f.Get(name) == "on"
}

// AnySet reports whether any of the fields is filled in.
func (f form) AnySet(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return f.Get(name) != "" })
}

// target joins the target that was typed with the recipe that was picked.
func (f form) target() string { return strings.TrimSpace(f.Get("target") + " " + f.Get("recipe")) }

// number reads a field that is empty or a whole number.
func (f form) number(name string) (cattery.Optional[int], error) {
	if f.Get(name) == "" {
		return cattery.Optional[int]{}, nil
	}
	n, err := strconv.ParseUint(f.Get(name), 10, 31)
	if err != nil {
		return cattery.Optional[int]{}, app.Usagef("%s must be a whole number from 0 to %d, not %.40q", name, math.MaxInt32, f.Get(name))
	}
	return cattery.Known(int(n)), nil
}

// numberOr is number with a default.
func (f form) numberOr(name string, otherwise int) (int, error) {
	n, err := f.number(name)
	if !n.Known {
		return otherwise, err
	}
	return n.Value, nil
}

// An input is what the templates "input", "check" and "choice" draw.
type input struct {
	Name, Label, Placeholder, Value string
	Grammar                         app.Grammar // what completes it, if anything
	On                              bool
	Options                         []string
}

var grammars = map[string]app.Grammar{
	"q": app.Filters, "only": app.Filters, "target": app.Targets, "without": app.Targets,
}

// Field describes a text input or a checkbox.
func (f form) Field(name, label, placeholder string) input {
	return input{
		Name: name, Label: label, Placeholder: placeholder, Value: f.Get(name), Grammar: grammars[name], On: f.On(name),
	}
}

// Choice describes a menu.
func (f form) Choice(name, label string, options ...string) input {
	return input{Name: name, Label: label, Value: f.Get(name), Options: options}
}

// With returns the request's URL with some fields changed: name, value, name,
// value. An empty value removes its field.
func (f form) With(pairs ...string) string {
	query := f.request.URL.Query()
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return withQuery(f.request.URL.EscapedPath(), query, pairs)
}

// link returns a URL with the given fields, as [form.With] takes them.
func link(path string, pairs ...string) string { return withQuery(path, url.Values{}, pairs) }

func withQuery(path string, query url.Values, pairs []string) string {
	for i := 0; i+1 < len(pairs); i += 2 {
		query.Set(pairs[i], pairs[i+1])
		if pairs[i+1] == "" {
			query.Del(pairs[i])
		}
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// complete answers static/complete.js with the ways to finish a word.
func (s *server) complete(w http.ResponseWriter, r *http.Request) {
	const most = 12
	found, err := s.app.Complete(r.Context(), app.Grammar(r.FormValue("grammar")), r.FormValue("word"))
	if err != nil {
		http.Error(w, err.Error(), status(err))
		return
	}
	writeJSON(w, found[:min(len(found), most)])
}
