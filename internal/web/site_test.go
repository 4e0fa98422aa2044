// This file has the helpers that serve a collection to a test, and ask it for a page without a browser.

package web_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/testkit"
	"cattery/internal/web"
)

// serve serves a collection until the test ends, and returns its URL.
func serve(tb testing.TB, a *session.Session) string { return serveWith(tb, a, testSecret, nil) }

// testSecret is that of every site. Each browser and [http.DefaultClient] have its cookie from the start.
const testSecret = "THESECRETOFALLTHETESTSITES"

func init() {
	http.DefaultClient.Jar = testkit.Must(cookiejar.New(nil))
	for _, host := range []string{"127.0.0.1", "localhost"} {
		http.DefaultClient.Jar.SetCookies(&url.URL{Scheme: "http", Host: host}, []*http.Cookie{web.OwnerCookie(testSecret)})
	}
}

// serveWith is serve with a secret, and a watch that may be nil.
func serveWith(tb testing.TB, a *session.Session, secret string, watch *follow.WatchRequest) string {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(tb.Context())
	done := make(chan error)
	go func() { done <- web.Serve(ctx, listener, a, secret, watch) }()
	tb.Cleanup(func() {
		stop()
		if err := errors.Join(<-done, a.Close()); err != nil {
			tb.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

func serveSample(t *testing.T) (*session.Session, string) {
	a := testkit.Must(session.OpenSample(t.Context(), time.Now))
	a.FindSpare = value.SpareIDs
	return a, serve(t, a)
}

// emptyConfig is offline unless it is given a node.
func emptyConfig(tb testing.TB, nodes ...string) session.Config {
	return session.Config{DB: filepath.Join(tb.TempDir(), "cattery.db"), RPCURLs: nodes, Offline: len(nodes) == 0, Now: time.Now}
}

// patience is how long a test waits for anything, which must be enough on a loaded machine.
const patience = time.Minute

// eventually waits for something that happens outside the browser.
func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("waited in vain for %s", what)
		}
	}
}

// awaitSync waits until a site runs no sync.
func awaitSync(tb testing.TB, site string) {
	tb.Helper()
	eventually(tb, "the end of the sync", func() bool {
		return strings.Contains(send(tb, site+"/sync/status", nil).body, `"running":false`)
	})
}

type reply struct {
	status int
	header http.Header
	body   string
}

// send gets a URL, or posts the form if there is one. Headers are name, value, name, value.
func send(tb testing.TB, address string, form url.Values, headers ...string) reply {
	request := testkit.Must(http.NewRequestWithContext(tb.Context(), http.MethodGet, address, strings.NewReader(form.Encode())))
	if form != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, string(testkit.Must(io.ReadAll(response.Body)))}
}
