package web_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/testkit"
)

func init() { views["remove"] = "/remove?a=1" }

func TestRemoveAsksBeforeANameIsLost(t *testing.T) {
	t.Parallel()
	a := testkit.Must(session.Open(t.Context(), emptyConfig(t)))
	site := serve(t, a)
	const file = "id,name,genes\n1001,Tom,aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff\n"
	open := func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(file)), nil }
	testkit.Must(browse.Import(t.Context(), a, []string{"kitties.csv"}, open, false))
	for _, step := range []struct {
		path   string
		form   url.Values
		status int
		says   string
	}{
		{"/kitty/1001", nil, http.StatusOK, `href="/remove?a=1001"`},
		{"/remove?a=1001", nil, http.StatusOK, `value="1001"`},
		{"/remove", url.Values{"a": {"1001"}}, http.StatusConflict, "With their names, tags and notes” to remove it"},
		{"/remove", url.Values{"a": {"1001"}, "force": {"1"}}, http.StatusOK, "Removed 1 kitty"},
		{"/kitty/1001", nil, http.StatusNotFound, "1001"},
	} {
		if got := send(t, site+step.path, step.form); got.status != step.status || !strings.Contains(got.body, step.says) {
			t.Fatalf("%s %v: status %d, want %d and %q in:\n%s", step.path, step.form, got.status, step.status, step.says, got.body)
		}
	}
}
