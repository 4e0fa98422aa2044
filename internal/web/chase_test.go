package web_test

import (
	"fmt"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/testkit"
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

	b.click(`.chase a[href^="/chase?name"]`)
	b.fill("#f-budget", "0.001")
	b.click("form.panel button")
	b.expect(".move .problem", "over its budget of 0.001 ETH")
	b.await("document.documentElement.scrollWidth <= innerWidth")

	b.click(`.chase a[href^="/chase?end"]`)
	b.expect(".chase h2", "mine")
	b.click("button[name=remove]")
	if left := testkit.Must(apptest.Answer(t, a, chase.Draw, "")).Chases; len(left) > 0 {
		t.Errorf("%d chases are left", len(left))
	}
}
