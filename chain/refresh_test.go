// These tests cover a later sync, which goes on from the last one and sweeps only if it must.

package chain

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/params"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/progress"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var (
	noLogs    = proxy.On("eth_getLogs", proxy.Error(http.StatusOK, -32601, "the method eth_getLogs does not exist/is not available"))
	emptyLogs = proxy.On("eth_getLogs", proxy.Result("[]"))
)

// relist is the hard case: a kitty is bought and put up for sale again, which
// changes no balance at all.
func relist(w *world) {
	check(w.tb, w.Buy(otherSelling, alice), w.List(otherSelling, forSale))
}

func idle(w *world) { check(w.tb, w.Mine(200)) }

func gift(w *world) { check(w.tb, w.Transfer(otherHeld, alice), w.Mine(1)) }

func busyDay(w *world) {
	check(w.tb, w.Breed(aliceHeld, aliceHeld+1), w.Breed(otherHeld, aliceSiring), w.Breed(aliceHeld+2, otherSiring),
		w.Buy(aliceSelling, bob), w.List(aliceHeld+3, forSire), w.Transfer(aliceHeld+4, carol), w.Buy(bobSelling, alice))
	testkit.Must(w.GiveBirth(otherHeld))
	check(w.tb, w.List(testkit.Must(w.GiveBirth(aliceHeld)).ID, forSale))
	relist(w)
}

// othersAct changes alice's collection without a transaction of hers.
func othersAct(w *world) {
	check(w.tb, w.Buy(aliceSelling, bob), w.Breed(otherHeld, aliceSiring))
	testkit.Must(w.GiveBirth(otherHeld))
}

func TestLaterSync(t *testing.T) {
	t.Parallel()
	withCode := devnet.Config{ContractWallets: []kitty.Address{alice}}
	thenIdle := func(w *world) { relist(w); check(w.tb, w.Mine(3)) }
	for _, tt := range []struct {
		name     string
		config   devnet.Config
		large    bool // alice has 500 kitties more
		happens  func(*world)
		fault    proxy.Fault
		maxCalls int    // if it must not sweep
		why      string // if it must
	}{
		{name: "at the same block", happens: func(*world) {}, maxCalls: 15},
		{name: "after nothing", large: true, happens: idle, maxCalls: 15},
		{name: "after nothing, without logs", happens: idle, fault: noLogs, maxCalls: 15},
		{name: "after nothing for a contract", config: withCode, happens: idle, maxCalls: 15},
		{name: "after 400 blocks, without old headers", happens: func(w *world) { idle(w); idle(w) }, fault: noOldHeaders, maxCalls: 15},
		{name: "after a busy day", large: true, happens: busyDay, maxCalls: 30},
		{name: "after a busy day under amsterdam", large: true, config: devnet.Config{Amsterdam: true}, happens: busyDay, maxCalls: 30},
		{name: "after others acted, without logs", happens: othersAct, fault: noLogs, maxCalls: 15},
		{name: "after a gift", happens: gift, maxCalls: 15},
		{name: "after a gift, without logs", happens: gift, fault: noLogs, why: "but 7 were found, and the logs since block 10 are not served"},
		{name: "after a gift, with empty logs", happens: gift, fault: emptyLogs, why: "do not explain the balance"},
		{name: "after a swap, without logs", happens: func(w *world) { gift(w); check(w.tb, w.Transfer(aliceHeld, bob)) }, fault: noLogs, why: "not served"},

		{name: "relisted", happens: relist, maxCalls: 15},
		{name: "relisted by a contract", config: withCode, happens: relist, maxCalls: 15},
		{name: "relisted, without logs", happens: relist, fault: noLogs, why: "has sent transactions"},
		{name: "relisted by a contract, without logs", config: withCode, happens: relist, fault: noLogs, why: "has code"},
		{name: "relisted by a delegate, without logs", config: devnet.Config{DelegatedWallets: []kitty.Address{alice}}, happens: relist, fault: noLogs, why: "has code"},
		{name: "relisted, with empty logs", happens: thenIdle, fault: emptyLogs, why: "the ether"},
		{name: "relisted, with null for logs", happens: thenIdle, fault: proxy.On("eth_getLogs", proxy.Result("null")), why: "no list of logs"},
		{name: "relisted, with logs that lag", happens: func(w *world) { othersAct(w); thenIdle(w) }, fault: proxy.On("eth_getLogs", proxy.Lag(5)), why: "the ether"},
		{name: "relisted, with logs that lag once", happens: thenIdle, fault: proxy.Until(5, proxy.On("eth_getLogs", proxy.Lag(5))), maxCalls: 15},
		{
			name: "given and listed, with empty logs", fault: emptyLogs, why: "the number of kitties at auction",
			happens: func(w *world) { gift(w); check(w.tb, w.List(otherHeld, forSire), w.Mine(1)) },
		},
		{
			name: "relisted for nothing, with logs that lag", config: devnet.Config{Kitties: crowd(1, 1, bob, &kitty.Auction{Kind: kitty.Sale})},
			happens: func(w *world) { check(w.tb, w.Buy(100, alice), w.List(100, forSale)) },
			fault:   proxy.On("eth_getLogs", cutRanges), why: "they stop before block",
		},
		{
			name: "relisted, with too small a range of logs", happens: func(w *world) { relist(w); idle(w) },
			fault: proxy.Profiles()["quicknode"][0], why: "limited to a 5 range",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if tt.large {
				tt.config.Supply, tt.config.Kitties = 2000, crowd(500, 3, alice, nil)
			}
			w := newWorld(t, tt.config)
			p := proxy.Start(t, w.URL())
			first := testkit.Must(dial(t, p.URL()).Sync(t.Context(), requestFor(alice)))
			tt.happens(w)
			if p.Set(); tt.fault != nil {
				p.Set(tt.fault)
			}
			c := dialWith(t, Options{patience: 2 * time.Second}, p.URL())
			w.mustSync(c, since(first))
			if tt.why != "" {
				contains(t, c.told(), "sweeping every kitty, because", tt.why)
			} else if got := p.Counts(); got.Calls > tt.maxCalls || strings.Contains(c.told(), "sweeping") {
				t.Errorf("made %v, want at most %d; was told %q", got, tt.maxCalls, c.told())
			}
		})
	}
}

