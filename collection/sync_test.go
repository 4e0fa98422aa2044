package collection

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestSnapshotComesBack(t *testing.T) {
	db := newDB(t)
	equal(t, "before any sync", look(t, db, (*View).Snapshot), nil)

	pregnant := held(2, bob)
	pregnant.Status.Value = kitty.Status{NextActionAt: 99, SiringWith: 7, Cooldown: 3}
	s := snapshot(10, []kitty.Address{bob, alice}, forSale(held(1, alice)), pregnant, held(3, bob))
	s.Game.Fee, s.Game.Paused, s.Handover = testkit.Must(kitty.ParseWei("40000000000000000000")), true, []byte{1, 0, 2}
	s.Wallets[0].Name, s.Wallets[0].Nonce = "bob.eth", 1<<64-1
	want := s
	s.Sires = atBlock(10, held(7, stranger))
	wantCounts(t, apply(t, db, s), 3, 3, 0, 0)

	// None of these may show in it.
	claimed := listed(4)
	claimed.Owner = alice
	importKitties(t, db, claimed, listed(5))
	testkit.Must(db.Remember(t.Context(), atBlock(11, held(3, stranger), held(6, alice))))
	check(t, db.tag(t.Context(), 1, "keep"))

	equal(t, "snapshot", look(t, db, (*View).Snapshot), &want)
	equal(t, "last sync", look(t, db, (*View).LastSync), kitty.Known(SyncInfo{s.Game, noon}))
	equal(t, "market synced", look(t, db, (*View).LastMarketSync).Known, false)
	equal(t, "wallets", look(t, db, (*View).Wallets), s.Wallets)
	equal(t, "their sizes", look(t, db, (*View).WalletSizes), map[kitty.Address]int{alice: 1, bob: 2})
	wantIDs(t, db, Others, 6, 7)
}

func TestSyncTellsWhatChanged(t *testing.T) {
	ctx, db := t.Context(), newDB(t)
	equal(t, "first sync", story(apply(t, db, snapshot(10, justAlice, held(1, alice), held(2, alice))).Events, ""), "imported #1, imported #2")
	check(t, errors.Join(db.tag(ctx, 2, "keep"), db.setName(ctx, 2, "Tom"), db.setNote(ctx, 2, "a gift")))

	changes := apply(t, db, snapshot(11, justAlice, held(1, alice), held(2, alice)))
	wantCounts(t, changes, 2, 0, 0, 0)
	equal(t, "events", changes.Events, nil)

	kitten, boughtKitten := held(1001, alice), held(1002, alice)
	kitten.Parents.Value, boughtKitten.Parents.Value = kitty.Parents{Matron: 1, Sire: 2}, kitty.Parents{Matron: 77, Sire: 1}
	changes = apply(t, db, snapshot(12, both, forSale(held(1, alice)), held(3, alice), held(4, bob), kitten, boughtKitten))
	wantCounts(t, changes, 5, 4, 1, 1)
	equal(t, "events", story(changes.Events, ""), "gone #2, bought #3, born #1001, bought #1002, imported #4")
	wantIDs(t, db, Gone, 2)
	equal(t, "owner of a gone kitty", kittyOf(t, db, 2).Owner.IsZero(), true)
	equal(t, "children", idsOf(look(t, db, func(v *View) ([]kitty.Kitty, error) { return v.Children(1) })), []kitty.ID{1001, 1002})

	apply(t, db, snapshot(13, both, held(2, bob)))
	k := kittyOf(t, db, 2)
	equal(t, "after a sale and a return", []string{string(k.State()), k.Name, k.Note, k.Tags[0]}, []string{"ready", "Tom", "a gift", "keep"})
	history := look(t, db, func(v *View) ([]Event, error) { return v.History(2, 0) })
	equal(t, "history", story(history, ""), "returned #2, born #1001, gone #2, imported #2")
	equal(t, "newest event", look(t, db, func(v *View) ([]Event, error) { return v.History(0, 1) }),
		[]Event{{At: noon, Block: kitty.Known[uint64](13), Kind: EventReturned, Kitty: 2, Kitties: 1}})
}

