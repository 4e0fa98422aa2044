package value_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cattery/collection"
	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/count"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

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
		if k.ID, k.Status.Value.Cooldown = k.ID+20_000, 1; k.Generation.Value > 0 {
			k.Parents.Value.Matron += 20_000
			k.Parents.Value.Sire += 20_000
		}
		switch i % 20 {
		case 0:
			k.Status.Value.SiringWith = 1
		case 1:
			k.Auction = &kitty.Auction{Kind: kitty.Sale}
		}
	}
	a := apptest.OpenSynced(t, family...)
	before := sparesOf(t, a)
	for i, edit := range []collection.Edit{{Tag: []string{"keep"}}, {Name: kitty.Known("Tom")}, {Note: kitty.Known("never sell")}} {
		testkit.Must(browse.Annotate(t.Context(), a, before[i].ID, edit))
	}
	spares := sparesOf(t, a)
	if len(spares) < 20 || len(spares) != len(before)-3 {
		t.Fatalf("%d are spare, and %d were before three were written about", len(spares), len(before))
	}

	goes := map[kitty.ID]bool{}
	for _, k := range spares {
		goes[k.ID] = true
		v := testkit.Must(apptest.Answer(t, a, value.OfKitty, session.KittyRef{ID: k.ID}))
		if k.State() != kitty.StateReady || len(v.Marks)+len(v.MayBe)+len(v.Loss.Sentences()) > 0 {
			t.Errorf("%s is spare, though it is %s and %q, and with it goes %q", k.ID, k.State(), v.Marks, v.Loss.Sentences())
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

// discoverersBySlowRule applies the game's rule to a whole game, whose ids start at 1, by keeping for each kitty the furs
// that it or an ancestor has a jewel for.
func discoverersBySlowRule(game []kitty.Kitty) map[kitty.ID]bool {
	discoverers, taken, heritage := map[kitty.ID]bool{}, map[uint8]int{}, make([]uint32, len(game)+1)
	for _, k := range game {
		fur := k.Genes.Quad(genetics.Fur)[genetics.Primary]
		heritage[k.ID] = heritage[k.Parents.Value.Matron] | heritage[k.Parents.Value.Sire]
		if k.ID > 100 && fur != munchkin && heritage[k.ID]>>fur&1 == 0 && taken[fur] < 500 {
			discoverers[k.ID], taken[fur], heritage[k.ID] = true, taken[fur]+1, heritage[k.ID]|1<<fur
		}
	}
	return discoverers
}

// The game has founders that show ragdoll without a jewel, and more than 500 kitties that could discover it. So in a
// census with gaps, heirs pass for discoverers and crowd out true ones.
func TestSpareNeverListsWhatAWholeCensusWouldKeep(t *testing.T) {
	t.Parallel()
	const lastLowID, supply = 10_000, 13_000
	rng := rand.New(rand.NewPCG(1, 1))
	var game, own []kitty.Kitty
	for id := kitty.ID(1); id <= supply; id++ {
		parent := func() kitty.ID {
			return []kitty.ID{1 + kitty.ID(rng.IntN(200)), id - 1 - kitty.ID(rng.IntN(300))}[rng.IntN(2)]
		}
		switch fur := []uint8{ragdoll, ragdoll, ragdoll, munchkin, munchkin, savannah}[rng.IntN(6)]; {
		case id <= 100 || id > lastLowID && id%50 == 0:
			game = append(game, born(id, 0, 0, fur))
		case id <= lastLowID:
			game = append(game, born(id, 0, 0, munchkin))
		default:
			game = append(game, born(id, parent(), parent(), fur))
		}
		if id <= 100 || id > lastLowID && id%2 == 0 {
			own = append(own, game[id-1])
		}
	}
	var file strings.Builder // in which a third of the kitties have only their genes
	for i := 0; i < len(own); i += 3 {
		own[i] = kitty.Kitty{ID: own[i].ID, Genes: own[i].Genes, Relation: kitty.Own}
	}
	apptest.Steps(t, kittyfile.WriteCSV(&file, testkit.Pointers(own), genetics.Builtin()))

	discoverers, spareBefore := discoverersBySlowRule(game), 0
	s := apptest.OpenEmpty(t)
	apptest.Import(t, s, file.String())
	withGaps := slices.DeleteFunc(slices.Clone(game), func(k kitty.Kitty) bool { return k.ID > lastLowID && k.ID%3 == 0 })
	for _, census := range []struct {
		name    string
		kitties []kitty.Kitty // that it gains
	}{{"none", nil}, {"its start", game[:11_000]}, {"one with gaps", withGaps[lastLowID:]}, {"the whole", game[lastLowID:]}} {
		if census.kitties != nil {
			apptest.TakeCensus(t, s, census.kitties...)
		}
		spares := sparesOf(t, s)
		for _, k := range spares {
			if discoverers[k.ID] || game[k.ID-1].Generation.Value == 0 {
				t.Errorf("with a census of %s, the notable %s is spare", census.name, k.ID)
			}
		}
		if len(spares) <= spareBefore {
			t.Errorf("with a census of %s, %d are spare, and %d were with less", census.name, len(spares), spareBefore)
		}
		spareBefore = len(spares)
	}
	notable := 0
	for _, k := range own {
		notable += count.If(discoverers[k.ID] || game[k.ID-1].Generation.Value == 0)
	}
	if spareBefore != len(own)-notable { // the best carriers are among the founders
		t.Errorf("with a whole census %d of %d are spare, and %d notable", spareBefore, len(own), notable)
	}
}