func TestLogsComeFromAnyNodeThatServesThem(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	c := dial(t, proxy.Start(t, w.URL(), noLogs).URL(), closedPort(t), w.URL())
	first := w.mustSync(c, requestFor(alice))
	if relist(w); swept(w, c, since(first)) {
		t.Errorf("swept; was told %q", c.told())
	}
}

func noOldHeaders(c *proxy.Call) {
	if number, _, _ := c.Blocks(); c.Method == "eth_getBlockByNumber" && number == devnet.FirstBlock {
		c.Fail(ok, 4444, "pruned history unavailable")
	}
}

func TestASyncOlderThanTheEVMCanSee(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	// This spares mining past the 8,191 blocks that the history contract keeps.
	noHistory := proxy.On("eth_call", func(c *proxy.Call) {
		c.Params = append(c.Params, fmt.Appendf(nil, `{"%s": {"code": "0x00"}}`, params.HistoryStorageAddress))
	})
	p := proxy.Start(t, w.URL(), noHistory)
	c := dial(t, p.URL())
	first := w.mustSync(c, requestFor(alice))
	check(t, w.Mine(260))
	relist(w)
	forked := first
	forked.Game.Block.Hash[0]++
	if swept(w, c, since(first)) || !swept(w, c, since(forked)) {
		t.Errorf("was told %q", c.told())
	}
	if p.Set(noHistory, noOldHeaders); !swept(w, c, since(first)) {
		t.Error("trusted a block that the node could not confirm")
	}
}

// cutRanges empties the logs of a range, and leaves those asked for by hash.
func cutRanges(c *proxy.Call) {
	if !strings.Contains(string(c.Params[0]), "blockHash") {
		c.Answer("[]")
	}
}

// swept reports whether a sync looks at every id.
func swept(w *world, c *testClient, request SyncRequest) (yes bool) {
	c.listener.OnStep = func(p progress.Step) { yes = yes || p.Stage == "sweeping" && p.Total >= uint64(w.firstBirth-1) }
	w.mustSync(c, request)
	return yes
}

