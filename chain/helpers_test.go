// This file has what the tests share: a devnet with some kitties on it, the truth about them, and a client.

package chain

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var (
	alice, bob, carol = kitty.Address{0xa1, 19: 1}, kitty.Address{0xb0, 19: 2}, kitty.Address{0xc0, 19: 3}

	forSale = kitty.Auction{Kind: kitty.Sale, StartPrice: wei(9e15), EndPrice: wei(2e15)}
	forSire = kitty.Auction{Kind: kitty.Siring, StartPrice: wei(1e15), EndPrice: wei(3e15)}
)

// The devnets make much garbage and keep little, so collecting less often saves a tenth of the tests' time.
func init() { debug.SetGCPercent(300) }

func wei(n int64) kitty.Wei { return kitty.WeiFromBig(big.NewInt(n)) }

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	for i, err := range errs {
		if err != nil {
			tb.Fatalf("step %d: %v", i+1, err)
		}
	}
}

// The kitties of every world. The highest of its ids is alice's too.
const (
	aliceHeld    kitty.ID = 1 // to 6
	aliceSelling kitty.ID = 7
	aliceSiring  kitty.ID = 8
	bobHeld      kitty.ID = 9 // to 12
	bobSelling   kitty.ID = 13
	otherSelling kitty.ID = 14 // and 15
	otherSiring  kitty.ID = 16
	otherHeld    kitty.ID = 17 // to 20
)

// A world is a devnet, and the ids that anybody but the stranger has ever had.
type world struct {
	*devnet.Node
	tb         testing.TB
	ids        []kitty.ID
	firstBirth kitty.ID
}

func newWorld(tb testing.TB, config devnet.Config) *world {
	tb.Helper()
	start := devnet.ForTest
	if len(config.Kitties) == 0 {
		start = reusedDevnet
	}
	kitties := sample.Family(1, 21, 21, 16)
	config.Supply = cmp.Or(config.Supply, 300)
	kitties[20].ID, kitties[20].Owner = config.Supply, alice
	for i := range 20 {
		switch k := &kitties[i]; {
		case k.ID < bobHeld:
			k.Owner = alice
		case k.ID < otherSelling:
			k.Owner = bob
		}
	}
	for _, id := range []kitty.ID{aliceSelling, bobSelling, otherSelling, otherSelling + 1} {
		kitties[id-1].Auction = &forSale
	}
	kitties[aliceSiring-1].Auction, kitties[otherSiring-1].Auction = &forSire, &forSire
	config.Kitties = append(kitties, config.Kitties...)

	w := &world{Node: start(tb, config), tb: tb, firstBirth: config.Supply + 1}
	for _, k := range config.Kitties {
		w.ids = append(w.ids, k.ID)
	}
	slices.Sort(w.ids)
	return w
}

// spare keeps the devnets of finished tests, by the printed form of their Config, since starting one costs as much as
// a whole test of a small world.
var spare = struct {
	sync.Mutex
	nodes map[string][]*devnet.Node
}{nodes: map[string][]*devnet.Node{}}

// reusedDevnet is [devnet.ForTest] for a world with only the usual kitties. The devnet is the test's alone until the test
// ends, and is then taken back to its first block.
func reusedDevnet(tb testing.TB, config devnet.Config) (node *devnet.Node) {
	key := fmt.Sprint(config)
	spare.Lock()
	if nodes := spare.nodes[key]; len(nodes) > 0 {
		node, spare.nodes[key] = nodes[0], nodes[1:]
	}
	spare.Unlock()
	if node == nil {
		node = testkit.Must(devnet.Start(config))
	}
	first := node.Head()
	tb.Cleanup(func() {
		// It is not as new if the test has replaced its first block, or has mined enough for it to drop old state.
		head := node.Head().Number
		if head > 100 || node.Rewind(int(head-first.Number)) != nil || node.Head() != first {
			node.Close()
			return
		}
		spare.Lock()
		defer spare.Unlock()
		spare.nodes[key] = append(spare.nodes[key], node)
	})
	return node
}

// in returns the world for use in a subtest.
func (w world) in(tb testing.TB) *world {
	w.tb = tb
	return &w
}

// crowd returns n kitties of one owner, with ids from 100 that are step apart.
func crowd(n, step int, owner kitty.Address, auction *kitty.Auction) []kitty.Kitty {
	kitties := sample.Family(2, n, min(n, 50), 16)
	for i := range kitties {
		kitties[i].ID, kitties[i].Owner, kitties[i].Auction = kitty.ID(100+i*step), owner, auction
	}
	return kitties
}

