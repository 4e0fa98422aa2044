// These tests cover a sync of several stages: their order, what each leaves if it is stopped, and the time left.

package follow

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var holder, seller = kitty.Address{0xa1, 19: 1}, kitty.Address{0xb0, 19: 2}

// marketGame has 10 kitties of holder, one of them for sale, and from id 11 on some listings of seller.
func marketGame(listings int, supply kitty.ID) devnet.Config {
	kitties := sample.Family(1, 10+listings, 10+listings, 16)
	for i := range kitties {
		if kitties[i].Owner = holder; i >= 10 {
			kitties[i].Owner = seller
		}
		if price := testkit.Ether(fmt.Sprintf("0.%04d", i+1)); i >= 9 {
			kitties[i].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}
		}
	}
	return devnet.Config{Kitties: kitties, Supply: supply}
}

var everything = SyncRequest{Wallets: []kitty.Wallet{{Address: holder}}, All: true}

// contents returns the user's kitties, the market and the census of a session, as text to compare.
func contents(tb testing.TB, s *session.Session) string {
	return apptest.Look(tb, s, func(r *session.Reading) (string, error) {
		var text strings.Builder
		err := r.Collection.Each(collection.All, func(k *kitty.Kitty) error {
			fmt.Fprintln(&text, k.ID, k.Genes, k.Relation, k.Owner, k.Parents, k.Status, k.Auction)
			return nil
		})
		if r.Census != nil {
			fmt.Fprintln(&text, r.Census.Extent(), *r.Catalog.Tally())
		}
		return text.String(), err
	})
}

func TestEverythingIsOneSweepWithTheWalletsFirst(t *testing.T) {
	t.Parallel()
	node := proxy.Start(t, devnet.ForTest(t, marketGame(30, 600)).URL())
	a := apptest.OpenOnline(t, t.TempDir(), node.URL())
	var steps []string
	ctx := testkit.OnStep(t.Context(), func(step progress.Step) { steps = append(steps, step.Title()) })
	request := everything
	request.Early = func(early Synced) {
		if facts := apptest.Facts(t, a); early.Kitties != 10 || len(facts.Wallets) != 1 || facts.MarketSync.Known {
			t.Errorf("at first it gave %+v, with %+v in the file", early, facts)
		}
		steps = append(steps, "shown")
	}
	synced := testkit.Must(Sync(ctx, a, request))
	want := []string{
		"your wallets (1 of 4), sweeping", "your wallets (1 of 4), reading", "shown",
		"the market (2 of 4), reading the market", "the market (2 of 4), storing",
		"the census (3 of 4), reading the census", "the census (3 of 4), counting", "the list of sales (4 of 4), reading sales",
	}
	if steps = slices.Compact(steps); !slices.Equal(steps, want) {
		t.Errorf("the steps were %q", steps)
	}
	host := strings.TrimPrefix(node.URL(), "http://")
	if synced.Added != 10 || synced.Market.Value != 30 || synced.Census.Value != 600 || !slices.Equal(synced.Hosts, []string{host}) {
		t.Errorf("got %+v", synced)
	}
	node.Set()
	if again := testkit.Must(Sync(t.Context(), a, everything)); node.Counts().Calls > 20 || again.Market.Value != 30 {
		t.Errorf("with no news it took %+v, and gave %+v", node.Counts(), again)
	}
}

func TestEachStageGoesOnAfterAnInterruption(t *testing.T) {
	t.Parallel()
	config := marketGame(120, 700)
	config.GasCap = 1e6
	game := devnet.ForTest(t, config)
	a := apptest.OpenOnline(t, t.TempDir(), game.URL())
	var reached progress.Step
	for _, stopIn := range []string{"sweeping", "reading the market", "reading the census", ""} {
		ctx, stop := context.WithCancel(t.Context())
		before := reached
		synced, err := Sync(testkit.OnStep(ctx, func(step progress.Step) {
			// Two of the listings have changed since they were read.
			if step.Stage == before.Stage && step.Total == before.Total && step.Done+2 < before.Done {
				t.Errorf("%s went back from %d to %d", step.Stage, before.Done, step.Done)
			}
			if step.Stage == stopIn && step.Done > 0 && ctx.Err() == nil {
				reached = step
				stop()
			}
		}), a, everything)
		stop()
		if errors.Is(err, context.Canceled) != (stopIn != "") || synced.Stored() != (stopIn != "sweeping") {
			t.Fatalf("stopped in %q, it gave %+v and %v", stopIn, synced, err)
		}
		if stopIn == "reading the market" {
			relisted := kitty.Auction{Kind: kitty.Siring}
			apptest.Steps(t, game.Cancel(11), game.List(11, relisted), game.Buy(12, holder))
		}
	}
	fresh := apptest.OpenOnline(t, t.TempDir(), game.URL())
	testkit.Must(Sync(t.Context(), fresh, everything))
	if got, want := contents(t, a), contents(t, fresh); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if record := apptest.Look(t, a, ReadSyncRecord); record.Unfinished != nil {
		t.Error("a sweep is left unfinished")
	}
}

