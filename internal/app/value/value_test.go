package value_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// The furs of these tests. The game gives jewels for the first two, and none for munchkin.
const savannah, ragdoll, munchkin = 0, 15, 12

// born returns one of the user's kitties, of generation 6 unless it has no parents. Apart from its fur it shows only
// genes that earn no jewel.
func born(id, matron, sire kitty.ID, fur uint8) kitty.Kitty {
	k := kitty.Kitty{
		ID: id, Relation: kitty.Own, Generation: kitty.Known[uint16](6), BirthTime: kitty.Known(apptest.Time.Unix()),
		Parents: kitty.Known(kitty.Parents{Matron: matron, Sire: sire}),
	}
	if k.Status.Value.Cooldown = 3; matron == 0 {
		k.Generation.Value = 0
	}
	for t := range genetics.Trait(genetics.NumTraits) {
		value := uint8(0)
		for t.Gene(value).EarnsJewels() {
			value++
		}
		k.Genes = k.Genes.With(t, genetics.Quad{value, 3, 3, 4})
	}
	k.Genes = k.Genes.With(genetics.Fur, genetics.Quad{fur, 3, 3, 4})
	return k
}

// In this game #600001 to #600012 discover ragdoll: a diamond, nine gilded and two amethysts. #600013 is an heir of the
// diamond, and the rest are plain.
func smallGame() (game []kitty.Kitty) {
	for id := kitty.ID(600_001); id <= 600_040; id++ {
		game = append(game, born(id, 500_001, 500_002, munchkin))
		if id <= 600_012 {
			game[len(game)-1] = born(id, 500_001, 500_002, ragdoll)
		}
	}
	game[12] = born(600_013, 600_001, 500_002, ragdoll)
	return game
}

// plainSales returns a sale at 0.01 ETH of each of the last 20 kitties of smallGame.
func plainSales() (sales []kitty.SaleRecord) {
	for i := range 20 {
		at := apptest.Time.AddDate(0, 0, -3-i)
		sales = append(sales, kitty.SaleRecord{Kitty: 600_021 + kitty.ID(i), At: at, Price: testkit.Ether("0.01")})
	}
	return sales
}

func valueOf(t *testing.T, s *session.Session, id kitty.ID) value.Valuation {
	return testkit.Must(apptest.Answer(t, s, value.OfKitty, session.KittyRef{ID: id}))
}

func wantWords(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, words := range want {
		if !strings.Contains(got, words) {
			t.Errorf("%q lacks %q", got, words)
		}
	}
}

func said(v value.Valuation) string { return v.Conclusion() + " " + strings.Join(v.Facts(), " ") }

