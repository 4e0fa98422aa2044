package web_test

import (
	"testing"
	"time"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestAWatchedPageUpdatesAndKeepsWhatIsBeingTyped(t *testing.T) {
	t.Parallel()
	b, wallet, kitties := newBrowser(t), kitty.Address{19: 1}, sample.Family(1, 3, 3, 16)
	kitties[0].Owner, kitties[1].Owner = wallet, wallet
	game := devnet.ForTest(t, devnet.Config{Kitties: kitties})
	a := testkit.Must(session.Open(t.Context(), emptyConfig(t, game.URL())))
	testkit.Must(follow.Sync(t.Context(), a, follow.SyncRequest{Wallets: []kitty.Wallet{{Address: wallet}}}))

	site := serveWith(t, a, testSecret, &follow.WatchRequest{Every: 100 * time.Millisecond})

	b.open(site + "/collection")
	b.fill("input[name=q]", "half a wor")
	if err := game.Transfer(3, wallet); err != nil {
		t.Fatal(err)
	}
	b.await(`document.querySelector('#view a[href^="/kitty/3"]') !== null`)
	b.await(`document.activeElement.name === "q" && document.activeElement.value === "half a wor"`)
	b.expect("#watching", "#3")

	// A link keeps the focus when it is drawn again, and on a phone the news takes two lines at most.
	b.resize(390)
	b.await(ofElement(`.card[href="/kitty/2"]`, "(e.focus(), e.dataset.old = true)"))
	if err := game.Transfer(3, devnet.Stranger); err != nil {
		t.Fatal(err)
	}
	b.await(`!document.querySelector('.card[href="/kitty/3"]') && document.activeElement.matches('[href="/kitty/2"]:not([data-old])')`)
	b.await(ofElement("#watching", `e.querySelectorAll("li").length > 1 && e.offsetHeight < 60`))
	b.picture("news", 390)
	b.resize(1280)
	b.picture("news", 1280)
	b.click("#watching a")
	b.expect("#news li", "Sent away: #3")
	b.lacks("First with a gene: #3") // which is no longer true

	b.open(site + "/kitty/1")
	b.fill("textarea", "an unsaved note")
	if err := game.List(1, kitty.Auction{Kind: kitty.Sale}); err != nil {
		t.Fatal(err)
	}
	b.await(`/for.sale/i.test(document.getElementById("view").innerText)`)
	b.await(`document.activeElement.value === "an unsaved note" && document.querySelectorAll("textarea").length === 1`)
}
