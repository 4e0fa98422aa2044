// This file puts a price, in births, on time and on the wear of a kitty's cooldown.

package policy

import (
	"math"

	"cattery/kitty"
)

// A Pace says how many births it is worth to save time. The section "Planning" of docs/methods.md says how the
// constants were chosen.
type Pace struct {
	prices  timePrices // for a typical chase; see [Pace.pricesAt]
	urgency float64    // the power of the time that is left by which the prices grow

	busy      float64 // how many times over the coming rest of a pair counts as a wait, in the time that is left after it
	leastGain float64 // the births by which a pair must beat a useless one, since errors in the estimates may flatter it

	// When kitties are ranked and pairs are shortlisted, a kitty's scores count for (1 + its rest/slowRest) to the power
	// -wear. They are lowered likewise, to the power -lineage, by the rest that its later descendants will be born with.
	wear, lineage, slowRest float64

	capped bool // no option may be expected to cost more than breeding the likeliest pair until it succeeds
	serial bool // one birth follows another, and time is of no account
}

// timePrices say what time costs, in births.
type timePrices struct {
	whole           float64 // doubling the time that is left
	haste, patience float64 // the next kitten coming after a delay costs haste * log(1 + delay/patience)
	overlap         float64 // breeding without having seen one kitten that is on the way
}

func (p *timePrices) delayCost(seconds float64) float64 {
	return p.haste * math.Log1p(seconds/p.patience)
}

const hour = 3600.0

// The paces.
var (
	Cheap = Pace{
		prices: timePrices{whole: 2.2, haste: 0.55, patience: 70 * hour, overlap: 0.013},
		busy:   0.25, leastGain: 0.04, wear: 0.07, lineage: 0.28, slowRest: 40 * hour, capped: true,
	}
	Steady = Pace{
		prices: timePrices{whole: 3.8, haste: 1.15, patience: 32 * hour, overlap: 0.03}, urgency: 0.15,
		busy: 1, leastGain: 0.1, wear: 0.16, lineage: 0.4, slowRest: 16 * hour,
	}
	Fast = Pace{
		prices: timePrices{whole: 7, haste: 2.7, patience: 14 * hour, overlap: 0.05}, urgency: 0.3,
		busy: 2.5, leastGain: 0.18, wear: 0.25, lineage: 0.48, slowRest: 8 * hour,
	}

	// Serial seeks the fewest births, whatever they take. Routes follow it, and the benchmark measures Cheap against it.
	Serial = Pace{prices: timePrices{patience: 1}, slowRest: 1, serial: true}
)

// felt returns the time that is left as a pace feels it: the last few hours are not worth births.
func (r Remainder) felt() float64 { return r.Seconds + 20*hour }

// pricesAt returns the prices of time with so much left of a chase. They are relative: a day counts for little where
// months are left, and a chase that has many births to come has most of its time to come too, since rests keep growing.
func (p *Pace) pricesAt(left Remainder) timePrices {
	births, time := left.Births/15, left.felt()/(400*hour) // as multiples of a typical chase's
	urgency := math.Pow(time, p.urgency)
	return timePrices{
		whole:    p.prices.whole * urgency * math.Pow(births, 0.8),
		haste:    p.prices.haste * urgency / math.Sqrt(births),
		patience: p.prices.patience * math.Pow(time, 0.7) * math.Pow(births, -0.3),
		overlap:  p.prices.overlap * urgency / math.Sqrt(births),
	}
}

// regretCost returns what it costs to breed a pair that leaves so many more births than the best, where a pair that is of
// no use leaves so many more. It rises without bound towards the useless pair, whose kitten saves no time however soon
// it comes.
func (p *Pace) regretCost(regret, useless float64) float64 {
	if p.serial {
		return regret
	}
	useless = max(useless-p.leastGain, negligible/10)
	if regret >= useless {
		return never
	}
	return -useless * math.Log1p(-regret/useless)
}

// slowestGeneration is the first whose kittens are born catatonic.
const slowestGeneration = 2 * int(kitty.MaxCooldown)

// A speedTable holds a pace's weights for a kitty's scores, each at most 1, by cooldown and generation.
type speedTable [kitty.MaxCooldown + 1][slowestGeneration + 1]float64

func (p *Pace) speedTable() (t speedTable) {
	for g := range t[0] {
		// A rest doubles every two generations. The descendants that end a chase rest for about 15 times as long as a
		// newborn of today's generation, which is half an hour for generation 0.
		lineage := math.Pow(1+hour/2*math.Exp2(float64(g)/2)/p.slowRest, -p.lineage)
		for c := range t {
			t[c][g] = lineage * math.Pow(1+kitty.Cooldown(c).Rest(0).Seconds()/p.slowRest, -p.wear)
		}
	}
	return t
}
