package web_test

import (
	"fmt"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func init() { views["chase"] = "/chase" }

func TestAChaseIsStartedChangedAndEndedOnThePage(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	b := newBrowser(t)
	b.resize(390)
	b.open(site + "/chase")
	b.fill("#f-name", "<i>mine</i>")
	b.fill("#f-target", "ragdol")
	b.click("form.panel button")
	b.expect(".problem", "ragdol")
	b.fill("#f-target", "ragdoll bubblegum")
	b.click("form.panel button")
	b.expect(".chase h2", "<i>mine</i>")

	move := testkit.Must(apptest.Answer(t, a, chase.Draw, "")).Chases[0].Now[0]
	prepare := fmt.Sprintf(`.move a[href="/prepare?a=%d&action=breed&b=%d"]`, move.Matron, move.Sire)
	if n := b.count(css(prepare)); n != 1 {
		t.Errorf("%d buttons breed the advised pair", n)
	}

	b.expect(".left", "births")

	b.click(`.chase a[href^="/chase?name"]`)
	b.fill("#f-budget", "0.001")
	b.click("form.panel button")
	b.expect(".move .problem", "over its budget of 0.001 ETH")
	b.expect(".chase", "would be enough nine times in ten")
	b.await("document.documentElement.scrollWidth <= innerWidth")

	b.fill("#f-name", "<I>mine</I>")
	b.fill("#f-target", "ragdoll bubblegum")
	b.click("form.panel button")
	b.expect(".problem", "already")
	b.click(".problem a")
	b.holds("#f-budget", "0.001")
	b.fill("#f-budget", "")
	b.click("form.panel button")
	b.lacks("over its budget")

	b.click(`.chase a[href^="/chase?end"]`)
	b.expect(".chase h2", "mine")
	b.click("button[name=remove]")
	if left := testkit.Must(apptest.Answer(t, a, chase.Draw, "")).Chases; len(left) > 0 {
		t.Errorf("%d chases are left", len(left))
	}
}

// A page that answered a form could not be drawn again after each block.
func TestEverySaveOfAChaseLeadsBackToTheBoard(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/chase?name=dali&target=ragdoll") // On the command line, this name gets a note.
	b.click("form.panel button")
	b.await(`performance.getEntriesByType("navigation")[0].redirectCount === 1`)
	b.expect(".chase h2", "dali")
}

func TestABirthTakesThreeClicksOnTheBoard(t *testing.T) {
	t.Parallel()
	config := devnet.Config{Kitties: []kitty.Kitty{testkit.FurKitty(1, 4, 4, 4, 15), testkit.FurKitty(2, 4, 4, 4, 15)}}
	config.Kitties[0].Owner, config.Kitties[1].Owner = devnet.Players["A"], devnet.Players["A"]
	_, c, _ := openCheckout(t, config)
	c.start("", walletSettings{})
	c.open(c.site + "/chase?name=fluff&target=ragdoll")
	c.click("form.panel button")
	c.expect(".left", "births")
	c.expect(".move", "pays the birth fee of 0.008 ETH")
	c.picture("chase-move", 1280)

	c.press()
	c.expect(".chase", "is pregnant by")
	c.picture("chase-waiting", 1280)
	c.must(c.node.Mine(10))
	c.click("button[name=sync]")
	c.expect(".birth .summary", "birth")
	c.picture("chase-birth", 390)
	c.press()
	c.expect(".chase .born, .chase .lead:not(.birth, .move)", "#3") // as its latest kitten, or as its winner
	c.await(`location.pathname === "/chase"`)
	c.picture("chase-born", 1280)
	c.wantPrompts(2)
}

func TestTheBoardBuysForTheMateAndOutlastsAListingThatIsGone(t *testing.T) {
	t.Parallel()
	price := testkit.Ether("0.001")
	kitties := []kitty.Kitty{testkit.FurKitty(1, 4, 15, 4, 4), testkit.FurKitty(2, 4, 15, 15, 15), testkit.FurKitty(3, 4, 15, 4, 4)}
	for i, owner := range []string{"B", "C", "C"} {
		if kitties[i].Owner = devnet.Players[owner]; owner == "C" {
			kitties[i].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}
		}
	}
	_, c, _ := openCheckout(t, devnet.Config{Kitties: kitties})
	c.start("", walletSettings{})
	c.open(c.site + "/chase?name=fluff&target=ragdoll&market=1")
	c.click("form.panel button")
	c.expect(".move .summary", devnet.Players["B"].String()+" buys #2")

	c.must(c.node.Cancel(2))
	c.open(c.site + "/chase")
	c.expect(".move .blockers", "#2 is no longer for sale")
	c.click(".move button[name=sync]")
	c.expect(".move .summary", devnet.Players["B"].String()+" buys #3")

	c.open(c.site + "/pair?a=1&b=3")
	c.click("a.act")
	c.expect(".summary", devnet.Players["B"].String()+" buys #3")
}

func TestTheBoardShowsOnlyThePurchaseThatEndsAChase(t *testing.T) {
	t.Parallel()
	price := testkit.Ether("0.001")
	kitties := []kitty.Kitty{testkit.FurKitty(1, 4, 15, 4, 4), testkit.FurKitty(2, 15, 15, 15, 15)}
	kitties[0].Owner, kitties[1].Owner = devnet.Players["B"], devnet.Players["C"]
	kitties[1].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}
	_, c, _ := openCheckout(t, devnet.Config{Kitties: kitties})
	c.start("", walletSettings{})
	c.open(c.site + "/chase?name=fluff&target=ragdoll&market=1")
	c.click("form.panel button")
	c.expect(".move .summary", "buys #2")
	c.expect(".left", "0.001 ETH")
	if n := c.count(css(".move > .controls .mini")); n != 1 {
		t.Errorf("the move shows %d kitties", n)
	}
}
