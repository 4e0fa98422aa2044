// This file lays out a plot of sales: price, on a logarithmic scale, against time.

package web

import (
	"math"
	"slices"
	"strings"
	"time"

	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/kitty"
)

// The plot's area, in the units of its template's viewBox.
const (
	plotLeft, plotWidth = 62.0, 418.0
	plotTop, plotHeight = 10.0, 170.0
	mostDots            = 400
)

// A plot is what the template "plot" draws.
type plot struct {
	Dots, Prices, Dates []tick
	Sales               int  // there may be more than Dots
	Range               *bar // of an estimate, if there is one
	Estimate            float64
}

// newPlot plots sales that come newest first, with an estimate that may be unknown. It returns nil if none had a price.
func newPlot(sales []kitty.SaleRecord, estimate value.Figures) *plot {
	sales = slices.DeleteFunc(slices.Clone(sales), func(s kitty.SaleRecord) bool { return s.Price == kitty.Wei{} })
	if len(sales) == 0 {
		return nil
	}
	p, newest, oldest := &plot{Sales: len(sales)}, sales[0].At, sales[len(sales)-1].At
	var drawn []kitty.SaleRecord
	var heights []float64
	for some := range slices.Chunk(sales, (len(sales)+mostDots-1)/mostDots) {
		drawn, heights = append(drawn, some[0]), append(heights, math.Log10(some[0].Price.Ether()))
	}
	if estimate.Estimate.Known && estimate.Low.Value != (kitty.Wei{}) {
		heights = append(heights, math.Log10(estimate.Low.Value.Ether()), math.Log10(estimate.High.Value.Ether()))
	}
	lowest, highest := math.Floor(slices.Min(heights)), math.Floor(slices.Max(heights))+1
	y := func(price kitty.Wei) float64 {
		return plotTop + min(1, (highest-math.Log10(price.Ether()))/(highest-lowest))*plotHeight
	}
	// A margin keeps the dots off the edges, and gives a lone sale a day on either side.
	margin := max(newest.Sub(oldest)/30, 24*time.Hour)
	from, span := oldest.Add(-margin), newest.Sub(oldest)+2*margin
	x := func(t time.Time) float64 { return plotLeft + t.Sub(from).Seconds()/span.Seconds()*plotWidth }
	for _, s := range drawn {
		text := s.Kitty.String() + ": " + display.Ether(s.Price) + " on " + s.At.Format(time.DateOnly)
		p.Dots = append(p.Dots, tick{X: x(s.At), Y: y(s.Price), Text: text})
	}
	for power := lowest; power <= highest; power += math.Ceil((highest - lowest) / 6) {
		price := kitty.WeiFromEther(1).Times(math.Pow(10, power)).TwoFigures()
		p.Prices = append(p.Prices, tick{Y: y(price), Text: strings.TrimSuffix(display.Ether(price), " ETH")})
	}
	for _, sixths := range []time.Duration{1, 3, 5} {
		t := from.Add(span / 6 * sixths)
		p.Dates = append(p.Dates, tick{X: x(t), Text: t.Format(time.DateOnly)})
	}
	if estimate.Estimate.Known {
		top := y(estimate.High.Value)
		p.Range = &bar{plotLeft, top, plotWidth, y(estimate.Low.Value) - top, estimate.Range()}
		p.Estimate = y(estimate.Estimate.Value)
	}
	return p
}
