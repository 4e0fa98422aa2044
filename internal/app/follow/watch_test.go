package follow

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/internal/app/apptest"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A testWatch is a watcher that looks at the chain only when the test says so.
type testWatch struct {
	*watcher
	tb       testing.TB
	game     *devnet.Node
	proxy    *proxy.Proxy
	file     string
	listener testkit.Listener
}

var (
	watchedWallet = kitty.Address{0xa1, 19: 1}
	watched       = SyncRequest{Wallets: []kitty.Wallet{{Address: watchedWallet}}}
)

var forSale = kitty.Auction{Kind: kitty.Sale, StartPrice: testkit.Ether("0.03"), EndPrice: testkit.Ether("0.03")}

// startWatch watches a game in which watchedWallet holds kitties 1 to 6, and a stranger 7 to 12.
func startWatch(tb testing.TB, in hint.Input) *testWatch {
	kitties := sample.Family(1, 12, 12, 16)
	for i := range 6 {
		kitties[i].Owner = watchedWallet
	}
	w := &testWatch{tb: tb, game: devnet.ForTest(tb, devnet.Config{Kitties: kitties})}
	w.do(w.game.Mine(40))
	w.proxy = proxy.Start(tb, w.game.URL())
	config := session.Config{DB: filepath.Join(tb.TempDir(), "cattery.db"), RPCURLs: []string{w.proxy.URL()}, Now: time.Now}
	w.file = config.DB
	a := testkit.Must(session.Open(tb.Context(), config))
	testkit.Must(Sync(tb.Context(), a, watched))
	request := testkit.Must(session.Parse(tb.Context(), a, in, ParseWatch))
	w.watcher = testkit.Must(newWatcher(progress.With(tb.Context(), &w.listener), a, request))
	tb.Cleanup(func() {
		w.node.Close()
		w.do(a.Close())
	})
	w.expect()
	return w
}

func (w *testWatch) do(errs ...error) {
	w.tb.Helper()
	for i, err := range errs {
		if err != nil {
			w.tb.Fatalf("step %d: %v", i+1, err)
		}
	}
}

// expect looks at the chain once. The news must begin with the given words, and be no more, new genes aside.
func (w *testWatch) expect(want ...string) []News {
	w.tb.Helper()
	news, _, err := w.step(progress.With(w.tb.Context(), w.watcher))
	w.do(err)
	news = slices.DeleteFunc(news, func(n News) bool { return n.Kind != NewsListing && strings.HasPrefix(string(n.Kind), "new-") })
	var got []string
	for _, n := range news {
		got = append(got, n.Message)
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		w.tb.Fatalf("the news is %q, want %q; notes: %q", got, want, w.listener.Told())
	}
	return news
}

func (w *testWatch) sweeps() int { return strings.Count("\n"+w.listener.Told(), "\nsweeping") }

func TestAWatchTellsOfAPregnancyFromStartToEnd(t *testing.T) {
	w := startWatch(t, nil)
	w.do(w.game.Breed(1, 2)) // a minute's rest is 5 blocks
	w.expect("breeding #1")
	w.do(w.game.Mine(3))
	w.expect()
	w.do(w.game.Mine(1))
	foretold := *w.expect("the kitten of #1 and #2 is known")[0].Detail
	w.do(w.game.Mine(1))
	w.expect("#1 is overdue", "#2 is ready")
	if kitten := testkit.Must(w.game.GiveBirth(1)); kitten.Genes.String() != foretold {
		t.Errorf("foretold %s, and %s was born", foretold, kitten.Genes)
	}
	w.expect("birth #13", "#1 is ready")
}

