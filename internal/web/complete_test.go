// This file tests the menu that completes a word, static/complete.js.

package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// offers waits until the menu of completions has just some words, which are parted by spaces.
func (b browser) offers(words string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`[...document.querySelectorAll(".menu li")].map(e => e.dataset.word).join(" ") === %q`, words))
}

// holdReplies keeps each reply from the page's scripts until the test calls release(), which settles once they have it.
const holdReplies = `{
  const realFetch = fetch, held = [];
  window.fetch = (address) => new Promise(resolve => held.push(async () => {
    const value = await (await realFetch(address)).json();
    resolve({ json: () => value });
    await new Promise(resolve => setTimeout(resolve));
  }));
  window.release = async () => { for (const reply of held.splice(0).reverse()) await reply(); return true };
}`

func TestTheMenuOffersOnlyWhatFitsTheWordAtTheCaret(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/collection")
	b.fill("#f-q", "is:")
	b.expect(".menu", "is:resting")
	b.do(chromedp.Evaluate[chromedp.Void](holdReplies))

	// The server is slow. A key drops the words that no longer fit, and the choice that was made before it.
	b.keys(kb.ArrowDown + "re")
	b.offers("is:ready is:resting")
	if b.count(".menu [aria-selected=true]") != 0 {
		t.Error("Enter would take a word that was chosen before the last key")
	}

	// The replies come newest first. They change neither the words nor the choice that was made meanwhile.
	b.keys(kb.ArrowDown + kb.ArrowDown)
	b.await("release()")
	b.keys(kb.Tab)
	b.holds("#f-q", "is:resting ")

	b.keys("tier:m")
	b.await("release()")
	b.offers("tier:m1 tier:m2 tier:m3 tier:m4")
	b.keys(kb.Home)
	b.offers("")
}
