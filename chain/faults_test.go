// These tests cover nodes that limit, lag and fail.

package chain

import (
	"errors"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/testkit"
	"cattery/kitty"
)

const ok = http.StatusOK

func TestEachProvidersLimits(t *testing.T) {
	t.Parallel()
	for name, faults := range proxy.Profiles() {
		t.Run(name, func(t *testing.T) {
			// Every sweep takes several calls. A limit on the work of a call shows only under the full gas cap.
			config := devnet.Config{Supply: 1200, GasCap: 1.5e6, Kitties: crowd(100, 10, alice, nil)}
			if supply, limitsWork := map[string]kitty.ID{"geth": 8500, "drpc": 5000}[name]; limitsWork {
				config.Supply, config.GasCap = supply, 0
			}
			w := newWorld(t, config)
			c := dial(t, proxy.Start(t, w.URL(), faults...).URL())
			first := w.mustSync(c, requestFor(alice))
			busyDay(w)
			check(t, w.Mine(70))
			if swept(w, c, since(first)) {
				t.Errorf("swept; was told %q", c.told())
			}
		})
	}
}

// passingFaults are those that a later try of the same call can get past.
var passingFaults = map[string]struct {
	fault proxy.Fault
	cause string
}{
	"429":               {proxy.Busy(0), "HTTP 429"},
	"rate":              {proxy.Error(ok, -32005, "project ID request rate exceeded"), "rate exceeded"},
	"500":               {proxy.Error(500, -32603, "internal error"), "HTTP 500 Internal Server Error: internal error"},
	"502 page":          {proxy.Page(502), "HTTP 502 Bad Gateway"},
	"403 page":          {proxy.Page(403), "HTTP 403 Forbidden"},
	"200 page":          {proxy.Page(200), "not the JSON-RPC asked for"},
	"504":               {proxy.Page(504), "HTTP 504"},
	"408":               {proxy.Page(408), "HTTP 408"},
	"dropped":           {proxy.Drop, "the connection failed"},
	"cut off":           {proxy.CutOff, "cut off"},
	"garbled":           {proxy.Garble, "fails its checksum"},
	"null":              {proxy.On("eth_call", proxy.Result("null")), "node 127.0.0.1"},
	"empty":             {proxy.On("eth_call", proxy.Result(`"0x"`)), "fails its checksum"},
	"an object":         {proxy.Result(`{"kitty": true}`), "node 127.0.0.1"},
	"a stray revert":    {proxy.On("eth_call", proxy.Error(ok, 3, "execution reverted")), "node 127.0.0.1"},
	"time-out":          {proxy.On("eth_call", proxy.Error(ok, -32002, "request timed out")), "allows too little"},
	"out of gas":        {proxy.On("eth_call", proxy.Error(ok, -32000, "out of gas")), "allows too little"},
	"code size":         {proxy.On("eth_call", proxy.Error(ok, -32000, "max code size exceeded")), "allows too little"},
	"missing trie node": {proxy.On("eth_call", proxy.Error(ok, -32000, "missing trie node")), "forgets a block"},
	"unknown block":     {proxy.On("eth_call", proxy.Error(ok, -32000, "Unknown block")), "Unknown block"},
}

func TestFaultsThatPassAndFaultsThatStay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 900, GasCap: 600_000})
	for name, tt := range passingFaults {
		t.Run(name, func(t *testing.T) {
			p := proxy.Start(t, w.URL(), proxy.Every(5, tt.fault))
			w.in(t).mustSync(dial(t, p.URL()), requestFor(alice))
			if calls := p.Counts().Calls; calls > 60 {
				t.Errorf("a fault in every fifth call made them %d", calls)
			}
			for _, from := range []int{1, 7} {
				p.Set(proxy.From(from, tt.fault))
				_, err := dialWith(t, Options{patience: quick / 3}, p.URL()).Sync(t.Context(), requestFor(alice))
				failsWith(t, err, tt.cause, "--rpc-url")
			}
		})
	}
}

func TestAHangingConnection(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	p := proxy.Start(t, w.URL(), proxy.From(5, proxy.Until(5, proxy.Hang)))
	w.mustSync(dialWith(t, Options{timeout: time.Second}, p.URL()), requestFor(alice))

	p.Set(proxy.Hang)
	_, err := dialWith(t, Options{timeout: quick / 3, patience: quick}, p.URL()).Sync(t.Context(), requestFor(alice))
	failsWith(t, err, "the call timed out", "--rpc-url")
}

