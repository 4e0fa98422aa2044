// This file fills in the frame that templates/layout.html draws around every view.

package web

import (
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"strings"

	"cattery/internal/hint"
)

// Sample reports whether the kitties are generated.
func (p *page) Sample() bool { return p.facts.Sample }

// HasWallets reports whether a wallet has been synced.
func (p *page) HasWallets() bool { return len(p.facts.Wallets) > 0 }

// WhyNoChain says why no node may be asked, or returns nil if one may.
func (p *page) WhyNoChain() hint.Text {
	if err := p.facts.WhyNoChain; err != nil {
		return hint.Message(err)
	}
	return nil
}

// Asset returns the URL of the view's own file with the given ending, or "" if it has none.
func (p *page) Asset(ending string) string {
	name := "static/" + p.view.name + ending
	if _, err := fs.Stat(assets, name); err != nil {
		return ""
	}
	return "/" + name
}

// Reload returns the URL that shows the view afresh.
func (p *page) Reload() string { return p.With("wallet", "") } // that field may hold a secret

// Posted reports whether the view answers a form that changes something, and so must not be loaded again as it is.
func (p *page) Posted() bool { return p.request.Method == http.MethodPost }

// Subject puts the question in the URL into words, so that each bookmark has a title of its own.
func (p *page) Subject() string {
	query := p.request.URL.Query()
	var words []string
	for _, name := range []string{"a", "b", "q", "target", "recipe", "name", "query"} {
		words = append(words, query.Get(name))
		query.Del(name)
	}
	words = []string{strings.Join(strings.Fields(strings.Join(words, " ")), " ")}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		isScope := name == "market" && p.view.section != toBreed // the title has it
		if setting := p.settingWords(name); setting != "" && labels[name] != "" && !isScope {
			words = append(words, setting)
		}
	}
	return strings.TrimPrefix(strings.Join(words, "; "), "; ")
}

// An anchor is a link that a template draws.
type anchor struct {
	Text, URL string
	Current   bool // it leads to what is shown already
}

// Headings returns a link for each section, which leads to its first view.
func (p *page) Headings() (headings []anchor) {
	var last section
	for _, v := range views() {
		if v.section != "" && v.section != last {
			headings, last = append(headings, anchor{string(v.section), v.url(), v.section == p.view.section}), v.section
		}
	}
	return headings
}

// Neighbours returns a link for each view of this one's section, if it is in one.
func (p *page) Neighbours() (links []anchor) {
	for _, v := range views() {
		if v.section != "" && v.section == p.view.section {
			links = append(links, anchor{v.title, v.url(), v.name == p.view.name})
		}
	}
	return links
}

func (v view) url() string { return strings.TrimSuffix(v.path, "{$}") }
