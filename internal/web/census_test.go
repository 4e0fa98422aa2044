package web_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
)

func init() { views["census"] = "/census" }

func wantOnPage(t *testing.T, r reply, status int, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if r.status != status || !strings.Contains(r.body, part) {
			t.Errorf("got status %d, want %d and %q in:\n%.3000s", r.status, status, part, r.body)
		}
	}
}

func TestTheCensusIsTakenOnThePageAndEveryViewUsesIt(t *testing.T) {
	t.Parallel()
	node := devnet.ForTest(t, devnet.Config{Supply: 900})
	site := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t, node.URL()))))
	wantOnPage(t, send(t, site+"/?game=1", nil), http.StatusBadRequest, `needs a census`, `href="/census"`)
	wantOnPage(t, send(t, site+"/census", url.Values{}), http.StatusOK, "900 kitties added", "all 900 kitties of the game")

	// Kitty 101 is the first that can have jewels, so all of its own are diamonds.
	parent := testkit.Must(node.Kitty(900)).Parents.Value.Matron
	for path, want := range map[string][]string{
		"/kitty/101":                      {"◆ diamond", "its own discovery", "site is the authority", "Shown by"},
		"/kitty/" + parent.String()[1:]:   {`href="/kitty/900"`},
		"/?game=1&q=id:101+jewel:diamond": {"1 kitty", "◆ diamond", "Rarest: "},
		"/?game=1&sort=rarity&view=table": {"900 kitties", ">Rarest<"},
		"/pair?a=101&b=102":               {"Jewels for the kitten", "from #101"},
		"/fancies":                        {"are left"},
		"/census":                         {"Jewels still to be had", "Every gene"},
		"/audit?run=1":                    {"agrees on all 64 births", "<th scope=\"row\">2017"},
	} {
		wantOnPage(t, send(t, site+path, nil), http.StatusOK, want...)
	}
}

func TestACensusCanBeUploaded(t *testing.T) {
	t.Parallel()
	site := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t))))
	upload := func(text string) reply {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		testkit.Must(io.WriteString(testkit.Must(form.CreateFormFile("file", "game.csv")), text))
		form.Close()
		response, err := http.Post(site+"/census", form.FormDataContentType(), &body)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return reply{status: response.StatusCode, body: string(testkit.Must(io.ReadAll(response.Body)))}
	}
	const genes = "aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff"
	if r := upload("id,genes\n1001," + genes); !strings.Contains(r.body, "game.csv, line 2: kitty #1001 lacks") {
		t.Errorf("a kitty without a birth gave %d:\n%s", r.status, r.body)
	}
	wantOnPage(t, upload("id,gen,matron_id,sire_id,birthdate,genes\n1001,0,,,2017-11-23,"+genes), http.StatusOK,
		"1 kitty added", "the census is incomplete")
}

func TestAQueryOfAnIncompleteCensusSaysSo(t *testing.T) {
	a := apptest.OpenEmpty(t)
	file := apptest.Opener("id,gen,matron_id,sire_id,birthdate,genes\n7,0,0,0,2018-01-01," + testkit.FurKitty(7, 1, 2, 3, 4).Genes.String())
	testkit.Must(follow.TakeCensus(t.Context(), a, follow.CensusRequest{Files: []string{"game.csv"}, Open: file}))
	site := serve(t, a)
	for query, warns := range map[string]bool{"SELECT+*+FROM+game_kitties": true, "SELECT+*+FROM+kitties": false} {
		if body := send(t, site+"/sql?query="+query, nil).body; strings.Contains(body, "the census is incomplete") != warns {
			t.Errorf("%s: %s", query, body)
		}
	}
}