func TestRetryAfterIsObeyed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	var refusedAt, pause atomic.Int64
	p := proxy.Start(t, w.URL(), func(c *proxy.Call) {
		switch c.Number {
		case 3:
			refusedAt.Store(time.Now().UnixNano())
			proxy.Busy(1)(c)
		case 4:
			pause.Store(time.Now().UnixNano() - refusedAt.Load())
		}
	})
	w.mustSync(dialWith(t, Options{patience: quick}, p.URL()), requestFor(alice))
	if pause := time.Duration(pause.Load()); pause < time.Second {
		t.Errorf("called again after %v", pause)
	}

	p.Set(proxy.Busy(3600))
	_, err := dial(t, p.URL()).Game(t.Context())
	failsWith(t, err, "a pause of 1h0m0s")
	if calls := p.Counts().Calls; calls != 1 {
		t.Errorf("made %d calls of a node that asked for an hour's pause", calls)
	}
}

func TestCallsRunSideBySide(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 120_000})
	var arrived atomic.Int32
	all := make(chan struct{})
	p := proxy.Start(t, w.URL(), proxy.From(7, func(c *proxy.Call) {
		if arrived.Add(1) == 6 {
			close(all)
		}
		select {
		case <-all:
		case <-c.Request.Context().Done():
		}
	}))
	var last progress.Step
	c := dial(t, p.URL())
	c.listener.OnStep = func(p progress.Step) {
		if p.Done > p.Total || p.Stage == last.Stage && p.Done < last.Done {
			t.Errorf("progress went from %v to %v", last, p)
		}
		last = p
	}
	w.mustSync(c, requestFor(alice, bob, carol))
	// 10 calls are the floor for this supply, and 9 are not part of the sweep.
	if got := p.Counts(); got.Busiest < 6 || got.Calls > 26 || last.Done != last.Total {
		t.Errorf("got %+v, and progress ended at %v", got, last)
	}
}

func TestANodeThatCannotNameABlockByHash(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	for _, byHash := range []proxy.Fault{
		proxy.Error(ok, -32602, "invalid argument 1: json: cannot unmarshal object into Go value of type string"),
		func(c *proxy.Call) {
			check(t, w.Mine(1))
			c.Params[1] = []byte(`"latest"`)
		},
	} {
		p := proxy.Start(t, w.URL(), func(c *proxy.Call) {
			if len(c.Params) == 2 && c.Params[1][0] == '{' {
				byHash(c)
			}
		})
		w.mustSync(dial(t, p.URL()), requestFor(alice))
	}
}

func TestANodeThatAnswersForAnotherBlock(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	p := proxy.Start(t, w.URL(), proxy.On("eth_call", func(c *proxy.Call) { c.Params[1] = []byte(`"0x1"`) }))
	_, err := dialWith(t, Options{patience: quick}, p.URL()).Sync(t.Context(), requestFor(alice))
	failsWith(t, err, "it answered for block 1 when asked about block 10")
}

func TestAGasCapTooLowForOneKitty(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{GasCap: 500_000, Amsterdam: true})
	_, err := dialWith(t, Options{patience: quick}, w.URL()).Sync(t.Context(), requestFor(alice))
	failsWith(t, err, "gas", "allows too little")
}

func TestANodeOlderThanTheCollection(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	check(t, w.Mine(20))
	first := w.mustSync(dial(t, w.URL()), requestFor(alice))
	for _, lag := range []uint64{1, 15} {
		old := proxy.Start(t, w.URL(), proxy.Lag(lag))
		_, err := dialWith(t, Options{patience: quick}, old.URL()).Sync(t.Context(), since(first))
		failsWith(t, err, "behind the collection, which was synced at block 30", "wait for the node to catch up")
		w.mustSync(dial(t, old.URL(), w.URL()), since(first))
	}
}

func TestAWrongChain(t *testing.T) {
	t.Parallel()
	for cause, config := range map[string]devnet.Config{
		"it serves chain 369, not Ethereum mainnet": {ChainID: 369},
		"its chain has no CryptoKitties contract":   {NoGame: true},
	} {
		c, ctx := dial(t, devnet.ForTest(t, config).URL()), t.Context()
		errs := make([]error, 4, 6)
		_, errs[0] = c.Sync(ctx, requestFor(alice))
		_, errs[1] = c.Game(ctx)
		_, errs[2] = c.Kitties(ctx, []kitty.ID{1})
		_, _, errs[3] = c.MixGenes(ctx, nil)
		if !config.NoGame {
			errs = errs[:6]
			_, errs[4] = c.Block(ctx, 1)
			_, errs[5] = c.Resolve(ctx, "alice.eth")
		}
		for _, err := range errs {
			failsWith(t, err, cause, "give an Ethereum mainnet node")
		}
	}
	w := newWorld(t, devnet.Config{ChainID: 1})
	w.mustSync(dial(t, w.URL()), requestFor(alice))
}

