package plan

import (
	"math/bits"

	"cattery"
)

// Each sample kitten is measured against several partners at once, in lanes.
const (
	laneLine = numMates + iota // a good kitten of a parallel line
	laneSolo                   // a plain mate
	laneNow                    // the two likeliest mates, without smoothing
	laneNow2
)

// lanes holds a distance for each lane, in ticks, four to a word so that they
// are added four at a time.
type lanes [3]uint64

func (l *lanes) set(lane int, ticks uint64) { l[lane>>2] |= ticks << (lane & 3 * 16) }

func (l *lanes) get(lane int) int { return int(l[lane>>2] >> (lane & 3 * 16) & 0xffff) }

// A prospect is a sample kitten that misses the aim.
type prospect struct {
	mates           [numMates]int // its distance with each mate, in ticks
	best, mean      float64       // over the mates
	line, solo, now float64
}

// An outlook is what one birth to a candidate may bring.
type outlook struct {
	chance    float64 // of the aim itself; exact
	prospects []prospect
	births    float64 // to the aim, if the pair is bred until a kitten is worth going on with
	supply    float64 // how much a kitten is expected to add to the herd's scarce genes

	storage [broodSize]prospect
}

// lookAhead works out the outlook of a candidate.
func (c *chooser) lookAhead(h *herd, p *candidate, o *outlook) {
	o.chance, o.prospects, o.supply = c.chance(h, p), o.storage[:0], 0
	if o.births = 1 / o.chance; p.mates[0].worth == 0 {
		return
	}
	var mates [numMates]*member
	for m, e := range p.mates {
		if mates[m] = &c.members[e.index]; e.worth == 0 {
			mates[m] = mates[0]
		}
	}
	var sums [broodSize]lanes
	meets := c.measure(p, &mates, &sums, o)

	slack := c.limit - 1 - cattery.KittenGeneration(p.a.Kitty, p.b.Kitty)
	tight := false
	for _, m := range mates {
		tight = tight || min(slack, m.slack) < roomy
	}
	left := make([]float64, 0, broodSize)
	for misses := ^meets; misses != 0; misses &= misses - 1 {
		sum := &sums[bits.TrailingZeros64(misses)]
		o.prospects = o.prospects[:len(o.prospects)+1]
		k := &o.prospects[len(o.prospects)-1]
		best, total := sum.get(0), 0
		for m := range k.mates {
			k.mates[m] = sum.get(m)
			best, total = min(best, k.mates[m]), total+k.mates[m]
		}
		const unit = 1.0 / ticksPerUnit
		k.best, k.mean = unit*float64(best), unit/numMates*float64(total)
		k.line, k.solo = unit*float64(sum.get(laneLine)), unit*float64(sum.get(laneSolo))
		k.now = unit * float64(min(sum.get(laneNow), sum.get(laneNow2)))

		// A kitten with several good mates is better than its best pair alone.
		births := birthsFrom(0.75*k.best+0.25*k.mean, roomy)
		if tight {
			births = never
			for m, mate := range mates {
				births = min(births, birthsFrom(unit*float64(k.mates[m]), min(slack, mate.slack)))
			}
		}
		left = append(left, births)
	}
	o.births = min(o.births, stopping(o.chance, left))
}

// measure adds up the distances of a candidate's sample kittens, and returns a
// bit for each that meets the aim.
func (c *chooser) measure(p *candidate, mates *[numMates]*member, sums *[broodSize]lanes, o *outlook) (meets uint64) {
	line := c.lineFor(p, mates[0])
	meets = ^uint64(0)
	var byKind [broodSize]lanes
	for i := range c.groups {
		g := &c.groups[i]
		br := c.caches[i].get(g, c.factors, p.a.animal, p.b.animal)
		meets &= br.meets
		for f := g.first; f < g.end; f++ {
			supply := &c.supplies[f]
			var offers [laneLine + 1]offer
			for m, mate := range mates {
				offers[m] = mate.offers[f]
			}
			offers[laneLine] = supply.offer(line[f])
			a, b := mates[0].strengths[f], mates[1].strengths[f]
			for kind, s := range br.strengths[(f-g.first)*len(br.shares):][:len(br.shares)] {
				var l lanes
				for lane := range offers {
					l.set(lane, ticks(offers[lane].with(s)))
				}
				l.set(laneSolo, ticks(c.factors[f].alone(s)+plainMate))
				l.set(laneNow, ticks(s.now+a.now+supply.cross*(s.x*a.y+s.y*a.x)+1e-3))
				l.set(laneNow2, ticks(s.now+b.now+supply.cross*(s.x*b.y+s.y*b.x)+1e-3))
				byKind[kind] = l
				if gain := 2*s.gene/supply.level - 0.8; gain > 0 {
					o.supply += br.shares[kind] * gain * (1 - supply.level)
				}
			}
			for k, kind := range &br.kind {
				sum, l := &sums[k], &byKind[kind%broodSize]
				sum[0], sum[1], sum[2] = sum[0]+l[0], sum[1]+l[1], sum[2]+l[2]
			}
		}
	}
	return meets
}

// lineFor returns the hoped-for kitten of another line that would best suit the
// candidate's. If there is no other line, the given mate has to do.
func (c *chooser) lineFor(p *candidate, mate *member) []strength {
	best, kitten := 0.0, mate.strengths
	for i := range c.lines {
		l := &c.lines[i]
		if l.a == p.a || l.a == p.b || l.b == p.a || l.b == p.b {
			continue
		}
		score := 1.0
		for f, s := range c.supplies {
			score *= s.offer(l.hope[f]).with(p.hope[f])
		}
		if score > best {
			best, kitten = score, l.hope
		}
	}
	return kitten
}

// stopping solves x = 1 + E[min(x, births left after the kitten)]: the births
// to the aim when a kitten is kept only if that beats trying the pair again.
func stopping(chance float64, left []float64) float64 {
	if len(left) == 0 {
		return 1 / chance
	}
	each := (1 - chance) / float64(len(left))
	for x := never; ; {
		var sum float64
		kept := left[:0]
		for _, births := range left {
			if births < x {
				sum, kept = sum+births, append(kept, births)
			}
		}
		next := (1 + each*sum) / (chance + each*float64(len(kept)))
		if next >= x {
			return x
		}
		x, left = next, kept
	}
}

// maxChances bounds the cache of exact chances, which are dear for hidden genes.
const maxChances = 1 << 12

func (c *chooser) chance(h *herd, p *candidate) float64 {
	if c.rung {
		return c.view.chance(h.target, p.a.animal, p.b.animal)
	}
	key := [2]*cattery.Kitty{p.a.Kitty, p.b.Kitty}
	chance, ok := c.chances[key]
	if !ok {
		if len(c.chances) >= maxChances {
			clear(c.chances)
		}
		chance = c.view.chance(h.target, p.a.animal, p.b.animal)
		c.chances[key] = chance
	}
	return chance
}
