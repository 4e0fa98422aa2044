package web_test

import (
	"net/http"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/app/status"
)

func TestThePageOpensOnTheStatusAndEachStepLeadsOn(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	s := apptest.Look(t, a, func(r *session.Reading) (status.Status, error) { return status.Read(t.Context(), r) })
	b := newBrowser(t)
	b.open(site)
	b.expect(".purpose", "CryptoKitties")
	lines := 0
	for _, section := range s.Screen {
		for _, line := range section.Lines {
			b.expect(".overview", line.Message)
			lines++
		}
	}
	if steps := b.count(".overview li > :is(.next, .act)"); lines == 0 || steps != lines {
		t.Errorf("%d lines have %d steps", lines, steps)
	}
	b.click(".overview section:last-child .next")
	b.expect(".pairs", s.Goals[0].Matron.ID.String())
}

func TestASearchAtTheRootStaysASearch(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	wantOnPage(t, send(t, site+"/?q=id:1", nil), http.StatusOK, "0 kitties", `<a href="/collection">Clear the search`)
}