// truth is what a sync of some wallets must give now, found by plain calls.
func (w *world) truth(market bool, wallets ...kitty.Address) (want kitty.Snapshot) {
	ids := slices.Clone(w.ids)
	for id := w.firstBirth; id <= testkit.Must(w.Supply()); id++ {
		ids = append(ids, id)
	}
	want.Game.Block, want.Market.Known = w.Head(), market
	for _, id := range ids {
		if k := testkit.Must(w.Kitty(id)); slices.Contains(wallets, k.Owner) {
			k.Relation = kitty.Own
			want.Kitties = append(want.Kitties, k)
		} else if market && k.Auction != nil {
			want.Market.Value = append(want.Market.Value, k)
		}
	}
	for _, k := range want.Kitties {
		if id := k.Status.Value.SiringWith; id != 0 {
			if sire := testkit.Must(w.Kitty(id)); !slices.Contains(wallets, sire.Owner) {
				want.Sires = append(want.Sires, sire)
			}
		}
	}
	sortByID(want.Sires)
	want.Sires = slices.CompactFunc(want.Sires, func(a, b kitty.Kitty) bool { return a.ID == b.ID })
	return want
}

func sameSnapshot(tb testing.TB, got, want kitty.Snapshot) {
	tb.Helper()
	if got.Game.Block != want.Game.Block || got.Market.Known != want.Market.Known {
		tb.Fatalf("got block %d and market %t, want block %d (%x) and market %t",
			got.Game.Block.Number, got.Market.Known, want.Game.Block.Number, want.Game.Block.Hash[:4], want.Market.Known)
	}
	sameKitties(tb, "own", got.Kitties, want.Kitties)
	sameKitties(tb, "sires", got.Sires, want.Sires)
	sameKitties(tb, "market", got.Market.Value, want.Market.Value)
}

func sameKitties(tb testing.TB, what string, got, want []kitty.Kitty) {
	tb.Helper()
	for i := range min(len(got), len(want)) {
		if !reflect.DeepEqual(got[i], want[i]) {
			tb.Fatalf("%s: got %+v\nwant %+v", what, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		tb.Fatalf("%s: got %d kitties, want %d", what, len(got), len(want))
	}
}

func requestFor(wallets ...kitty.Address) (request SyncRequest) {
	for _, a := range wallets {
		request.Wallets = append(request.Wallets, kitty.Wallet{Address: a})
	}
	return request
}

func since(previous kitty.Snapshot) SyncRequest {
	return SyncRequest{Wallets: previous.Wallets, Previous: &previous}
}

// mustSync syncs, and holds the result against the truth at the head.
func (w *world) mustSync(c *testClient, request SyncRequest) kitty.Snapshot {
	w.tb.Helper()
	got, err := c.Sync(w.tb.Context(), request)
	if err != nil {
		w.tb.Fatalf("%v\nafter: %s", err, c.told())
	}
	var wallets []kitty.Address
	for _, wallet := range request.Wallets {
		wallets = append(wallets, wallet.Address)
	}
	sameSnapshot(w.tb, got, w.truth(request.Market, wallets...))
	return got
}

// A testClient keeps the notes of its syncs.
type testClient struct {
	*Client
	listener testkit.Listener
}

func (c *testClient) Sync(ctx context.Context, request SyncRequest) (kitty.Snapshot, error) {
	return c.Client.Sync(progress.With(ctx, &c.listener), request)
}

func dial(tb testing.TB, urls ...string) *testClient {
	return dialWith(tb, Options{patience: 5 * time.Second}, urls...)
}

func dialWith(tb testing.TB, opts Options, urls ...string) *testClient {
	c := &testClient{Client: testkit.Must(Dial(urls, opts))}
	tb.Cleanup(c.Close)
	return c
}

func (c *testClient) told() string { return c.listener.Told() }

func contains(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("%q lacks %q", text, part)
		}
	}
}

// failsWith checks an error's words, with its hint after them.
func failsWith(tb testing.TB, err error, parts ...string) {
	tb.Helper()
	if err == nil {
		tb.Fatalf("no error, want one with %q", parts)
	}
	contains(tb, err.Error()+"\nhint: "+hint.Of(err), parts...)
}

type memoryCheckpoints struct {
	state []byte
	err   error
}

func (m *memoryCheckpoints) Load(context.Context) ([]byte, error) { return m.state, nil }

func (m *memoryCheckpoints) Save(ctx context.Context, state []byte) error {
	if err := cmp.Or(m.err, ctx.Err()); err != nil {
		return err
	}
	m.state = state
	return nil
}

// quick is the patience for tests in which it must run out, or many pauses are taken.
const quick = 300 * time.Millisecond
