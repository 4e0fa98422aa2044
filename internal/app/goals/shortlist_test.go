package goals_test

import (
	"testing"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// The market is a few large families, so that many listings are alike, and many are kin to the user's kitties.
func TestAShortlistLosesNothingInAnyOrder(t *testing.T) {
	kitties := sample.Family(2, 400, 12, 18)
	for i := range kitties {
		k := &kitties[i]
		k.Status.Value.Cooldown = kitty.Cooldown(i % 11)
		if i%100 != 20 {
			*k = testkit.Listed(*k, []kitty.AuctionKind{kitty.Sale, kitty.Siring}[i%2], testkit.Ether("0.001").Times(float64(i%37+1)))
		}
		if i%6 == 0 {
			k.Status.Value.NextActionAt = 5000
		}
	}
	s := apptest.OpenSynced(t, kitties...)
	for _, sort := range []string{"chance", "cost", "time"} {
		limits := advise.Question{Input: hint.Input{hint.Market: "1", hint.Sort: sort}}
		all := find(t, s, limits.Input).All
		if len(all) < 20 {
			t.Fatalf("%d goals test too little", len(all))
		}
		apptest.Steps(t, s.Read(t.Context(), func(reading *session.Reading) error {
			for _, g := range all {
				in := limits.With(hint.Target, g.Target).With(hint.Top, "1").Input
				want := testkit.Must(session.Ask(t.Context(), reading, in, advise.ParseRecommend, advise.Recommend)).Pairs[0]
				if g.Chance != want.Chance || g.Cost != want.Cost || sort == "time" && g.Time != want.Time {
					t.Errorf("%v: the goal has %+v, and the whole market %+v", in, g.Pair, want)
				}
			}
			return nil
		}))
	}
}
