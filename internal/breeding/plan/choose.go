package plan

import (
	"math"
	"math/bits"

	"cattery"
)

// A chooser is the policy: it names the next pair of a herd. It holds only
// caches and scratch space, and serves one goroutine.
type chooser struct {
	broods  map[string]broodCache // by group
	chances map[[2]*cattery.Kitty]float64

	pool                  []member
	pooled                []bool
	offers                []offer
	supplies              []supply
	scores                []float64
	candidates, finalists []candidate
	hope                  []strength
	unborn                cattery.Kitty
	caches                []broodCache
}

func newChooser() *chooser {
	return &chooser{broods: map[string]broodCache{}, chances: map[[2]*cattery.Kitty]float64{}}
}

// choose returns the matron and the sire to breed next, as places in the herd.
func (c *chooser) choose(h *herd) (pair [2]int, ok bool) {
	best := never
	for _, v := range h.look() {
		c.caches = c.caches[:0]
		for _, g := range v.groups {
			if c.broods[g.key] == nil {
				c.broods[g.key] = broodCache{}
			}
			c.caches = append(c.caches, c.broods[g.key])
		}
		c.fillPool(h, v)
		for _, p := range c.shortlist(v) {
			if births := c.judge(h, v, &p); births < best {
				best, pair, ok = births, h.roles(p.a.index, p.b.index), true
			}
		}
	}
	return pair, ok
}

// judge estimates the births to the aim if the pair is bred until it gives the
// aim or a kitten that is worth going on with.
func (c *chooser) judge(h *herd, v *view, p *candidate) float64 {
	chance := c.chance(h, v, p.a.animal, p.b.animal)
	births := 1 / chance
	if p.mates[0].worth > 0 {
		var prospects [broodSize]float64
		stop := stopping(chance, c.prospects(v, p, prospects[:0]))
		births = min(births, stop+c.staleness(h, p, stop))
	}
	births -= tuned.rider * math.Log(v.riding(p.a, p.b, tuned.solo))
	return births + 1e-6*float64(p.a.cooldown+p.b.cooldown)
}

// maxChances bounds the cache of exact chances, which are dear for hidden genes.
const maxChances = 1 << 12

func (c *chooser) chance(h *herd, v *view, a, b *animal) float64 {
	if v.rung {
		return v.chance(h.target, a, b)
	}
	key := [2]*cattery.Kitty{a.Kitty, b.Kitty}
	chance, ok := c.chances[key]
	if !ok {
		if len(c.chances) >= maxChances {
			clear(c.chances)
		}
		chance = v.chance(h.target, a, b)
		c.chances[key] = chance
	}
	return chance
}

// prospects appends, for each of the pair's sample kittens that misses the aim,
// the births that would be left with its best mate.
func (c *chooser) prospects(v *view, p *candidate, births []float64) []float64 {
	var scores, byKind [broodSize][numMates]float64
	var slacks [numMates]int
	tight := false
	for m, e := range p.mates {
		if slacks[m] = roomy; e.worth > 0 {
			scores[0][m] = 1
			slacks[m] = min(c.pool[e.index].slack, v.limit-1-cattery.KittenGeneration(p.a.Kitty, p.b.Kitty))
			tight = tight || slacks[m] < roomy
		} else {
			p.mates[m].index = p.mates[0].index
		}
	}
	for k := range scores {
		scores[k] = scores[0]
	}
	meets := ^uint64(0)
	for i := range v.groups {
		g := &v.groups[i]
		br := c.caches[i].get(g, v.factors, p.a.animal, p.b.animal)
		meets &= br.meets
		for f := g.first; f < g.end; f++ {
			kinds := br.strengths[(f-g.first)*len(br.kinds):][:len(br.kinds)]
			for m, e := range p.mates {
				o := c.pool[e.index].offers[f]
				for kind, s := range kinds {
					byKind[kind][m] = o.with(s)
				}
			}
			for k, kind := range &br.kind {
				s, by := &scores[k], &byKind[kind%broodSize]
				s[0], s[1], s[2], s[3], s[4], s[5] = s[0]*by[0], s[1]*by[1], s[2]*by[2], s[3]*by[3], s[4]*by[4], s[5]*by[5]
			}
		}
	}
	for misses := ^meets; misses != 0; misses &= misses - 1 {
		s := &scores[bits.TrailingZeros64(misses)]
		if !tight {
			sum := s[0] + s[1] + s[2] + s[3] + s[4] + s[5]
			top := math.Float64frombits(max(math.Float64bits(s[0]), math.Float64bits(s[1]), math.Float64bits(s[2]), math.Float64bits(s[3]), math.Float64bits(s[4]), math.Float64bits(s[5])))
			births = append(births, birthsFrom(top+tuned.second*(sum/numMates-top), roomy))
			continue
		}
		least := never
		for m, score := range s {
			if p.mates[m].worth > 0 {
				least = min(least, birthsFrom(score, slacks[m]))
			}
		}
		births = append(births, least)
	}
	return births
}

// stopping solves x = 1 + E[min(x, what is left after the kitten)]: the births
// to the aim when a kitten is kept only if that beats trying the pair again.
func stopping(chance float64, prospects []float64) float64 {
	if len(prospects) == 0 {
		return 1 / chance
	}
	each := (1 - chance) / float64(len(prospects))
	for x := never; ; {
		var sum float64
		kept := prospects[:0]
		for _, births := range prospects {
			if births < x {
				sum, kept = sum+births, append(kept, births)
			}
		}
		next := (1 + each*sum) / (chance + each*float64(len(kept)))
		if next >= x {
			return x
		}
		x, prospects = next, kept
	}
}

// staleness is a penalty for a pair that has already given kittens worth going
// on with. If it still looks best, the estimate flatters it, and without the
// penalty it would be bred for ever.
func (c *chooser) staleness(h *herd, p *candidate, stop float64) float64 {
	parents := coupleOf(p.a.ID, p.b.ID)
	litter := h.litters[parents]
	if litter == 0 {
		return 0
	}
	unused := 0
	for i := range c.pool {
		kitten := &c.pool[i]
		if of := kitten.Parents.Value; coupleOf(of.Matron, of.Sire) != parents {
			continue
		}
		for _, e := range p.mates {
			if mate := &c.pool[e.index]; e.worth > 0 && birthsFrom(mate.score(kitten.strengths), min(mate.slack, kitten.slack)) < stop {
				unused++
				break
			}
		}
	}
	return stop / 10 * (tuned.unused*float64(unused) + tuned.litter*float64(litter)*(float64(min(unused, 1))+float64(litter)/16))
}
