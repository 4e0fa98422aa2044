package web_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/testkit"
)

// otherSecret is one for which the tests' clients have no cookie.
const otherSecret = "ANOTHERSECRETOFTWENTYSIXCH"

func TestOnlyTheOwnerGetsIn(t *testing.T) {
	t.Parallel()
	a := testkit.Must(session.OpenSample(t.Context(), time.Now))
	site := serveWith(t, a, otherSecret, nil)
	paths := []string{"/backup", "/export", "/sync/status", "/watch/status", "/complete?word=r", "/nowhere",
		"/?secret=", "/?secret=" + testSecret, "/?secret=" + otherSecret[1:], "/static/a/b"}
	for _, path := range views {
		paths = append(paths, path)
	}
	for _, path := range paths {
		r := send(t, site+path, nil)
		if r.status != http.StatusForbidden || !strings.Contains(r.body, "Open the address that cattery printed") {
			t.Errorf("%s: status %d", path, r.status)
		}
	}
	for _, path := range []string{"/kitty/5000001", "/sync", "/payments", "/static/base.css"} {
		if r := send(t, site+path, url.Values{"note": {"planted"}}); r.status/100 != 4 {
			t.Errorf("POST %s: status %d", path, r.status)
		}
	}
	if k := testkit.Must(apptest.Answer(t, a, browse.Show, session.KittyRef{ID: 5000001})).Kitty; k.Note != "" {
		t.Errorf("the note is %q", k.Note)
	}

	// A script needs neither cookies nor redirects.
	request := testkit.Must(http.NewRequest(http.MethodGet, site+"/?view=table&secret="+otherSecret, nil))
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body := string(testkit.Must(io.ReadAll(response.Body)))
	if !strings.Contains(body, "#5000") || strings.Contains(body, otherSecret) {
		t.Errorf("status %d: the view lacks kitties, or repeats the secret", response.StatusCode)
	}
	if cookie := response.Cookies()[0]; !cookie.HttpOnly || cookie.MaxAge != 0 {
		t.Errorf("the sample's cookie is %v", cookie)
	}
}

func TestThePrintedURLLetsABrowserInAndKeepsItInOtherCollections(t *testing.T) {
	t.Parallel()
	b, config := newBrowser(t), emptyConfig(t)
	first := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t))))
	start := func() (site, secret string) {
		a := testkit.Must(session.Open(t.Context(), config))
		secret = testkit.Must(a.PageSecret())
		return serveWith(t, a, secret, nil), secret
	}
	site, secret := start()
	b.open(site + "/files")
	b.expect("h1", "Open the address")
	b.open(site + "/files?secret=" + secret)
	b.await(`location.search === "" && document.querySelector("h1").innerText === "Files"`)

	restarted, _ := start()
	for _, bookmark := range []string{restarted, first} {
		b.open(bookmark + "/files")
		b.expect("h1", "Files")
	}
}
