// This file makes the choice among the shortlisted pairs: which to breed, and when.

package policy

import (
	"cmp"
	"math"
	"slices"

	"cattery/kitty"
)

// A Policy names the next pair of a state. It holds only caches and scratch space, and serves one goroutine and one
// target.
type Policy struct {
	// Work grows with the computing that the policy has done: by about 1 for each pair that it looks ahead from.
	Work int

	lookahead
	births, time *Network
	left         Remainder  // with the pool in hand
	prices       timePrices // likewise
	options      []option
	unseen       []unseenKitten

	samples map[sampleKey]*traitSample
	chances map[[2]*kitty.Kitty]float64

	// The look ahead's results last until the pool changes.
	cachedAim   *aimIndex
	cachedPool  []int
	cachedAfter map[[2]int]*prospect
}

// An option is a pair that may be bred next.
type option struct {
	*pairing
	chance float64 // of the aim itself; exact
	births float64 // expected to the aim, this one included
	worth  float64 // the same, with the time that is left afterwards counted in births
	timing
	cost float64 // what the choice goes by
}

// New returns the policy with the fitted networks.
func New() *Policy {
	return &Policy{
		births: &fittedBirths, time: &fittedTime, samples: map[sampleKey]*traitSample{},
		chances: map[[2]*kitty.Kitty]float64{}, cachedAfter: map[[2]int]*prospect{},
	}
}

// A Choice is the pair to breed next, and when. A birth before then calls for a new choice.
type Choice struct {
	Pair  [2]int  // matron and sire, as places in the state
	At    float64 // in seconds from the start of the chase
	Final bool    // the pair is bred for the target itself, since its other kittens would be of little use
	aim   *aimIndex
}

// Needs returns what the choice is meant to bring about, and the two genes that mutate into each need, if that is a way
// to it. These are the target's needs, or else one gene of a mutation ladder.
func (c Choice) Needs() (needs, ingredients []Need, isRung bool) {
	for _, w := range c.aim.wants {
		needs = append(needs, w.Need)
		if x, y, _ := w.mutant.MutatesFrom(); w.mutates {
			ingredients = append(ingredients,
				Need{Trait: w.Trait, Kind: Carries, Values: 1 << x.Value()}, Need{Trait: w.Trait, Kind: Carries, Values: 1 << y.Value()})
		}
	}
	return needs, ingredients, c.aim.rung
}

// Choose returns the best pair. It is not ok if no pair is worth breeding.
func (c *Policy) Choose(st *State) (Choice, bool) { return c.choose(st, false) }

// ChooseNow is a quicker Choose, whose Pair only counts if it is to be bred at once. Otherwise At is when to ask again.
func (c *Policy) ChooseNow(st *State) (Choice, bool) { return c.choose(st, true) }

func (c *Policy) choose(st *State, onlyNow bool) (choice Choice, ok bool) {
	best, indexes := never, st.currentIndexes()
	for _, v := range indexes {
		c.list(st, v)
		if onlyNow && len(indexes) == 1 && len(c.options) > 0 {
			soonest := slices.MinFunc(c.options, func(a, b option) int { return cmp.Compare(a.start, b.start) })
			if soonest.start > st.Now {
				return Choice{At: soonest.start}, true
			}
		}
		c.weigh(st)
		for _, o := range c.options {
			if o.cost < best {
				final := !v.rung && (o.births*o.chance > 0.95 && !o.hired() || !c.kittenHasMate(o.pairing))
				best, choice, ok = o.cost, Choice{st.roles(o.a.index, o.b.index), o.start, final, v}, true
			}
		}
	}
	return choice, ok
}

// survey takes in hand the pool for one aim. What depends on its members alone is kept for as long as they stay.
func (c *Policy) survey(st *State, v *aimIndex) {
	c.fill(st, v)
	if c.cachedAim != v || !slices.Equal(c.places, c.cachedPool) || v.paired && v.limit != noLimit {
		c.cachedAim, c.cachedPool = v, c.places
		clear(c.cachedAfter)
		c.pairUp(st)
		c.begin()
	}
	c.left = c.remainder(st, &c.present, nil)
	c.prices = st.pace.pricesAt(c.left)
}

// list finds the options for one aim, each with its chance and its best time.
func (c *Policy) list(st *State, v *aimIndex) {
	c.survey(st, v)
	c.Work += 1 + len(c.pairs)/200
	readyBy := st.Now
	if st.pace.serial {
		readyBy = never
	}
	c.listUnseen(st)
	c.options = c.options[:0]
	// A kitten that misses the aim and cannot breed on is of no use, so the pairs that give such kittens are options
	// only for their chance of the aim.
	for _, p := range c.shortlist(readyBy) {
		o := option{pairing: p, chance: c.exactChance(st, p.a.Kitty.Kitty, p.b.Kitty.Kitty)}
		if o.chance > 0 || c.kittenHasMate(p) {
			o.timing = c.bestTiming(st, p, never)
			c.options = append(c.options, o)
		}
	}
	likeliest := 0.0
	for _, o := range c.options {
		if !c.kittenHasMate(o.pairing) {
			likeliest = max(likeliest, o.chance)
		}
	}
	if !st.pace.serial && !st.pace.capped {
		likeliest /= 2 // A worse pair may save time.
	}
	c.options = slices.DeleteFunc(c.options, func(o option) bool {
		return o.chance < likeliest && !c.kittenHasMate(o.pairing)
	})
}

