package session_test

import (
	"testing"
	"time"

	"cattery/chain"
	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// startGame starts a devnet where testWallet holds kitties 1 to 6, and a stranger 7 to 12.
func startGame(t *testing.T, seed uint64) *devnet.Node {
	kitties := sample.Family(seed, 12, 12, 16)
	for i := range 6 {
		kitties[i].Owner = apptest.Wallet
	}
	return devnet.ForTest(t, devnet.Config{Kitties: kitties})
}

var syncTestWallet = follow.SyncRequest{Wallets: []kitty.Wallet{{Address: apptest.Wallet}}}

func TestAnswersDoNotWaitForASync(t *testing.T) {
	game, ctx := startGame(t, 1), t.Context()
	a := apptest.OpenOnline(t, t.TempDir(), game.URL())
	testkit.Must(follow.Sync(ctx, a, syncTestWallet))
	apptest.Steps(t, game.List(7, kitty.Auction{Kind: kitty.Siring}))
	if got := testkit.Must(apptest.Answer(t, a, browse.Show, session.KittyRef{ID: 7})).Kitty.State(); got != kitty.StateForSire {
		t.Fatalf("the stranger's kitty is %s", got)
	}
	apptest.Steps(t, game.Cancel(7), game.Breed(1, 2), game.Transfer(3, devnet.Stranger))

	odds := testkit.Must(apptest.Answer(t, a, advise.PairOdds, advise.OddsRequest{Kitties: [2]session.KittyRef{{ID: 4}, {ID: 7}}}))
	if apptest.WantNote(t, odds.Notes, "#7 is no longer at auction"); odds.Sire.Auction != nil || odds.Matron.Auction != nil {
		t.Error("a cancelled auction is still offered")
	}
	if stored := onRecord(t, a, 7); stored.Auction != nil {
		t.Error("a cancelled auction is still on record")
	}
	if got := testkit.Must(apptest.Answer(t, a, browse.Show, session.KittyRef{ID: 2})).Kitty.State(); got != kitty.StateResting {
		t.Errorf("the sire is %s", got)
	}
	apptest.WantNote(t, testkit.Must(apptest.Answer(t, a, browse.Show, session.KittyRef{ID: 3})).Notes, "#3 has moved to")
	if due := testkit.Must(apptest.Answer(t, a, advise.Due, session.Target{})).All; len(due) != 1 || due[0].Matron != 1 {
		t.Errorf("due are %+v", due)
	}
}

func TestAnotherChainIsRefused(t *testing.T) {
	home, other, ctx := startGame(t, 1), startGame(t, 2), t.Context()
	for _, recorded := range []bool{true, false} {
		folder := t.TempDir()
		a := apptest.OpenOnline(t, folder, home.URL())
		if recorded {
			testkit.Must(follow.Sync(ctx, a, syncTestWallet))
		} else { // as format 1 leaves it
			node := testkit.Must(a.Node(ctx))
			request := chain.SyncRequest{Wallets: syncTestWallet.Wallets}
			testkit.Must(a.Collection.Apply(ctx, testkit.Must(node.Sync(ctx, request)), nil, time.Now()))
		}
		foreign := apptest.OpenOnline(t, folder, other.URL())
		_, syncErr := follow.Sync(ctx, foreign, follow.SyncRequest{})
		_, showErr := apptest.Answer(t, foreign, browse.Show, session.KittyRef{ID: 9})
		for _, err := range []error{syncErr, showErr} {
			apptest.WantNote(t, hint.Notes{hint.Advice(err)}, "a node of the collection's chain")
		}
		apptest.WantNote(t, testkit.Must(apptest.Answer(t, foreign, browse.Show, session.KittyRef{ID: 1})).Notes, "this is from the file")
		testkit.Must(follow.Sync(ctx, a, follow.SyncRequest{}))
		if got := apptest.Facts(t, a).Chain; got.ID != 1337 {
			t.Errorf("the chain on record is %v", got)
		}
	}
}

func TestAKittenThatWasNeverBorn(t *testing.T) {
	for name, then := range map[string]func(*devnet.Node){
		"its id is free":        func(*devnet.Node) {},
		"a stranger has its id": func(game *devnet.Node) { testkit.Must(game.GiveBirth(7)) },
	} {
		t.Run(name, func(t *testing.T) {
			game, ctx := startGame(t, 1), t.Context()
			a := apptest.OpenOnline(t, t.TempDir(), game.URL())
			apptest.Steps(t, game.Breed(1, 2), game.Breed(7, 8), game.Mine(10))
			orphan := testkit.Must(game.GiveBirth(1))
			testkit.Must(follow.Sync(ctx, a, syncTestWallet))
			apptest.Steps(t, game.Reorg(1))
			then(game)
			apptest.WantNote(t, testkit.Must(follow.Sync(ctx, a, follow.SyncRequest{})).Notes, "its birth was undone")
			if k := onRecord(t, a, orphan.ID); k != nil && k.Genes == orphan.Genes {
				t.Error("the orphaned genes are still on record")
			}
		})
	}
}

func onRecord(t *testing.T, a *session.Session, id kitty.ID) *kitty.Kitty {
	return apptest.Look(t, a, func(r *session.Reading) (session.Found, error) { return r.Find(t.Context(), session.OnRecord, id) }).Stored[id]
}

func TestWhatNeverChangesIsTakenFromTheCensusBeforeTheNode(t *testing.T) {
	game := startGame(t, 1)
	node := proxy.Start(t, game.URL())
	a := apptest.OpenOnline(t, t.TempDir(), node.URL())
	testkit.Must(follow.TakeCensus(t.Context(), a, follow.CensusRequest{}))
	for reach, asks := range map[session.Reach]bool{session.OnRecord: false, session.Anywhere: false, session.Afresh: true} {
		before := node.Counts().ByMethod["eth_call"]
		found := apptest.Look(t, a, func(r *session.Reading) (session.Found, error) { return r.Find(t.Context(), reach, 7) })
		if asked := node.Counts().ByMethod["eth_call"] > before; found.Missing() != nil || asked != asks {
			t.Errorf("with reach %d the node was asked: %v (%v)", reach, asked, found.Missing())
		}
	}
}
