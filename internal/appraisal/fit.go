// This file fits a model of prices to sales, by a robust regression on the logarithm of the price:
//
//	log price = level + drift + the kitty's largest premium + lesserShare × each of its other premiums
//
// A premium is the sum of the steps that the kitty has climbed on one ladder. The drift is how the market stood at the
// sale's age. Each round weighs every sale by its age and by how near the last round came to it, and then solves the
// weighted least squares, with each step drawn towards its start.

package appraisal

import (
	"cmp"
	"math"
	"slices"
	"time"

	"cattery/kitty"
)

// What a model rests on.
const (
	MinSales = 10    // with fewer kitties sold there is no model
	MaxSales = 5_000 // more would only take time
	// Span is how far before the newest sale the others may lie.
	Span = 365 * day
	day  = 24 * time.Hour
)

// The constants of the fit. They are round numbers, and docs/methods.md says how little the error depends on them.
const (
	halfLife    = 120 * day // of a sale's weight
	lesserShare = 0.2       // a gilded discoverer with a low id fetches far less than the product of the two
	tolerance   = 0.4       // a sale that is further off than this, in logarithms, loses weight
	stepPull    = 0.25      // how many sales a step's start is worth
	driftPull   = 8         // how many sales it is worth that the market has not moved
	// The first rounds give Huber's weights, which find the one best answer wherever they start. The rest give Cauchy's,
	// under which a wild price counts for next to nothing.
	huberRounds, rounds = 3, 10
)

// driftAges are the ages at which the market may have stood at another level.
var driftAges = []time.Duration{30 * day, 60 * day, 120 * day, 240 * day}

// A Sale is a sale with the merits of its kitty.
type Sale struct {
	kitty.SaleRecord
	Merits Merits
}

// A Model prices kitties by some sales.
type Model struct {
	sales []Sale // the newest first

	// The rest is empty if the sales are too few.
	coefficients []coefficient // the level, then one for each of driftAges, and then the steps
	columns      map[step]int  // indexes into coefficients
	lastMiss     map[kitty.ID]float64
	spreads      map[bool]spread // by whether a kitty is notable
}

// A coefficient is one unknown of the regression, as a logarithm.
type coefficient struct {
	value, start float64
	pull         float64 // towards the start
	ladder       Ladder  // of a step
	rises        bool    // it may not be negative
	support      float64 // the weight of the sales that have it
}

// An observation is one sale as the regression sees it.
type observation struct {
	Sale
	logPrice, weight float64
	columns          []int     // those of the level and the drift, and from firstStep on those of its steps
	shares           []float64 // how fully each counts
	firstStep        int
}

// Fit fits a model to sales, which must come newest first. Of several sales of one kitty only the newest counts, so that
// passing a kitty to and fro moves no other's price.
func Fit(sales []Sale) *Model {
	m := &Model{sales: sales, columns: map[step]int{}, lastMiss: map[kitty.ID]float64{}}
	m.coefficients = append([]coefficient{{}}, slices.Repeat([]coefficient{{pull: driftPull}}, len(driftAges))...)
	var observations []observation
	seen := map[kitty.ID]bool{}
	for _, s := range sales {
		if !seen[s.Kitty] {
			seen[s.Kitty], observations = true, append(observations, m.observe(s))
		}
	}
	if len(observations) < MinSales {
		return &Model{sales: sales}
	}
	m.coefficients[0].value = quantile(m.misses(observations), 0.5)
	for round := range rounds {
		m.solve(observations, round < huberRounds)
	}
	misses := m.misses(observations)
	for i := range observations {
		m.lastMiss[observations[i].Kitty] = misses[i].size
	}
	m.spreads = map[bool]spread{false: spreadOf(misses, false), true: spreadOf(misses, true)}
	return m
}

func (m *Model) observe(s Sale) observation {
	age := m.sales[0].At.Sub(s.At)
	o := observation{
		Sale: s, logPrice: math.Log(s.Price.Ether()), weight: math.Exp2(-float64(age) / float64(halfLife)), columns: []int{0},
	}
	for i, driftAge := range driftAges {
		if age > driftAge {
			o.columns = append(o.columns, 1+i)
		}
	}
	o.firstStep = len(o.columns)
	for _, climbed := range s.Merits.steps() {
		if m.columns[climbed] == 0 {
			m.columns[climbed] = len(m.coefficients)
			m.coefficients = append(m.coefficients, coefficient{
				value: climbed.start, start: climbed.start, pull: stepPull, ladder: climbed.ladder, rises: climbed.name == "",
			})
		}
		o.columns = append(o.columns, m.columns[climbed])
		m.coefficients[m.columns[climbed]].support += o.weight
	}
	o.shares = slices.Repeat([]float64{1}, len(o.columns))
	return o
}

