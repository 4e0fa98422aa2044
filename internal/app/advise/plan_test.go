// These tests are of the words that a plan and a failed search for a purebred put on their findings.

package advise_test

import (
	"testing"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/hint"
	"cattery/internal/testkit"
)

func TestAPurebredLacksCopiesAndNotCarriers(t *testing.T) {
	a := apptest.OpenSynced(t,
		testkit.FurKitty(1, 15, 0, 0, 0), testkit.FurKitty(2, 0, 15, 0, 0), testkit.FurKitty(3, 0, 0, 15, 3))
	apptest.WantNote(t, noPair(t, a, hint.Input{hint.Target: "pure:ragdoll"}),
		"3 kitties carry ragdoll (FU15), but none has more than 1 copy")
	moves := testkit.Must(apptest.Ask(t, a, hint.Input{hint.Target: "pure:ragdoll"}, advise.ParsePlan, advise.NextMoves))
	if got := moves.Now[0].Hope; got != "a kitten that has at least two copies of ragdoll" {
		t.Errorf("the hope is %q", got)
	}
}

// One pair is all that there is, so no pace can differ from another.
func TestPacesThatCostTheSameAreSaidTo(t *testing.T) {
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 3, 3, 3, 3))
	p := testkit.Must(apptest.Ask(t, a, hint.Input{hint.Target: "ragdoll"}, advise.ParsePlan, advise.MakePlan))
	apptest.WantNote(t, p.Ties, "cheap, steady and fast cost the same within the error, and take about as long")
}