// closedPort returns a URL that refuses connections. One that was made earlier stays open, so that the port is not
// given to another test's server.
func closedPort(tb testing.TB) string {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	client := testkit.Must(net.Dial("tcp", listener.Addr().String()))
	server := testkit.Must(listener.Accept())
	tb.Cleanup(func() { check(tb, client.Close(), server.Close()) })
	check(tb, listener.Close())
	return "http://" + listener.Addr().String()
}

func TestFailOver(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 900, GasCap: 600_000})
	through := func(fault proxy.Fault) string { return proxy.Start(t, w.URL(), fault).URL() }
	quota := proxy.Error(http.StatusPaymentRequired, -32000, "payment required")
	for name, first := range map[string]string{
		"nothing listens":         closedPort(t),
		"wrong chain":             devnet.ForTest(t, devnet.Config{ChainID: 5}).URL(),
		"quota spent in a sweep":  through(proxy.From(8, quota)),
		"server errors":           through(proxy.From(8, proxy.Page(503))),
		"rate limit that stays":   through(proxy.From(8, proxy.Busy(0))),
		"a long pause":            through(proxy.From(8, proxy.Busy(119))),
		"no state":                through(proxy.On("eth_call", proxy.Error(ok, -32000, "missing trie node"))),
		"calls that always lag":   through(proxy.On("eth_call", proxy.Lag(1))),
		"calls that never return": through(proxy.From(8, proxy.Hang)),
	} {
		t.Run(name, func(t *testing.T) {
			c := dialWith(t, Options{patience: 2 * time.Second, timeout: 2 * time.Second}, first, w.URL())
			w.in(t).mustSync(c, requestFor(alice))
			contains(t, c.told(), "; trying "+strings.TrimPrefix(w.URL(), "http://"))
		})
	}
	_, err := dial(t, closedPort(t), through(quota)).Game(t.Context())
	failsWith(t, err, "cannot connect", "HTTP 402")
}

func TestTheKeyInAURLIsNeverShown(t *testing.T) {
	t.Parallel()
	const key = "s3cretKey42"
	w := newWorld(t, devnet.Config{})
	echo := func(status int) proxy.Fault {
		return func(c *proxy.Call) {
			_, password, _ := c.Request.BasicAuth()
			c.Fail(status, -32000, "bad key "+key+" \x1b[2J in "+c.Request.RequestURI+password)
		}
	}
	redirect := func(c *proxy.Call) {
		c.Writer.Header().Set("Location", c.Request.RequestURI)
		c.Send(http.StatusTemporaryRedirect, []byte(c.Request.RequestURI))
	}
	bases := []string{closedPort(t), strings.Replace(w.URL(), "http", "https", 1)}
	for _, fault := range []proxy.Fault{echo(200), echo(401), proxy.Page(200), proxy.Page(404), proxy.Drop, redirect} {
		bases = append(bases, proxy.Start(t, w.URL(), fault).URL())
	}
	for _, base := range bases {
		urls := []string{base + "/v3/" + key, base + "?network=eth&apikey=" + key, strings.Replace(base, "//", "//user:"+key+"@", 1)}
		c := dialWith(t, Options{patience: quick / 10}, urls...)
		_, err := c.Sync(t.Context(), requestFor(alice))
		failsWith(t, err, "node 127.0.0.1:")
		for ; err != nil; err = errors.Unwrap(err) {
			if shown := err.Error() + hint.Of(err) + c.told(); strings.Contains(shown, key) || strings.Contains(shown, "\x1b") {
				t.Errorf("shown: %q", shown)
			}
		}
	}
	for _, url := range []string{key, "wss://127.0.0.1/" + key, "http://127.0.0.1:port/" + key, "127.0.0.1/" + key, "http:///" + key} {
		if _, err := Dial([]string{url}, Options{}); err == nil || strings.Contains(err.Error(), key) {
			t.Errorf("%s gave %v", url, err)
		}
	}
}
