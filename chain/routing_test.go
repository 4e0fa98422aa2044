// These tests cover giving work to whichever node can do it, and in a form and size that the node takes.

package chain

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cattery/internal/books"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
)

func hostOf(p *proxy.Proxy) string { return strings.TrimPrefix(p.URL(), "http://") }

// blockedFor answers HTTP 429, without a Retry-After, for a time from the fourth call on.
func blockedFor(d time.Duration) proxy.Fault {
	var until atomic.Pointer[time.Time]
	return proxy.From(4, func(c *proxy.Call) {
		if until.CompareAndSwap(nil, new(time.Now().Add(d))); time.Now().Before(*until.Load()) {
			proxy.Busy(0)(c)
		}
	})
}

// The usual patience is 30 s, so two of them stand for the minute of a rate limit.
func TestARateLimitIsWaitedOutOrPassedOver(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	limited := proxy.Start(t, w.URL(), blockedFor(3*quick))
	c := dialWith(t, Options{patience: quick}, closedPort(t), limited.URL())
	w.mustSync(c, requestFor(alice))
	contains(t, c.told(), "HTTP 429", "waiting up to")

	limited.Set(proxy.Busy(0))
	spare := proxy.Start(t, w.URL())
	c = dialWith(t, Options{patience: quick}, limited.URL(), spare.URL())
	w.mustSync(c, requestFor(alice))
	if hosts := c.Hosts(); !slices.Equal(hosts, []string{hostOf(spare)}) || strings.Contains(c.told(), "waiting") {
		t.Errorf("used %v; was told %q", hosts, c.told())
	}
	limited.Set()
	spare.Set()
	time.Sleep(2 * quick)
	if w.mustSync(c, requestFor(alice)); spare.Counts().Calls > 0 {
		t.Error("the work did not go back to the first node")
	}
}

var lastRange = regexp.MustCompile(`(00[0-9a-f]{6})(00[0-9a-f]{6})"}$`)

// idsIn returns how many ids are in the range that ends a request to the scanner.
func idsIn(c *proxy.Call) int64 {
	ends := lastRange.FindStringSubmatch(strings.Replace(string(c.Params[0]), `,"gas":"0x2faf080"`, "", 1))
	if ends == nil {
		return 0
	}
	return testkit.Must(strconv.ParseInt(ends[2], 16, 64)) - testkit.Must(strconv.ParseInt(ends[1], 16, 64)) + 1
}

func TestRepeatedFaultsOfAnyKindShrinkACall(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 700})
	for name, refusal := range map[string]proxy.Fault{
		"502": proxy.Page(502), "403": proxy.Page(403), "429": proxy.Busy(0), "dropped": proxy.Drop,
		"unknown words": proxy.Error(ok, -32000, "something went wrong"),
	} {
		t.Run(name, func(t *testing.T) {
			var refused atomic.Int32
			p := proxy.Start(t, w.URL(), proxy.On("eth_call", func(c *proxy.Call) {
				if idsIn(c) > 400 {
					refused.Add(1)
					refusal(c)
				}
			}))
			c, keeper := dialWith(t, Options{patience: quick}, p.URL()), &birthsKeeper{}
			w.in(t).mustSync(c, requestFor(alice))
			check(t, keeper.read(t.Context(), c))
			if keeper.mustMatch(w.in(t)); refused.Load() == 0 || refused.Load() > 30 {
				t.Errorf("%d calls were refused", refused.Load())
			}
		})
	}
}

func TestANodeThatRefusesACallWithoutTo(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 700})
	market := requestFor(alice)
	market.Market = true
	for _, refusal := range []proxy.Fault{
		proxy.Error(ok, -32602, "missing field `to`"), proxy.Error(ok, -32603, "Internal error"), proxy.Page(403), proxy.Result(`"0x"`),
	} {
		p, keeper := proxy.Start(t, w.URL(), proxy.NeedsTo(refusal)), &birthsKeeper{}
		c := dial(t, p.URL())
		w.mustSync(c, market)
		check(t, keeper.read(t.Context(), c))
		if keeper.mustMatch(w); p.Counts().Calls > 30 || c.told() != "" {
			t.Errorf("made %d calls; was told %q", p.Counts().Calls, c.told())
		}
		p.Set(proxy.NeedsTo(refusal), proxy.NoOverrides(refusal))
		w.mustSync(dialWith(t, Options{patience: quick}, p.URL(), w.URL()), market)
	}
}

func TestAnOptionalReadHoldsNothingUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	check(t, w.Mine(40))
	request := requestFor(alice)
	request.Following = true
	for _, refusal := range []proxy.Fault{
		proxy.Error(ok, -32602, "BlockOutOfRangeError: block height is 50 but requested was 18"),
		proxy.Error(ok, -32000, "something went wrong"), proxy.Error(ok, -32000, "header not found"), proxy.Busy(0),
	} {
		p := proxy.Start(t, w.URL(), proxy.KeepState(16, refusal))
		c := dialWith(t, Options{patience: quick, timeout: time.Minute}, p.URL())
		first := w.mustSync(c, request)
		// What the node does keep is enough to get over a short reorganisation.
		check(t, w.Reorg(2))
		if calls := p.Counts().Calls; calls > 32 || swept(w, c, since(first)) || c.told() != "" {
			t.Errorf("made %d calls; was told %q", calls, c.told())
		}
	}

	var hung atomic.Int32
	p := proxy.Start(t, w.URL(), proxy.KeepState(16, func(c *proxy.Call) { hung.Add(1); proxy.Hang(c) }))
	c := dialWith(t, Options{timeout: 3 * time.Second}, p.URL())
	w.mustSync(c, request)
	if w.mustSync(c, request); hung.Load() > 1 {
		t.Errorf("waited %d times for a block that the node does not serve", hung.Load())
	}
}

func TestOldBlocksAreAskedOfAnArchive(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	first := w.mustSync(dial(t, w.URL()), requestFor(alice))
	busyDay(w)
	check(t, w.Mine(10))
	gone := proxy.Error(http.StatusForbidden, -32602, "Archive requests require a personal token")
	pruned := proxy.Start(t, w.URL(), proxy.KeepState(5, gone), proxy.KeepLogs(5, gone), proxy.KeepReceipts(5))
	dead, archive := proxy.Start(t, w.URL(), proxy.Page(503)), proxy.Start(t, w.URL(), blockedFor(3*quick))
	booksFrom := func(c *testClient) (entries int) {
		now := w.mustSync(c, since(first))
		update := testkit.Must(c.Books(t.Context(), BooksRequest{Previous: &first, Current: &now}))
		for _, p := range update.Periods {
			if p.Lacks != books.LacksNothing || strings.Contains(c.told(), "sweeping") {
				t.Errorf("the books lack %v; was told %q", p.Lacks, c.told())
			}
		}
		return len(update.Entries)
	}
	want := booksFrom(dial(t, w.URL()))
	if got := booksFrom(dialWith(t, Options{patience: quick}, pruned.URL(), dead.URL(), archive.URL())); got != want {
		t.Errorf("the books have %d entries, want %d", got, want)
	}

	// Once the archive has answered, it is asked first for what is old, and the first node keeps the rest.
	pruned.Set(proxy.KeepState(5, gone), proxy.KeepLogs(5, gone), proxy.KeepReceipts(5))
	archive.Set()
	booksFrom(dial(t, pruned.URL(), archive.URL()))
	if asked := pruned.Counts().ByMethod; asked["eth_getLogs"] != 1 || asked["eth_getTransactionReceipt"] > 0 || asked["eth_call"] < 3 {
		t.Errorf("the pruned node was asked %v", asked)
	}
}

func TestTheErrorNamesEachNodesFault(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	stateless := proxy.Start(t, w.URL(), proxy.On("eth_call", proxy.Error(ok, -32000, "missing trie node")))
	dead := proxy.Start(t, w.URL(), proxy.Page(503))
	for _, urls := range [][]string{{stateless.URL(), dead.URL()}, {dead.URL(), stateless.URL()}} {
		_, err := dialWith(t, Options{patience: quick}, urls...).Sync(t.Context(), requestFor(alice))
		failsWith(t, err, hostOf(stateless)+": missing trie node", hostOf(dead)+": HTTP 503")
	}
}

func TestNodesAreToldTheProgramsVersion(t *testing.T) {
	t.Parallel()
	p := proxy.Start(t, newWorld(t, devnet.Config{}).URL(), func(c *proxy.Call) {
		if agent := c.Request.UserAgent(); agent != "cattery/1.2.3" {
			t.Errorf("the user agent is %q", agent)
		}
	})
	testkit.Must(dialWith(t, Options{Version: "1.2.3"}, p.URL()).Game(t.Context()))
}
