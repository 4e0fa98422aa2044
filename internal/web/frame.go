// This file fills in the frame that templates/layout.html draws around every view.

package web

import (
	"io/fs"
	"maps"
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
		switch value := p.Get(name); {
		case labels[name] == "", value == "", value == "all", value == "chance": // those two are defaults
		case name == "market" && p.view.section != inBreeding:
		case slices.Contains([]string{"market", "ready", "disjoint", "full"}, name):
			words = append(words, strings.ToLower(labels[name]))
		default:
			words = append(words, strings.ToLower(labels[name])+" "+optionWords(name, value))
		}
	}
	return strings.TrimPrefix(strings.Join(words, "; "), "; ")
}

// An anchor is a link that a template draws.
type anchor struct {
	Text, URL string
	Current   bool // it leads to what is shown already
}

// A menu is one section of the navigation.
type menu struct {
	Section section
	Links   []anchor
}

// Navigation returns the sections at the top of the page.
func (p *page) Navigation() []menu {
	return []menu{p.menu(inKitties), p.menu(inBreeding), p.menu(inRecords)}
}

// Tools returns the section at the foot of the page.
func (p *page) Tools() menu { return p.menu(inTools) }

func (p *page) menu(s section) menu {
	m := menu{Section: s}
	for _, v := range views() {
		if v.section == s {
			m.Links = append(m.Links, anchor{v.title, strings.TrimSuffix(v.path, "{$}"), v.name == p.view.name})
		}
	}
	return m
}
