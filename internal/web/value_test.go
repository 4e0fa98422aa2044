package web_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/devnet"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func init() {
	views["value"], views["value-of-a-kitty"], views["spare"] = "/value", "/value?a=5000001", "/spare"
	views["sales"] = "/sales"
}

func TestValueAndSpareShowWhatTheCommandsSay(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	portfolio := testkit.Must(apptest.Ask(t, a, hint.Input{}, value.ParsePortfolio, value.OfCollection))
	best := fmt.Sprint(uint32(*portfolio.Best[0].ID))
	valuation := testkit.Must(apptest.Ask(t, a, hint.Input{hint.Kitty: best}, session.ParseKitty, value.OfKitty))

	spares := apptest.Look(t, a, func(r *session.Reading) (value.Spares, error) {
		return value.Spare(t.Context(), r, session.Window{})
	})
	for path, says := range map[string][]string{
		"/value":           {portfolio.Summary()[1], portfolio.Floors[0].Label, `href="/value?a=` + best + `"`},
		"/value?a=" + best: append(valuation.Loss.Sentences(), valuation.Conclusion(), valuation.Features[0].Label, "<circle"),
		"/sales?q=gen:0":   {"24 sales, half of them", "<circle"},
		"/?q=is:notable":   {"★ generation 0"},
		"/?q=is:spare":     {display.Plural(spares.Total, "kitty")},
		"/spare":           {spares.Summary()},
		"/kitty/" + best:   {`href="/value?a=` + best + `"`},
	} {
		body := html.UnescapeString(send(t, site+path, nil).body)
		for _, words := range says {
			if !strings.Contains(body, words) {
				t.Errorf("%s lacks %q", path, words)
			}
		}
	}
}

func TestSalesComeFromAFileAndFromTheChain(t *testing.T) {
	t.Parallel()
	game := devnet.ForTest(t, devnet.RecordedGame())
	price := testkit.Ether("0.25")
	apptest.Steps(t, game.List(1, kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}), game.Buy(1, devnet.Players["B"]))
	file := filepath.Join(t.TempDir(), "sales.csv")
	apptest.Steps(t, os.WriteFile(file, []byte("id,sold_at,price_eth\n2,2019-02-01,0.5\n"), 0o600))

	b := newBrowser(t)
	b.open(serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t, game.URL())))) + "/sales?since=2019")
	b.click("button[formmethod]")
	b.expect(".sales", "0.25 ETH")
	b.do(chromedp.SetUploadFiles(css("#f-file"), []string{file}))
	b.click("[enctype] button")
	b.expect("#total", "2 sales")
	b.click(`button[name="forget-files"]`)
	b.expect("#result", "Deleted 1 sale")
}
