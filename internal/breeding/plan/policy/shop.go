// This file decides which listings to take. It goes by the networks' estimates and draws no random numbers, so
// the same market gives the same advice.

package policy

import (
	"cmp"
	"math"
	"slices"

	"cattery/genetics"
	"cattery/kitty"
)

const (
	shopRounds = 3 // each may add one listing

	// Estimates err, so listings must bring the estimated cost down to the first share of the cost without them, and each
	// further one to the second share of the cost before it.
	worthwhile, worthAnother = 0.92, 0.96

	// birthsPerDistance is roughly the births that selection takes to bring the best pairs one unit of distance nearer.
	birthsPerDistance = 5
)

// An Opening is a state with the listings that a chase may use. Nothing is paid for one until it breeds.
type Opening struct {
	*State
	OnlyNeeded bool // take no more from the market later than the target needs
}

// An Estimate is what a chase is thought to cost, in births, with prices counted in births too.
type Estimate struct {
	cost float64
	time float64 // what the pace holds against its length, in births; only differences mean anything

	// The births and the wei that the likeliest pair takes on its own, with the listings; never if it has no chance.
	SingleBirths, SingleWei float64
}

// Shop returns the opening with the listings that make the chase cheapest. The ids are free for imagined kittens.
func (c *Policy) Shop(own *State, market *Market, ids []kitty.ID) Opening {
	if len(market.Listings) == 0 {
		return Opening{own.Clone(), true}
	}
	// What a kitten on the way is likely to bring is not bought a second time.
	hoped := own.Clone()
	hoped.Pregnancies = nil
	for i, p := range own.Pregnancies[:min(len(own.Pregnancies), len(ids))] {
		hoped.Add(p.kitten(ids[i], p.typicalKitten()))
	}
	hoped.HasAim() // This builds the indexes once, and not in every clone.

	type basket struct {
		Opening
		Estimate
		extras []*Listing // beyond those that the target needs
	}
	try := func(extras []*Listing, onlyNeeded bool) basket {
		st := hoped.Clone()
		for _, l := range extras {
			st.Add(l.Kitty())
		}
		market.Restock(st, onlyNeeded)
		e := c.Estimate(st)
		for e.cost == never && market.AddStranger(st) {
			e = c.Estimate(st)
		}
		return basket{Opening{st, onlyNeeded}, e, extras}
	}
	needed := try(nil, true)
	best, latest := needed, needed
	// Two listings may pay where neither does alone, so a round goes on from the last one's best, whether or not that paid.
	for round := 0; round < shopRounds && latest.HasAim() && latest.cost <= best.cost/worthwhile; round++ {
		baskets := []basket{try(latest.extras, false)}
		for _, l := range c.bargains(latest.State, market, latest.cost) {
			baskets = append(baskets, try(append(slices.Clip(latest.extras), l), latest.OnlyNeeded))
		}
		baskets = slices.DeleteFunc(baskets, func(b basket) bool { return len(b.Kitties) <= len(latest.Kitties) })
		if len(baskets) == 0 {
			break
		}
		slices.SortStableFunc(baskets, func(a, b basket) int { return cmp.Compare(a.cost+a.time, b.cost+b.time) })
		latest = baskets[0]
		for _, b := range baskets {
			// A single pair's cost is exact, so it needs little margin, or none against another such.
			single, exact := own.inBirths(b.SingleWei), own.inBirths(best.SingleWei) <= best.cost+1e-9
			certain := single < worthAnother*best.cost || exact && single < best.cost-1e-9
			saves := certain || b.cost < min(worthwhile*needed.cost, worthAnother*best.cost)
			if saves && b.cost+b.time < best.cost+best.time || certain && own.pace.capped {
				best = b
			}
		}
	}
	st := own.Clone()
	st.strangers = best.strangers
	for _, a := range best.Kitties[len(hoped.Kitties):] {
		st.Add(a)
	}
	return Opening{st, best.OnlyNeeded}
}

// typicalKitten returns the kitten if it is known, and otherwise one with each parent's first two genes of every trait.
func (p *Pregnancy) typicalKitten() (genes genetics.Genome) {
	if p.Kitten.Known {
		return p.Kitten.Value
	}
	for t := range genetics.Trait(genetics.NumTraits) {
		m, s := p.Matron.Genes.Quad(t), p.Sire.Genes.Quad(t)
		genes = genes.With(t, genetics.Quad{s[0], m[0], s[1], m[1]})
	}
	return genes
}

