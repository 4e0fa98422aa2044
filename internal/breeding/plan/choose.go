package plan

import (
	"math"

	"cattery"
)

// A chooser is the policy: it names the next pair of a herd. It holds only
// caches and scratch space, and serves one goroutine.
type chooser struct {
	lookahead
	shortlist
	network *network
	options []option

	broods  map[string]broodCache // by group
	sampled []*brood              // of the pair in hand
	chances map[[2]*cattery.Kitty]float64
}

// An option is a pair that may be bred next.
type option struct {
	*pairing
	chance float64 // of the aim itself; exact
	births float64 // expected to the aim, this one included
	cost   float64 // what the choice goes by
}

func newChooser() *chooser {
	return &chooser{network: &fitted, broods: map[string]broodCache{}, chances: map[[2]*cattery.Kitty]float64{}}
}

// choose returns the matron and the sire to breed next, as places in the herd.
func (c *chooser) choose(h *herd) (pair [2]int, ok bool) {
	best := never
	for _, v := range h.look() {
		for _, o := range c.weigh(h, v) {
			if o.cost < best {
				best, pair, ok = o.cost, h.roles(o.a.index, o.b.index), true
			}
		}
	}
	return pair, ok
}

// plainSailing is the chance of the target from which the best pair is simply
// bred: no detour of a birth or more can pay.
const plainSailing = 0.5

// weigh returns the options for one aim.
func (c *chooser) weigh(h *herd, v *view) []option {
	c.fill(h, v)
	c.pairUp(h)
	c.survey()
	c.draw(&c.pool)
	c.options = c.options[:0]
	// A kitten that misses the aim and cannot breed on is of no use, so of the
	// pairs that give such kittens, only the likeliest can be the right one.
	var last option
	for _, p := range c.candidates {
		if o := (option{pairing: p, chance: c.exactChance(h, p)}); c.leadsOn(p) {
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
		if o.births = 1 / o.chance; o.chance < plainSailing || c.rung {
			o.births = min(o.births, 1+(1-o.chance)*c.birthsAfter(p))
		}
		// A pair that has given many kittens and still looks best is flattered
		// by its estimate. Without a penalty it might be bred for ever, which is
		// right only if it is waiting for the aim itself.
		litter := float64(h.litters[coupleOf(p.a.ID, p.b.ID)])
		stale := litter * litter / 20000 * (1 - o.chance*o.births)
		o.cost = math.Log(o.births) + stale + riderWorth*distance(c.riding(p.a, p.b, plainMate)) + 1e-7*float64(p.a.cooldown+p.b.cooldown)
	}
	return c.options
}

// leadsOn reports whether a pair's kitten would have anybody to breed with.
func (c *chooser) leadsOn(p *pairing) bool {
	for i := range c.members {
		if c.members[i].unrelatedToKittenOf(p.a.animal, p.b.animal) {
			return c.kittenSlack(p) >= 0
		}
	}
	return false
}

// birthsAfter estimates the births that are left after a kitten that misses the aim.
func (c *chooser) birthsAfter(p *pairing) float64 {
	c.sampled = c.sampled[:0]
	for i := range c.groups {
		g := &c.groups[i]
		if c.broods[g.key] == nil {
			c.broods[g.key] = broodCache{}
		}
		c.sampled = append(c.sampled, c.broods[g.key].get(g, c.factors, p.a.animal, p.b.animal))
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

func (c *chooser) exactChance(h *herd, p *pairing) float64 {
	if c.rung {
		return c.chance(h.target, p.a.animal, p.b.animal)
	}
	key := [2]*cattery.Kitty{p.a.Kitty, p.b.Kitty}
	chance, ok := c.chances[key]
	if !ok {
		if len(c.chances) >= maxChances {
			clear(c.chances)
		}
		chance = c.chance(h.target, p.a.animal, p.b.animal)
		c.chances[key] = chance
	}
	return chance
}

// riderWorth is the share of a rung's births that is worth spending to bring
// the riders one unit of distance nearer.
const riderWorth = 0.04
