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

	wrong := url.Values{"price": {"1"}, "kitty": {"7"}, "paid": {"lots"}}
	if got := send(t, site+"/ledger", wrong); got.status != http.StatusBadRequest {
		t.Errorf("a wrong price gave status %d", got.status)
	}
	send(t, site+"/ledger", url.Values{"price": {"1"}, "kitty": {"7"}, "paid": {"0.5"}, "on": {"2018-01-02"}})
	shows("/ledger?year=2018", "by your own word", "Download 2018 for Koinly")
	shows("/ledger", "1 breeding as a plain cost")
	name := send(t, site+"/ledger?kitty=7&csv=1", nil).header.Get("Content-Disposition")
	if !strings.Contains(name, "kitty-7-all-years") {
		t.Errorf("one kitty's entries are downloaded as %s", name)
	}
	file := send(t, site+"/ledger?year=2018&csv=1&layout=koinly", nil)
	name = file.header.Get("Content-Disposition")
	if !strings.Contains(name, "koinly-2018.csv") || !strings.Contains(file.body, "0.5,ETH,1.0,NFT1") {
		t.Errorf("got %s:\n%s", name, file.body)
	}
}
