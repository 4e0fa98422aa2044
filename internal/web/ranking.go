// This file prepares the table of best pairs, which /recommend and a kitty's page show.

package web

import (
	"strconv"

	"cattery/internal/app"
	"cattery/internal/breeding/rank"
	"cattery/internal/display"
	"cattery/kitty"
)

// A ranking is what the template "ranking" draws.
type ranking struct {
	app.Recommendation
	Page  *page
	Asked string // the target as the user gave it
}

// PairURL opens a pair with the question that it was ranked for.
func (r *ranking) PairURL(pair app.Pair) string {
	return r.Page.Carry("/pair", "a", ref(pair.Matron), "b", ref(pair.Sire), "target", r.Asked)
}

// A column is one figure of every pair in a ranking.
type column struct {
	Heading string
	cell    func(app.Pair) string
}

// Of returns a pair's figure.
func (c column) Of(p app.Pair) string { return c.cell(p) }

// Columns returns the figures that follow the parents. The one that is sorted
// by comes first, so that a narrow screen shows it.
func (r *ranking) Columns() (columns []column) {
	add := func(shown bool, heading string, cell func(app.Pair) string) {
		if shown {
			columns = append(columns, column{heading, cell})
		}
	}
	cost := func(p app.Pair) string { return orUnknown(p.Cost, display.Ether) }
	chance := "Chance"
	if r.Match != rank.MatchAll {
		chance = "All"
	}
	add(r.Sort == rank.ByCost, "Cost", cost)
	add(r.Sort == rank.ByTime, "Time", func(p app.Pair) string { return display.Seconds(p.Time) })
	add(r.Match == rank.MatchAny, "Any", func(p app.Pair) string { return display.Percent(p.Score) })
	add(r.Match == rank.MatchCount, "Count", func(p app.Pair) string { return display.Expectation(p.Score) })
	add(true, chance, func(p app.Pair) string { return display.Percent(p.Chance) })
	add(true, "Births", func(p app.Pair) string { return display.Number(p.ExpectedBirths) })
	add(true, "Fees", func(p app.Pair) string { return orUnknown(p.Fees, display.Ether) })
	add(r.Costed && r.Sort != rank.ByCost, "Cost", cost)
	add(true, "Gen", func(p app.Pair) string { return orUnknown(p.Generation, strconv.Itoa) })
	add(true, "Pregnancy", func(p app.Pair) string { return display.Cooldown(p.Matron) })
	add(true, "Wait", func(p app.Pair) string {
		if p.Wait == 0 {
			return "none"
		}
		return display.Seconds(p.Wait)
	})
	return columns
}

func orUnknown[T any](value kitty.Optional[T], words func(T) string) string {
	if !value.Known {
		return "?"
	}
	return words(value.Value)
}
