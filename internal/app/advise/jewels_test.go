package advise_test

import (
	"testing"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// #201 discovered ragdoll, so its grandchild #203 can only pass the jewel on, although it is the best carrier.
func TestATargetForADiscovererLeavesHeirsOut(t *testing.T) {
	kitties := []kitty.Kitty{
		testkit.FurKitty(201, 15, 4, 4, 4), testkit.FurKitty(202, 4, 4, 4, 4), testkit.FurKitty(203, 4, 15, 15, 15),
		testkit.FurKitty(204, 4, 15, 4, 4), testkit.FurKitty(205, 4, 4, 4, 15),
	}
	for i := range kitties {
		kitties[i].Generation.Known, kitties[i].Parents.Known, kitties[i].BirthTime.Known = true, true, true
	}
	kitties[1].Parents.Value, kitties[2].Parents.Value = kitty.Parents{Matron: 201, Sire: 1}, kitty.Parents{Matron: 2, Sire: 202}
	s := apptest.OpenSynced(t, kitties[2:]...)
	apptest.TakeCensus(t, s, kitties...)

	for target, want := range map[string]int{"jewel:ragdoll": 3, "mewtation:ragdoll": 1} {
		got := testkit.Must(apptest.Ask(t, s, hint.Input{hint.Target: target}, advise.ParseRecommend, advise.Recommend))
		if len(got.Pairs) != want {
			t.Errorf("%s gives %d pairs, want %d", target, len(got.Pairs), want)
		}
	}
	with := hint.Input{hint.Target: "mewtation:ragdoll", hint.Parent: "203"}
	if got := testkit.Must(apptest.Ask(t, s, with, advise.ParseRecommend, advise.Recommend)); len(got.Pairs) > 0 {
		t.Errorf("the heir has %d partners", len(got.Pairs))
	}
	chance := func(target, partner string) float64 {
		in := hint.Input{hint.Kitty: "204", hint.Partner: partner, hint.Target: target}
		return testkit.Must(apptest.Ask(t, s, in, advise.ParseOdds, advise.PairOdds)).Chance.Value
	}
	// A gene in H1 is passed on 3 times in 32, and one in H3 once in 128.
	if got := chance("mewtation:ragdoll", "205"); got != 3.0/32+1.0/128 {
		t.Errorf("two that are no heirs have a chance of %v", got)
	}
	if chance("mewtation:ragdoll", "203") != 0 || chance("mewtation:ragdoll/fur:FU04", "203") != chance("FU04", "203") {
		t.Error("the kitten of an heir can discover ragdoll")
	}
}
