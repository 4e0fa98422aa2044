package browse_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"cattery/chain"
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
	if !errors.Is(err, session.ErrNoMarket) || len(offered) != 1 || offered[0].Command != "sync" || offered[0].Input[hint.All] != "1" {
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

func TestABareNameGetsAHint(t *testing.T) {
	a := apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0))
	genes := testkit.FurKitty(1, 0, 0, 0, 0).Genes.String()
	apptest.Import(t, a, "id,genes,name,tags\n1,"+genes+",Grandma Rose,keep\n2,"+genes+",Gold Digger,\n3,"+genes+",Boris,\n"+
		"4,"+genes+",Ever Ready,\n")
	for text, want := range map[string]string{
		"Keep": "tag:keep", "Grandma": "name:grandma", "gen:0 gold digger": `name:"gold digger"`, "ship cat": "fancy:shipcat",
		"Du Cat is:ready": "fancy:ducat", "near:ship cat": "near:shipcat", "fancy:ship cat": "fancy:shipcat", "红包喵": "fancy:fortunecat",
		"boris": "fancy:boris or name:boris", "ready": "is:ready", "ragdol": "ragdoll",
	} {
		_, err := session.Parse(t.Context(), a, hint.Input{hint.Filter: text}, browse.ParseList)
		if hint.Of(err) != "did you mean "+want+"?" {
			t.Errorf("%s: got %v, with the hint %q", text, err, hint.Of(err))
		}
	}
}

func TestAShortWindowOfALongListIsThatOfTheWholeList(t *testing.T) {
	var kitties []kitty.Kitty
	for id := range kitty.ID(2500) {
		k := testkit.FurKitty(id+1, uint8(id*7%16), uint8(id*5%17), uint8(id%19), 15)
		kitties = append(kitties, testkit.Listed(k, kitty.Sale, testkit.Ether(fmt.Sprint(int(id)%13))))
	}
	a := apptest.OpenSynced(t, kitties...)
	for _, sort := range []string{"-id", "price", "passes:ragdoll", "-passes:ragdoll/sphynx"} {
		ids := func(window session.Window) []kitty.ID {
			return apptest.Look(t, a, func(reading *session.Reading) (ids []kitty.ID, err error) {
				r := testkit.Must(browse.ParseList(reading, hint.Input{hint.Market: "1", hint.Sort: sort}))
				r.Window = window
				for k := range testkit.Must(browse.List(t.Context(), reading, r)).Kitties {
					ids = append(ids, k.ID)
				}
				return ids, nil
			})
		}
		if got, want := ids(session.Window{Offset: 30, Limit: 20}), ids(session.Window{})[30:50]; !slices.Equal(got, want) {
			t.Errorf("by %s: got %v, want %v", sort, got, want)
		}
	}
}
