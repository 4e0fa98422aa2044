package kitty_test

import (
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
	"cattery/kitty/filter"
)

func TestOnlyABirthWithinItsDatesEarnsARecipe(t *testing.T) {
	for _, c := range []struct {
		key, born string
		want      bool
	}{
		{"boris", "2020-09-29 23:59:59", false}, {"boris", "2020-09-30 00:00:00", true},
		{"boris", "2020-11-14 23:59:59", true}, {"boris", "2020-11-15 00:00:00", false},
		{"tarun", "2018-06-01 00:00:00", false}, {"tarun", "2022-04-01 00:00:00", true},
	} {
		recipe := testkit.Must(genetics.Builtin().Recipe(genetics.KindFancy, c.key))
		k := kitty.Kitty{BirthTime: kitty.Known(testkit.Must(time.Parse(time.DateTime, c.born)).Unix())}
		for _, genes := range recipe.Needs {
			k.Genes = k.Genes.With(genes[0].Trait(), genetics.Quad{genes[0].Value()})
		}
		for text, want := range map[string]bool{"fancy:" + c.key: c.want, "is:fancy": c.want, "recipe:" + c.key: true} {
			if got := testkit.Must(filter.Parse(genetics.Builtin(), text)).Matches(&k); got != want {
				t.Errorf("born %s: %s is %v", c.born, text, got)
			}
		}
	}
}

func TestRealKittiesHaveTheGamesAwards(t *testing.T) {
	labels := map[kitty.ID]string{}
	for _, row := range testkit.DataRows(t, "fancy-labels.csv") {
		labels[testkit.ID(row[0])] = row[1]
	}
	for _, k := range testkit.RealKitties(t) {
		labelled := labels[k.ID] == ""
		for _, r := range k.Awards(genetics.Builtin()) {
			labelled = labelled || r.Key == labels[k.ID]
			if r.Opens.Year() != 2017 {
				t.Errorf("%v, born in 2017, is %s", k.ID, r.Name)
			}
		}
		if !labelled {
			t.Errorf("%v is not the %s that the game calls it", k.ID, labels[k.ID])
		}
	}
}
