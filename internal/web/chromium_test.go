// This file starts the one Chromium that all tests share, and opens tabs in it.

package web_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"cattery/internal/breeding/plan"
	"cattery/internal/testkit"
	"cattery/internal/web"
)

var quitChromium = func() {}

func TestMain(m *testing.M) {
	plan.DefaultEffort = testkit.PlanEffort
	defer func() { quitChromium() }()
	m.Run()
}

// costlyFeatures do nothing for a page. The first two draw the address bar's menu in a process of their own, and the
// others make ready a new process or a new frame for each page that is loaded.
const costlyFeatures = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument"

// chromium starts the browser on first use. It can reach nothing but loopback.
var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-features", "Translate,"+costlyFeatures),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, quit := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	quitChromium = func() {
		closeTab()
		quit()
	}
	return ctx, chromedp.Do(ctx)
})

// newBrowser opens a tab that lasts as long as the test. Unless pictures are wanted, the tab has no window. Its pages
// are laid out and take keys and clicks, but are never painted, which saves most of Chromium's work.
func newBrowser(t *testing.T) browser { return openTab(t, newProfile(t), *screenshots != "") }

// newWindow opens a tab in a window. Only such a tab has a back-forward cache.
func newWindow(t *testing.T) browser { return openTab(t, newProfile(t), true) }

// secondTab opens a tab that shares the cookies and the storage of another.
func (b browser) secondTab() browser { return openTab(b.t, b.profile, false) }

// in returns the same tab for a subtest.
func (b browser) in(t *testing.T) browser { return browser{t, b.ctx, b.profile} }

// newProfile keeps a test's cookies apart, since sites on different ports of one host would share them. It is signed in.
func newProfile(t *testing.T) cdp.BrowserContextID {
	if _, err := exec.LookPath("chromium"); err != nil {
		testkit.Missing(t, "chromium")
	}
	root := testkit.Must(chromium())
	made := testkit.Must(chromedp.CallBrowser(root, target.CreateBrowserContext, target.CreateBrowserContextParams{}))
	t.Cleanup(func() {
		testkit.Must(chromedp.CallBrowser(root, target.DisposeBrowserContext, target.DisposeBrowserContextParams(made)))
	})
	owner := web.OwnerCookie(testSecret)
	testkit.Must(chromedp.CallBrowser(root, storage.SetCookies, storage.SetCookiesParams{
		BrowserContextID: made.BrowserContextID,
		Cookies:          []*network.CookieParam{{Name: owner.Name, Value: owner.Value, URL: "http://127.0.0.1/"}},
	}))
	return made.BrowserContextID
}

func openTab(t *testing.T, profile cdp.BrowserContextID, window bool) browser {
	root := testkit.Must(chromium())
	blank := target.CreateTargetParams{URL: "about:blank", BrowserContextID: profile}
	if window {
		blank.NewWindow = new(true)
	} else {
		blank.Hidden = new(true)
	}
	tab := testkit.Must(chromedp.CallBrowser(root, target.CreateTarget, blank))
	ctx, closeTab := chromedp.NewContext(root, chromedp.WithTargetID(tab.TargetID))
	ctx, timeOut := context.WithTimeout(ctx, 4*time.Minute)
	b := browser{t, ctx, profile}
	b.resize(1280)
	// Every tab acts as the one in front. No test listens to its requests, so it need not report them.
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	call(b, network.Disable, cdp.Empty{})
	console, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			failed := err == nil && (message.IsException() || message.Type == "error")
			if failed && !strings.Contains(message.String(), "responded with a status of 4") {
				t.Errorf("console: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		timeOut()
		<-done
	})
	return b
}
