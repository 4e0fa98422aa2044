// This file makes the choice among the shortlisted pairs.

package policy

import (
	"math"

	"cattery"
)

// A Policy names the next pair of a state. It holds only
// caches and scratch space, and serves one goroutine.
type Policy struct {
	lookahead
	shortlist
	network *network
	options []option

	samples map[string]sampleCache // by group
	sampled []*traitSample         // of the pair in hand
	chances map[[2]*cattery.Kitty]float64
}

// An option is a pair that may be bred next.
type option struct {
	*pairing
	chance float64 // of the aim itself; exact
	births float64 // expected to the aim, this one included
	cost   float64 // what the choice goes by
}

// New returns the policy with the fitted network.
func New() *Policy {
	return &Policy{network: &fitted, samples: map[string]sampleCache{}, chances: map[[2]*cattery.Kitty]float64{}}
}

// Choose returns the matron and the sire to breed next, as places in the state.
func (c *Policy) Choose(st *State) (pair [2]int, ok bool) {
	best := never
	for _, v := range st.currentIndexes() {
		for _, o := range c.weigh(st, v) {
			if o.cost < best {
				best, pair, ok = o.cost, st.roles(o.a.index, o.b.index), true
			}
		}
	}
	return pair, ok
}

// likelyEnough is the chance of the target from which the best pair is simply
// bred: no detour of a birth or more can pay.
const likelyEnough = 0.5

// weigh returns the options for one aim.
func (c *Policy) weigh(st *State, v *aimIndex) []option {
	c.fill(st, v)
	c.pairUp(st)
	c.sumPool()
	c.draw(&c.pool)
	c.options = c.options[:0]
	// A kitten that misses the aim and cannot breed on is of no use, so of the
	// pairs that give such kittens, only the likeliest can be the right one.
	var last option
	for _, p := range c.candidates {
		if o := (option{pairing: p, chance: c.exactChance(st, p)}); c.kittenHasMate(p) {
			c.options = append(c.options, o)
		} else if o.chance > last.chance {
			last = o
		}
	}
	if last.chance > 0 {
		c.options = append(c.options, last)
	}
	for i := range c.options {
		o, p := &c.options[i], c.options[i].pairing
		o.births = 1 / o.chance
		if o.chance < likelyEnough || c.rung {
			o.births = min(o.births, 1+(1-o.chance)*c.birthsAfter(p))
		}
		// A pair that has given many kittens and still looks best has an estimate
		// that is too good. Without a penalty it might be bred for ever, which is
		// right only if it is waiting for the aim itself.
		litter := float64(st.litters[coupleOf(p.a.ID, p.b.ID)])
		stale := litter * litter / 20000 * (1 - o.chance*o.births)
		tieBreak := 1e-7 * float64(p.a.CooldownIndex+p.b.CooldownIndex)
		o.cost = math.Log(o.births) + stale + extraWorth*distance(c.extrasScore(p.a, p.b, averageMate)) + tieBreak
	}
	return c.options
}

// kittenHasMate reports whether a pair's kitten would have anybody to breed with.
func (c *Policy) kittenHasMate(p *pairing) bool {
	for i := range c.members {
		if c.members[i].unrelatedToKittenOf(p.a.Kitty, p.b.Kitty) {
			return c.kittenSlack(p) >= 0
		}
	}
	return false
}

// birthsAfter estimates the births that are left after a kitten that misses the aim.
func (c *Policy) birthsAfter(p *pairing) float64 {
	c.sampled = c.sampled[:0]
	for i := range c.groups {
		g := &c.groups[i]
		if c.samples[g.key] == nil {
			c.samples[g.key] = sampleCache{}
		}
		c.sampled = append(c.sampled, c.samples[g.key].get(g, c.factors, p.a.Kitty, p.b.Kitty))
	}
	var births, weights float64
	for weight, s := range c.kittens(p, c.sampled) {
		births, weights = births+weight*max(1, c.network.births(s)), weights+weight
	}
	if weights == 0 {
		return 1
	}
	return births / weights
}

// maxChances bounds the cache of exact chances, which are dear for hidden genes.
const maxChances = 1 << 12

func (c *Policy) exactChance(st *State, p *pairing) float64 {
	if c.rung {
		return c.chance(st.target, p.a.Kitty, p.b.Kitty)
	}
	key := [2]*cattery.Kitty{p.a.Kitty.Kitty, p.b.Kitty.Kitty}
	chance, ok := c.chances[key]
	if !ok {
		if len(c.chances) >= maxChances {
			clear(c.chances)
		}
		chance = c.chance(st.target, p.a.Kitty, p.b.Kitty)
		c.chances[key] = chance
	}
	return chance
}

// extraWorth is the share of a rung's births that is worth spending to bring
// the extras one unit of distance nearer.
const extraWorth = 0.04
