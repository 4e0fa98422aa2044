package advise_test

import (
	"maps"
	"slices"
	"testing"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// noPair asks for a ranking that must be empty, and returns why. Every remedy
// that asks for another ranking must give a pair.
func noPair(t *testing.T, a *session.Session, in hint.Input) hint.Notes {
	t.Helper()
	rec := testkit.Must(apptest.Ask(t, a, in, advise.ParseRecommend, advise.Recommend))
	if len(rec.Pairs) > 0 {
		t.Fatalf("%v has a pair", in)
	}
	for _, remedy := range apptest.RemediesIn(slices.Concat(rec.WhyNot...)) {
		if remedy.Label == hint.SeeGoals.Label {
			continue
		} else if remedy.Command == "recommend" && len(testkit.Must(apptest.Ask(t, a, remedy.Input, advise.ParseRecommend, advise.Recommend)).Pairs) == 0 {
			t.Errorf("%+v is another dead end", remedy)
		}
	}
	return append(rec.WhyNot, rec.Notes...)
}

func TestADeadEndNamesItsCauseAndTheWayOut(t *testing.T) {
	ragdoll := func(id kitty.ID, price string) kitty.Kitty {
		return testkit.Listed(testkit.FurKitty(id, 15, 0, 0, 0), kitty.Siring, testkit.Ether(price))
	}
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0), testkit.FurKitty(2, 3, 3, 3, 3), ragdoll(3, "0.3"), ragdoll(4, "0.2"))

	why := noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.RPCURL: "http://secret"})
	apptest.WantNote(t, why, "no kitty of yours carries ragdoll")
	apptest.WantNote(t, why, "ragdoll is carried by 2 listings, from 0.2 ETH")
	way := apptest.RemediesIn(apptest.WantNote(t, why, "the market has what is needed"))[0]
	if want := (hint.Input{hint.Target: "ragdoll", hint.Market: "1"}); !maps.Equal(way.Input, want) {
		t.Errorf("the way out is %v, want %v", way.Input, want)
	}
	apptest.WantNoNote(t, why, "plan")

	why = noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.MaxPrice: "0.1", hint.MaxGen: "5"})
	apptest.WantNote(t, why, "no kitty within the limits carries ragdoll")
	apptest.WantNote(t, why, "--max-price is what stands in the way")
	apptest.WantNoNote(t, why, "--max-gen")

	why = noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.Only: "is:for-sire"})
	apptest.WantNote(t, why, "none of your own 2 kitties is left")
	apptest.WantNote(t, why, "--only is what stands in the way")
	apptest.WantNote(t, why, "use --deal instead; hire only")

	why = noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.Only: "gen:9", hint.MaxPrice: "0.1"})
	apptest.WantNote(t, why, "the limits together stand in the way")
	apptest.WantNote(t, noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Only: "gen:9"}), "but not within the limits")
	apptest.WantNote(t, noPair(t, a, hint.Input{hint.Target: "FU09", hint.Market: "1"}), "no kitty of yours or on the market")

	why = noPair(t, a, hint.Input{hint.Target: "FU09"})
	apptest.WantNote(t, why, "no listing on the market carries")
	apptest.WantNote(t, why, hint.SeeGoals.Label)
}

func TestAPlanIsOfferedOnlyIfItsGenesCanBeHad(t *testing.T) {
	// FU00 to FU03 give FU16 and FU17, and those give FU24. Nothing gives FU25.
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 2, 2), testkit.FurKitty(2, 1, 1, 3, 3))
	why := noPair(t, a, hint.Input{hint.Target: "FU24", hint.MaxGen: "9", hint.Top: "3"})
	plan := apptest.RemediesIn(apptest.WantNote(t, why, "plan several generations ahead"))[0]
	if want := (hint.Input{hint.Target: "FU24", hint.MaxGen: "9"}); plan.Command != "plan" || !maps.Equal(plan.Input, want) {
		t.Errorf("got %+v, want a plan for %v", plan, want)
	}
	why = noPair(t, a, hint.Input{hint.Target: "FU25"})
	apptest.WantNoNote(t, why, "plan")
	apptest.WantNote(t, why, "the market has not been read")
}
