package value_test

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"slices"
	"testing"

	"cattery/collection"
	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// ordinary returns a kitty of generation 6 with the given fur, and nothing notable.
func ordinary(id kitty.ID, fur ...uint8) kitty.Kitty {
	k := kitty.Kitty{ID: id, Relation: kitty.Own}
	k.Generation.Value, k.Status.Value.Cooldown = 6, 3
	for t := range genetics.Trait(genetics.NumTraits) {
		k.Genes = k.Genes.With(t, genetics.Quad{2, 3, 3, 3})
	}
	k.Genes = k.Genes.With(genetics.Fur, genetics.Quad(fur))
	return k
}

func listedAt(k kitty.Kitty, relation kitty.Relation, kind kitty.AuctionKind, ether string) kitty.Kitty {
	k.Relation, k.Auction = relation, &kitty.Auction{Kind: kind, EndPrice: testkit.Ether(ether)}
	return k
}

func TestValueComparesLikeWithLike(t *testing.T) {
	pure := func(id kitty.ID, relation kitty.Relation, kind kitty.AuctionKind, ether string) kitty.Kitty {
		return listedAt(ordinary(id, 15, 15, 15, 15), relation, kind, ether)
	}
	a := apptest.OpenSynced(t, ordinary(20_001, 15, 15, 15, 15), ordinary(20_002, 15, 1, 1, 1), ordinary(20_003, 29, 1, 1, 1),
		pure(20_004, kitty.Own, kitty.Sale, "0.001"), pure(20_005, kitty.Other, kitty.Siring, "0.002"),
		pure(20_006, kitty.Other, kitty.Sale, "0.1"), pure(20_007, kitty.Other, kitty.Sale, "0.2"),
		pure(20_008, kitty.Other, kitty.Sale, "0.3"), pure(20_009, kitty.Other, kitty.Sale, "50"),
		listedAt(ordinary(20_010, 1, 2, 3, 4), kitty.Other, kitty.Sale, "0.01"))
	valueOf := func(id kitty.ID) value.Valuation {
		return testkit.Must(apptest.Answer(t, a, value.OfKitty, session.KittyRef{ID: id}))
	}
	for id, want := range map[kitty.ID]string{
		20_001: "Ask 0.1 to 0.2 ETH, going by purebred ragdoll.",
		20_002: "Ask 0.01 to 0.2 ETH, going by generation 6 to 7.",
		20_003: "No figure: rare burmilla has fewer than 3 comparable listings.",
		20_004: "Listed for sale at 0.001 ETH. That is cheap: others ask 0.1 to 0.2 ETH, going by purebred ragdoll.",
		20_005: "Listed for sire at 0.002 ETH. No figure: purebred ragdoll has fewer than 3 comparable listings.",
		20_006: "Listed for sale at 0.1 ETH. That is cheap: others ask 0.2 to 0.3 ETH, going by purebred ragdoll.",
		20_009: "Listed for sale at 50 ETH. That is dear: others ask 0.1 to 0.2 ETH, going by purebred ragdoll.",
	} {
		if got := valueOf(id).Conclusion(); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
	apptest.WantNote(t, valueOf(20_001).Notes, "not sales")
	apptest.WantNote(t, valueOf(20_001).Notes, "census")
	for id, want := range map[kitty.ID]string{
		20_001: "your best carrier of ragdoll (50.00%; next is #20002 with 37.50%)",
		20_003: "your only carrier of burmilla",
	} {
		if got := valueOf(id).Loss.Sentences()[0]; got != want {
			t.Errorf("with %s goes %q, want %q", id, got, want)
		}
	}

	p := testkit.Must(apptest.Answer(t, a, value.OfCollection, 3))
	got := fmt.Sprint(p.Summary(), *p.Best[0].ID, *p.Best[1].ID, *p.Best[2].ID)
	if want := "4 kitties, 3 of them notable. For the 3 with enough comparables, others ask 0.21 to 0.6 ETH in all." +
		"#20001 #20004 #20003"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func sparesOf(t *testing.T, a *session.Session) []kitty.Kitty {
	return apptest.Look(t, a, func(r *session.Reading) (all []kitty.Kitty, _ error) {
		for k := range testkit.Must(value.Spare(t.Context(), r, session.Window{})).Kitties {
			all = append(all, *k)
		}
		return all, nil
	})
}

func TestTheSpareKittiesCanAllGoTogether(t *testing.T) {
	family := sample.Family(1, 400, 12, 16)
	for i := range family {
		k := &family[i]
		k.ID, k.Status.Value.Cooldown = k.ID+20_000, 1
		switch i % 20 {
		case 0:
			k.Status.Value.SiringWith = 1
		case 1:
			*k = listedAt(*k, kitty.Own, kitty.Sale, "1")
		}
	}
	a := apptest.OpenSynced(t, family...)
	before := sparesOf(t, a)
	tagged := before[0].ID
	testkit.Must(browse.Annotate(t.Context(), a, tagged, collection.Edit{Tag: []string{"keep"}}))
	spares := sparesOf(t, a)
	if len(spares) < 20 || len(spares) != len(before)-1 {
		t.Fatalf("%d are spare, and %d were before one was tagged", len(spares), len(before))
	}

	goes := map[kitty.ID]bool{}
	for _, k := range spares {
		goes[k.ID] = true
		v := testkit.Must(apptest.Answer(t, a, value.OfKitty, session.KittyRef{ID: k.ID}))
		if k.ID == tagged || k.State() != kitty.StateReady || len(v.Notable())+len(v.Loss.Sentences()) > 0 {
			t.Errorf("%s is spare, though it is %s and %q, and with it goes %q", k.ID, k.State(), v.Notable(), v.Loss.Sentences())
		}
	}
	// The auctions may end too, and must not have been counted on.
	family = slices.DeleteFunc(family, func(k kitty.Kitty) bool { return k.Auction != nil })
	apptest.ApplySync(t, a, 101, family...)
	want := testkit.Must(apptest.Answer(t, a, browse.CountGenes, nil)).Genes
	apptest.ApplySync(t, a, 102, slices.DeleteFunc(family, func(k kitty.Kitty) bool { return goes[k.ID] })...)
	for i, got := range testkit.Must(apptest.Answer(t, a, browse.CountGenes, nil)).Genes {
		if got.Passes != want[i].Passes || !reflect.DeepEqual(got.Best, want[i].Best) {
			t.Errorf("%s lost its best carrier, %s", got.Code, want[i].Best)
		}
	}
}

// The first kitty to show a cattribute has its diamond, and the next nine are gilded.
func TestACensusAddsJewels(t *testing.T) {
	var game []kitty.Kitty
	for id := kitty.ID(20_001); id <= 20_005; id++ {
		k := ordinary(id, 15, 3, 3, 3)
		k.Generation, k.Parents.Known, k.BirthTime = kitty.Known[uint16](0), true, kitty.Known(apptest.Time.Unix())
		if id > 20_002 {
			k = listedAt(k, kitty.Other, kitty.Sale, fmt.Sprint(int(id)-20_000))
		}
		game = append(game, k)
	}
	a := apptest.OpenSynced(t, game...)
	var file bytes.Buffer
	open := func(string) (io.ReadCloser, error) {
		return io.NopCloser(&file), kittyfile.WriteCSV(&file, testkit.Pointers(game), genetics.Builtin())
	}
	testkit.Must(follow.TakeCensus(t.Context(), a, follow.CensusRequest{Files: []string{"game.csv"}, Open: open}))
	for id, want := range map[kitty.ID]string{
		20_001: "diamond ragdoll, position 1: 0 listed, ",
		20_002: "gilded ragdoll, position 2: 3 listed, 3 to 4 ETH",
	} {
		v := testkit.Must(apptest.Answer(t, a, value.OfKitty, session.KittyRef{ID: id}))
		f := v.Features[0]
		if got := fmt.Sprintf("%s, %s: %d listed, %s", f.Label, f.Detail(), f.Listings, f.Asking()); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
		if v.High.Known != (id == 20_002) {
			t.Errorf("%s: %s", id, v.Conclusion())
		}
		apptest.WantNote(t, v.Notes, "incomplete")
	}
}
