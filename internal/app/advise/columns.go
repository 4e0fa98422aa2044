// This file chooses what a table of pairs says of each, for the terminal and the page alike.

package advise

import (
	"strconv"

	"cattery/internal/breeding/rank"
	"cattery/internal/display"
)

// Columns returns the figures that follow a pair's parents.
func (r Recommendation) Columns() (columns []display.Column[Pair]) {
	type column = display.Column[Pair]
	add := func(shown bool, c column, cell func(Pair) string) {
		if c.Cell = cell; shown {
			columns = append(columns, c)
		}
	}
	byScore := r.Sort == rank.ByChance
	add(r.Match == rank.MatchAny, column{Heading: "Any", Numeric: true, Sorted: byScore},
		func(p Pair) string { return display.Percent(p.Score) })
	add(r.Match == rank.MatchCount, column{Heading: "Count", Numeric: true, Sorted: byScore},
		func(p Pair) string { return display.Expectation(p.Score) })
	add(true, column{Heading: "Chance", Numeric: true, Sorted: byScore && r.Match == rank.MatchAll},
		func(p Pair) string { return display.Percent(p.Chance) })
	add(true, column{Heading: "Births", Numeric: true},
		func(p Pair) string { return display.Number(p.ExpectedBirths) })
	add(true, column{Heading: "Fees", Numeric: true, Blank: "?"},
		func(p Pair) string { return display.IfKnown(p.Fees, display.Ether) })
	add(r.Costed, column{Heading: "Cost", Numeric: true, Blank: "?", Sorted: r.Sort == rank.ByCost},
		func(p Pair) string { return display.IfKnown(p.Cost, display.Ether) })
	add(r.Sort == rank.ByTime, column{Heading: "Time", Numeric: true, Sorted: true},
		func(p Pair) string { return display.Seconds(p.Time) })
	add(true, column{Heading: "Gen", Numeric: true, Blank: "?"},
		func(p Pair) string { return display.IfKnown(p.Generation, strconv.Itoa) })
	add(true, column{Heading: "Pregnancy"}, func(p Pair) string { return display.Cooldown(p.Matron) })
	add(true, column{Heading: "Wait", Blank: "none"}, func(p Pair) string {
		if p.Wait == 0 {
			return ""
		}
		return display.Seconds(p.Wait)
	})
	return columns
}
