// This file syncs everything through three default nodes, with every combination of what may be wrong with them.

package follow

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"cattery/internal/app/apptest"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A condition is how one node is doing.
type condition struct {
	name    string
	faults  func() []proxy.Fault
	archive bool   // it gives old logs, receipts and state
	fault   string // what the error must say of it, if it cannot serve at all
}

var conditions = []condition{
	{name: "blocked", fault: "HTTP 429", faults: func() []proxy.Fault { return []proxy.Fault{proxy.Busy(0)} }},
	{name: "dead", fault: "HTTP 503", faults: func() []proxy.Fault { return []proxy.Fault{proxy.Page(503)} }},
	{name: "throttled", archive: true, faults: func() []proxy.Fault {
		return []proxy.Fault{proxy.CallsPer(time.Minute, 30, proxy.Busy(0))}
	}},
	{name: "pruned", faults: func() []proxy.Fault {
		gone := proxy.Error(http.StatusForbidden, -32602, "Archive requests require a personal token")
		return []proxy.Fault{proxy.KeepState(16, gone), proxy.KeepLogs(16, gone), proxy.KeepReceipts(16)}
	}},
	{name: "cut by a gateway", archive: true, faults: func() []proxy.Fault {
		return []proxy.Fault{proxy.WorkLimit(6000*3780, proxy.Page(502))} // the gas of a sweep of 6,000 ids
	}},
	{name: "healthy", archive: true, faults: func() []proxy.Fault { return nil }},
}

// A nodeTrial is a collection that was synced some blocks ago, and what a healthy node makes of it now.
type nodeTrial struct {
	b               *testing.B
	game            *devnet.Node
	folder          string
	contents, books string
}

// BenchmarkDefaultNodes keeps the real waits, so its syncs run side by side. Each adds a wallet, reads the market and the
// census, and brings up the books of a wallet that played 40 blocks ago.
func BenchmarkDefaultNodes(b *testing.B) {
	config := marketGame(100, 6500)
	config.Archive, config.Kitties[10].Owner = true, kitty.Address{19: 3}
	trial := nodeTrial{b: b, game: devnet.ForTest(b, config), folder: b.TempDir()}
	first := testkit.Must(session.Open(b.Context(), session.Config{
		DB: filepath.Join(trial.folder, "cattery.db"), RPCURLs: []string{trial.game.URL()}, Now: time.Now,
	}))
	testkit.Must(Sync(b.Context(), first, SyncRequest{Wallets: everything.Wallets}))
	apptest.Steps(b, first.Close(), trial.game.Breed(1, 2), trial.game.Buy(12, holder), trial.game.Buy(10, seller), trial.game.Mine(40))
	healthy, err := trial.sync(trial.game.URL())
	apptest.Steps(b, err)
	trial.contents, trial.books = contents(b, healthy), booksOf(b, healthy)

	for b.Loop() {
		var group errgroup.Group
		group.SetLimit(32)
		var failed, mostCalls atomic.Int64
		n := len(conditions)
		for i := range n * n * n {
			group.Go(func() error {
				calls, served := trial.check(conditions[i/n/n], conditions[i/n%n], conditions[i%n])
				if !served {
					failed.Add(1)
				} else if calls > mostCalls.Load() {
					mostCalls.Store(calls)
				}
				return nil
			})
		}
		apptest.Steps(b, group.Wait())
		b.ReportMetric(float64(n*n*n)-float64(failed.Load()), "served")
		b.ReportMetric(float64(failed.Load()), "errors")
		b.ReportMetric(float64(mostCalls.Load()), "most-calls")
	}
}

// sync brings a copy of the collection up to date, with no node named.
func (t *nodeTrial) sync(defaults ...string) (*session.Session, error) {
	folder := t.b.TempDir()
	if err := os.CopyFS(folder, os.DirFS(t.folder)); err != nil {
		return nil, err
	}
	s := apptest.Open(t.b, session.Config{DB: filepath.Join(folder, "cattery.db"), DefaultURLs: defaults, Now: time.Now})
	_, err := Sync(t.b.Context(), s, SyncRequest{Wallets: []kitty.Wallet{{Address: kitty.Address{19: 3}}}, All: true})
	return s, err
}

// check syncs through nodes in some conditions, and holds the outcome to what they allow.
func (t *nodeTrial) check(nodes ...condition) (calls int64, served bool) {
	var names, urls, faults []string
	var proxies []*proxy.Proxy
	for _, node := range nodes {
		p := proxy.Start(t.b, t.game.URL(), node.faults()...)
		names, urls, proxies = append(names, node.name), append(urls, p.URL()), append(proxies, p)
		if node.fault != "" {
			faults = append(faults, strings.TrimPrefix(p.URL(), "http://")+": "+node.fault)
		}
	}
	s, err := t.sync(urls...)
	switch {
	case len(faults) == len(nodes):
		if slices.ContainsFunc(faults, func(fault string) bool { return !strings.Contains(fmt.Sprint(err), fault) }) {
			t.b.Errorf("%q gave %v, want %q", names, err, faults)
		}
	case err != nil:
		t.b.Errorf("%q gave %v", names, err)
	case contents(t.b, s) != t.contents:
		t.b.Errorf("%q gave other kitties than a healthy node", names)
	case (booksOf(t.b, s) == t.books) != slices.ContainsFunc(nodes, func(c condition) bool { return c.archive }):
		t.b.Errorf("%q gave the books\n%s\nand a healthy node\n%s", names, booksOf(t.b, s), t.books)
	}
	for _, p := range proxies {
		calls += int64(p.Counts().Calls)
	}
	return calls, err == nil
}

func booksOf(tb testing.TB, s *session.Session) string {
	return string(testkit.Must(json.Marshal(testkit.Must(apptest.Answer(tb, s, ledger.Read, ledger.Request{})).Entries)))
}