func TestNewMeansNeverOwned(t *testing.T) {
	catalog := testkit.Must(genetics.Builtin().WithRecipe(genetics.Recipe{
		Kind: genetics.KindFancy, Key: "mine", Needs: [][]genetics.Gene{{genetics.Secret.Gene(3)}},
	}))
	db := testkit.Must(Open(t.Context(), newPath(t), catalog))
	with := func(id kitty.ID, secret genetics.Quad) kitty.Kitty {
		k := held(id, alice)
		k.Genes = genes1001.With(genetics.Secret, secret)
		return k
	}
	testkit.Must(db.Remember(t.Context(), []kitty.Kitty{with(9, genetics.Quad{3, 17, 3, 3})}))
	equal(t, "the first kitty", story(apply(t, db, snapshot(1, justAlice, with(1, genetics.Quad{0, 0, 0, 1}))).Events, "new-"), "")
	changes := apply(t, db, snapshot(2, justAlice, with(2, genetics.Quad{1, 3, 17, 0}), with(3, genetics.Quad{3, 3, 17, 0})))
	equal(t, "firsts", story(changes.Events, "new-"), "new-gene #2 SE03, new-mutation #2 SE17, new-recipe #3 fancy:mine")
	apply(t, db, snapshot(3, justAlice))
	equal(t, "after all were sold", story(apply(t, db, snapshot(4, justAlice, with(4, genetics.Quad{3, 17, 1, 0}))).Events, "new-"), "")
}

func TestManyKittiesShareOneEvent(t *testing.T) {
	db := newDB(t)
	var kitties []kitty.Kitty
	for id := range kitty.ID(maxListed + 1) {
		kitties = append(kitties, held(id+1, alice))
	}
	equal(t, "first sync", apply(t, db, snapshot(5, justAlice, kitties...)).Events,
		[]Event{{At: noon, Block: kitty.Known[uint64](5), Kind: EventImported, Kitties: 101}})
	equal(t, "forget", testkit.Must(db.Forget(t.Context(), alice, noon)).Events, []Event{{At: noon, Kind: EventGone, Kitties: 101}})
	wantSQL(t, db, "SELECT kind, kitty_id, kitties FROM events", "imported||101\ngone||101")
}

func TestMarketIsReplaced(t *testing.T) {
	ctx, db := t.Context(), newDB(t)
	offer := func(id kitty.ID) kitty.Kitty { return forSale(held(id, stranger)) }
	s := snapshot(10, justAlice, forSale(held(1, alice)), forSale(held(2, alice)))
	apply(t, db, withMarket(s, offer(3), offer(4), offer(5), offer(6), offer(7)))
	wantIDs(t, db, Market, 3, 4, 5, 6, 7)
	check(t, db.tag(ctx, 4, "watch"))
	testkit.Must(db.Remember(ctx, atBlock(11, offer(5))))
	testkit.Must(db.Remember(ctx, atBlock(30, offer(8))))

	apply(t, db, snapshot(15, justAlice, forSale(held(1, alice)), forSale(held(2, alice))))
	wantIDs(t, db, Market, 3, 4, 5, 6, 7, 8)
	equal(t, "market's block", look(t, db, (*View).LastMarketSync).Value.Game.Block.Number, 10)

	apply(t, db, withMarket(snapshot(20, justAlice, forSale(held(1, alice)), held(7, alice)), offer(2), offer(6)))
	wantIDs(t, db, Own, 1, 7)
	wantIDs(t, db, Gone, 2)
	wantIDs(t, db, Market, 2, 6, 8)
	wantIDs(t, db, Others, 4, 5)
	wantIDs(t, db, Own|Market, 1, 2, 6, 7, 8)
	wantIDs(t, db, All, 1, 2, 4, 5, 6, 7, 8)
	wantIDs(t, db, 0)
	equal(t, "a former kitty on the market", inScope(t, db, Market)[0].State(), kitty.StateForSale)
	equal(t, "the same among the gone", inScope(t, db, Market|Gone)[0].State(), kitty.StateGone)

	check(t, db.untag(ctx, 4, "watch"))
	apply(t, db, withMarket(snapshot(40, justAlice)))
	wantIDs(t, db, Market)
	wantIDs(t, db, All, 1, 2, 5, 7, 8)
}

