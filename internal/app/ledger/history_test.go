// This file checks what the history tells of one kitty, and which matches of a recipe.

package ledger_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/ledger"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestHistoryTellsOnlyOfARecipeThatMayHaveBeenEarned(t *testing.T) {
	for _, c := range []struct {
		key  string
		year int
		want string
	}{{"ducat", 2018, "fancy:ducat"}, {"ducat", 2024, ""}, {"boris", 2024, ""}, {"abby", 2024, "may be fancy:abby"}} {
		first, k := testkit.FurKitty(1, 0, 0, 0, 0), testkit.FurKitty(2, 0, 0, 0, 0)
		k.Generation, k.BirthTime = kitty.Known[uint16](1), kitty.Known(time.Date(c.year, 1, 1, 0, 0, 0, 0, time.UTC).Unix())
		for _, genes := range testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, c.key)).Needs {
			k.Genes = k.Genes.With(genes[0].Trait(), genetics.Quad{genes[0].Value()})
		}
		s := apptest.OpenSynced(t, first)
		apptest.ApplySync(t, s, 1000, first, k)
		var got string
		for _, e := range testkit.Must(apptest.Answer(t, s, ledger.History, ledger.HistoryRequest{})) {
			if e.Kind == collection.EventNewRecipe {
				got += e.Label
			}
		}
		if got != c.want {
			t.Errorf("a match of %s born in %d: got %q, want %q", c.key, c.year, got, c.want)
		}
	}
}

func TestAKittysHistoryHasItsSiringsAndBirths(t *testing.T) {
	g := newBooksGame(t, devnet.RecordedGame())
	p := g.follow("A")
	g.play("A core breedWithAuto 1 4 +0.008", "A core breedWithAuto 7 10 +0.008", "wait 6", "B core giveBirth 1")
	p.refresh()
	for id, want := range map[kitty.ID]string{1: "breeding #1; birth #25", 4: "breeding #1; birth #25", 10: "breeding #7", 2: ""} {
		var got []string
		events := testkit.Must(apptest.Answer(t, p.Session, ledger.History, ledger.HistoryRequest{Kitty: id}))
		for _, e := range slices.Backward(events) {
			if e.Action != nil {
				got = append(got, e.What()+" "+e.Subject())
			}
		}
		wantText(t, strings.Join(got, "; "), want)
	}
	_, err := apptest.Answer(t, p.Session, ledger.History, ledger.HistoryRequest{Kitty: 26})
	if err == nil || !strings.Contains(err.Error(), "there is no kitty #26") {
		t.Errorf("an id past the last gave %v", err)
	}
}
