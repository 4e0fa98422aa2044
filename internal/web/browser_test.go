package web_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var screenshots = flag.String("screenshots", "", "save a picture of every view in this `directory`")

func TestEveryViewFitsADesktopAndAPhone(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	if err := a.AddSamplePast(t.Context()); err != nil {
		t.Fatal(err)
	}
	empty := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t))))
	addresses := map[string]string{"welcome": empty}
	for name, path := range views {
		addresses[name] = site + path
	}
	tab := newBrowser(t)
	for name, address := range addresses {
		t.Run(name, func(t *testing.T) {
			b := tab.in(t)
			b.open(address)
			for width, scheme := range map[int64]string{1280: "light", 390: "dark"} {
				b.resize(width)
				call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
					Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
				})
				if got := get(b, chromedp.Evaluate[int64]("document.documentElement.scrollWidth")); got > width {
					t.Errorf("%s is %d wide in a window of %d", name, got, width)
				}
				if width == 390 { // A tab without a window is told of no resizing.
					b.await(`dispatchEvent(new Event("resize")) &&
						[...document.querySelectorAll(".scroll:has(> table)")].every(e => e.scrollWidth <= e.clientWidth)`)
				}
				b.picture(name, width)
				b.checkUsable(name)
			}
		})
	}
}

// picture saves a screenshot, if the flag asks for them.
func (b browser) picture(name string, width int64) {
	if *screenshots == "" {
		return
	}
	file := filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, width))
	if err := os.WriteFile(file, get(b, chromedp.FullScreenshot(100)), 0o644); err != nil {
		b.t.Fatal(err)
	}
}

func TestSearchByKeyboardThenWriteANote(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/collection")
	b.fill("#f-q", "gen:0 ")
	b.keys("hidden:ragd")
	b.offers("hidden:ragdoll")
	b.expect(".menu small", "Fur, base")
	b.keys(kb.ArrowDown + kb.Tab)
	b.enter()
	want := testkit.Must(apptest.Ask(t, a, hint.Input{hint.Filter: "gen:0 hidden:ragdoll"}, browse.ParseList, browse.List))
	b.expect("#total", display.Plural(want.Total, "kitty"))
	first := apptest.Look(t, a, func(r *session.Reading) (id string, err error) {
		in := hint.Input{hint.Filter: "gen:0 hidden:ragdoll", hint.Limit: "1"}
		for k := range testkit.Must(session.Ask(t.Context(), r, in, browse.ParseList, browse.List)).Kitties {
			id = k.ID.String()
		}
		return id, nil
	})
	b.click(".card")
	b.expect("h1", first)
	b.expect(".grid tbody tr", "ragdoll")

	const hostile = `</textarea><img src=x onerror="throw 1">`
	b.fill("#f-name", hostile)
	b.fill("#f-tags", "keep")
	b.fill("#f-note", hostile)
	b.click("#save")
	b.expect("#saved", "Saved")
	b.expect("h1", hostile)
	b.holds("#f-note", hostile)
	b.open(site + "/?q=tag:keep")
	b.expect(".card", hostile)
}

func TestFromTheGeneMapToAPairAndAPlan(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/genes")
	b.click(`a.reachable[href$="EC19"]`)
	b.expect("#reading", "bubblegum")
	best := testkit.Must(apptest.Ask(t, a, hint.Input{hint.Target: "bubblegum"}, advise.ParseRecommend, advise.Recommend)).Pairs[0]
	b.click(".pairs .open")
	b.expect("#chance", display.Percent(best.Chance))
	b.expect(".couple", best.Matron.ID.String())
	b.expect(".mutation:has(.tag)", "bubblegum")

	b.click(`#views a[href="/plan"]`)
	b.fill("#f-target", "wingtips ")
	b.enter()
	plan := testkit.Must(apptest.Ask(t, a, hint.Input{hint.Target: "wingtips"}, advise.ParsePlan, advise.MakePlan))
	b.expect("#births", plan.Outlook.BirthsText())
	if n := b.count(".step"); n != len(plan.Steps) {
		t.Errorf("%d steps are drawn, want %d", n, len(plan.Steps))
	}
}

func TestSyncFromAnEmptyCollection(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	wallet := kitty.Address{0: 0xa1, 19: 1}
	kitties := sample.Family(1, 60, 10, 16)
	for i := range kitties {
		kitties[i].Owner = wallet
	}
	// The node holds its answers back until the test has seen the sync running.
	release := make(chan struct{})
	proxy := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(devnet.ForTest(t, devnet.Config{Kitties: kitties}).URL())))
	node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			proxy.ServeHTTP(w, r)
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(node.Close)
	site := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t, node.URL))))

	b.open(site)
	b.fill("#f-wallet", "0x1234")
	b.click(".welcome button")
	b.expect(".problem", "Not an address")
	b.fill("#f-wallet", wallet.String())
	b.click(".controls button")
	b.await(ofElement("#progress", "e.checkVisibility()"))
	close(release)
	b.expect("#result", "Synced 60 kitties in 1 wallet")
	b.click("#result a")
	b.expect(".overview", "60 kitties")
	b.click(".overview .next")
	b.click(`a[rel="next"]`)
	b.expect(".paging", "Page 2 of 2")
}