// premiums are the logarithms by which a kitty's place on each ladder would raise its price, if it had no other.
type premiums [numLadders]float64

// lead returns the ladder of the largest premium.
func (p premiums) lead() Ladder { return Ladder(slices.Index(p[:], slices.Max(p[:]))) }

// shares returns how fully each premium counts.
func (p premiums) shares() (shares [numLadders]float64) {
	for ladder := range shares {
		shares[ladder] = lesserShare
	}
	shares[p.lead()] = 1
	return shares
}

// missOf returns how far a sale's price lies above the model's, and brings the observation's shares up to date.
func (m *Model) missOf(o *observation) float64 {
	var p premiums
	for _, column := range o.columns[o.firstStep:] {
		p[m.coefficients[column].ladder] += m.coefficients[column].value
	}
	size, shares := o.logPrice, p.shares()
	for i, column := range o.columns {
		if i >= o.firstStep {
			o.shares[i] = shares[m.coefficients[column].ladder]
		}
		size -= o.shares[i] * m.coefficients[column].value
	}
	return size
}

// solve does one round. It builds the normal equations, and solves them one unknown at a time, since that makes it easy
// to keep a step from falling below zero.
func (m *Model) solve(observations []observation, huber bool) {
	n := len(m.coefficients)
	products, sums := make([]float64, n*n), make([]float64, n)
	for i := range observations {
		o := &observations[i]
		off := math.Abs(m.missOf(o)) / tolerance
		weight := o.weight / (1 + off*off)
		if huber {
			weight = o.weight / max(1, off)
		}
		for a, row := range o.columns {
			sums[row] += weight * o.shares[a] * o.logPrice
			for b, column := range o.columns {
				products[row*n+column] += weight * o.shares[a] * o.shares[b]
			}
		}
	}
	const mostSweeps, settled = 200, 1e-4
	for sweep, moved := 0, math.Inf(1); sweep < mostSweeps && moved > settled; sweep++ {
		moved = 0
		for row := range m.coefficients {
			c := &m.coefficients[row]
			slope := sums[row] + c.pull*(c.start-c.value)
			for column, product := range products[row*n:][:n] {
				slope -= product * m.coefficients[column].value
			}
			value := c.value + slope/(products[row*n+row]+c.pull)
			if c.rises {
				value = max(value, 0)
			}
			moved, c.value = max(moved, math.Abs(value-c.value)), value
		}
	}
}

// A miss is how far one sale's price lies above the model's, as a logarithm.
type miss struct {
	size, weight float64
	notable      bool
}

func (m *Model) misses(observations []observation) []miss {
	misses := make([]miss, len(observations))
	for i := range observations {
		o := &observations[i]
		misses[i] = miss{m.missOf(o), o.weight, o.Merits.Notable()}
	}
	return misses
}

func totalWeight(misses []miss) (total float64) {
	for _, m := range misses {
		total += m.weight
	}
	return total
}

// quantile returns the size below which a share of the misses' weight lies, or 0 if there are none. It sorts them.
func quantile(misses []miss, share float64) float64 {
	slices.SortFunc(misses, func(a, b miss) int { return cmp.Compare(a.size, b.size) })
	left := share * totalWeight(misses)
	for _, m := range misses {
		if left -= m.weight; left <= 0 {
			return m.size
		}
	}
	return 0
}

// A spread is how far below and above an estimate eight sales in ten lie, as logarithms.
type spread struct{ below, above float64 }

// The spread from which a fit starts is that of the sales of early 2019, and is worth spreadPull sales.
const (
	startSpread = 3.5 // as a factor, either way
	spreadPull  = 50
	// A model is nearer to the sales that it was fitted to than to later ones, so a tail holds less than a tenth of those.
	tail = 0.07
)

// spreadOf returns the spread of the notable kitties' sales, or of the others.
func spreadOf(misses []miss, notable bool) spread {
	misses = slices.DeleteFunc(slices.Clone(misses), func(m miss) bool { return m.notable != notable })
	weight := totalWeight(misses)
	blend := func(seen float64) float64 {
		return (weight*max(seen, 0) + spreadPull*math.Log(startSpread)) / (weight + spreadPull)
	}
	return spread{blend(-quantile(misses, tail)), blend(quantile(misses, 1-tail))}
}
