package advise_test

import (
	"slices"
	"testing"
	"time"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/count"
	"cattery/internal/hint"
	"cattery/internal/testkit"
)

func TestTheUsersFeeGoesIntoTheCostButNotTheCall(t *testing.T) {
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 3, 3, 3, 3))
	in := hint.Input{hint.Kitty: "1", hint.Partner: "2", hint.Target: "FU15", hint.Fee: "0.1"}
	odds := testkit.Must(apptest.Ask(t, a, in, advise.ParseOdds, prepare.PairOdds))
	// Each purebred parent gives its gene half the time, so two births are expected.
	if odds.Chance.Value != 0.5 || odds.Fees.Value != testkit.Ether("0.2") {
		t.Errorf("the chance is %v and the fees %s wei", odds.Chance.Value, odds.Fees.Value)
	}
	if len(odds.Calls) != 1 || odds.Calls[0].Value.Value != testkit.Ether("0.008") {
		t.Errorf("the calls are %+v, want one that pays the contract's 0.008 ETH", odds.Calls)
	}
}

func TestSharesAreNamedForTheirTerms(t *testing.T) {
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 3, 3, 3, 3))
	in := hint.Input{hint.Target: "FU15 fancy:ducat/dracula", hint.Without: "dali", hint.Match: "count"}
	got := testkit.Must(apptest.Ask(t, a, in, advise.ParseRecommend, advise.Recommend)).Pairs[0].Shares
	const fancies = "fancy Du Cat or fancy Dracula"
	want := []session.Share{{Of: "ragdoll", Chance: 0.5, Name: "ragdoll"}, {Of: fancies, Name: fancies}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFanciesAgreeWithSearchingAndRanking(t *testing.T) {
	a := testkit.Must(session.OpenSample(t.Context(), func() time.Time { return apptest.Time }))
	defer a.Close()
	var matches, possible int
	fancies := apptest.Look(t, a, func(r *session.Reading) (advise.Fancies, error) { return advise.ListFancies(t.Context(), r) })
	for _, f := range fancies.All {
		in := hint.Input{hint.Target: f.Target(), hint.Filter: f.Target(), hint.Top: "1"}
		if found := testkit.Must(apptest.Ask(t, a, in, browse.ParseList, browse.List)).Total; found != f.Matches {
			t.Errorf("%s has %d matches, and a search finds %d", f.Target(), f.Matches, found)
		}
		ranked := testkit.Must(apptest.Ask(t, a, in, advise.ParseRecommend, advise.Recommend))
		if ranked.Successes() != f.Chance {
			t.Errorf("%s has a chance of %v, and the ranking %v", f.Target(), f.Chance, ranked.Successes())
		}
		matches, possible = matches+f.Matches, possible+count.If(f.Chance > 0)
	}
	if matches == 0 || possible == 0 {
		t.Errorf("the sample has %d matches and %d recipes within reach, so this tests nothing", matches, possible)
	}
}