func TestRememberKeepsTheNewerReading(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, listed(1))
	testkit.Must(db.Remember(t.Context(), atBlock(20, held(1, bob))))
	testkit.Must(db.Remember(t.Context(), atBlock(10, held(1, stranger))))
	k := kittyOf(t, db, 1)
	equal(t, "owner", k.Owner, bob)
	equal(t, "relation", k.Relation, kitty.Own)
}

func TestForget(t *testing.T) {
	ctx, db := t.Context(), newDB(t)
	s := snapshot(10, both, forSale(held(1, alice)), held(2, bob))
	s.Wallets[1].Name = "bob.eth"
	apply(t, db, s)
	check(t, db.setNote(ctx, 1, "mine"))
	wantCounts(t, testkit.Must(db.Forget(ctx, alice, noon)), 1, 0, 0, 1)
	wantIDs(t, db, Own, 2)
	wantIDs(t, db, Market)
	equal(t, "note", kittyOf(t, db, 1).Note, "mine")
	_, err := db.Forget(ctx, alice, noon)
	equal(t, "forgotten twice", errors.Is(err, ErrNotFound), true)

	apply(t, db, snapshot(11, both, held(1, alice), held(2, bob)))
	wantIDs(t, db, Own, 1, 2)
	wantSQL(t, db, "SELECT name FROM wallets WHERE name IS NOT NULL", "bob.eth")
}

func TestOvertakenSyncIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(other *DB)
		says      string
	}{
		"a later sync":       {func(other *DB) { apply(t, other, snapshot(21, justAlice, held(1, alice))) }, "already at block 21"},
		"an added wallet":    {func(other *DB) { apply(t, other, snapshot(19, both, held(2, bob))) }, "was added"},
		"a forgotten wallet": {func(other *DB) { testkit.Must(other.Forget(t.Context(), alice, noon)) }, "was forgotten"},
	} {
		db := newDB(t)
		apply(t, db, snapshot(10, justAlice, held(1, alice)))
		c.meanwhile(openDB(t, db.path))
		before := inScope(t, db, All)
		_, err := db.Apply(t.Context(), snapshot(20, justAlice, held(3, alice)), []kitty.Wallet{{Address: alice}}, noon)
		fails(t, err, c.says, "sync again")
		equal(t, name+" is ErrStale", errors.Is(err, ErrStale), true)
		equal(t, name, inScope(t, db, All), before)
	}
}

// Each sync adds its own wallet to a file that does not exist yet, and starts
// again when it is overtaken.
func TestSyncsAtOnce(t *testing.T) {
	path := newPath(t)
	var group sync.WaitGroup
	for n := range byte(6) {
		group.Go(func() {
			db, err := Open(t.Context(), path, genetics.Builtin())
			for err == nil || errors.Is(err, ErrStale) {
				wallets := []kitty.Address{{n + 1}}
				if err = db.View(t.Context(), func(v *View) error {
					known, err := v.Wallets()
					for _, w := range known {
						wallets = append(wallets, w.Address)
					}
					return err
				}); err != nil {
					break
				}
				var kitties []kitty.Kitty
				for _, w := range wallets {
					kitties = append(kitties, held(kitty.ID(w[0]), w))
				}
				if _, err = db.Apply(t.Context(), snapshot(10, wallets, kitties...), nil, noon); err == nil {
					return
				}
			}
			t.Error(err)
		})
	}
	group.Wait()
	db := openDB(t, path)
	wantIDs(t, db, Own, 1, 2, 3, 4, 5, 6)
	wantSQL(t, db, "SELECT kind, count(*) FROM events WHERE kind NOT LIKE 'new-%' GROUP BY 1", "imported|6")
}

