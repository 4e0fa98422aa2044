// This file lays out the histogram of a plan's simulated chases.

package web

import (
	"slices"
	"strconv"

	"cattery/internal/app/advise"
	"cattery/internal/display"
)

// The chart's plot, in the units of its template's viewBox.
const (
	chartLeft, chartWidth = 30.0, 460.0
	chartFloor, chartTall = 170.0, 125.0
	mostBars              = 24
)

// A chart is a histogram of the births in the simulated chases.
type chart struct {
	Bars         []bar
	Ticks, Marks []tick
}

type bar struct {
	X, Y, Width, Height float64
	Text                string
}

type tick struct {
	X, Y         float64
	Text, Second string
}

func newChart(plan advise.Plan) (c chart) {
	if len(plan.Samples) == 0 {
		return c
	}
	// Bar i holds the chases of more than i*span births, up to (i+1)*span.
	most := max(1, slices.Max(plan.Samples))
	span := (most + mostBars - 1) / mostBars
	counts := make([]int, (most+span-1)/span)
	for _, births := range plan.Samples {
		counts[max(births-1, 0)/span]++
	}
	x := func(births float64) float64 { return chartLeft + births/float64(span*len(counts))*chartWidth }
	for i, n := range counts {
		from, to, height := float64(i*span), float64((i+1)*span), chartTall*float64(n)/float64(slices.Max(counts))
		c.Bars = append(c.Bars, bar{x(from) + 1, chartFloor - height, x(to) - x(from) - 2, height,
			display.Whole(from+1) + " to " + display.Whole(to) + " births: " + display.Plural(n, "chase")})
	}
	for i := 0; i <= len(counts); i += (len(counts) + 4) / 5 {
		t := tick{X: x(float64(i * span)), Text: strconv.Itoa(i * span)}
		if plan.Fee.Known {
			t.Second = display.Ether(plan.Fee.Value.Times(float64(i * span)))
		}
		c.Ticks = append(c.Ticks, t)
	}
	c.Marks = []tick{{X: x(plan.Births.Median), Y: 14, Text: "median"}, {X: x(plan.Births.P90), Y: 32, Text: "90%"}}
	return c
}
