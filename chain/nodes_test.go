// These tests cover nodes with odd habits, dead ones, and those of another chain.

package chain

import (
	"bytes"
	"testing"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestAnyRefusalOfAHashLeadsToNumbers(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	for _, refusal := range []proxy.Fault{
		proxy.Error(ok, -32000, "something went wrong"), proxy.Error(ok, -32603, "Internal error"), proxy.Page(403),
		proxy.Error(ok, -32000, "header not found"), proxy.Error(ok, 3, "execution reverted"), proxy.Busy(0), proxy.Drop,
	} {
		p := proxy.Start(t, w.URL(), proxy.ByHash(refusal))
		w.mustSync(dial(t, p.URL()), requestFor(alice))
		if calls := p.Counts().Calls; calls > 12 {
			t.Errorf("made %d calls", calls)
		}
	}
}

func TestBesu(t *testing.T) {
	t.Parallel()
	besu := proxy.Profiles()["besu"]
	w := newWorld(t, devnet.Config{Supply: 14_000})
	p := proxy.Start(t, w.URL(), besu...)
	w.mustSync(dial(t, p.URL()), requestFor(alice))
	// The survey and the reading are one each. At 16.7 million gas the sweep would be 4.
	if calls := p.Counts().ByMethod["eth_call"]; calls != 2+2 {
		t.Errorf("made %d calls", calls)
	}

	w = newWorld(t, devnet.Config{Supply: 600, Amsterdam: true, GasCap: 5e6, Kitties: crowd(300, 1, alice, nil)})
	w.mustSync(dial(t, proxy.Start(t, w.URL(), besu...).URL()), requestFor(alice))

	w = newWorld(t, slowSweep())
	forgets := proxy.KeepState(3, proxy.Error(ok, -32603, "Internal error"))
	p = proxy.Start(t, w.URL(), proxy.At(12, func() { relist(w); check(t, w.Mine(3)) }), forgets)
	w.mustSync(dial(t, p.URL()), requestFor(alice))
}

func TestANodeThatRefusesNamedGas(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	p := proxy.Start(t, w.URL(), proxy.On("eth_call", func(c *proxy.Call) {
		if bytes.Contains(c.Params[0], []byte(`"gas"`)) {
			c.Fail(ok, -32000, "transaction gas limit too high")
		}
	}))
	w.mustSync(dial(t, p.URL()), requestFor(alice))
}

func TestADeadEndpointIsNamedSoon(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	for name, fault := range proxy.DeadEnds() {
		p := proxy.Start(t, w.URL(), fault)
		_, err := dialWith(t, Options{patience: quick}, p.URL()).Game(t.Context())
		if name == "llamanodes" {
			failsWith(t, err, "the endpoint may be dead", "the node's URL and key")
		} else if failsWith(t, err, "is closed, or needs a key"); p.Counts().Calls > 4 {
			t.Errorf("%s was called %d times", name, p.Counts().Calls)
		}
	}
}

func TestAClientKeepsToOneChain(t *testing.T) {
	t.Parallel()
	home, other := newWorld(t, devnet.Config{}), newWorld(t, devnet.Config{Supply: 301})
	identity := testkit.Must(dial(t, home.URL()).Chain(t.Context()))
	_, err := dialWith(t, Options{Chain: identity}, other.URL()).Game(t.Context())
	failsWith(t, err, "but the collection is of development chain 1337 (genesis 0x", "--db")
	home.mustSync(dialWith(t, Options{Chain: identity}, other.URL(), home.URL()), requestFor(alice))

	mainnet := proxy.Start(t, newWorld(t, devnet.Config{ChainID: 1}).URL())
	if got := testkit.Must(dial(t, mainnet.URL()).Chain(t.Context())); got != (kitty.Chain{ID: 1}) || mainnet.Counts().Calls != 1 {
		t.Errorf("got %v in %d calls", got, mainnet.Counts().Calls)
	}
	_, err = dialWith(t, Options{Chain: kitty.Chain{ID: 1}}, home.URL()).Game(t.Context())
	failsWith(t, err, "it serves development chain 1337, but the collection is of Ethereum mainnet")
}

func TestASyncLeavesOtherSweepsAlone(t *testing.T) {
	t.Parallel()
	w := newWorld(t, slowSweep())
	market := requestFor(alice)
	market.Market = true
	saved := interrupt(w, market)
	store := func(request SyncRequest) kitty.Snapshot {
		request.Checkpoints = saved
		snapshot := w.mustSync(dial(t, w.URL()), request)
		saved.state = snapshot.Checkpoint
		return snapshot
	}
	store(since(store(requestFor(alice))))
	c := dial(t, w.URL())
	market.Checkpoints = saved
	left := w.mustSync(c, market).Checkpoint
	if contains(t, c.told(), "going on with an interrupted sweep"); left != nil {
		t.Errorf("left %s", left)
	}
}
