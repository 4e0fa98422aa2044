package app

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// noPair asks for a ranking that must be empty, and returns why. Every remedy
// that asks for another ranking must give a pair.
func noPair(t *testing.T, a *App, in hint.Input) Notes {
	t.Helper()
	rec := testkit.Must(Ask(t.Context(), in, a.ParseRecommend, a.Recommend))
	if len(rec.Pairs) > 0 {
		t.Fatalf("%v has a pair", in)
	}
	for _, remedy := range remediesIn(slices.Concat(rec.WhyNot...)) {
		if remedy.Command == "recommend" && len(testkit.Must(Ask(t.Context(), remedy.Input, a.ParseRecommend, a.Recommend)).Pairs) == 0 {
			t.Errorf("%+v is another dead end", remedy)
		}
	}
	return append(rec.WhyNot, rec.Notes...)
}

func wantNoNote(t *testing.T, notes Notes, words string) {
	t.Helper()
	if said := fmt.Sprint(notes); strings.Contains(said, words) {
		t.Errorf("%s says %q", said, words)
	}
}

func TestADeadEndNamesItsCauseAndTheWayOut(t *testing.T) {
	ragdoll := func(id kitty.ID, price string) kitty.Kitty {
		return testkit.Listed(testkit.FurKitty(id, 15, 0, 0, 0), kitty.Siring, testkit.Ether(price))
	}
	a := openSynced(t, testkit.FurKitty(1, 0, 0, 0, 0), testkit.FurKitty(2, 3, 3, 3, 3), ragdoll(3, "0.3"), ragdoll(4, "0.2"))

	why := noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.RPCURL: "http://secret"})
	wantNote(t, why, "no kitty of yours carries ragdoll")
	wantNote(t, why, "ragdoll is carried by 2 listings, from 0.2 ETH")
	way := remediesIn(wantNote(t, why, "the market has what is needed"))[0]
	if want := (hint.Input{hint.Target: "ragdoll", hint.Market: "1"}); !maps.Equal(way.Input, want) {
		t.Errorf("the way out is %v, want %v", way.Input, want)
	}
	wantNoNote(t, why, "plan")

	why = noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.MaxPrice: "0.1", hint.MaxGen: "5"})
	wantNote(t, why, "no kitty within the limits carries ragdoll")
	wantNote(t, why, "--max-price is what stands in the way")
	wantNoNote(t, why, "--max-gen")

	why = noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.Only: "is:for-sire"})
	wantNote(t, why, "none of your own 2 kitties is left")
	wantNote(t, why, "--only is what stands in the way")
	wantNote(t, why, "use --deal instead; hire only")

	why = noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Market: "1", hint.Only: "gen:9", hint.MaxPrice: "0.1"})
	wantNote(t, why, "the limits together stand in the way")
	wantNote(t, noPair(t, a, hint.Input{hint.Target: "ragdoll", hint.Only: "gen:9"}), "but not within the limits")
	wantNote(t, noPair(t, a, hint.Input{hint.Target: "FU09", hint.Market: "1"}), "no kitty of yours or on the market")
}

func TestAPlanIsOfferedOnlyIfItsGenesCanBeHad(t *testing.T) {
	// FU00 to FU03 give FU16 and FU17, and those give FU24. Nothing gives FU25.
	a := openSynced(t, testkit.FurKitty(1, 0, 0, 2, 2), testkit.FurKitty(2, 1, 1, 3, 3))
	why := noPair(t, a, hint.Input{hint.Target: "FU24", hint.MaxGen: "9", hint.Top: "3"})
	plan := remediesIn(wantNote(t, why, "plan several generations ahead"))[0]
	if want := (hint.Input{hint.Target: "FU24", hint.MaxGen: "9"}); plan.Command != "plan" || !maps.Equal(plan.Input, want) {
		t.Errorf("got %+v, want a plan for %v", plan, want)
	}
	why = noPair(t, a, hint.Input{hint.Target: "FU25"})
	wantNoNote(t, why, "plan")
	wantNote(t, why, "the market has not been read")
}
