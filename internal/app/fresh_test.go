package app

import (
	"path/filepath"
	"testing"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// startGame starts a devnet where testWallet holds kitties 1 to 6, and a stranger 7 to 12.
func startGame(t *testing.T, seed uint64) *devnet.Node {
	kitties := sample.Family(seed, 12, 12, 16)
	for i := range 6 {
		kitties[i].Owner = testWallet
	}
	return devnet.ForTest(t, devnet.Config{Kitties: kitties})
}

// openOnline opens the collection in a folder, with one node.
func openOnline(t *testing.T, folder, url string) *App {
	a := testkit.Must(Open(t.Context(), Config{DB: filepath.Join(folder, "cattery.db"), RPCURLs: []string{url}, Now: time.Now}))
	t.Cleanup(func() { steps(t, a.Close()) })
	return a
}

func steps(t *testing.T, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if err != nil {
			t.Fatalf("step %d: %v", i+1, err)
		}
	}
}

var syncTestWallet = SyncRequest{Wallets: []kitty.Wallet{{Address: testWallet}}}

func TestAnswersDoNotWaitForASync(t *testing.T) {
	game, ctx := startGame(t, 1), t.Context()
	a := openOnline(t, t.TempDir(), game.URL())
	testkit.Must(a.Sync(ctx, syncTestWallet))
	steps(t, game.List(7, kitty.Auction{Kind: kitty.Siring}))
	if got := testkit.Must(a.Show(ctx, KittyRef{ID: 7})).Kitty.State(); got != kitty.StateForSire {
		t.Fatalf("the stranger's kitty is %s", got)
	}
	steps(t, game.Cancel(7), game.Breed(1, 2), game.Transfer(3, devnet.Stranger))

	odds := testkit.Must(a.Odds(ctx, OddsRequest{Kitties: [2]KittyRef{{ID: 4}, {ID: 7}}}))
	if wantNote(t, odds.Notes, "#7 is no longer at auction"); odds.Sire.Auction != nil || odds.Matron.Auction != nil {
		t.Error("a cancelled auction is still offered")
	}
	if stored := testkit.Must(a.find(ctx, []kitty.ID{7}))[7]; stored.Auction != nil {
		t.Error("a cancelled auction is still on record")
	}
	if got := testkit.Must(a.Show(ctx, KittyRef{ID: 2})).Kitty.State(); got != kitty.StateResting {
		t.Errorf("the sire is %s", got)
	}
	wantNote(t, testkit.Must(a.Show(ctx, KittyRef{ID: 3})).Notes, "#3 has moved to")
	if due := testkit.Must(a.Due(ctx, Target{})).All; len(due) != 1 || due[0].Matron != 1 {
		t.Errorf("due are %+v", due)
	}
}

func TestAnotherChainIsRefused(t *testing.T) {
	home, other, ctx := startGame(t, 1), startGame(t, 2), t.Context()
	for _, recorded := range []bool{true, false} {
		folder := t.TempDir()
		a := openOnline(t, folder, home.URL())
		if recorded {
			testkit.Must(a.Sync(ctx, syncTestWallet))
		} else { // as format 1 leaves it
			node := testkit.Must(a.node(ctx))
			request := chain.SyncRequest{Wallets: syncTestWallet.Wallets}
			testkit.Must(a.db.Apply(ctx, testkit.Must(node.Sync(ctx, request)), time.Now()))
		}
		foreign := openOnline(t, folder, other.URL())
		_, syncErr := foreign.Sync(ctx, SyncRequest{})
		_, showErr := foreign.Show(ctx, KittyRef{ID: 9})
		for _, err := range []error{syncErr, showErr} {
			wantNote(t, Notes{hint.Advice(err)}, "a node of the collection's chain")
		}
		wantNote(t, testkit.Must(foreign.Show(ctx, KittyRef{ID: 1})).Notes, "this is from the file")
		testkit.Must(a.Sync(ctx, SyncRequest{}))
		if got := testkit.Must(read(ctx, a, (*collection.View).Chain)); got.ID != 1337 {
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
			a := openOnline(t, t.TempDir(), game.URL())
			steps(t, game.Breed(1, 2), game.Breed(7, 8), game.Mine(10))
			orphan := testkit.Must(game.GiveBirth(1))
			testkit.Must(a.Sync(ctx, syncTestWallet))
			steps(t, game.Reorg(1))
			then(game)
			wantNote(t, testkit.Must(a.Sync(ctx, SyncRequest{})).Notes, "its birth was undone")
			if found, _ := a.find(ctx, []kitty.ID{orphan.ID}); found[orphan.ID] != nil && found[orphan.ID].Genes == orphan.Genes {
				t.Error("the orphaned genes are still on record")
			}
		})
	}
}
