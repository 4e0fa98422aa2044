// This file puts a price, in births, on time and on the wear of a kitty's cooldown.

package policy

import (
	"math"

	"cattery/kitty"
)

// A Pace says how many births it is worth to save time. The section "Method" of docs/planning.md says how the
// constants were chosen.
type Pace struct {
	// The next kitten coming after a delay costs haste * log(1 + delay/patience) births.
	haste, patience float64

	// Rests grow with every generation, so a chase that is far from its aim has most of its time still to come, and
	// today's delays hardly count. Patience is multiplied by (nearScore / the best pair's score) to the power foresight.
	foresight float64

	// overlap is the births that are lost by breeding without having seen one kitten that is on the way.
	overlap float64

	// A kitty's scores count for (1 + its rest/slowRest) to the power -wear. A pair's are lowered likewise, to the power
	// -lineage, by the rest that its later descendants will be born with.
	wear, lineage, slowRest float64

	capped bool // no option may be expected to cost more than breeding the likeliest pair until it succeeds
	serial bool // one birth follows another, and time is of no account
}

const hour = 3600.0

// The paces.
var (
	Cheap = Pace{
		haste: 0.19, patience: 24 * hour, overlap: 0.009, wear: 0.07, lineage: 0.3, slowRest: 40 * hour, capped: true,
	}
	Steady = Pace{haste: 0.85, patience: 5 * hour, foresight: 0.6, overlap: 0.045, wear: 0.16, lineage: 0.65, slowRest: 16 * hour}
	Fast   = Pace{haste: 1.6, patience: 2 * hour, foresight: 0.6, overlap: 0.055, wear: 0.22, lineage: 0.82, slowRest: 8 * hour}

	// Serial seeks the fewest births, whatever they take. The value network is fitted for it, and the benchmark
	// measures Cheap against it.
	Serial = Pace{patience: 1, slowRest: 1, serial: true}
)

// delayCost returns what it costs, in births, that the next kitten comes only after so many seconds.
func (p *Pace) delayCost(seconds, bestScore float64) float64 {
	patience := p.patience * math.Pow(max(1, nearScore/bestScore), p.foresight)
	return p.haste * math.Log1p(seconds/patience)
}

// nearScore is the score of a pair that is a few births from the aim.
const nearScore = 0.2

// regretCost returns what it costs to breed a pair that leaves so many more births than the best, where a pair that is of
// no use leaves so many more. It rises without bound towards the useless pair, whose kitten saves no time however soon
// it comes.
func (p *Pace) regretCost(regret, useless float64) float64 {
	if p.serial {
		return regret
	}
	useless = max(min(useless, 1)-leastGain, negligible/10)
	if regret >= useless {
		return never
	}
	return -useless * math.Log1p(-regret/useless)
}

// leastGain is the births by which a pair must beat a useless one, since errors in the estimates may flatter it.
const leastGain = 0.04

// slowestGeneration is the first whose kittens are born catatonic.
const slowestGeneration = 2 * int(kitty.MaxCooldown)

// A speedTable holds a pace's weights, each at most 1.
type speedTable struct {
	byCooldown   [kitty.MaxCooldown + 1]float64
	byGeneration [slowestGeneration + 1]float64
}

func (p *Pace) speedTable() (t speedTable) {
	for c := range t.byCooldown {
		t.byCooldown[c] = math.Pow(1+kitty.Cooldown(c).Rest(0).Seconds()/p.slowRest, -p.wear)
	}
	for g := range t.byGeneration {
		// A rest doubles every two generations. The descendants that end a chase rest for about 15 times as long as a
		// newborn of today's generation, which is half an hour for generation 0.
		t.byGeneration[g] = math.Pow(1+hour/2*math.Exp2(float64(g)/2)/p.slowRest, -p.lineage)
	}
	return t
}

// A speed is the weights of one kitty.
type speed struct{ cooldown, generation float64 }

func (t *speedTable) of(c kitty.Cooldown, generation int) speed {
	return speed{t.byCooldown[c], t.byGeneration[min(generation, slowestGeneration)]}
}

// alone returns the weight of a kitty's own score.
func (s speed) alone() float64 { return s.cooldown * s.generation }

// with returns the weight of a pair's score. The kitten's generation follows from the later parent's.
func (s speed) with(mate speed) float64 {
	return s.cooldown * mate.cooldown * min(s.generation, mate.generation)
}
