package kitty_test

import (
	"strings"
	"testing"
	"time"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
	"cattery/kitty/filter"
)

// matching returns a kitty that has a recipe's genes.
func matching(r genetics.Recipe, born time.Time) *kitty.Kitty {
	k := &kitty.Kitty{BirthTime: kitty.Known(born.Unix())}
	for _, genes := range r.Needs {
		k.Genes = k.Genes.With(genes[0].Trait(), genetics.Quad{genes[0].Value()})
	}
	return k
}

func TestOnlyABirthWithinItsDatesEarnsARecipe(t *testing.T) {
	for _, c := range []struct {
		target, born string
		want         kitty.Verdict
	}{
		{"fancy:boris", "2020-09-29 23:59:59", kitty.BornTooEarly},
		{"fancy:boris", "2020-09-30 00:00:00", kitty.BornInTime},
		{"fancy:boris", "2020-11-13 23:00:00", kitty.BornInTime},
		{"fancy:boris", "2020-11-14 01:00:00", kitty.NearClosing},
		{"fancy:boris", "2020-11-15 23:00:00", kitty.NearClosing},
		{"fancy:boris", "2020-11-16 01:00:00", kitty.BornTooLate},
		{"fancy:tarun", "2018-06-01 00:00:00", kitty.BornTooEarly},
		{"fancy:tarun", "2022-04-01 00:00:00", kitty.ClosingUnknown},
		{"fancy:ducat", "2017-12-01 00:00:00", kitty.BornInTime},
		{"fancy:ducat", "2024-01-01 00:00:00", kitty.BornPastCap},
		{"fancy:红包喵", "2018-03-09 00:00:00", kitty.BornInTime},
		{"purrstige:furball", "2018-10-01 03:00:00", kitty.BornInTime},
		{"purrstige:furball", "2018-10-01 07:00:01", kitty.BornTooLate},
		{"purrstige:oohshiny", "2019-03-28 01:00:00", kitty.BornTooLate},
	} {
		kind, key, _ := strings.Cut(c.target, ":")
		recipe := testkit.Must(genetics.Builtin().Recipe(genetics.RecipeKind(kind), key))
		k := matching(recipe, testkit.Must(time.Parse(time.DateTime, c.born)))
		if got := k.Verdict(genetics.Builtin(), &recipe); got != c.want {
			t.Errorf("%s, born %s: the verdict is %d, want %d", c.target, c.born, got, c.want)
		}
		for text, want := range map[string]bool{c.target: c.want.Possible(), "recipe:" + key: true} {
			if got := testkit.Must(filter.Parse(genetics.Builtin(), text)).Matches(k); got != want {
				t.Errorf("born %s: %s is %v", c.born, text, got)
			}
		}
	}
}

func TestAChangedClosingDayOverrulesTheHour(t *testing.T) {
	furball := testkit.Must(genetics.Builtin().Recipe(genetics.KindPurrstige, "furball"))
	furball.Closes = furball.Closes.AddDate(0, 0, 5)
	k := matching(furball, furball.Closes.AddDate(0, 0, -2))
	if got := k.Verdict(testkit.Must(genetics.Builtin().WithRecipe(furball)), &furball); got != kitty.BornInTime {
		t.Errorf("the verdict is %d", got)
	}
}

func TestPurrstigesCloseWhenTheGameSaid(t *testing.T) {
	for _, row := range testkit.DataRows(t, "purrstige-closing.csv") {
		recipe := testkit.Must(genetics.Builtin().Recipe(genetics.KindPurrstige, row[0]))
		last := testkit.Must(time.Parse(time.RFC3339, row[1]))
		inTime, late := matching(recipe, last), matching(recipe, last.Add(time.Second))
		if inTime.Verdict(genetics.Builtin(), &recipe) != kitty.BornInTime || late.Earned(genetics.Builtin(), &recipe) {
			t.Errorf("%s does not close at %s", row[0], row[1])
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
