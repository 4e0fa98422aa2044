package web

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"cattery/internal/app/session"
	"cattery/internal/progress"
	"cattery/internal/testkit"
)

func TestProgressArrivesBeforeTheWorkEnds(t *testing.T) {
	t.Parallel()
	a := testkit.Must(session.OpenSample(t.Context(), time.Now))
	defer a.Close()
	seen := make(chan struct{})
	slow := with(func(p *page) error {
		time.Sleep(quietTime)
		progress.Report(p.ctx, "working", 1, 4)
		<-seen
		return nil
	})
	site := httptest.NewServer((&server{session: a, sync: &syncJob{}}).handler(view{name: "missing"}, slow))
	defer site.Close()
	response, err := http.Get(site.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body := bufio.NewReader(response.Body)
	for line := ""; !strings.Contains(line, "Working: 25%"); {
		line = testkit.Must(body.ReadString('\n'))
	}
	close(seen)
	rest := string(testkit.Must(io.ReadAll(body)))
	if strings.Contains(rest, "<head>") || !strings.Contains(rest, "<h1>") || !strings.Contains(rest, "</html>") {
		t.Errorf("the rest of the page is %s", rest)
	}
}
