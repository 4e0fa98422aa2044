// These tests cover a chain that moves during a sync, and a sync that is interrupted.

package chain

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/progress"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// slowSweep takes about 14 calls, from the 5th of a first sync on.
func slowSweep() devnet.Config { return devnet.Config{Supply: 1100, GasCap: 500_000} }

var shortMemory = proxy.KeepState(3, proxy.Error(ok, -32000, "historical state 0x1f is not available"))

func TestKittiesMoveDuringTheSweep(t *testing.T) {
	t.Parallel()
	events := map[string]func(*world){
		"gift": gift, "relisted": relist, "busy day": busyDay,
		"cancelled and given away": func(w *world) { check(w.tb, w.Cancel(aliceSelling), w.Transfer(aliceSelling, bob)) },
	}
	for name, happens := range events {
		for _, tt := range []struct {
			node   string
			faults []proxy.Fault
			stays  bool // at the block where it began
		}{
			{node: "with logs"},
			{node: "without logs", faults: []proxy.Fault{noLogs}, stays: true},
			{node: "losing the state", faults: []proxy.Fault{shortMemory}},
			{node: "losing the state, without logs", faults: []proxy.Fault{shortMemory, noLogs}},
			{node: "losing the state, with empty logs", faults: []proxy.Fault{shortMemory, emptyLogs}},
		} {
			for _, market := range []bool{false, true} {
				t.Run(fmt.Sprint(name, ", ", tt.node, ", market ", market), func(t *testing.T) {
					w := newWorld(t, slowSweep())
					want := w.truth(market, alice)
					moves := proxy.At(12, func() { happens(w); check(t, w.Mine(3)) })
					c := dialWith(t, Options{patience: time.Second, concurrency: 2}, proxy.Start(t, w.URL(), append([]proxy.Fault{moves}, tt.faults...)...).URL())
					request := requestFor(alice)
					request.Market = market
					got := testkit.Must(c.Sync(t.Context(), request))
					if !tt.stays {
						want = w.truth(market, alice)
					}
					sameSnapshot(t, got, want)
				})
			}
		}
	}
}

func TestLosingTheStateLosesNoProgress(t *testing.T) {
	t.Parallel()
	w := newWorld(t, slowSweep())
	p := proxy.Start(t, w.URL(), proxy.At(12, func() { relist(w); check(t, w.Mine(3)) }), shortMemory)
	c := dial(t, p.URL())
	w.mustSync(c, requestFor(alice))
	if c.told() != "" {
		t.Errorf("was told %q", c.told())
	}
}

// A public node forgets the logs of a block together with its state, so a long
// sweep must move on before then.
func TestASweepOutlastsAPublicNodesMemory(t *testing.T) {
	t.Parallel()
	w := newWorld(t, slowSweep())
	archiveOnly := proxy.Error(403, -32602, "Archive requests require a personal token")
	aBlockACall := proxy.Until(40, func(*proxy.Call) { check(t, w.Transfer(aliceHeld, alice)) })
	p := proxy.Start(t, w.URL(), aBlockACall, proxy.At(20, func() { relist(w) }), proxy.KeepState(12, archiveOnly), proxy.KeepLogs(12, archiveOnly))
	c := dialWith(t, Options{concurrency: 1, moveAfter: time.Nanosecond}, p.URL())
	w.mustSync(c, requestFor(alice))
	if c.told() != "" {
		t.Errorf("was told %q", c.told())
	}
}

func TestASweepThatCanNeverBeProvenEnds(t *testing.T) {
	t.Parallel()
	config := slowSweep()
	config.ContractWallets = []kitty.Address{alice}
	w := newWorld(t, config)
	p := proxy.Start(t, w.URL(), proxy.Every(10, func(*proxy.Call) { check(t, w.Mine(3)) }), shortMemory, noLogs)
	_, err := dialWith(t, Options{concurrency: 1}, p.URL()).Sync(t.Context(), requestFor(alice))
	failsWith(t, err, "gave up after 3 sweeps", "has code", "a node that serves logs")
}

func TestAReorganisationAtEachCall(t *testing.T) {
	t.Parallel()
	for _, later := range []bool{false, true} {
		for call := 1; call <= 7; call++ {
			w := newWorld(t, devnet.Config{})
			request := requestFor(alice)
			if later {
				request = since(w.mustSync(dial(t, w.URL()), request))
			}
			check(t, w.Transfer(aliceHeld, bob), w.Transfer(bobHeld, alice))
			p := proxy.Start(t, w.URL(), proxy.At(call, func() { check(t, w.Rewind(2)); relist(w) }))
			w.mustSync(dial(t, p.URL()), request)
			if p.Counts().Calls < call {
				t.Errorf("call %d never came", call)
			}
		}
	}
}

func TestAReorganisationToAShorterChain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, slowSweep())
	relist(w)
	p := proxy.Start(t, w.URL(), proxy.At(10, func() { check(t, w.Rewind(2)) }))
	w.mustSync(dialWith(t, Options{patience: time.Second}, p.URL()), requestFor(alice))
}

