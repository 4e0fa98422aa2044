// This file has the helpers that drive a tab of real Chromium.
//
// A page goes on changing after it has loaded: its scripts draw replies, and some views load themselves again. So no
// helper reads the page just once. Each waits until what it wants is true, by way of [waitFor]. To check that something
// is absent, first wait for something else that shows the page to be in its final state.

package web_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A browser is one tab, 1280 px wide. An error on its console fails the test,
// unless it only reports a status from 400 to 499, which is how a view refuses input.
type browser struct {
	t       *testing.T
	ctx     context.Context
	profile cdp.BrowserContextID
}

type css = chromedp.CSS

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

// call sends the tab a command of the DevTools protocol.
func call[P, R any](b browser, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

// waitFor waits until a page has loaded in which a JavaScript expression is neither false, null nor undefined, and
// returns its value. The expression may give a promise. Other pages may come and go meanwhile.
func waitFor[T any](b browser, expression string) T {
	b.t.Helper()
	script := `(async () => {
		for (;;) {
			const value = document.readyState === "complete" && await (` + expression + `);
			if ((value ?? false) !== false) return value;
			await new Promise(resolve => setTimeout(resolve, 10));
		}
	})()`
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	for {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
		if err == nil {
			return value
		}
		// The protocol reports an error when the script's page is replaced, and then the next page is asked.
		if _, replaced := errors.AsType[*cdproto.Error](err); !replaced {
			shown, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("`${location}\n${document.body?.innerText}`"))
			b.t.Fatalf("waiting for %s: %v, on %s", expression, err, shown)
		}
	}
}

// await waits until a JavaScript expression is true.
func (b browser) await(expression string) { b.t.Helper(); waitFor[bool](b, expression) }

// ofElement turns an expression of an element e into one of the first element to match, which is null without one.
func ofElement(selector css, expression string) string {
	return fmt.Sprintf("(e => e && (%s))(document.querySelector(%q))", expression, selector)
}

// shownText is the expression for the text of an element e, which is "" if the element is hidden.
const shownText = "(e.getClientRects().length ? e.innerText : '')"

// read waits for an element to match, and returns a JavaScript expression of that element e.
func (b browser) read(selector css, expression string) string {
	b.t.Helper()
	return waitFor[string](b, ofElement(selector, expression))
}

// expect waits until the first element to match shows some text.
func (b browser) expect(selector css, want string) {
	b.t.Helper()
	b.await(ofElement(selector, fmt.Sprintf("%s.includes(%q)", shownText, want)))
}

// holds waits until a field has a value.
func (b browser) holds(selector css, want string) {
	b.t.Helper()
	b.await(ofElement(selector, fmt.Sprintf("e.value === %q", want)))
}

// inSight waits until the first element to match lies within the window, from side to side or from top to bottom.
func (b browser) inSight(selector css, vertically bool) {
	b.t.Helper()
	test := "r.left >= 0 && r.right <= innerWidth"
	if vertically {
		test = "r.top >= 0 && r.bottom <= innerHeight"
	}
	b.await(ofElement(selector, "(r => "+test+")(e.getBoundingClientRect())"))
}

// count returns how many elements match, once the page has loaded.
func (b browser) count(selector css) int {
	b.t.Helper()
	return waitFor[int](b, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// lacks checks that some text is nowhere in what the page shows, once it has loaded.
func (b browser) lacks(unwanted string) {
	b.t.Helper()
	if got := b.read("body", shownText); strings.Contains(got, unwanted) {
		b.t.Errorf("the page says %q:\n%s", unwanted, got)
	}
}

// follow does something that loads a page, and waits for that page. A page is known by the moment at which it began.
func (b browser) follow(step func()) {
	b.t.Helper()
	before := waitFor[float64](b, "performance.timeOrigin")
	step()
	b.await(fmt.Sprintf("performance.timeOrigin !== %v", before))
}

func (b browser) open(address string) {
	b.t.Helper()
	b.follow(func() { call(b, page.Navigate, page.NavigateParams{URL: address}) })
}

// later turns a script into one that runs after the page has answered, since it may leave the page.
func later(script string) string { return "setTimeout(() => " + script + "), true" }

func (b browser) back() { b.t.Helper(); b.follow(func() { b.await(later("history.back()")) }) }

func (b browser) reload() { b.t.Helper(); b.follow(func() { b.await(later("location.reload()")) }) }

func (b browser) resize(width int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, 800))
	b.await(fmt.Sprint("innerWidth === ", width))
}

// mousePoint is the expression for a point at which the mouse would hit an element e, if there is one.
const mousePoint = `(e.scrollIntoViewIfNeeded(), [...e.getClientRects()]
	.map(r => ({ X: r.x + r.width / 2, Y: r.y + r.height / 2 }))
	.find(at => e.contains(document.elementFromPoint(at.X, at.Y))))`

// tap waits until the mouse could hit the first element to match, and clicks it. The click is a script's, since a banner
// that changes could move the element from under the mouse.
func (b browser) tap(selector css) {
	b.t.Helper()
	b.await(ofElement(selector, mousePoint+" && (e.focus(), "+later("e.click()")+")"))
}

// click taps a link or a button that loads a page, and waits for the page.
func (b browser) click(selector css) { b.t.Helper(); b.follow(func() { b.tap(selector) }) }

// enter presses Enter where that loads a page, and waits for the page.
func (b browser) enter() { b.t.Helper(); b.follow(func() { b.keys(kb.Enter) }) }

// fill puts text in place of what a field holds, all at once, as pasting does. The field keeps the focus.
func (b browser) fill(selector css, text string) {
	b.t.Helper()
	b.await(ofElement(selector, "e.focus(), e.select(), document.activeElement === e"))
	call(b, input.InsertText, input.InsertTextParams{Text: text})
}

// choose picks an option of a select element, by its value.
func (b browser) choose(selector css, value string) {
	b.t.Helper()
	b.await(ofElement(selector, fmt.Sprintf("e.value = %q, e.selectedIndex >= 0", value)))
}

// keys presses keys, one by one, in whatever has the focus.
func (b browser) keys(keys string) { b.t.Helper(); b.do(chromedp.KeyEvent(keys)) }
