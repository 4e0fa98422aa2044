// This file holds the breeder's question: what is wanted of a kitten, and within what limits. Every link and form
// between the views of breeding carries all of it, so that it comes back whole from a view that has no use for a part.

package web

import (
	"slices"
	"strings"
)

// A limit is a field of the question, other than its target. It is a checkbox, a menu or a text.
type limit struct {
	name        string
	box         bool
	choices     []string // the default comes first
	placeholder string
}

var limits = []limit{
	{name: "match", choices: []string{"all", "any", "count"}},
	{name: "sort", choices: []string{"chance", "cost", "time"}},
	{name: "pace", choices: []string{"cheap", "steady", "fast"}},
	{name: "deal", choices: []string{"any", "hire", "buy"}},
	{name: "with", placeholder: "id or nickname"},
	{name: "only", placeholder: "gen:0-4 not:tag:keep"},
	{name: "without", placeholder: "cattributes"},
	{name: "max-gen", placeholder: "any"},
	{name: "max-price", placeholder: "any"},
	{name: "top", placeholder: "10"},
	{name: "fee", placeholder: "as synced"},
	{name: "gas-price", placeholder: "left out"},
	{name: "seed", placeholder: "0"},
	{name: "ready", box: true},
	{name: "disjoint", box: true},
	{name: "market", box: true},
}

// limitNamed returns a limit, or a plain text field if there is none of that name.
func limitNamed(name string) limit {
	if i := slices.IndexFunc(limits, func(l limit) bool { return l.name == name }); i >= 0 {
		return limits[i]
	}
	return limit{name: name}
}

// setting returns what a field was set to, or "" if that is its default.
func (f form) setting(name string) string {
	if l := limitNamed(name); l.box && !f.On(name) || l.choices != nil && f.Get(name) == l.choices[0] {
		return ""
	}
	return f.Get(name)
}

// settingWords words a field that is not at its default, as in "only ready parents" and "sort by lowest cost".
func (f form) settingWords(name string) string {
	words := strings.ToLower(label(name))
	switch value := f.setting(name); {
	case value == "":
		return ""
	case limitNamed(name).box:
		return words
	case optionWords(name, value) != value:
		return words + " " + strings.ToLower(optionWords(name, value))
	default:
		return words + " " + value
	}
}

// Carry is [link] for a view that goes on with the request's question.
func (f form) Carry(path string, pairs ...string) string {
	question := []string{"target", f.target()}
	for _, l := range limits {
		question = append(question, l.name, f.setting(l.name))
	}
	return link(path, append(question, pairs...)...)
}

// A fold is what the template "more" draws: the end of a form that asks the question.
type fold struct {
	Fields []input
	Set    []string // those that are not at their defaults, in words
	Open   bool     // the page's error is about one of them
	Unseen []input  // the rest of the question
}

// More folds some limits away. It must come last in its form, since it sends on unseen each limit that was not drawn.
func (p *page) More(names ...string) (more fold) {
	for _, name := range names {
		l := limitNamed(name)
		field := p.Choice(name, l.choices...)
		field.Box, field.Placeholder = l.box, l.placeholder
		more.Fields, more.Open = append(more.Fields, field), more.Open || field.Invalid
		if words := p.settingWords(name); words != "" {
			more.Set = append(more.Set, words)
		}
	}
	for _, l := range limits {
		if !slices.Contains(p.drawn, l.name) {
			more.Unseen = append(more.Unseen, p.Kept(l.name)...)
		}
	}
	return more
}
