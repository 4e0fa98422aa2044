package app

import (
	"strings"
	"testing"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestAMatchSaysWhetherItIsAnAward(t *testing.T) {
	a := openSynced(t)
	boris := testkit.Must(a.Catalog().Recipe(genetics.KindFancy, "boris"))
	k := kitty.Kitty{ID: 7}
	for _, genes := range boris.Needs {
		k.Genes = k.Genes.With(genes[0].Trait(), genetics.Quad{genes[0].Value()})
	}
	for born, want := range map[string]string{
		"": "when it was born is not known", "2020-09-29": "before the recipe opened",
		"2020-10-01": "within the recipe's known dates", "2020-11-15": "after the recipe closed",
	} {
		birth, err := time.Parse(time.DateOnly, born)
		k.BirthTime = kitty.Optional[int64]{Value: birth.Unix(), Known: err == nil}
		matches := a.recipeMatches(&k)
		if len(matches) != 1 || !strings.Contains(matches[0].Verdict, want) || matches[0].Earned == strings.Contains(want, "the recipe ") {
			t.Errorf("born %q: got %+v, want %q", born, matches, want)
		}
	}
}

func TestAMovingPriceGivesItsEnd(t *testing.T) {
	a := openSynced(t)
	auction := kitty.Auction{StartPrice: testkit.Ether("2"), EndPrice: testkit.Ether("0.5"), StartedAt: a.Now().Unix() - 3600}
	for duration, want := range map[uint64]string{3 * 3600: "falling to 0.5 ETH in 2h", 3600: "", 1 << 63: "falling to 0.5 ETH in >100y"} {
		auction.Duration = duration
		if got := a.PriceTrend(&kitty.Kitty{Auction: &auction}); got != want {
			t.Errorf("over %d s: got %q, want %q", duration, got, want)
		}
	}
}

func TestABareTagGetsAHint(t *testing.T) {
	a := openSynced(t, testkit.FurKitty(1, 0, 0, 0, 0))
	testkit.Must(a.Annotate(t.Context(), 1, collection.Edit{Tag: []string{"keep"}}))
	if _, err := a.ParseList(hint.Input{hint.Filter: "Keep"}); hint.Of(err) != "did you mean tag:keep?" {
		t.Errorf("got %v, with the hint %q", err, hint.Of(err))
	}
}