func TestAWatchTellsOfDealsAndListings(t *testing.T) {
	w := startWatch(t, hint.Input{hint.Listing: "is:for-sale"})
	w.do(w.game.List(7, forSale), w.game.List(8, kitty.Auction{Kind: kitty.Siring}), w.game.List(3, forSale))
	w.expect("listing #3", "#7 is newly for sale at 0.03 ETH")
	w.do(w.game.Buy(3, devnet.Stranger))
	w.expect("sale #3")

	w.do(w.game.Reorg(1))
	_, _, err := w.step(t.Context())
	w.do(err)
	history := testkit.Must(apptest.Answer(t, w.session, ledger.History, ledger.HistoryRequest{Kitty: 3}))
	if history[0].What() != "listing" || w.sweeps() > 0 {
		t.Errorf("after the sale was undone, the history is %+v, and the notes are %q", history, w.listener.Told())
	}

	// Another command syncs the wallets first.
	w.do(w.game.Cancel(3), w.game.List(9, forSale))
	testkit.Must(Sync(t.Context(), w.session, SyncRequest{}))
	w.expect("cancellation #3")
	w.expect("#9 is newly for sale")
}

func TestHeadlinesPutMoneyFirstAndDropWhatIsNoLongerTrue(t *testing.T) {
	w := startWatch(t, hint.Input{hint.Listing: "is:for-sale"})
	want := func(headlines ...string) {
		t.Helper()
		_, _, err := w.step(t.Context())
		w.do(err)
		var got []string
		for _, n := range w.headlines {
			if !strings.HasPrefix(n.Message, "new-") { // a kitten's genes are random
				got = append(got, n.Message)
			}
		}
		if !slices.EqualFunc(got, headlines, strings.HasPrefix) {
			t.Fatalf("the headlines are %q, want %q", got, headlines)
		}
	}
	w.do(w.game.List(3, forSale), w.game.List(7, forSale))
	want("#7 is newly for sale", "listing #3")
	w.do(w.game.Buy(3, devnet.Stranger), w.game.Cancel(7), w.game.Breed(1, 2))
	want("sale #3", "breeding #1", "listing #3")
	w.do(w.game.Mine(5))
	want("#1 is overdue", "sale #3", "the kitten of #1", "#2 is ready", "breeding #1", "listing #3")
	testkit.Must(w.game.GiveBirth(1))
	w.do(w.game.List(2, forSale))
	want("birth #13", "sale #3", "#1 is ready", "listing #2", "breeding #1", "listing #3")
}

func TestAQuietBlockCostsTwoCallsAndNoWrite(t *testing.T) {
	w := startWatch(t, nil)
	written := func() []byte {
		log, _ := os.ReadFile(w.file + "-wal") // there is none while the file is idle
		return append(testkit.Must(os.ReadFile(w.file)), log...)
	}
	before := written()
	for _, block := range []func() error{
		func() error { return w.game.Mine(1) }, func() error { return w.game.Breed(7, 8) },
	} {
		w.do(block())
		w.proxy.Set()
		if w.expect(); w.proxy.Counts().Calls > 2 || !slices.Equal(written(), before) {
			t.Errorf("made %v; the file is unchanged: %t", w.proxy.Counts(), slices.Equal(written(), before))
		}
	}
}

func TestAWatchOutlastsAFailingNode(t *testing.T) {
	w := startWatch(t, nil)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var story []string
	w.do(Watch(ctx, w.session, WatchRequest{
		Every: shortestInterval,
		Report: func(news []News) error {
			if len(story) == 0 {
				w.proxy.Set(proxy.Error(402, -32000, "quota spent"))
				story = append(story, "began")
				return w.game.Transfer(1, devnet.Stranger)
			}
			story = append(story, news[0].What())
			stop()
			return nil
		},
		Trouble: func(err error) {
			story = append(story, map[bool]string{true: "failed", false: "back"}[err != nil])
			w.proxy.Set()
		},
	}))
	if want := []string{"began", "failed", "back", "transfer-out"}; !slices.Equal(story, want) {
		t.Errorf("got %q, want %q", story, want)
	}
}

