package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/testkit"
)

func init() { views["ledger"] = "/ledger" }

func TestTheLedgerReachesBackAndIsDownloaded(t *testing.T) {
	t.Parallel()
	node := devnet.ForTest(t, devnet.RecordedGame())
	if err := node.Breed(1, 4); err != nil {
		t.Fatal(err)
	}
	a := testkit.Must(session.Open(t.Context(), emptyConfig(t, node.URL())))
	site := serve(t, a)
	testkit.Must(session.Do(t.Context(), a, hint.Input{hint.Wallet: devnet.Players["A"].String()}, follow.ParseSync, follow.Sync))
	shows := func(path string, parts ...string) {
		t.Helper()
		body := send(t, site+path, nil).body
		for _, part := range parts {
			if !strings.Contains(body, part) {
				t.Errorf("%s lacks %q:\n%s", path, part, body)
			}
		}
	}
	shows("/ledger?since=2020", "no such entry", "after block 11")
	if got := send(t, site+"/ledger", url.Values{"since": {"soon"}}); got.status != http.StatusBadRequest {
		t.Errorf("a wrong date gave status %d", got.status)
	}

	send(t, site+"/ledger", url.Values{"since": {"2020-01-01"}})
	awaitSync(t, site)
	shows("/ledger", "-0.008000", "with #4", "Transaction 0x")
	shows("/ledger?by=kind", ">breed<")
	shows("/ledger?by=kitty&page=9", "/ledger?kitty=1")
	shows("/ledger?year=2018", "no such entry")
	shows("/ledger?by=kind&csv=1", "breed,1,8000000000000000,0,0,0,-8000000000000000,0,0.008,0,0,0,-0.008\n")
	shows("/history", "Bred", "with #4")
}
