// This file decides when a pair is best bred: as soon as it is ready, or after kittens on the way have been seen.

package policy

import "math"

// A timing is a moment to breed a pair, with what it costs in births.
type timing struct {
	start float64 // in seconds from the start of the chase
	delay float64 // for the time until the pair's kitten is born
	blind float64 // for the kittens that are still unseen at the start, and may make this birth a waste
}

// An unseenKitten is a pregnancy, with what it costs in births to breed before its kitten is seen.
type unseenKitten struct{ due, cost float64 }

// listUnseen prices the pregnancies for the aim in hand. Those that have little to do with it cost next to nothing.
func (c *Policy) listUnseen(st *State) {
	c.unseen = c.unseen[:0]
	for _, p := range st.Pregnancies {
		u := unseenKitten{due: p.Due, cost: never}
		if !st.pace.serial && (!p.Kitten.Known || !st.target.Matches(p.Kitten.Value)) {
			score, chance := 1.0, 0.0
			for f, supply := range c.supplies {
				factor := &c.factors[f]
				half := supply.halfFactor(factor.strength(p.Matron.Genes.Quad(factor.Trait)))
				score *= half.with(new(factor.strength(p.Sire.Genes.Quad(factor.Trait)))).score
			}
			if !p.Kitten.Known {
				chance = c.exactChance(st, p.Matron, p.Sire)
			}
			relevance := min(1, 6*score/c.bestScore)
			u.cost = c.prices.overlap*relevance*relevance - math.Log1p(-chance)
		}
		c.unseen = append(c.unseen, u)
	}
}

// bestTiming returns the cheapest timing for a pair, of those whose blind cost is within a limit.
func (c *Policy) bestTiming(st *State, p *pairing, limit float64) timing {
	ready := max(st.Now, p.readyAt())
	pregnancy := st.rest(st.Kitties[st.roles(p.a.index, p.b.index)[0]].CooldownIndex)
	best, blind := timing{delay: never}, 0.0
	// Go back from the last birth to the moment when the pair is ready, with one more kitten unseen each time.
	for i := len(c.unseen); blind <= limit; i-- {
		start := ready
		if i > 0 {
			start = max(ready, c.unseen[i-1].due)
		}
		if delay := c.prices.delayCost(start - st.Now + pregnancy); delay+blind < best.delay+best.blind {
			best = timing{start, delay, blind}
		}
		if start == ready {
			break
		}
		blind += c.unseen[i-1].cost
	}
	return best
}