func TestSomeBackendsLag(t *testing.T) {
	t.Parallel()
	w := newWorld(t, slowSweep())
	relist(w)
	for _, fault := range []proxy.Fault{
		proxy.From(3, proxy.Every(2, proxy.Lag(2))),
		proxy.From(3, proxy.Until(14, proxy.On("eth_call", proxy.Lag(2)))),
	} {
		c := dial(t, proxy.Start(t, w.URL(), fault).URL())
		w.mustSync(c, requestFor(alice))
	}
}

// Whatever happens between any two calls, a sync gives the truth at the block
// that it names.
func TestSyncsOnAChainThatNeverRests(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng, market := rand.New(rand.NewPCG(seed, 2)), seed == 1
			w := newWorld(t, devnet.Config{Supply: 400, GasCap: 600_000})
			truths := map[[32]byte]kitty.Snapshot{w.Head().Hash: w.truth(market, alice)}
			var mu sync.Mutex
			p := proxy.Start(t, w.URL())
			move := func(c *proxy.Call) {
				mu.Lock()
				defer mu.Unlock()
				if c.Number < 40 && rng.IntN(2) == 0 {
					play(w, rng)
					truths[w.Head().Hash] = w.truth(market, alice)
				}
			}
			c, request := dialWith(t, Options{patience: 2 * time.Second}, p.URL()), requestFor(alice)
			compared := 0
			for round := range 4 {
				p.Set(move, proxy.KeepState(6, proxy.Error(ok, -32000, "missing trie node")), []proxy.Fault{proxy.Delay(0), noLogs, emptyLogs}[seed%3])
				request.Full, request.Market = round%2 == 0, market
				got, err := c.Sync(t.Context(), request)
				if err != nil {
					failsWith(t, err, "gave up after 3 sweeps")
					continue
				}
				sameSnapshot(t, got, truths[got.Game.Block.Hash])
				request = since(got)
				compared++
			}
			if compared == 0 {
				t.Error("every sync gave up")
			}
		})
	}
}

// interrupt stops a sync half-way through its sweep.
func interrupt(w *world, request SyncRequest) *memoryCheckpoints {
	ctx, cancel := context.WithCancel(w.tb.Context())
	defer cancel()
	saved := &memoryCheckpoints{}
	request.Checkpoints = saved
	c := dialWith(w.tb, Options{concurrency: 1}, w.URL())
	c.listener.OnStep = func(p progress.Step) {
		if p.Done > p.Total/2 {
			cancel()
		}
	}
	if _, err := c.Sync(ctx, request); !errors.Is(err, context.Canceled) {
		w.tb.Fatalf("an interrupted sync gave %v", err)
	}
	return saved
}

func TestAnInterruptedSweepGoesOn(t *testing.T) {
	t.Parallel()
	nothing := func(*world) {}
	for _, tt := range []struct {
		name    string
		happens func(*world)
		fault   proxy.Fault
		wallets []kitty.Address
		market  bool
		again   bool // it must sweep from the start
	}{
		{name: "at once", happens: nothing},
		{name: "after a busy day", happens: busyDay},
		{name: "much later, without logs", happens: func(w *world) { check(w.tb, w.Buy(aliceSelling, carol), w.Mine(300)) }, fault: noLogs},
		{name: "for fewer wallets", happens: nothing, wallets: []kitty.Address{bob}},
		{name: "for another wallet", happens: nothing, wallets: []kitty.Address{alice, carol}, again: true},
		{name: "for the market", happens: nothing, market: true, again: true},
		{name: "after a gift, without logs", happens: gift, fault: noLogs, again: true},
		{name: "relisted, without logs", happens: relist, fault: noLogs, again: true},
		{name: "relisted, with empty logs", happens: relist, fault: emptyLogs, again: true},
		{name: "on another fork", happens: func(w *world) { check(w.tb, w.Rewind(2)); relist(w) }, again: true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorld(t, slowSweep())
			request := requestFor(alice, bob)
			saved := interrupt(w, request)
			tt.happens(w)
			if tt.wallets != nil {
				request = requestFor(tt.wallets...)
			}
			var fromTheStart bool
			request.Checkpoints, request.Market = saved, tt.market
			p := proxy.Start(t, w.URL())
			if tt.fault != nil {
				p.Set(tt.fault)
			}
			c := dial(t, p.URL())
			c.listener.OnStep = func(p progress.Step) { fromTheStart = fromTheStart || p.Stage == "sweeping" && p.Done < p.Total/2 }
			if w.mustSync(c, request); fromTheStart != tt.again {
				t.Errorf("swept from the start: %t; was told %q", fromTheStart, c.told())
			}
		})
	}
}

func TestCheckpointsThatFail(t *testing.T) {
	t.Parallel()
	w := newWorld(t, slowSweep())
	c, request := dial(t, w.URL()), requestFor(alice)
	state := interrupt(w, request).state
	for _, damaged := range [][]byte{state[:len(state)/2], []byte(`{"Format": 99}`)} {
		request.Checkpoints = &memoryCheckpoints{state: damaged}
		w.mustSync(c, request)
	}
	request.Checkpoints = &memoryCheckpoints{err: errors.New("disk full")}
	_, err := c.Sync(t.Context(), request)
	failsWith(t, err, "saving the sweep's progress: disk full")
}
