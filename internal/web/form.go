// This file reads the fields of a URL or a form, and describes inputs and links for the templates.

package web

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/kitty/filter"
)

// A form is the fields of one request, whether they came in its URL or its body.
type form struct{ request *http.Request }

func (f form) parse() error {
	if err := f.request.ParseForm(); err != nil {
		return unreadable("the address or the form", err)
	}
	return nil
}

// unreadable words the failure to read what a browser has sent.
func unreadable(what string, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return hint.With(hint.Usage.Errorf("%s did not arrive whole", what), "send it again")
	}
	return hint.Usage.Errorf("%s cannot be read: %w", what, err)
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

// typed returns what the user typed, for the parser of a question.
func (f form) typed() hint.Input {
	in := hint.Input{}
	for name := range f.request.Form {
		in[hint.Field(name)] = f.Get(name)
	}
	for field, name := range formNames {
		in[field] = cmp.Or(f.Get(name), in[field])
	}
	in[hint.Target], in[hint.Kitty] = f.target(), cmp.Or(f.request.PathValue("id"), in[hint.Kitty])
	return in
}

// An input is what the templates "input", "check" and "choice" draw.
type input struct {
	Name, Label, Placeholder, Value string
	Grammar                         filter.Grammar // what completes it, if anything
	Box, On                         bool           // it is a checkbox; it is ticked
	Invalid                         bool           // the page's error is about it
	Options                         []option
}

var grammars = map[string]filter.Grammar{
	"q": filter.Filters, "only": filter.Filters, "each": filter.Filters,
	"target": filter.Targets, "without": filter.Genes, "passes": filter.Genes,
}

// Field describes a text input or a checkbox. With no caption it takes the usual [label].
func (p *page) Field(name, caption, placeholder string) input {
	p.drawn = append(p.drawn, name)
	return input{
		Name: name, Label: cmp.Or(caption, label(name)), Placeholder: placeholder,
		Value: p.Get(name), Grammar: grammars[name], On: p.On(name), Invalid: formName(hint.FieldOf(p.Problem)) == name,
	}
}

// Choice describes a menu.
func (p *page) Choice(name string, values ...string) input {
	menu := p.Field(name, "", "")
	for _, value := range values {
		menu.Options = append(menu.Options, option{value, optionWords(name, value)})
	}
	return menu
}

// An option is one entry of a menu.
type option struct{ Value, Text string }

// Kept returns those of the fields that are filled in, for a form to send on unseen.
func (f form) Kept(names ...string) (kept []input) {
	for _, name := range names {
		if f.Get(name) != "" {
			kept = append(kept, input{Name: name, Value: f.Get(name)})
		}
	}
	return kept
}

// Tabs returns links that set one field, given as text, value, text, value.
func (f form) Tabs(name string, pairs ...string) (tabs []anchor) {
	for pair := range slices.Chunk(pairs, 2) {
		tabs = append(tabs, anchor{pair[0], f.With(name, pair[1], "page", ""), f.Get(name) == pair[1]})
	}
	return tabs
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
	found, err := session.Get(r.Context(), s.session, func(reading *session.Reading) ([]filter.Completion, error) {
		return browse.Complete(reading, filter.Grammar(r.FormValue("grammar")), r.FormValue("word"))
	})
	if err != nil {
		http.Error(w, err.Error(), status(err))
		return
	}
	writeJSON(w, found[:min(len(found), most)])
}