func TestFailedSyncChangesNothing(t *testing.T) {
	db := newDB(t)
	apply(t, db, snapshot(10, justAlice, held(1, alice)))
	check(t, db.Checkpoints().Save(t.Context(), []byte("half way")))
	_, err := db.Apply(t.Context(), snapshot(11, justAlice, held(2, alice), held(3, stranger)), nil, noon)
	fails(t, err, "#3", "none of its wallets")
	wantIDs(t, db, Own, 1)
	equal(t, "checkpoint", string(testkit.Must(db.Checkpoints().Load(t.Context()))), "half way")

	apply(t, db, snapshot(11, justAlice))
	equal(t, "checkpoint after a sync", testkit.Must(db.Checkpoints().Load(t.Context())), nil)
}

func TestChainOutranksAFile(t *testing.T) {
	db := newDB(t)
	wrong, kai, sold := listed(1), listed(2), listed(3)
	wrong.Genes, wrong.Name, sold.Owner = genes1001, "Tom", alice
	importKitties(t, db, wrong, kai, sold, listed(4))

	full := held(2, alice)
	full.Genes[1] = 7
	changes := apply(t, db, snapshot(10, justAlice, held(1, alice), full))
	wantCounts(t, changes, 2, 0, 2, 1)
	equal(t, "warnings", testkit.Strings(changes.Notes), []string{
		"kitty #3: a file gave one of your wallets as its owner, but it is not there, so it is recorded as gone",
		"kitty #1: the chain's genes replaced what was on record",
	})
	equal(t, "genes", kittyOf(t, db, 1).Genes, genesOf(1))
	equal(t, "name", kittyOf(t, db, 1).Name, "Tom")
	wantIDs(t, db, Own, 1, 2, 4)

	before := inScope(t, db, All)
	kai.Relation, kai.Generation = kitty.Gone, kitty.Known[uint16](9)
	changes = importKitties(t, db, kai, sold)
	equal(t, "after importing again", inScope(t, db, All), before)
	contains(t, strings.Join(testkit.Strings(changes.Notes), "\n"), "#2: the file's generation or parents differ", "#2: the file calls it gone", "#3: the last sync did not find it")
	_, err := tryImport(t.Context(), db, wrong)
	fails(t, err, "#1 is already known with other genes, which the chain gave")
}