func TestValueGoesBySalesAndGivesListingsAsFacts(t *testing.T) {
	game := smallGame()
	forSale := func(i int, ether string) kitty.Kitty {
		return testkit.Listed(game[i], kitty.Sale, testkit.Ether(ether))
	}
	s := apptest.OpenSynced(t, game[0], forSale(1, "2"), game[10], forSale(11, "3"), game[12],
		forSale(13, "0.001"), forSale(14, "0.02"), forSale(15, "100"), testkit.Listed(game[16], kitty.Siring, testkit.Ether("0.0001")))
	apptest.TakeCensus(t, s, game...)
	wantWords(t, said(valueOf(t, s, 600_013)), "No figure", "is #600014, at 0.001 ETH")
	apptest.WantNote(t, valueOf(t, s, 600_013).Notes, "no sale is on record")

	unknown := kitty.SaleRecord{Kitty: 700_000, At: apptest.Time, Price: testkit.Ether("9")}
	apptest.SetSales(t, s, append(plainSales(), unknown)...)
	for id, want := range map[kitty.ID][]string{
		600_001: {"Have this one looked at", "the only diamond discoverer", "No other kitty for sale is as good"},
		600_002: {"Have this one looked at", "one of 9 gilded discoverers", "listed for sale at 2 ETH."},
		600_011: {"Worth about 0.12 ETH.", "had 0 sales", "amethyst ragdoll discoverer", "is #600002, at 2 ETH"},
		600_013: {"Worth about 0.01 ETH.", "20 sales up to 2026-09-28 (3d ago)", "no notable feature"},
		600_014: {"which is cheap", "is #600015, at 0.02 ETH"},
		600_015: {"which is fair"},
		600_016: {"which is dear"},
		600_017: {"listed for sire at 0.0001 ETH.", "is #600014, at 0.001 ETH"},
	} {
		wantWords(t, said(valueOf(t, s, id)), want...)
	}
	heir := valueOf(t, s, 600_013)
	apptest.WantNote(t, heir.Notes, "1 sale had to be left out")
	if f := heir.Features[0]; f.Label != "inherited diamond ragdoll" || f.Notable || len(heir.Nearest) != 5 || len(heir.Like) != 20 {
		t.Errorf("the heir has %+v, %d nearest sales and %d like ones", f, len(heir.Nearest), len(heir.Like))
	}

	p := testkit.Must(apptest.Answer(t, s, value.OfCollection, 2))
	wantWords(t, fmt.Sprint(p.Summary(), *p.Best[0].ID, *p.Best[1].ID), "3 kitties, 2 of them notable",
		"For the 2 with a figure, about 0.13 ETH", "left out of any total: #600001.", "#600001 #600011")
	floors := map[string]string{}
	for _, f := range p.Floors {
		floors[f.Label] = fmt.Sprint(f.Listings, f.Price.Value.Ether(), f.OneSeller)
	}
	if floors["any kitty"] != "5 0.001 true" || floors["gilded discoverers"] != "1 2 false" || floors["fancies"] != "0 0 false" {
		t.Errorf("the floors are %v", floors)
	}
}

func TestWithoutACensusAJewelIsUnknown(t *testing.T) {
	game := smallGame()
	s := apptest.OpenSynced(t, game...)
	apptest.SetSales(t, s, plainSales()...)
	first := valueOf(t, s, 600_001)
	wantWords(t, said(first), "unless it discovered a jewel", "Unknown: it may be the discoverer of ragdoll.")
	apptest.WantNote(t, first.Notes, "a census of the whole game would settle that")
	if strings.Contains(said(first), "no notable feature") {
		t.Error(said(first))
	}
	wantWords(t, said(valueOf(t, s, 600_013)), "Worth about 0.01 ETH. ", "no notable feature") // its matron shows ragdoll
	wantWords(t, testkit.Must(apptest.Answer(t, s, value.OfCollection, 1)).Summary()[0], "0 notable, and 12 more that may be")
}

func TestSalesAreSearchedByTheirKittiesAndTheirPrices(t *testing.T) {
	s := apptest.OpenEmpty(t)
	apptest.TakeCensus(t, s, smallGame()...)
	apptest.SetSales(t, s, append(plainSales(),
		kitty.SaleRecord{Kitty: 600_001, At: apptest.Time.AddDate(0, 0, -1), Price: testkit.Ether("5")},
		kitty.SaleRecord{Kitty: 600_013, At: apptest.Time.AddDate(0, 0, -2), Price: testkit.Ether("0.02")},
		kitty.SaleRecord{Kitty: 700_000, At: apptest.Time, Price: testkit.Ether("9")})...)
	for query, want := range map[[2]string][]kitty.ID{
		{"jewel:diamond"}: {600_001, 600_013}, {"mewtation:diamond"}: {600_001}, {"is:notable"}: {600_001},
		{"price:1-"}: {700_000, 600_001}, {"", "2026-09-29"}: {700_000, 600_001, 600_013},
	} {
		list := testkit.Must(apptest.Ask(t, s, hint.Input{hint.Filter: query[0], hint.Since: query[1]}, value.ParseSales, value.ListSales))
		var got []kitty.ID
		for _, sale := range list.Sales {
			got = append(got, sale.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", query, got, want)
		}
		if want[0] != 700_000 {
			apptest.WantNote(t, list.Notes, "1 sale had to be left out")
		}
	}
}
