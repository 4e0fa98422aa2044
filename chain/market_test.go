// These tests cover the market's refresh from events, and following the chain block by block.

package chain

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// refresh syncs the market from the last snapshot, applies the changes as a collection
// would, and holds the whole market against the truth. It reports whether it had to sweep.
func (w *world) refresh(c *testClient, last *kitty.Snapshot) (swept bool) {
	w.tb.Helper()
	request := since(*last)
	request.Market, request.Following = true, true
	request.KnownMarket = &kitty.KnownMarket{Game: last.Game, Handover: last.Handover}
	for _, k := range last.Market.Value {
		if k.Auction.Kind == kitty.Sale {
			request.KnownMarket.Sale = append(request.KnownMarket.Sale, k.ID)
		} else {
			request.KnownMarket.Siring = append(request.KnownMarket.Siring, k.ID)
		}
	}
	got := testkit.Must(c.Sync(w.tb.Context(), request))
	if changes := got.MarketChanges; changes != nil {
		market := slices.DeleteFunc(last.Market.Value, func(k kitty.Kitty) bool { return slices.Contains(changes.Replaced, k.ID) })
		market = append(market, changes.Listings...)
		for i := range market {
			market[i].Status.Value.Block = got.Game.Block.Number
		}
		sortByID(market)
		if got.Market = kitty.Known(market); changes.Size != len(market) {
			w.tb.Errorf("the size is given as %d, and is %d", changes.Size, len(market))
		}
	}
	sameSnapshot(w.tb, got, w.truth(true, alice))
	*last = got
	return got.MarketChanges == nil
}

func firstMarket(w *world, c *testClient) kitty.Snapshot {
	request := requestFor(alice)
	request.Market, request.Following = true, true
	return w.mustSync(c, request)
}

func TestTheMarketIsKeptUpThroughPlayAndReorganisations(t *testing.T) {
	t.Parallel()
	rng, w := rand.New(rand.NewPCG(5, 1)), newWorld(t, devnet.Config{Supply: 50})
	check(t, w.Strand(otherHeld, kitty.Sale), w.Mine(40))
	c := dial(t, w.URL())
	last := firstMarket(w, c)
	for round := range 25 {
		if round%3 == 0 {
			check(t, w.Reorg(1+rng.IntN(4)))
		}
		for range rng.IntN(5) {
			play(w, rng)
		}
		if w.refresh(c, &last) {
			t.Fatalf("round %d swept; was told %q", round, c.told())
		}
	}
}

func TestAMarketThatTheLogsCannotRefreshIsSwept(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	last := firstMarket(w, dial(t, w.URL()))
	for _, fault := range []proxy.Fault{noLogs, emptyLogs} {
		check(t, w.Buy(otherSelling, bob), w.List(otherSelling, forSale), w.Mine(1))
		if !w.refresh(dialWith(t, Options{patience: quick}, proxy.Start(t, w.URL(), fault).URL()), &last) {
			t.Error("believed a market that had changed unseen")
		}
	}
	last.Market.Value = last.Market.Value[1:]
	if !w.refresh(dial(t, w.URL()), &last) {
		t.Error("believed a market that had lost a listing")
	}
}

// The sync takes over 40 calls, and the node forgets a block, with its logs, after 24.
func TestAFirstReadOfTheMarketOutlastsTheNodesMemory(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{Supply: 800, GasCap: 1.2e6, Kitties: crowd(600, 1, bob, &forSale)})
	gone := proxy.Error(403, -32602, "Archive requests require a personal token")
	p := proxy.Start(t, w.URL(), proxy.Every(4, func(*proxy.Call) { check(t, w.Mine(1)) }),
		proxy.At(20, func() { check(t, w.Cancel(100), w.List(100, forSire), w.Buy(101, carol)) }),
		proxy.KeepState(6, gone), proxy.KeepLogs(12, gone))
	request := requestFor(alice)
	request.Market = true
	c := dialWith(t, Options{concurrency: 1, patience: 3 * time.Second}, p.URL())
	got := testkit.Must(c.Sync(t.Context(), request))
	want := w.truth(true, alice).Market.Value
	for i := range want {
		want[i].Status.Value.Block = got.Game.Block.Number
	}
	sameKitties(t, "market", got.Market.Value, want)
	if calls := p.Counts().Calls; calls < 40 || strings.Contains(c.told(), "sweeping") {
		t.Errorf("made %d calls; was told %q", calls, c.told())
	}
}

func TestFollowing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	check(t, w.Mine(40))
	gone := proxy.Error(403, -32602, "Archive requests require a personal token")
	p := proxy.Start(t, w.URL())
	c, request := dial(t, p.URL()), requestFor(alice)
	request.Following = true
	last := w.mustSync(c, request)
	follower := testkit.Must(c.Follow(&last, false))
	for i, step := range []struct {
		happens func() error
		quiet   bool
	}{
		{func() error { return nil }, true},
		{func() error { return w.Mine(1) }, true},
		{func() error { return w.Transfer(otherHeld, bob) }, true},
		{func() error { return w.Mine(35) }, true},
		{func() error { check(t, w.List(otherHeld, forSale)); return w.Mine(35) }, true},
		// The last sync is now older than the node's logs.
		{func() error { return w.Buy(otherHeld, alice) }, false},
		{func() error { return w.Buy(aliceSelling, bob) }, false},
		{func() error { return w.Reorg(2) }, false},
		{func() error { check(t, w.Breed(bobHeld, aliceSiring)); return w.Mine(3) }, false},
		{func() error { check(t, w.Reorg(5)); return w.Mine(1) }, false},
	} {
		before := w.Head().Number
		check(t, step.happens())
		p.Set(proxy.KeepState(60, gone), proxy.KeepLogs(60, gone))
		head, quiet, err := follower.Poll(t.Context())
		if err != nil || head != w.Head() || quiet != step.quiet {
			t.Fatalf("step %d: quiet is %t at block %d: %v", i, quiet, head.Number, err)
		}
		if calls := p.Counts().Calls; quiet && calls > max(1, min(2*int(head.Number-before), 3)) {
			t.Errorf("step %d took %d calls", i, calls)
		}
		if !quiet {
			request.Previous = new(last)
			last = w.mustSync(c, request)
			follower = testkit.Must(c.Follow(&last, false))
		}
	}
	if c.told() != "" {
		t.Errorf("was told %q", c.told())
	}
}

func TestAFollowerNoticesABlockWhoseLogsCameBackEmpty(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Config{})
	p := proxy.Start(t, w.URL())
	c := dialWith(t, Options{patience: quick}, p.URL())
	follower := testkit.Must(c.Follow(new(w.mustSync(c, requestFor(alice))), false))
	quietPolls := func(faults ...proxy.Fault) (polls int) {
		for p.Set(faults...); polls < 2*pollsPerCheck; polls++ {
			_, quiet, err := follower.Poll(t.Context())
			if check(t, err); !quiet {
				break
			}
			p.Set()
		}
		return polls
	}
	check(t, w.Transfer(otherHeld, bob))
	if polls := quietPolls(); polls != 2*pollsPerCheck {
		t.Errorf("a stranger's transfer raised an alarm after %d polls", polls)
	}
	check(t, w.Buy(aliceSelling, bob))
	if polls := quietPolls(proxy.On("eth_getLogs", proxy.Result("[]"))); polls != pollsPerCheck {
		t.Errorf("the sale was missed for %d polls, want %d", polls, pollsPerCheck)
	}
}