func TestTheUserIsToldWhenTheChainOverrulesAFile(t *testing.T) {
	onChain := func(owner kitty.Address) kitty.Kitty {
		k := forSale(held(9, owner))
		k.Generation, k.Parents = kitty.Known[uint16](1), kitty.Known(kitty.Parents{Matron: 1, Sire: 2})
		return k
	}
	ways := map[string]func(*DB) []string{
		"in a wallet": func(db *DB) []string {
			return testkit.Strings(apply(t, db, snapshot(10, justAlice, onChain(alice))).Notes)
		},
		"on the market": func(db *DB) []string {
			return testkit.Strings(apply(t, db, withMarket(snapshot(10, justAlice), onChain(stranger))).Notes)
		},
		"as a sire": func(db *DB) []string {
			s := snapshot(10, justAlice)
			s.Sires = atBlock(10, onChain(stranger))
			return testkit.Strings(apply(t, db, s).Notes)
		},
		"by id": func(db *DB) []string {
			return testkit.Strings(testkit.Must(db.Remember(t.Context(), atBlock(10, onChain(stranger)))).Notes)
		},
	}
	for _, c := range []struct {
		edit          func(*kitty.Kitty)
		first, second string // what is said if the file comes first, and if the chain does
	}{
		{func(*kitty.Kitty) {}, "", ""},
		{func(k *kitty.Kitty) { k.Genes = genes1001 }, "the chain's genes", "known with other genes"},
		{func(k *kitty.Kitty) { k.Generation = kitty.Known[uint16](5) }, "the chain's generation", "generation or parents differ"},
		{func(k *kitty.Kitty) { k.Parents = kitty.Known(kitty.Parents{Matron: 1, Sire: 3}) }, "the chain's parents", "generation or parents differ"},
		{func(k *kitty.Kitty) { k.Parents = kitty.Known(kitty.Parents{}) }, "the chain's generation", "generation or parents differ"},
		{func(k *kitty.Kitty) { k.Owner = bob }, "another owner", "owner or state differs"},
		{func(k *kitty.Kitty) { k.Status = kitty.Known(kitty.Status{Block: 11, Cooldown: 2}) }, "", "owner or state differs"},
		{func(k *kitty.Kitty) { k.Status = kitty.Known(kitty.Status{Block: 9, Cooldown: 2}) }, "", ""},
	} {
		for way, read := range ways {
			db, row := newDB(t), listed(9)
			c.edit(&row)
			importKitties(t, db, row)
			first := strings.Join(read(db), "\n")
			changes, err := tryImport(t.Context(), db, row)
			second := strings.Join(testkit.Strings(changes.Notes), "\n")
			if err != nil {
				second = err.Error()
			}
			for _, told := range [][2]string{{first, c.first}, {second, c.second}} {
				if !strings.Contains(told[0], told[1]) || told[1] == "" && told[0] != "" {
					t.Errorf("%s: told %q, want %q", way, told[0], told[1])
				}
			}
		}
	}
}

func TestANameMovesToItsNewWallet(t *testing.T) {
	db := newDB(t)
	for block, named := range []int{0, 1, 0} {
		s := snapshot(uint64(block), both)
		s.Wallets[named].Name = "cats.eth"
		apply(t, db, s)
		wantSQL(t, db, "SELECT address FROM wallets WHERE name = 'cats.eth'", strings.ToLower(both[named].String()))
	}
}

// The model is a map of owners. Whatever else is done, the kitties in the
// wallets must be the model's, and no note may be lost.
func TestRandomHistory(t *testing.T) {
	ctx, db, rng := t.Context(), newDB(t), rand.New(rand.NewPCG(1, 2))
	owners, everOwned, noted := map[kitty.ID]kitty.Address{}, map[kitty.ID]bool{}, map[kitty.ID]bool{}
	for block := range uint64(60) {
		for range 4 {
			owners[kitty.ID(1+rng.IntN(20))] = []kitty.Address{alice, bob, stranger, stranger}[rng.IntN(4)]
		}
		var mine, market []kitty.Kitty
		for _, id := range slices.Sorted(maps.Keys(owners)) {
			if owners[id] != stranger {
				mine, everOwned[id] = append(mine, held(id, owners[id])), true
			} else if rng.IntN(2) == 0 {
				market = append(market, forSale(held(id, stranger)))
			}
		}
		s := withMarket(snapshot(block, both, mine...), market...)
		apply(t, db, s)
		wantIDs(t, db, Market, idsOf(market)...)

		id := kitty.ID(1 + rng.IntN(20))
		switch rng.IntN(3) {
		case 0:
			testkit.Must(db.Remember(ctx, atBlock(block, held(id, alice))))
		case 1:
			testkit.Must(importFiles(ctx, db, ImportRequest{Others: true}, asCSV(listed(id))))
		default:
			noted[id] = db.setNote(ctx, id, "noted") == nil
		}
		equal(t, "kitties", look(t, db, (*View).Snapshot).Kitties, s.Kitties)
		wantIDs(t, db, Own|Gone, slices.Sorted(maps.Keys(everOwned))...)
		for id, ok := range noted {
			equal(t, "note kept", !ok || kittyOf(t, db, id).Note == "noted", true)
		}
	}
}
