package app

import (
	"errors"
	"slices"
	"testing"
	"time"

	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestMessagesKeepFieldsAndRemediesAsValues(t *testing.T) {
	a := openEmpty(t)
	_, err := a.List(t.Context(), ListRequest{Market: true})
	offered := remediesIn(hint.Advice(err))
	if !errors.Is(err, ErrNoMarket) || len(offered) != 1 || offered[0].Command != "sync" || offered[0].Input[hint.Market] != "1" {
		t.Errorf("got %v with the remedies %+v", err, offered)
	}
	empty := wantNote(t, testkit.Must(a.List(t.Context(), ListRequest{})).Notes, "empty")
	if len(remediesIn(empty)) != 1 {
		t.Errorf("%q offers no remedy", empty)
	}
	_, err = a.Show(t.Context(), KittyRef{ID: 7})
	namesOffline := slices.ContainsFunc(hint.Message(err), func(part hint.Part) bool { return part.Field == hint.Offline })
	if !errors.Is(err, ErrNoKitty) || !namesOffline {
		t.Errorf("got %v, which does not name the setting as a field", err)
	}
}

func TestTheUsersFeeGoesIntoTheCostButNotTheCall(t *testing.T) {
	a := openSynced(t, testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 3, 3, 3, 3))
	in := hint.Input{hint.Kitty: "1", hint.Partner: "2", hint.Target: "FU15", hint.Fee: "0.1"}
	odds := testkit.Must(Ask(t.Context(), in, a.ParseOdds, a.Odds))
	// Each purebred parent gives its gene half the time, so two births are expected.
	if odds.Chance.Value != 0.5 || odds.Fees.Value != testkit.Ether("0.2") {
		t.Errorf("the chance is %v and the fees %s wei", odds.Chance.Value, odds.Fees.Value)
	}
	if len(odds.Calls) != 1 || odds.Calls[0].Value.Value != testkit.Ether("0.008") {
		t.Errorf("the calls are %+v, want one that pays the contract's 0.008 ETH", odds.Calls)
	}
}

func TestSharesAreNamedForTheirTerms(t *testing.T) {
	a := openSynced(t, testkit.FurKitty(1, 15, 15, 15, 15), testkit.FurKitty(2, 3, 3, 3, 3))
	in := hint.Input{hint.Target: "FU15 fancy:ducat/dracula", hint.Without: "dali", hint.Match: "count"}
	got := testkit.Must(Ask(t.Context(), in, a.ParseRecommend, a.Recommend)).Pairs[0].Shares
	if want := []Share{{"ragdoll", 0.5}, {"fancy Du Cat or fancy Dracula", 0}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFanciesAgreeWithSearchingAndRanking(t *testing.T) {
	a := testkit.Must(OpenSample(t.Context(), func() time.Time { return testTime }))
	defer a.Close()
	var matches, possible int
	for _, f := range testkit.Must(a.Fancies(t.Context())).All {
		in := hint.Input{hint.Target: f.Target(), hint.Filter: f.Target(), hint.Top: "1"}
		if found := testkit.Must(Ask(t.Context(), in, a.ParseList, a.List)).Total; found != f.Matches {
			t.Errorf("%s has %d matches, and a search finds %d", f.Target(), f.Matches, found)
		}
		ranked := testkit.Must(Ask(t.Context(), in, a.ParseRecommend, a.Recommend))
		if ranked.Successes() != f.Chance {
			t.Errorf("%s has a chance of %v, and the ranking %v", f.Target(), f.Chance, ranked.Successes())
		}
		matches, possible = matches+f.Matches, possible+count(f.Chance > 0)
	}
	if matches == 0 || possible == 0 {
		t.Errorf("the sample has %d matches and %d recipes within reach, so this tests nothing", matches, possible)
	}
}

func TestListSortsAndPages(t *testing.T) {
	listed := func(id kitty.ID, price string) kitty.Kitty {
		return testkit.Listed(testkit.FurKitty(id, 0, 0, 0, 0), kitty.Sale, testkit.Ether(price))
	}
	a := openSynced(t, testkit.FurKitty(1, 0, 0, 0, 0), listed(2, "0.3"), listed(3, "0.1"), listed(4, "0.2"), listed(5, "0.9"))
	for sort, want := range map[string][]kitty.ID{"": {3, 4}, "-price": {2, 4}, "id": {2, 3}} {
		in := hint.Input{hint.Market: "1", hint.MaxPrice: "0.5", hint.Sort: sort, hint.Limit: "2"}
		l := testkit.Must(Ask(t.Context(), in, a.ParseList, a.List))
		if got := []kitty.ID{l.Kitties[0].ID, l.Kitties[1].ID}; l.Total != 3 || len(l.Kitties) != 2 || !slices.Equal(got, want) {
			t.Errorf("by %q: got %v of %d, want %v of 3", sort, got, l.Total, want)
		}
	}
}
