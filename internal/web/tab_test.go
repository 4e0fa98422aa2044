// This file has the helpers that drive a tab of real Chromium. All tests share one Chromium.

package web_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"cattery/internal/testkit"
)

var quitChromium = func() {}

func TestMain(m *testing.M) {
	defer func() { quitChromium() }()
	m.Run()
}

// chromium starts the browser on first use. It can reach nothing but loopback.
var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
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

// A browser is one tab, 1280 px wide. An error on its console fails the test,
// unless it only reports a status from 400 to 499, which is how a view refuses input.
type browser struct {
	t   *testing.T
	ctx context.Context
}

type css = chromedp.CSS

// newBrowser opens a tab that lasts as long as the test.
func newBrowser(t *testing.T) browser {
	if _, err := exec.LookPath("chromium"); err != nil {
		testkit.Missing(t, "chromium")
	}
	ctx, closeTab := chromedp.NewContext(testkit.Must(chromium()), chromedp.WithNewWindow(true))
	ctx, timeOut := context.WithTimeout(ctx, 4*time.Minute)
	b := browser{t, ctx}
	b.resize(1280)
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

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func get[T any](b browser, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// follow does something that loads a page, and waits for it.
func (b browser) follow(step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.ctx, step); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) open(address string) { b.t.Helper(); b.do(chromedp.Navigate(address)) }

func (b browser) resize(width int64) { b.t.Helper(); b.do(chromedp.EmulateViewport(width, 800)) }

// click clicks a link or a button that loads a page, and waits for the page.
func (b browser) click(selector css) { b.t.Helper(); b.follow(chromedp.Click(selector)) }

// fill types over what a field holds.
func (b browser) fill(selector css, text string) {
	b.t.Helper()
	empty := chromedp.Evaluate[chromedp.Void]("document.querySelector(`" + string(selector) + "`).value = ''")
	b.do(chromedp.WaitReady(selector), empty, chromedp.SendKeys(selector, text))
}

// text returns all that the page shows, or "" while one page replaces another.
func (b browser) text() string {
	text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body?.innerText ?? ''"))
	return text
}

// until waits for a condition, for as long as a loaded machine may need.
func (b browser) until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s, on:\n%s", what, b.text())
		}
	}
}

// read waits for a loaded page in which an element matches, and returns a JavaScript expression of that element e.
// It works by one script, since a page that reloads itself makes Chromium's ids of nodes stale.
func (b browser) read(selector css, expression string) (value string) {
	b.t.Helper()
	script := "{ const e = document.querySelector(`" + string(selector) + "`); " +
		"e && document.readyState === 'complete' ? [" + expression + "] : [] }"
	b.until(string(selector), func() bool {
		// It is an error to ask while one page replaces another.
		found, _ := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](script))
		value = strings.Join(found, "")
		return len(found) > 0
	})
	return value
}

// shownText is the expression for an element's text, which is "" if the element is hidden.
const shownText = "e.getClientRects().length ? e.innerText : ''"

// expect checks that the first element to match has some text in it. It waits
// for such an element to exist.
func (b browser) expect(selector css, want string) {
	b.t.Helper()
	if got := b.read(selector, shownText); !strings.Contains(got, want) {
		b.t.Errorf("%s is %q, want %q in it", selector, got, want)
	}
}

// count returns how many elements match now.
func (b browser) count(selector css) int {
	b.t.Helper()
	return get(b, chromedp.Evaluate[int]("document.querySelectorAll(`"+string(selector)+"`).length"))
}

// await waits until a JavaScript expression is true.
func (b browser) await(expression string) {
	b.t.Helper()
	get(b, chromedp.Poll[bool](expression, chromedp.WithPollingTimeout(time.Minute)))
}

// lacks checks that some text is nowhere in what the page shows.
func (b browser) lacks(unwanted string) {
	b.t.Helper()
	if got := b.read("body", shownText); strings.Contains(got, unwanted) {
		b.t.Errorf("the page says %q:\n%s", unwanted, got)
	}
}

// holds checks the whole value of a field.
func (b browser) holds(selector css, want string) {
	b.t.Helper()
	if got := b.read(selector, "e.value"); got != want {
		b.t.Errorf("%s holds %q, want %q", selector, got, want)
	}
}

// inSight waits until the first element to match lies within the window, from side to side or from top to bottom.
func (b browser) inSight(selector css, vertically bool) {
	b.t.Helper()
	test := "r.left >= 0 && r.right <= innerWidth"
	if vertically {
		test = "r.top >= 0 && r.bottom <= innerHeight"
	}
	b.await("(r => " + test + ")(document.querySelector(`" + string(selector) + "`).getBoundingClientRect())")
}

// back presses Back, and waits until a JavaScript expression is true of the page that this leads to.
func (b browser) back(arrived string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	b.until(arrived, func() bool {
		ok, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+arrived+")"))
		return ok
	})
}
