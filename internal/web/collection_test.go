package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cattery/collection"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestFindingKitties(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/collection")
	b.expect("#f-sort", "Highest generation")
	b.tap(".help summary")
	b.tap("#f-q")
	b.keys("gen:")
	b.expect(".help", "has a generation in the range")
	b.expect(".menu li", "gen:0")

	b.open(site + "/?market=1")
	b.click(`a[href*="kind=sire"]`)
	sires := testkit.Must(apptest.Ask(t, a, hint.Input{hint.Market: "1", hint.Filter: "is:for-sire"}, browse.ParseList, browse.List))
	b.expect("#total", display.Plural(sires.Total, "kitty"))
	b.click("[role=search] button")
	b.lacks("for-sale ·")

	b.open(site + "/fancies")
	b.expect("tr:has(.closed) .reason small", " ")
	b.click(`a[href$="open=1"]`)
	if b.count(".state.closed") != 0 || b.count("tbody tr") == 0 {
		t.Error("closed recipes are not the ones hidden")
	}
}

func TestStrangersAndPartialFactsAreMarked(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	g.play(g.node.Breed(49, 1))
	testkit.Must(g.node.GiveBirth(49))
	g.sync(firstWallet.String())
	b := newBrowser(t)
	b.open(g.site + "/kitty/1")
	b.expect("#family ~ .notes", "#1 has bred 1 time")
	b.open(g.site + "/pair?a=2&b=50")
	b.expect(".problem", "#50 is not yours")
	b.expect(".couple", "not yours")

	testkit.Must(browse.Annotate(t.Context(), g.app, 50, collection.Edit{Tag: []string{"wanted"}}))
	importKitty(t, g.app, "1001,aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff\n")
	b.open(g.site + "/?q=tag:wanted")
	b.expect(".notes", "it did not read 1 imported kitty")
	b.click(".notes a")
	b.expect(".card", "#50")
}

func TestTheGeneMapLeavesOutKittiesAtAuction(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	g.play(g.node.List(46, kitty.Auction{Kind: kitty.Sale}))
	g.play(g.node.Transfer(47, firstWallet))
	g.play(g.node.Transfer(48, firstWallet))
	g.sync(secondWallet.String())
	b := newBrowser(t)
	b.open(g.site + "/genes")
	if b.count("a.shown, a.hidden") != 0 || b.count("a.listed") < 12 {
		t.Error("the genes of the only kitty, which is at auction, are offered for breeding")
	}
}

func TestLinksKeepTheQuestion(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/recommend?target=ragdoll+liger&match=any")
	title, score := get(b, chromedp.Title()), b.read(".pairs .open", shownText)
	b.click(".pairs .open")
	b.expect("#chance", score)

	b.open(site + "/recommend?target=bubblegum&only=not:gen:1&max-gen=5&market=1&max-price=0.03")
	if other := get(b, chromedp.Title()); other == title || !strings.Contains(other, "bubblegum") {
		t.Errorf("two rankings are called %q and %q", title, other)
	}
	b.click("#to-plan")
	for field, want := range map[css]string{"#f-only": "not:gen:1", "#f-max-gen": "5", "#f-max-price": "0.03"} {
		b.holds(field, want)
	}
	b.click(`main a[href^="/pair"]`)
	b.holds("#f-target", "bubblegum")
}

func TestAPlansRouteOpensAtItsFirstStep(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/plan?target=bubblegum")
	// However short the route is, its first step then reaches past the edge of the box.
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector("#route .scroll").style.width = "120px"`))
	b.tap("#route summary")
	b.await(`document.querySelector("#route .scroll").scrollLeft > 0`)
	b.click("#to-chase")
	b.holds("#f-target", "bubblegum")
}
