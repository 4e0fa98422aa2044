package plan

import (
	"math"

	"cattery"
)

// A chooser is the policy: it names the next pair of a herd. It holds only
// caches and scratch space, and serves one goroutine.
type chooser struct {
	shortlist
	outlooks []outlook // of the candidates
	options  []option

	broods      map[string]broodCache // by group
	caches      []broodCache          // those of the present view
	chances     map[[2]*cattery.Kitty]float64
	grandkitten []strength
}

// An option is a pair that may be bred next.
type option struct {
	pair  [2]int // matron and sire, as places in the herd
	signs signs
	cost  float64 // by the look-ahead, before the network's correction
}

func newChooser() *chooser {
	return &chooser{broods: map[string]broodCache{}, chances: map[[2]*cattery.Kitty]float64{}}
}

// choose returns the matron and the sire to breed next, as places in the herd.
func (c *chooser) choose(h *herd) (pair [2]int, ok bool) {
	best := never
	for i := range c.weigh(h) {
		o := &c.options[i]
		if cost := o.cost + fitted.apply(&o.signs); cost < best {
			best, pair, ok = cost, o.pair, true
		}
	}
	return pair, ok
}

// weigh returns the options for the aim that looks nearest.
func (c *chooser) weigh(h *herd) []option {
	c.options = c.options[:0]
	nearest := never
	for _, v := range h.look() {
		c.consider(h, v)
		if len(c.candidates) == 0 {
			continue
		}
		if herdSigns, m := c.survey(); m.births < nearest {
			nearest = m.births
			c.listOptions(h, &herdSigns, &m)
		}
	}
	return c.options
}

// consider draws up a shortlist, and looks ahead from each pair on it.
func (c *chooser) consider(h *herd, v *view) {
	c.caches = c.caches[:0]
	for _, g := range v.groups {
		if c.broods[g.key] == nil {
			c.broods[g.key] = broodCache{}
		}
		c.caches = append(c.caches, c.broods[g.key])
	}
	c.fill(h, v)
	c.draw()
	if len(c.outlooks) < len(c.candidates) {
		c.outlooks = make([]outlook, 2*len(c.candidates))
	}
	for i := range c.candidates {
		c.lookAhead(h, &c.candidates[i], &c.outlooks[i])
	}
}

// plainSailing is the chance of the target from which the best pair is simply
// bred: no detour of a birth or more can pay.
const plainSailing = 0.4

func (c *chooser) listOptions(h *herd, herdSigns *signs, m *marks) {
	c.options = c.options[:0]
	for i := range c.candidates {
		p, o := &c.candidates[i], &c.outlooks[i]
		if o.births == never || !c.rung && m.chance >= plainSailing && o.chance < m.chance {
			continue
		}
		c.options = append(c.options, option{pair: h.roles(p.a.index, p.b.index), signs: *herdSigns})
		option := &c.options[len(c.options)-1]
		c.appraise(h, p, o, m, &option.signs)

		// A pair that has given many kittens and still looks best is flattered
		// by its estimate. Without a penalty it might be bred for ever, which is
		// right only if it is waiting for the aim itself.
		litter := float64(h.litters[coupleOf(p.a.ID, p.b.ID)])
		stale := (option.signs[signUnused]/10 + litter*litter/2000) * (1 - min(1, o.chance*o.births))
		option.cost = 12*(math.Log(o.births/m.births)+stale) + gap(distance(c.riding(p.a, p.b, plainMate))) + 1e-6*float64(p.a.cooldown+p.b.cooldown)
	}
}
