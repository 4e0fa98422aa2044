package web_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/testkit"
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
