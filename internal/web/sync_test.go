package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cattery/internal/app/apptest"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestWhatIsMistypedIsShownOnceAtMost(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	b := newBrowser(t)
	key := strings.Repeat("4c0883a6", 8)
	b.open(g.site + "/sync")
	b.fill("#f-wallet", key)
	b.click(".controls button")
	b.expect(".problem", "private key")
	for _, body := range []string{
		b.read("html", "e.outerHTML"), send(t, g.site+"/sync", nil).body, send(t, g.site+"/sync?wallet="+key, nil).body,
	} {
		if strings.Contains(body, key[:16]) {
			t.Error("the key is shown")
		}
	}

	// Only the node can tell that a name is wrong, so this fails after the request has been answered.
	b.fill("#f-wallet", "nobdy.eth")
	b.click(".controls button")
	b.expect(".problem", "nobdy.eth")
	b.holds("#f-wallet", "nobdy.eth")
	b.open(g.site + "/sync")
	b.lacks("nobdy")
	b.holds("#f-wallet", "")
}

func TestARunningOrFailedSyncShowsOnEveryView(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	g.sync(firstWallet.String())
	fail := make(chan struct{})
	g.proxy.Set(proxy.Until(1, proxy.Busy(0)), func(c *proxy.Call) {
		select {
		case <-fail:
			c.Fail(http.StatusPaymentRequired, -32000, "quota spent")
		case <-t.Context().Done():
		}
	})
	b := newBrowser(t)
	b.open(g.site + "/sync")
	b.expect("#age", "market is as of the sync")
	b.tap("[name=market]")
	b.click(".controls button")
	b.open(g.site + "/genes")
	b.expect("#sync-banner", "Syncing")
	close(fail)
	b.click("#ended a")
	b.expect("#sync-banner", "did not finish")

	b.click("#sync-banner a")
	b.expect(".problem", "quota")
	b.lacks("Still trying")
	if b.count("[name=market]:checked") != 1 {
		t.Error("the retry would leave the market out")
	}
	g.proxy.Set()
	b.click(".controls button")
	b.expect("#result", "at auction")
	b.click("#result a")
	if b.count("#sync-banner") != 0 {
		t.Error("the banner outlasts a good sync")
	}
}

func TestChangesAndForgettingAWallet(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	price := testkit.Ether("0.5")
	g.play(g.node.List(45, kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}))
	g.sync(secondWallet.String())
	g.play(g.node.Breed(46, 47))
	testkit.Must(g.node.GiveBirth(46))
	b := newBrowser(t)
	b.open(g.site + "/sync")
	b.fill("#f-wallet", firstWallet.String())
	b.click(".controls button")
	b.expect("#result", "49 kitties in 2 wallets")
	b.expect(".changes", "45 in all")
	b.expect(".changes", "#51")
	b.lacks("new-")
	b.open(g.site + "/?market=1")
	b.expect(".card .whose", "yours, 0x")

	b.open(g.site + "/sync")
	at := waitFor[struct{ X, Y float64 }](b, ofElement("tr:last-child .forget", mousePoint))
	b.follow(func() { b.do(chromedp.MouseClickXY(at.X, at.Y)) })
	b.do(chromedp.MouseClickXY(at.X, at.Y))
	b.expect("form.panel", "45 kitties")
	if n := len(apptest.Facts(t, g.app).Wallets); n != 2 {
		t.Fatalf("two clicks left %d wallets", n)
	}
	b.click("[name=forget]")
	b.expect("#forgotten", firstWallet.String())
	b.lacks("in 2 wallets")
	b.open(g.site + "/?market=1")
	b.expect(".card", "#45")
	b.expect(".card .whose", "not yours")

	wantOnPage(t, send(t, g.site+"/sync", url.Values{"forget": {firstWallet.String()}}), http.StatusOK, "✓ Forgot")
}

func TestPressingSyncTwiceIsPressingItOnce(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	g.proxy.Set(func(*proxy.Call) { <-t.Context().Done() })
	for range 2 {
		wantOnPage(t, send(t, g.site+"/sync", url.Values{"wallet": {firstWallet.String()}}), http.StatusOK, `id="running"`)
	}
	wantOnPage(t, send(t, g.site+"/sync", url.Values{"wallet": {secondWallet.String()}}), http.StatusConflict, "Another sync")

	// The second half of a double click may land on Stop, which the next page has in about the same place.
	b := newBrowser(t)
	b.open(g.site + "/sync")
	const ignored = `String(!e.dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true })))`
	if b.read("[name=stop]", ignored) != "true" {
		t.Error("a double click stops the sync that it began")
	}
}

func TestTheSampleOffersNoSync(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/sync")
	b.expect("#no-chain", "the sample is generated")
	if b.count("#f-wallet") != 0 {
		t.Error("the form is there")
	}
}

func TestAnInterruptedSyncCanBeTakenUpOrDropped(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	g.proxy.Set(func(c *proxy.Call) {
		if record := apptest.Look(t, g.app, follow.ReadSyncRecord); record.Unfinished != nil && record.Unfinished.Market {
			c.Fail(http.StatusPaymentRequired, -32000, "quota spent")
		}
	})
	asked := hint.Input{hint.Wallet: secondWallet.String(), hint.Market: "1"}
	if _, err := session.Do(t.Context(), g.app, asked, follow.ParseSync, follow.Sync); err == nil {
		t.Fatal("the sync was not interrupted")
	}
	b := newBrowser(t)
	b.open(g.site + "/due")
	b.click("#sync-banner a")
	b.holds("#f-wallet", secondWallet.String())
	if b.count("[name=market]:checked") != 1 {
		t.Error("the form would begin another sweep, without the market")
	}
	b.click("[name=discard]")
	b.lacks("has not finished")
}