// safeLead is the lead over the likeliest pair on its own, in births, that a capped pace may spend whole on saving time. Of
// a smaller lead it spends a smaller share, since the estimate errs and the births to come will want to save time too.
const safeLead = 4

// weigh gives each option its expected births and its cost.
func (c *Policy) weigh(st *State) {
	if len(c.options) == 0 {
		return
	}
	single, fewest, ceiling, best := c.singlePairBirths(), never, never, never
	for i := range c.options {
		c.estimate(st, &c.options[i], single)
		fewest = min(fewest, c.options[i].births)
	}
	if st.pace.capped && !c.rung {
		lead := max(0, single-fewest)
		ceiling = fewest + lead*min(1, lead/safeLead)
	}
	wasted := 1 + min(c.left.Births, single) // if the birth brings nothing
	c.dropUseless(wasted)
	for _, o := range c.options {
		if o.births <= ceiling+1e-9 {
			best = min(best, o.worth)
		}
	}
	for i := range c.options {
		o, p := &c.options[i], c.options[i].pairing
		if o.births > ceiling+1e-9 {
			o.delay = never
		} else if spare := ceiling - o.births + negligible; o.blind > spare {
			o.timing = c.bestTiming(st, p, spare)
		}
		// A pair that has given many kittens and still looks best has an estimate that is too good. Without a penalty it
		// might be bred for ever, which is right only if it is waiting for the aim itself.
		litter := float64(st.litters[coupleOf(p.a.ID, p.b.ID)])
		stale := litter * litter / 20000 * (1 - o.chance*o.births)
		tieBreak := 1e-7 * float64(p.a.CooldownIndex+p.b.CooldownIndex)
		regret := st.pace.regretCost(o.worth-best, wasted-best)
		births := fewest + regret + o.blind + o.delay + st.inBirths(st.approvalCost(p.a.Kitty, p.b.Kitty))
		o.cost = math.Log(births) + stale + extraWorth*distance(c.extrasScore(p.a, p.b, averageMate)) + tieBreak
	}
}

// estimate gives an option its expected births and its worth, where the likeliest pair on its own takes single births.
func (c *Policy) estimate(st *State, o *option, single float64) {
	after := c.remainder(st, c.prospectOf(st, o.pairing), o.pairing)
	o.births = 1 + (1-o.chance)*max(after.Births, min(single, 2)) // No detour can beat a pair that takes two births.
	if !o.hired() {                                               // A hired sire serves only once.
		o.births = min(o.births, 1/o.chance)
	}
	if !c.rung { // Beyond a rung, most of the time is still to come.
		after.Seconds *= 1 - o.chance
	}
	o.worth = o.births + c.prices.whole*(after.Seconds-c.left.Seconds)/c.left.felt()
}

// dropUseless leaves out the options that nothing speaks for: not the estimate, which is that of a wasted birth, nor their
// score or their chance. Where the network knows a state badly it sees no gain in any pair, and such a one would win.
func (c *Policy) dropUseless(wasted float64) {
	var score, chance float64
	for _, o := range c.options {
		score, chance = max(score, o.score), max(chance, o.chance)
	}
	c.options = slices.DeleteFunc(c.options, func(o option) bool {
		return min(o.births, o.worth) > wasted-Cheap.leastGain && o.score < score/2 && o.chance <= chance/2
	})
}

// negligible is a number of births that is not worth waiting for.
const negligible = 0.01

// extraWorth is the share of a rung's births that is worth spending to bring the extras one unit of distance nearer.
const extraWorth = 0.04

// singlePairBirths returns the births that the likeliest option takes if it is bred until it succeeds.
func (c *Policy) singlePairBirths() float64 {
	births := never
	for _, o := range c.options {
		if !o.hired() {
			births = min(births, 1/o.chance)
		}
	}
	return births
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

// prospectOf returns the prospect of a pair's sample kittens.
func (c *Policy) prospectOf(st *State, p *pairing) *prospect {
	key, entrance := [2]int{p.a.index, p.b.index}, c.entranceFor(st, p)
	if next := c.cachedAfter[key]; next != nil && next.entrance == entrance {
		return next
	}
	c.Work += 1 + len(c.members)/50
	c.cachedAfter[key] = c.after(p, c.samplesOf(p), sampleSize, entrance)
	return c.cachedAfter[key]
}

// maxChances bounds the cache of exact chances, which are dear for hidden genes.
const maxChances = 1 << 12

func (c *Policy) exactChance(st *State, a, b *kitty.Kitty) float64 {
	if c.rung {
		return c.chance(st.target, a, b)
	}
	key := [2]*kitty.Kitty{a, b}
	chance, ok := c.chances[key]
	if !ok {
		if len(c.chances) >= maxChances {
			clear(c.chances)
		}
		chance = c.chance(st.target, a, b)
		c.chances[key] = chance
	}
	return chance
}
