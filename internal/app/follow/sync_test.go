package follow

import (
	"database/sql"
	"path/filepath"
	"sync"
	"testing"

	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/chase"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// startSynced syncs the recorded game's wallets A and B into a collection in a folder.
func startSynced(t *testing.T, folder string) (*devnet.Node, *session.Session) {
	t.Parallel()
	game := devnet.ForTest(t, devnet.RecordedGame())
	a := apptest.OpenOnline(t, folder, game.URL())
	wallets := []kitty.Wallet{{Address: devnet.Players["A"]}, {Address: devnet.Players["B"]}}
	testkit.Must(Sync(t.Context(), a, SyncRequest{Wallets: wallets}))
	return game, a
}

func TestAWalletThatIsForgottenDuringASyncStaysForgotten(t *testing.T) {
	_, a := startSynced(t, t.TempDir())
	forget := sync.OnceFunc(func() {
		testkit.Must(browse.Forget(t.Context(), a, devnet.Players["B"]))
		// A watch in the same program then looks at the file.
		apptest.Look(t, a, func(r *session.Reading) (*kitty.Snapshot, error) { return r.Collection.Snapshot() })
	})
	synced := testkit.Must(Sync(testkit.OnStep(t.Context(), func(progress.Step) { forget() }), a, SyncRequest{Full: true}))
	if facts := apptest.Facts(t, a); synced.Wallets != 1 || facts.IsWallet(devnet.Players["B"]) {
		t.Errorf("the wallets are %v", facts.Wallets)
	}
}

// execute runs some SQL on a file, such as a trigger that makes a write fail.
func execute(t *testing.T, path, statement string) {
	file := testkit.Must(sql.Open("sqlite", path))
	testkit.Must(file.ExecContext(t.Context(), statement))
	apptest.Steps(t, file.Close())
}

func TestASyncStandsThoughItsBooksAndItsCensusFail(t *testing.T) {
	folder := t.TempDir()
	game, a := startSynced(t, folder)
	testkit.Must(TakeCensus(t.Context(), a, CensusRequest{}))
	tables := map[string]string{"cattery.db": "book_entry", "census.db": "kitty"}
	for file, table := range tables {
		execute(t, filepath.Join(folder, file), "CREATE TRIGGER fault BEFORE INSERT ON "+table+" BEGIN SELECT RAISE(FAIL, 'refused'); END")
	}
	apptest.Steps(t, game.Breed(1, 4), game.Mine(10))
	kitten := testkit.Must(game.GiveBirth(1))

	synced := testkit.Must(Sync(t.Context(), a, SyncRequest{}))
	apptest.WantNote(t, synced.Notes, "the books were not brought up to date")
	apptest.WantNote(t, synced.Notes, "the census was not brought up to date")
	apptest.Look(t, a, func(r *session.Reading) (kitty.Kitty, error) { return r.Collection.Kitty(kitten.ID) })

	for file := range tables {
		execute(t, filepath.Join(folder, file), "DROP TRIGGER fault")
	}
	apptest.WantNoNote(t, testkit.Must(Sync(t.Context(), a, SyncRequest{})).Notes, "not brought up to date")
	if entries := testkit.Must(apptest.Answer(t, a, ledger.Read, ledger.Request{})).Entries; len(entries) != 2 {
		t.Errorf("the next sync left the books with %+v, want the breeding and the birth", entries)
	}
	if counted := apptest.Facts(t, a).Catalog.Tally().Kitties; counted != int(kitten.ID) {
		t.Errorf("the next sync left the census with %d kitties, want %d", counted, kitten.ID)
	}
}

func TestASyncTellsWhatItMeansForTheChases(t *testing.T) {
	game, a := startSynced(t, t.TempDir())
	fur := testkit.Must(game.Kitty(1)).Genes.Gene(genetics.Fur, genetics.Primary).String()
	testkit.Must(session.Do(t.Context(), a, hint.Input{hint.Name: "fur", hint.Target: fur}, chase.Parse, chase.Save))
	apptest.Steps(t, game.Breed(1, 4), game.Mine(10))
	kitten := testkit.Must(game.GiveBirth(1))
	told := testkit.Must(Sync(t.Context(), a, SyncRequest{})).Chases
	apptest.WantNote(t, told, "Chase fur: kitten "+kitten.ID.String())
	apptest.WantNoNote(t, testkit.Must(Sync(t.Context(), a, SyncRequest{})).Chases, "kitten")
}
