// This file lists the steps by which merits raise a price, and the multiplier that each has before any sale is seen.

package appraisal

import (
	"cmp"
	"math"

	"cattery/genetics"
)

// A Ladder is one sort of merit. A kitty climbs some steps of each, and every step multiplies its price. A diamond
// discoverer has climbed the steps of lapis, amethyst and gilded too, so their sales speak for it, and it is never
// put below them.
type Ladder int

// The ladders.
const (
	ByExclusive Ladder = iota
	ByFancy
	ByPurrstige
	ByJewel
	ByID
	ByGeneration
	ByMutation
	numLadders
)

// starts has the multiplier from which a fit starts for each step, from the lowest on. They are rounded from a fit to the
// sales of early 2019. Those have no purrstige, so its figure is a judgement, and [Model.Estimate] gives none that rests
// on it alone.
var starts = [numLadders][]float64{
	ByExclusive:  {500},
	ByFancy:      {25},
	ByPurrstige:  {2},
	ByJewel:      {2.4, 5, 8, 7},            // lapis, amethyst, gilded, diamond
	ByID:         {1.5, 1.1, 25, 2, 6, 3},   // idBands, from the last
	ByGeneration: {1, 1.6, 1.2, 40},         // generationBands, from the last
	ByMutation:   {1.5, 1.5, 1.5, 1.5, 1.5}, // M1 to M5
}

// A step is one multiplier of a model.
type step struct {
	ladder Ladder
	height int     // its index in starts
	name   string  // if not "", the step sets one exclusive, fancy or purrstige apart from the others, up or down
	start  float64 // the logarithm of the multiplier from which a fit starts
}

// heights returns how many steps of each ladder the kitty has climbed.
func (m Merits) heights() (h [numLadders]int) {
	h[ByJewel], h[ByMutation] = int(m.Jewel), int(m.Tier)
	h[ByID], h[ByGeneration] = len(idBands)-m.idBand, len(generationBands)-m.generationBand
	for ladder, name := range m.names() {
		if name != "" {
			h[ladder] = 1
		}
	}
	return h
}

// names returns the kitty's name on each ladder that has names.
func (m Merits) names() (names [numLadders]string) {
	names[ByExclusive] = cmp.Or(m.Exclusive, m.Edition.String())
	if m.Fancy != nil {
		names[ByFancy] = m.Fancy.Name
	}
	if m.Purrstige != nil {
		names[ByPurrstige] = m.Purrstige.Name
	}
	return names
}

// notableOn reports whether the kitty's place on a ladder makes it notable.
func (m Merits) notableOn(ladder Ladder) bool {
	switch ladder {
	case ByID:
		return m.idUpTo(lastLowID)
	case ByGeneration:
		return m.gen0()
	}
	return ladder != ByMutation && m.heights()[ladder] > 0
}

// steps returns all the steps that the kitty has climbed.
func (m Merits) steps() (steps []step) {
	names := m.names()
	for ladder, top := range m.heights() {
		for height, start := range starts[ladder][:top] {
			steps = append(steps, step{ladder: Ladder(ladder), height: height, start: math.Log(start)})
		}
		if named := (step{ladder: Ladder(ladder), name: names[ladder]}); named.name != "" {
			if named.ladder == ByFancy {
				named.start = scarcity(m.Fancy)
			}
			steps = append(steps, named)
		}
	}
	return steps
}

// scarcity returns the logarithm of how much dearer a fancy starts than one of which a thousand were born: twice as dear
// for a quarter as many. It goes no further than the counts that the sales of 2019 cover.
func scarcity(r *genetics.Recipe) float64 {
	return math.Log(1000/float64(min(max(r.Born, 100), 10_000))) / 2
}

// label words the place of the kitty on a ladder that it has climbed.
func (m Merits) label(ladder Ladder) string {
	switch ladder {
	case ByExclusive:
		return cmp.Or(m.Edition.String(), "exclusive "+m.Exclusive)
	case ByFancy:
		return "fancy " + m.Fancy.Name
	case ByPurrstige:
		return "purrstige " + m.Purrstige.Name
	case ByJewel:
		return m.Jewel.String() + " discoverer"
	case ByID:
		return "id " + Feature{}.inBand(idBands, m.idBand).band()
	case ByGeneration:
		return "generation " + Feature{}.inBand(generationBands, m.generationBand).band()
	}
	return "a mutation of tier " + m.Tier.String()
}
