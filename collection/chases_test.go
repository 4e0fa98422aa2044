package collection_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestAChaseKeepsItsStartAndItsAdvice(t *testing.T) {
	ctx := t.Context()
	db := testkit.Must(collection.Open(ctx, filepath.Join(t.TempDir(), "chases.db"), genetics.Builtin()))
	defer db.Close()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	stored := func() (chases []collection.Chase, pairs []collection.AdvisedPair) {
		must(db.View(ctx, func(v *collection.View) error {
			chases, pairs = testkit.Must(v.Chases()), testkit.Must(v.AdvisedPairs())
			return nil
		}))
		return chases, pairs
	}
	want := collection.Chase{
		ID: 1, Name: "Wings", Settings: map[string]string{"target": "wingtips"},
		Saved: time.Unix(1000, 0), StartBlock: 7, HighestID: 99, Had: []kitty.ID{3},
	}
	must(db.SaveChase(ctx, want))
	want.Advice, want.ReachedBlock = []byte("advice"), kitty.Known[uint64](9)
	pair := collection.AdvisedPair{Chase: 1, Block: 8, Parents: kitty.Parents{Matron: 4, Sire: 5}}
	must(db.SaveAdvice(ctx, want, []collection.AdvisedPair{pair, pair}))
	want.Settings = map[string]string{"target": "wingtips", "budget": "1"}
	must(db.SaveChase(ctx, collection.Chase{Name: "wings", Settings: want.Settings, StartBlock: 50}))
	if chases, pairs := stored(); !reflect.DeepEqual(chases, []collection.Chase{want}) || len(pairs) != 1 || pairs[0] != pair {
		t.Errorf("got %+v and %+v, want %+v and %+v", chases, pairs, want, pair)
	}

	must(db.SaveChase(ctx, collection.Chase{Name: "other"}))
	must(db.RemoveChase(ctx, 1))
	chases, pairs := stored()
	if len(chases) != 1 || len(pairs) != 1 {
		t.Fatalf("with one chase left, got %+v and %+v, want the removed one's pair too", chases, pairs)
	}
	must(db.RemoveChase(ctx, chases[0].ID))
	if _, pairs := stored(); len(pairs) != 0 || !errors.Is(db.RemoveChase(ctx, chases[0].ID), collection.ErrNotFound) {
		t.Errorf("with no chase left, %+v remain, or one could be removed twice", pairs)
	}
}