// Estimate judges a state by its best option, with all its listings paid for. Rests and pregnancies are left out, so
// the verdict does not change as they run down.
func (c *Policy) Estimate(from *State) Estimate {
	st := *from
	st.Now, st.Pregnancies = math.MaxFloat64, nil
	var wei float64
	for _, a := range st.Kitties {
		if a.Listing != nil {
			wei += a.Listing.wei
		}
	}
	e := Estimate{cost: never, SingleBirths: never, SingleWei: never}
	for _, v := range from.currentIndexes() {
		if c.list(&st, v); v == from.indexes[0] {
			e.time = st.pace.prices.whole * math.Log(c.left.felt())
		}
		if len(c.options) > 0 && v.rung {
			// The network sees no further than the rung.
			e.cost = min(e.cost, v.ladderBirths())
			continue
		}
		c.weigh(&st)
		for _, o := range c.options {
			cost := o.births
			if o.hired() && !c.kittenHasMate(o.pairing) {
				cost = (1+st.inBirths(wei))/o.chance - st.inBirths(wei) // Each further try takes another hire.
			}
			e.cost = min(e.cost, cost)
		}
		e.SingleBirths = min(e.SingleBirths, c.singlePairBirths())
	}
	if e.SingleBirths < never {
		e.SingleWei = st.costs.Cost(1/e.SingleBirths, "", 0) + wei
	}
	e.cost = min(e.cost, e.SingleBirths) + st.inBirths(wei)
	return e
}

// wholeAim returns the easiest way to the target as an aim, whatever rung of a ladder the chase has reached.
func (st *State) wholeAim() aim {
	whole := aim{limit: st.limit}
	for _, n := range slices.MinFunc(st.Ways, func(a, b Way) int {
		return cmp.Compare(st.inventory.aim(a, st.limit).births, st.inventory.aim(b, st.limit).births)
	}) {
		if n.Kind == Pure {
			gene, _ := st.inventory.meet(n, st.limit, noOffer)
			n.Values = 1 << gene.Value()
		}
		whole.wants = append(whole.wants, st.inventory.want(n, st.limit))
	}
	return whole
}

// bargains returns the listings that look most likely to pay for themselves: those with the least price plus births,
// when bred with the best kitties of the state. None costs more than maxBirths.
func (c *Policy) bargains(st *State, market *Market, maxBirths float64) (bargains []*Listing) {
	v := newAimIndex(st.wholeAim())
	v.update(st)
	c.survey(st, v)

	// The best for sale and for hire: to select from over several births, and for the very next birth.
	var forSale, forSaleNow [4]entry
	var forHire, forHireNow [2]entry
	strengths := make([]strength, len(v.factors))
	for i, l := range market.Listings {
		if l.births > maxBirths {
			break
		}
		a := l.Kitty()
		if v.slack(&a) < 0 {
			continue
		}
		for f := range v.factors {
			strengths[f] = v.factors[f].strength(a.Genes.Quad(v.factors[f].Trait))
		}
		var best pairScore
		for m := range c.members {
			s := c.members[m].with(strengths)
			if (s.score > best.score || s.now > best.now) && canBreed(&a, c.members[m].Kitty) {
				best.now = max(best.now, s.now)
				if min(v.slack(&a), c.members[m].slack) > 0 {
					best.score = max(best.score, s.score*st.speedOf(&a))
				}
			}
		}
		offer := func(list []entry, births float64) {
			if e := (entry{i, 1 / (100 + births)}); e.worth > list[len(list)-1].worth && !st.lists(l) {
				keepBest(list, e)
			}
		}
		if selecting := l.births + birthsPerDistance*distance(best.score); l.Hire {
			offer(forHire[:], selecting)
			offer(forHireNow[:], (1+l.births)/best.now)
		} else {
			offer(forSale[:], selecting)
			offer(forSaleNow[:], l.births+1/best.now)
		}
	}
	places := appendPlaces(nil, slices.Concat(forSale[:], forHire[:], forSaleNow[:], forHireNow[:]))
	slices.Sort(places)
	for _, i := range slices.Compact(places) {
		bargains = append(bargains, market.Listings[i])
	}
	return bargains
}
