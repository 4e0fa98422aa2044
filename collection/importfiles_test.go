package collection

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cattery/collection/internal/spool"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// importText imports one file, and fetches kitties from a chain on which every id exists.
func importText(t *testing.T, db *DB, text string) (changes Changes, fetches [][]kitty.ID, err error) {
	changes, err = importFiles(t.Context(), db, ImportRequest{
		Fetch: func(_ context.Context, ids []kitty.ID) (kitties []kitty.Kitty, _ error) {
			fetches = append(fetches, ids)
			for _, id := range ids {
				kitties = append(kitties, held(id, stranger))
			}
			return atBlock(50, kitties...), nil
		},
	}, text)
	return changes, fetches, err
}

func mustImport(t *testing.T, db *DB, text string) Changes {
	t.Helper()
	changes, _, err := importText(t, db, text)
	check(t, err)
	return changes
}

func TestOnlyGenesThatNothingGivesAreFetched(t *testing.T) {
	db := newDB(t)
	importKitties(t, db, listed(1))
	changes, fetches, err := importText(t, db, "id,name,genes\n4,Tom,\n2,Ann,\n1,Old,\n3,,\n2,,"+hex1001+"\n4,,\n")
	check(t, err)
	equal(t, "fetches", fetches, [][]kitty.ID{{3, 4}})
	wantCounts(t, changes, 6, 3, 1, 0)
	want := atBlock(50, held(4, stranger))[0]
	want.Name, want.Relation = "Tom", kitty.Own
	equal(t, "a fetched kitty", kittyOf(t, db, 4), want)
	equal(t, "genes from another row", kittyOf(t, db, 2).Genes, genes1001)
	wantSQL(t, db, "SELECT group_concat(name) FROM kitties", "Old,Ann,Tom")
}

func TestWithoutANodeANewKittyNeedsItsGenes(t *testing.T) {
	for want, text := range map[string]string{
		"a.csv, line 3: the kitty has no genes":                   "Title\nid,name\n1,Tom\n",
		"a.csv, line 5, column 3 (genes): the kitty has no genes": "id,name,genes\n1,\"two\nlines\"," + hex1001 + "\n\n7,,\n",
	} {
		_, err := importFiles(t.Context(), newDB(t), ImportRequest{}, text)
		fails(t, err, want)
	}
}

func TestGenerationsFollowFromParents(t *testing.T) {
	db := newDB(t)
	const header = "id,gen,matron,sire,genes\n"
	rows := func(rows ...string) string { return header + strings.Join(rows, ","+hex1001+"\n") + "," + hex1001 }
	mustImport(t, db, rows("5,,4,2", "4,,3,1", "6,,5,99"))
	mustImport(t, db, rows("3,7,,", "1,,0,0", "2,,0,0"))
	wantSQL(t, db, "SELECT id, generation FROM kitties ORDER BY id", "1|0\n2|0\n3|7\n4|8\n5|9\n6|")
}

func TestAFilesWordLastsUntilSomethingNewer(t *testing.T) {
	db := newDB(t)
	const query = "SELECT state, cooldown_index, block FROM kitties"
	row := "\n1," + genesOf(1).String() + ","
	mustImport(t, db, "id,genes,state,cooldown_index"+row+"pregnant,9")
	wantSQL(t, db, query, "pregnant|9|")
	mustImport(t, db, "id,genes,state"+row+"for sale")
	wantSQL(t, db, query, "for-sale|9|")
	equal(t, "a row that says nothing", mustImport(t, db, "id,genes,state"+row), Changes{Kitties: 1})
	apply(t, db, snapshot(10, justAlice, held(1, alice)))
	contains(t, mustImport(t, db, "id,genes,state"+row+"resting").Notes[0].String(), "differs from what the chain last gave")
	wantSQL(t, db, query, "ready|0|10")
}

func TestRowsInAnyOrderComeBackFromTheDisk(t *testing.T) {
	family := sample.Family(1, 600, 20, 16)
	for i := range family {
		family[i].Note = strings.Repeat("n", spool.InMemory/500+i)
	}
	shuffled := slices.Clone(family)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(family), reflect.Swapper(shuffled))
	db := newDB(t)
	importKitties(t, db, shuffled...)
	equal(t, "kitties", inScope(t, db, Own), family)

	var got []kitty.Kitty
	check(t, db.View(t.Context(), func(v *View) error {
		return v.EachOf(Own, idsOf(shuffled), func(k *kitty.Kitty) error {
			got = append(got, *k)
			return nil
		})
	}))
	equal(t, "kitties in the order asked", got, shuffled)
}

func TestRemove(t *testing.T) {
	db := everyKind(t) // 1 is in a wallet, 6 has left one, 7 is from a file, and 8 and 9 are strangers'
	remove := func(force bool, ids ...kitty.ID) error {
		_, err := db.Remove(t.Context(), ids, force)
		return err
	}
	before := inScope(t, db, All)
	for id, want := range map[kitty.ID]error{1: ErrFromChain, 6: ErrFromChain, 8: ErrFromChain, 99: ErrNotFound} {
		equal(t, fmt.Sprint("removing ", id), errors.Is(remove(true, 7, id), want), true)
	}
	equal(t, "after the refusals", inScope(t, db, All), before)

	check(t, db.tag(t.Context(), 7, "keep"))
	fails(t, remove(false, 7), "kitty #7 has tags, which would be lost")
	equal(t, "removed", testkit.Must(db.Remove(t.Context(), []kitty.ID{7, 7}, true)), 1)
	wantSQL(t, db, "SELECT (SELECT count(*) FROM all_kitties WHERE id = 7), count(*) FROM events WHERE kitty_id = 7", "0|0")

	stranger := kittyOf(t, db, 9)
	mustImport(t, db, "9")
	check(t, remove(false, 9))
	equal(t, "a kitty that only a file made the user's", kittyOf(t, db, 9), stranger)
}