func TestWhatMakesALaterSyncSweep(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	c := dial(t, w.URL())
	first := w.mustSync(c, requestFor(alice, carol))
	check(t, w.Mine(1))
	without := func(id kitty.ID) func(*SyncRequest) {
		return func(r *SyncRequest) {
			r.Previous.Kitties = slices.DeleteFunc(slices.Clone(first.Kitties), func(k kitty.Kitty) bool { return k.ID == id })
		}
	}
	for name, tt := range map[string]struct {
		change func(*SyncRequest)
		sweeps bool
	}{
		"nothing":             {func(*SyncRequest) {}, false},
		"a forgotten wallet":  {func(r *SyncRequest) { r.Wallets = r.Wallets[1:] }, false},
		"no handover":         {func(r *SyncRequest) { r.Previous.Handover = nil }, false},
		"full":                {func(r *SyncRequest) { r.Full = true }, true},
		"market":              {func(r *SyncRequest) { r.Market = true }, true},
		"market alone":        {func(r *SyncRequest) { r.Market, r.Wallets = true, nil }, true},
		"a new wallet":        {func(r *SyncRequest) { r.Wallets = requestFor(alice, bob).Wallets }, true},
		"a lost held kitty":   {without(aliceHeld), true},
		"a lost listed kitty": {without(aliceSelling), true},
	} {
		request := since(first)
		tt.change(&request)
		if got := swept(w, c, request); got != tt.sweeps {
			t.Errorf("%s: swept is %t", name, got)
		}
	}
}

func TestTheLastSyncsBlockIsReorganisedAway(t *testing.T) {
	t.Parallel()
	for _, later := range []int{0, 300} {
		w := newWorld(t, devnet.Config{})
		c := dial(t, w.URL())
		check(t, w.Transfer(aliceHeld, bob), w.Transfer(bobHeld, alice), w.Transfer(bobHeld, bob))
		first := w.mustSync(c, requestFor(alice))
		// The same nonce is spent on other transactions.
		check(t, w.Rewind(3), w.Mine(1))
		relist(w)
		check(t, w.Mine(later))
		if second := w.mustSync(c, since(first)); second.Wallets[0].Nonce != first.Wallets[0].Nonce {
			t.Errorf("the nonce went from %d to %d", first.Wallets[0].Nonce, second.Wallets[0].Nonce)
		}
		contains(t, c.told(), "block 13, which was read earlier, is not found on the node's chain")
	}
}

// play makes a random move. Many are against the rules, and do nothing.
func play(w *world, rng *rand.Rand) {
	id := func() kitty.ID {
		if born := testkit.Must(w.Supply()) + 1 - w.firstBirth; born > 0 && rng.IntN(4) == 0 {
			return w.firstBirth + kitty.ID(rng.IntN(int(born)))
		}
		return w.ids[rng.IntN(len(w.ids))]
	}
	somebody := []kitty.Address{alice, bob, carol, devnet.Stranger}[rng.IntN(4)]
	switch k := testkit.Must(w.Kitty(id())); {
	case k.Status.Value.SiringWith != 0 && k.Status.Value.Cooldown < 3:
		_, _ = w.GiveBirth(k.ID)
	case k.State() == kitty.StateForSale && rng.IntN(4) > 0:
		if w.Buy(k.ID, somebody) == nil && rng.IntN(2) == 0 {
			_ = w.List(k.ID, forSale)
		}
	case k.Auction != nil:
		_ = w.Cancel(k.ID)
	case rng.IntN(3) == 0:
		_ = w.Transfer(k.ID, somebody)
	case rng.IntN(2) == 0:
		_ = w.List(k.ID, []kitty.Auction{forSale, forSale, forSire}[rng.IntN(3)])
	default:
		_ = w.Breed(k.ID, id())
	}
}

func TestAChainOfSyncsStaysExact(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 1))
			w := newWorld(t, devnet.Config{Supply: 50, ContractWallets: []kitty.Address{carol}})
			p := proxy.Start(t, w.URL())
			c := dialWith(t, Options{patience: quick}, p.URL())
			last := w.mustSync(c, requestFor([]kitty.Address{alice, bob, carol}[:1+seed%3]...))
			for range 40 {
				if rng.IntN(10) == 0 {
					check(t, w.Reorg(1+rng.IntN(3)))
				}
				for range rng.IntN(5) {
					play(w, rng)
				}
				p.Set([]proxy.Fault{noLogs, emptyLogs, proxy.On("eth_getLogs", proxy.Lag(2)), proxy.Delay(0)}[rng.IntN(4)])
				last = w.mustSync(c, since(last))
			}
		})
	}
}
