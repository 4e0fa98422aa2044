package session_test

import (
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestAMatchSaysWhetherItIsAnAward(t *testing.T) {
	facts := apptest.Facts(t, apptest.OpenSynced(t))
	boris := testkit.Must(facts.Catalog.Recipe(genetics.KindFancy, "boris"))
	k := kitty.Kitty{ID: 7}
	for _, genes := range boris.Needs {
		k.Genes = k.Genes.With(genes[0].Trait(), genetics.Quad{genes[0].Value()})
	}
	for born, want := range map[string]string{
		"": "when it was born is not known", "2020-09-29": "before the recipe opened",
		"2020-10-01": "within the recipe's known dates", "2020-11-15": "it may be one",
		"2020-11-17": "after the recipe closed",
	} {
		birth, err := time.Parse(time.DateOnly, born)
		k.BirthTime = kitty.Optional[int64]{Value: birth.Unix(), Known: err == nil}
		p := facts.Profile(&k)
		matches := p.Recipes
		if strings.Contains(want, "the recipe ") {
			matches = p.GenesOnly
		}
		if len(matches) != 1 || len(p.Recipes)+len(p.GenesOnly) != 1 || !strings.Contains(matches[0].Verdict, want) {
			t.Errorf("born %q: got %+v, want %q", born, matches, want)
		}
	}
}

func TestAMovingPriceGivesItsEnd(t *testing.T) {
	facts := apptest.Facts(t, apptest.OpenSynced(t))
	auction := kitty.Auction{StartPrice: testkit.Ether("2"), EndPrice: testkit.Ether("0.5"), StartedAt: facts.Now.Unix() - 3600}
	for duration, want := range map[uint64]string{3 * 3600: "falling to 0.5 ETH in 2h", 3600: "", 1 << 63: "falling to 0.5 ETH in >100y"} {
		auction.Duration = duration
		if got := facts.PriceTrend(&kitty.Kitty{Auction: &auction}); got != want {
			t.Errorf("over %d s: got %q, want %q", duration, got, want)
		}
	}
}
