package web_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheNavigationWorksByKeyboardOnAPhone(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.resize(390)
	b.open(site + "/files")
	// The link that skips the header, the brand, and the second heading.
	b.keys(kb.Tab + kb.Tab + kb.Tab + kb.Tab)
	b.inSight(":focus", false)
	b.enter()
	b.expect("#jobs [aria-current]", "Breed")
	b.expect("#views [aria-current]", "Recommend")
}

func TestFiveHeadingsLeadToEveryView(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	links := func(path, nav string) (found []string) {
		_, rest, _ := strings.Cut(send(t, site+path, nil).body, `<nav id="`+nav+`"`)
		rest, _, _ = strings.Cut(rest, "</nav>")
		for _, match := range regexp.MustCompile(`href="([^"]+)"`).FindAllStringSubmatch(rest, -1) {
			found = append(found, match[1])
		}
		return found
	}
	headings := links("/files", "jobs")
	if len(headings) > 5 {
		t.Errorf("the headings are %q, want at most five", headings)
	}
	var reached []string
	for _, heading := range headings {
		reached = append(reached, links(heading, "views")...)
	}
	for name := range strings.FieldsSeq(
		"genes census recommend pair plan chase fancies due value spare sales ledger history sync files sql mix audit") {
		if !slices.Contains(reached, "/"+name) {
			t.Errorf("no heading leads to /%s", name)
		}
	}
}

// Each of these finds elements that a keyboard or a screen reader cannot use.
var unusable = map[string]string{
	"fields without a label": `[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
		.filter(e => !e.labels.length)`,
	"links or buttons without a name": `[...document.querySelectorAll("a, button")]
		.filter(e => !e.textContent.trim() && !e.ariaLabel)`,
	"boxes that scroll but take no focus": `[...document.querySelectorAll("main *")]
		.filter(e => e.scrollWidth > e.clientWidth && getComputedStyle(e).overflowX === "auto")
		.filter(e => e.tabIndex < 0 && !e.querySelector("a"))`,
	"ids that are used twice": `[...document.querySelectorAll("[id]")].filter(e => document.getElementById(e.id) !== e)`,
}

// checkUsable checks the page that is open.
func (b browser) checkUsable(name string) {
	b.t.Helper()
	for fault, elements := range unusable {
		found := get(b, chromedp.Evaluate[string](elements+`.map(e => e.outerHTML.slice(0, 80)).join("\n")`))
		if found != "" {
			b.t.Errorf("%s has %s:\n%s", name, fault, found)
		}
	}
}
