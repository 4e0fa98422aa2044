package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheMenuWorksByKeyboardOnAPhone(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.resize(390)
	b.open(site + "/files")
	// The link that skips the header, the brand, the button that opens the menu, and its second link.
	b.keys(kb.Tab + kb.Tab + kb.Tab + kb.Enter + kb.Tab + kb.Tab)
	b.inSight(":focus", false)
	b.picture("menu", 390)
	b.enter()
	b.expect("h1", "Gene map")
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
