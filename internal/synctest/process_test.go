// These tests cover syncs by the built command.

package synctest

import (
	"io"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

const key = "s3cretKey42"

// A game takes about 40 calls to sweep.
type game struct {
	*devnet.Node
	binary       string
	alices, bobs []kitty.Kitty
}

func TestSyncAsAProcess(t *testing.T) {
	binary := testkit.Build(t, "cattery/cmd/cattery")
	for name, test := range map[string]func(*testing.T, game){
		"ctrl-c":           func(t *testing.T, g game) { stopHalfWay(t, g, os.Interrupt) },
		"kill -9":          func(t *testing.T, g game) { stopHalfWay(t, g, os.Kill) },
		"a failure":        failHalfWay,
		"fail-over":        failOver,
		"two at once":      twoAtOnce,
		"an endless query": endlessQuery,
	} {
		t.Run(name, func(t *testing.T) {
			g := game{binary: binary, alices: spread(30, 1, 600, alice), bobs: spread(30, 2, 600, bob)}
			g.Node = devnet.ForTest(t, devnet.Config{Kitties: slices.Concat(g.alices, g.bobs), Supply: 18_000, GasCap: 2e6})
			test(t, g)
		})
	}
}

func stopHalfWay(t *testing.T, g game, signal os.Signal) {
	if signal == os.Interrupt && runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C on Windows")
	}
	u, p := newUser(t, g.binary), proxy.Start(t, g.URL())
	url := p.URL() + "/v3/" + key
	u.run("sync", alice.String(), "--rpc-url", url)
	wholeSweep, before := p.Counts().Calls, u.run("export").stdout.String()

	check(t, g.Transfer(g.alices[0].ID, devnet.Stranger))
	halfWay := make(chan struct{})
	p.Set(proxy.At(32, func() { close(halfWay) }), proxy.From(32, proxy.Hang))
	stopped := u.start("sync", bob.String(), "--rpc-url", url)
	<-halfWay
	check(t, stopped.Process.Signal(signal))
	if err := stopped.Wait(); err == nil || signal == os.Interrupt && !strings.Contains(stopped.stderr.String(), "interrupted") {
		t.Fatalf("the sync ended with %v: %s", err, &stopped.stderr)
	}
	hidesKey(t, u, stopped)
	if after := u.run("export").stdout.String(); after != before {
		t.Errorf("the collection changed from\n%s\nto\n%s", before, after)
	}

	// Among the ids that have been swept, a kitty arrives and goes straight to auction.
	check(t, g.Transfer(3, bob), g.List(3, kitty.Auction{Kind: kitty.Sale}))
	p.Set()
	resumed := u.run("sync", bob.String(), "--rpc-url", url)
	if !strings.Contains(resumed.stderr.String(), "going on with an interrupted sweep") {
		t.Errorf("the sync did not go on: %s", &resumed.stderr)
	}
	// A kill loses what came after the last save, and saves are rationed by the clock.
	if calls := p.Counts().Calls; signal == os.Interrupt && calls > wholeSweep-12 {
		t.Errorf("going on took %d calls, and a whole sweep %d", calls, wholeSweep)
	}
	u.has(g.alices[1:], g.bobs, []kitty.Kitty{testkit.Must(g.Kitty(3))})
	hidesKey(t, u, resumed)
}

func quotaSpent(c *proxy.Call) {
	c.Fail(http.StatusPaymentRequired, -32000, "no credit left for "+c.Request.RequestURI)
}

func failHalfWay(t *testing.T, g game) {
	u := newUser(t, g.binary)
	failed := u.start("sync", alice.String(), "--rpc-url", proxy.Start(t, g.URL(), proxy.From(30, quotaSpent)).URL()+"?key="+key)
	_ = failed.Wait()
	said := failed.stderr.String()
	if failed.ProcessState.ExitCode() != 1 || failed.stdout.Len() > 0 || !strings.Contains(said, "HTTP 402") || !strings.Contains(said, "hint: ") {
		t.Errorf("%v: %s%s", failed.ProcessState, &failed.stdout, said)
	}
	hidesKey(t, u, failed)
	u.has()

	if said := u.run("sync", alice.String(), "--rpc-url", g.URL()).stderr.String(); !strings.Contains(said, "going on") {
		t.Errorf("another node did not go on with the sweep: %s", said)
	}
	u.has(g.alices)
}

func failOver(t *testing.T, g game) {
	u := newUser(t, g.binary)
	broken, spent, sound := proxy.Start(t, g.URL(), proxy.Page(503)), proxy.Start(t, g.URL(), proxy.From(20, quotaSpent)), proxy.Start(t, g.URL())
	synced := u.run("sync", "--rpc-url", broken.URL()+"/"+key, alice.String(), "--rpc-url", spent.URL()+"/"+key, "--rpc-url", sound.URL()+"/"+key)
	u.has(g.alices)
	hidesKey(t, u, synced)
	if said := synced.stderr.String(); strings.Count(said, "; trying 127.0.0.1") != 2 || sound.Counts().Calls > 40 {
		t.Errorf("the last node got %d calls, after: %s", sound.Counts().Calls, said)
	}
}

// The first sync is held up in mid-sweep until the second has been stored.
func twoAtOnce(t *testing.T, g game) {
	u := newUser(t, g.binary)
	halfWay, overtaken := make(chan struct{}), make(chan struct{})
	release := sync.OnceFunc(func() { close(overtaken) })
	p := proxy.Start(t, g.URL(), proxy.At(20, func() { close(halfWay); <-overtaken }))
	defer release()
	slow := u.start("sync", alice.String(), "--rpc-url", p.URL())
	<-halfWay
	check(t, g.Transfer(g.alices[0].ID, bob))
	u.run("sync", bob.String(), "--rpc-url", g.URL())
	u.run("note", "1", "written meanwhile", "--offline")
	release()
	if err := slow.Wait(); err != nil {
		t.Fatalf("%v: %s", err, &slow.stderr)
	}
	u.has(g.alices, g.bobs)
	if exported := u.run("export").stdout.String(); !strings.Contains(exported, "written meanwhile") {
		t.Errorf("the note was lost: %s", exported)
	}
}

func endlessQuery(t *testing.T, g game) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C on Windows")
	}
	u := newUser(t, g.binary)
	u.run("sync", alice.String(), "--rpc-url", g.URL())
	for says, stop := range map[string]func(*process, io.Closer) error{
		"":                       func(_ *process, pipe io.Closer) error { return pipe.Close() },
		"cattery: interrupted\n": func(p *process, _ io.Closer) error { return p.Process.Signal(os.Interrupt) },
	} {
		p := u.command("sql", "--csv", "WITH RECURSIVE n (x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT x FROM n")
		p.Stdout = nil
		pipe := testkit.Must(p.StdoutPipe())
		check(t, p.Start())
		testkit.Must(pipe.Read(make([]byte, 1)))
		check(t, stop(p, pipe))
		_, _ = io.Copy(io.Discard, pipe)
		_ = p.Wait()
		if left := testkit.Must(os.ReadDir(u.dir)); p.stderr.String() != says || !p.ProcessState.Exited() || len(left) != 1 {
			t.Errorf("it ended with %v and %q, and left %v", p.ProcessState, &p.stderr, left)
		}
	}
}

func hidesKey(t *testing.T, u user, p *process) {
	t.Helper()
	if said := p.stdout.String() + p.stderr.String(); strings.Contains(said, key) {
		t.Errorf("the key was shown: %s", said)
	}
	if strings.Contains(string(u.files()), key) {
		t.Error("the key was stored")
	}
}