func TestAStageThatFailsLosesNoOther(t *testing.T) {
	t.Parallel()
	game := devnet.ForTest(t, marketGame(5, 50))
	node := proxy.Start(t, game.URL())
	a := apptest.OpenOnline(t, t.TempDir(), node.URL())
	request := everything
	request.Early = func(Synced) { node.Set(proxy.Until(3, proxy.Error(http.StatusPaymentRequired, -32000, "quota spent"))) }
	synced, err := Sync(t.Context(), a, request)
	if err == nil || !strings.Contains(err.Error(), "the market could not be read") || !strings.Contains(hint.Of(err), "goes on from there") {
		t.Errorf("got %v", err)
	}
	if facts := apptest.Facts(t, a); synced.Kitties != 10 || synced.Market.Known || len(facts.Wallets) != 1 || !facts.HasCensus() {
		t.Errorf("got %+v, with %+v in the file", synced, facts)
	}
}

func TestTheTimeLeftCoversTheLaterStages(t *testing.T) {
	var last progress.Step
	now := time.Now()
	d := &stageDisplay{
		Reporter: &testkit.Listener{OnStep: func(step progress.Step) { last = step }}, now: func() time.Time { return now },
		planned: []plannedStage{
			{stage{longStep: "sweeping", calls: 200}, stagePlan{}}, {stage{longStep: "reading", calls: 400}, stagePlan{share: 1}},
		},
	}
	// Each call takes a second.
	for _, tt := range []struct {
		stage       int
		step        progress.Step
		after, left time.Duration
	}{
		{0, progress.Step{Stage: "sweeping", Total: 1000}, 0, 0},
		{0, progress.Step{Stage: "sweeping", Done: 250, Total: 1000}, 50 * time.Second, 550 * time.Second},
		{1, progress.Step{Stage: "reading", Done: 500, Total: 1000}, 150 * time.Second, 200 * time.Second},
		{1, progress.Step{Stage: "reading", Done: 750, Total: 1000}, 100 * time.Second, 100 * time.Second},
	} {
		if now = now.Add(tt.after); tt.stage != d.current {
			d.begin(tt.stage)
		}
		if d.Step(tt.step); last.Left.Round(time.Second) != tt.left {
			t.Errorf("%+v leaves %v, want %v", tt.step, last.Left, tt.left)
		}
	}
}

func TestImportedKittiesAreNamedToADefaultNodeOnlyByASync(t *testing.T) {
	t.Parallel()
	game := devnet.ForTest(t, marketGame(0, 50))
	apptest.Steps(t, game.Breed(1, 2))
	node := proxy.Start(t, game.URL())
	a := apptest.Open(t, session.Config{DB: filepath.Join(t.TempDir(), "cattery.db"), DefaultURLs: []string{node.URL()}, Now: time.Now})
	genes := func(id kitty.ID) fmt.Stringer { return testkit.Must(game.Kitty(id)).Genes }
	apptest.Import(t, a, fmt.Sprintf("id,genes\n1,%s\n10,%s\n900,%s\n", genes(1), genes(10), genes(3)))
	due := func() advise.Pregnancies {
		t.Helper()
		node.Set()
		due := testkit.Must(apptest.Answer(t, a, advise.Due, session.Target{}))
		if calls := node.Counts().Calls; calls > 0 {
			t.Errorf("due made %d calls", calls)
		}
		return due
	}
	apptest.WantNote(t, due().Notes, "a sync reads it")

	synced := testkit.Must(session.Do(t.Context(), a, hint.Input{}, ParseSync, Sync))
	apptest.WantNote(t, synced.Notes, "the chain lacks 1 imported kitty")
	if add := apptest.RemediesIn(apptest.WantNote(t, synced.Notes, "has 2 kitties")); add[0].Input[hint.Wallet] != holder.String() {
		t.Errorf("it offers %+v", add)
	}
	listed := apptest.Look(t, a, func(r *session.Reading) (kitty.Kitty, error) { return r.Collection.Kitty(10) })
	after := due()
	if synced.Imported != 2 || listed.State() != kitty.StateForSale || listed.Relation != kitty.Own || len(after.All) != 1 {
		t.Errorf("got %+v, %+v and %+v", synced, listed, after)
	}
	apptest.WantNote(t, after.Notes, "it did not read 1 imported kitty")
	apptest.WantNoNote(t, after.Notes, "sires are unknown")

	// A sync that another command makes along the way leaves them out.
	empty := testkit.Must(Sync(t.Context(), a, SyncRequest{Wallets: []kitty.Wallet{{Address: seller}}}))
	if apptest.WantNote(t, empty.Notes, "may be in a Dapper wallet"); empty.Imported > 0 {
		t.Errorf("got %+v", empty)
	}
	due()
}
