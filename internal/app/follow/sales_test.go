package follow

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// salesOf returns the kitties and prices of the sales on record, the newest first, and how many runs of blocks are unread.
func salesOf(t *testing.T, s *session.Session) string {
	return apptest.Look(t, s, func(r *session.Reading) (text string, err error) {
		for _, sale := range testkit.Must(r.Collection.Sales(time.Time{}, 0)) {
			text += fmt.Sprint(sale.Kitty, " ", sale.Price.Ether(), ", ")
		}
		unread, err := r.UnreadSales()
		return fmt.Sprint(text, len(unread), " unread"), err
	})
}

func wantSales(t *testing.T, s *session.Session, want string) {
	t.Helper()
	if got := salesOf(t, s); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASyncRecordsSales(t *testing.T) {
	t.Parallel()
	config := marketGame(5, 0)
	config.Kitties[14].Auction.Kind = kitty.Siring
	game := devnet.ForTest(t, config)
	apptest.Steps(t, game.Buy(11, holder))
	first := game.Head()
	apptest.Steps(t, game.Breed(1, 15), game.Mine(20)) // a hire is no sale
	node := proxy.Start(t, game.URL())
	s := apptest.OpenOnline(t, t.TempDir(), node.URL())
	apptest.SetSales(t, s, kitty.SaleRecord{Kitty: 11, At: first.Time.Add(-time.Hour), Price: testkit.Ether("9")})

	if synced := testkit.Must(Sync(t.Context(), s, everything)); synced.Sales != 1 || len(synced.Notes) > 0 {
		t.Errorf("got %+v", synced)
	}
	wantSales(t, s, "#11 0.0011, 0 unread")
	got := apptest.Look(t, s, func(r *session.Reading) ([]kitty.SaleRecord, error) { return r.Collection.Sales(time.Time{}, 0) })
	if !got[0].At.Equal(first.Time) || got[0].Block != first.Number {
		t.Errorf("got %+v for a sale in %+v", got[0], first)
	}

	apptest.Steps(t, game.Buy(12, kitty.Address{9}), game.Mine(2))
	testkit.Must(Sync(t.Context(), s, SyncRequest{}))
	wantSales(t, s, "#12 0.0012, #11 0.0011, 0 unread")

	// With no news, the stage makes no call.
	apptest.Steps(t, game.Mine(5))
	node.Set()
	j := &job{session: s, node: testkit.Must(s.Dial(t.Context()))}
	defer j.node.Close()
	apptest.Steps(t, syncWallets(t.Context(), j))
	calls := node.Counts().Calls
	j.request.All = true
	if apptest.Steps(t, syncSales(t.Context(), j)); node.Counts().Calls != calls {
		t.Errorf("it made %d calls", node.Counts().Calls-calls)
	}
	wantSales(t, s, "#12 0.0012, #11 0.0011, 0 unread")
}

func TestANodeWithoutOldLogsLeavesTheSalesUnread(t *testing.T) {
	t.Parallel()
	game := devnet.ForTest(t, marketGame(5, 0))
	apptest.Steps(t, game.Buy(11, holder), game.Mine(20))
	for _, refuse := range []proxy.Fault{proxy.Result("[]"), proxy.Error(http.StatusOK, -32000, "pruned history unavailable")} {
		node := proxy.Start(t, game.URL(), proxy.KeepLogs(10, refuse))
		s := apptest.OpenOnline(t, t.TempDir(), node.URL())
		apptest.WantNote(t, testkit.Must(Sync(t.Context(), s, everything)).Notes, "sales was not brought up to date: no node gave")
		wantSales(t, s, "1 unread")

		node.Set()
		if notes := testkit.Must(ReadSalesSince(t.Context(), s, time.Now().AddDate(-2, 0, 0))); len(notes) > 0 {
			t.Error(notes)
		}
		wantSales(t, s, "#11 0.0011, 0 unread")
	}
}

func TestAWatchRecordsSalesAndDropsOneThatWasUndone(t *testing.T) {
	w := startWatch(t, nil)
	w.do(w.game.List(7, forSale), w.game.List(8, forSale), w.game.Buy(7, kitty.Address{9}))
	w.expect()
	w.do(w.game.Buy(8, kitty.Address{9}))
	w.expect()
	wantSales(t, w.session, "#8 0.03, #7 0.03, 1 unread")
	w.do(w.game.Reorg(1))
	w.expect()
	wantSales(t, w.session, "#7 0.03, 1 unread")
}