// playUntil plays at random, with faults and reorganisations, until the chain has grown by some blocks.
func (w *testWatch) playUntil(rng *rand.Rand, blocks uint64) {
	faults := []proxy.Fault{proxy.Drop, proxy.Garble, proxy.CutOff, proxy.Page(502), proxy.Busy(0)}
	for end := w.game.Head().Number + blocks; w.game.Head().Number < end; {
		id := func() kitty.ID { return 1 + kitty.ID(rng.IntN(int(testkit.Must(w.game.Supply())))) }
		somebody := []kitty.Address{watchedWallet, devnet.Stranger}[rng.IntN(2)]
		// Many moves are against the rules, and do nothing.
		switch k, move := testkit.Must(w.game.Kitty(id())), rng.IntN(12); {
		case move == 0:
			w.do(w.game.Reorg(1 + rng.IntN(4)))
		case move < 6:
			w.do(w.game.Mine(1 + rng.IntN(20)))
		case k.Due():
			_, _ = w.game.GiveBirth(k.ID)
		case k.Auction != nil && move < 10:
			_ = w.game.Buy(k.ID, somebody)
		case k.Auction != nil:
			_ = w.game.Cancel(k.ID)
		case move == 6:
			_ = w.game.Transfer(k.ID, somebody)
		case move < 9:
			_ = w.game.List(k.ID, forSale)
		default:
			_ = w.game.Breed(k.ID, id())
		}
		if w.proxy.Set(); rng.IntN(8) == 0 {
			w.proxy.Set(proxy.Until(15, proxy.Every(6, faults[rng.IntN(len(faults))])))
		}
		_, _, err := w.step(w.tb.Context())
		w.do(err)
	}
}

// wantFreshSync holds the collection against a sweep into a new file. Only the block of reading may differ.
func (w *testWatch) wantFreshSync() {
	ctx := w.tb.Context()
	config := session.Config{DB: filepath.Join(w.tb.TempDir(), "fresh.db"), RPCURLs: []string{w.game.URL()}, Now: time.Now}
	fresh := testkit.Must(session.Open(ctx, config))
	defer fresh.Close()
	testkit.Must(Sync(ctx, fresh, SyncRequest{Wallets: watched.Wallets, Market: true, Full: true}))
	for _, scope := range []collection.Scope{collection.Own, collection.Market} {
		var both [2][]kitty.Kitty
		for i, a := range []*session.Session{w.session, fresh} {
			both[i] = apptest.Look(w.tb, a, func(r *session.Reading) ([]kitty.Kitty, error) { return r.Collection.Kitties(scope) })
			for j := range both[i] {
				both[i][j].Status.Value.Block, both[i][j].Relation = 0, kitty.Other
			}
		}
		if !reflect.DeepEqual(both[0], both[1]) {
			w.tb.Errorf("the watch has\n%+v\nand a fresh sync\n%+v", both[0], both[1])
		}
	}
}

func TestAWatchEndsEqualToAFreshSync(t *testing.T) {
	w := startWatch(t, hint.Input{hint.Market: "1"})
	w.playUntil(rand.New(rand.NewPCG(1, 1)), 120)
	w.wantFreshSync()
}

// BenchmarkWatch plays 10,000 blocks. Run it with -memprofilerate 1024, so that small objects are seen.
func BenchmarkWatch(b *testing.B) {
	for b.Loop() {
		w, rng := startWatch(b, hint.Input{hint.Market: "1"}), rand.New(rand.NewPCG(2, 1))
		w.playUntil(rng, 2000)
		b.ReportMetric(heapOfWatch(), "kB-at-2000")
		w.playUntil(rng, 8000)
		b.ReportMetric(heapOfWatch(), "kB-at-10000")
		b.ReportMetric(float64(w.sweeps()), "sweeps")
		w.wantFreshSync()
	}
}

// heapOfWatch returns the live memory that a watcher's steps allocated, by the heap profile. The
// devnet runs in the same process, and its chain grows.
func heapOfWatch() (kilobytes float64) {
	runtime.GC()
	runtime.GC()
	records := make([]runtime.MemProfileRecord, 1<<18)
	n, _ := runtime.MemProfile(records, false)
	for _, record := range records[:n] {
		for frames, more := runtime.CallersFrames(record.Stack()), true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			if strings.HasPrefix(frame.Function, "cattery/chain") || strings.Contains(frame.Function, "(*watcher)") {
				kilobytes += float64(record.InUseBytes()) / 1000
				break
			}
		}
	}
	return kilobytes
}
