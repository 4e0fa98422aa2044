package goals_test

import (
	"testing"

	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/goals"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func find(t *testing.T, s *session.Session, in hint.Input) goals.Goals {
	return testkit.Must(apptest.Ask(t, s, in, goals.Parse, goals.Find))
}

// FU02 with FU03 mutates into norwegianforest, a quarter of the time from two purebreds. FU00 with FU01 gives FU16.
func TestAMutationHasItsPairItsCostAndTheCheapestThatShowsIt(t *testing.T) {
	listed := func(id kitty.ID, kind kitty.AuctionKind, price string, fur ...uint8) kitty.Kitty {
		return testkit.Listed(testkit.FurKitty(id, fur...), kind, testkit.Ether(price))
	}
	s := apptest.OpenSynced(t, testkit.FurKitty(1, 2, 2, 2, 2), testkit.FurKitty(2, 3, 3, 3, 3), testkit.FurKitty(3, 16, 0, 1, 0),
		listed(4, kitty.Sale, "0.05", 17, 0, 0, 0), listed(5, kitty.Sale, "0.02", 17, 0, 0, 0),
		listed(6, kitty.Siring, "0.001", 17, 0, 0, 0), listed(7, kitty.Sale, "0.001", 0, 17, 17, 17))
	found := find(t, s, nil)
	if len(found.All) != 1 {
		t.Fatalf("got %d goals, want only the mutation that no kitty of the user's shows: %+v", len(found.All), found.All)
	}
	g := found.All[0]
	if g.Target != genetics.Builtin().Name(genetics.Fur.Gene(17)) || g.Kind != goals.Mutation || g.Chance != 0.25 ||
		g.Cost.Value != testkit.Ether("0.032") || g.Buy.ID != 5 || g.Buy.Price != testkit.Ether("0.02") || g.BuyRemark() != "cheaper" {
		t.Errorf("got %+v, to buy %+v", g, g.Buy)
	}
	testkit.Must(session.Do(t.Context(), s, g.Chase.Input, chase.Parse, chase.Save))
	if g.Chased || !find(t, s, nil).All[0].Chased {
		t.Error("the goal's own step did not make it a chase")
	}
	apptest.WantNote(t, find(t, s, hint.Input{hint.Parent: "3"}).WhyNone, hint.SeeGoals.Label)
}
