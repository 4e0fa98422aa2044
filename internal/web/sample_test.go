package web_test

import (
	"strings"
	"testing"
)

func TestTheSampleHasACompleteCensusAndBooks(t *testing.T) {
	s, site := serveSample(t)
	if err := s.AddSamplePast(t.Context()); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"/census":        "The census has all 10,200 kitties of the game",
		"/kitty/4990001": "Genes",
		"/?q=jewel:any":  "/kitty/5000",
		"/ledger":        "/kitty/5000",
		"/history":       "Sold",
	} {
		if got := send(t, site+path, nil); got.status != 200 || !strings.Contains(got.body, want) {
			t.Errorf("%s gave status %d, and lacks %q", path, got.status, want)
		}
	}
}
