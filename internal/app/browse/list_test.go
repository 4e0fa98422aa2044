package browse_test

import (
	"errors"
	"slices"
	"testing"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestMessagesKeepFieldsAndRemediesAsValues(t *testing.T) {
	a := apptest.OpenEmpty(t)
	_, err := apptest.Answer(t, a, browse.List, browse.ListRequest{Market: true})
	offered := apptest.RemediesIn(hint.Advice(err))
	if !errors.Is(err, session.ErrNoMarket) || len(offered) != 1 || offered[0].Command != "sync" || offered[0].Input[hint.Market] != "1" {
		t.Errorf("got %v with the remedies %+v", err, offered)
	}
	empty := apptest.WantNote(t, testkit.Must(apptest.Answer(t, a, browse.List, browse.ListRequest{})).Notes, "empty")
	if len(apptest.RemediesIn(empty)) != 1 {
		t.Errorf("%q offers no remedy", empty)
	}
	_, err = apptest.Answer(t, a, browse.Show, session.KittyRef{ID: 7})
	namesOffline := slices.ContainsFunc(hint.Message(err), func(part hint.Part) bool { return part.Field == hint.Offline })
	if !errors.Is(err, chain.ErrNoKitty) || !namesOffline {
		t.Errorf("got %v, which does not name the setting as a field", err)
	}
}

func TestListSortsAndPages(t *testing.T) {
	listed := func(id kitty.ID, price string) kitty.Kitty {
		return testkit.Listed(testkit.FurKitty(id, 0, 0, 0, 0), kitty.Sale, testkit.Ether(price))
	}
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0), listed(2, "0.3"), listed(3, "0.1"), listed(4, "0.2"), listed(5, "0.9"))
	for sort, want := range map[string][]kitty.ID{"": {3, 4}, "-price": {2, 4}, "id": {2, 3}} {
		in := hint.Input{hint.Market: "1", hint.MaxPrice: "0.5", hint.Sort: sort, hint.Limit: "2"}
		var got []kitty.ID
		l := apptest.Look(t, a, func(reading *session.Reading) (browse.Listing, error) {
			l, err := session.Ask(t.Context(), reading, in, browse.ParseList, browse.List)
			for k := range l.Kitties {
				got = append(got, k.ID)
			}
			return l, err
		})
		if l.Total != 3 || !slices.Equal(got, want) {
			t.Errorf("by %q: got %v of %d, want %v of 3", sort, got, l.Total, want)
		}
	}
}

func TestABareTagGetsAHint(t *testing.T) {
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0))
	testkit.Must(browse.Annotate(t.Context(), a, 1, collection.Edit{Tag: []string{"keep"}}))
	if _, err := session.Parse(t.Context(), a, hint.Input{hint.Filter: "Keep"}, browse.ParseList); hint.Of(err) != "did you mean tag:keep?" {
		t.Errorf("got %v, with the hint %q", err, hint.Of(err))
	}
}
