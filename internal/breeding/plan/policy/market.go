// This file finds the listings that can supply the genes, or the mates, that the user lacks.

package policy

import (
	"cmp"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A Listing is a stranger's kitty at auction.
type Listing struct {
	kitty  *kitty.Kitty
	Hire   bool
	Price  kitty.Wei
	wei    float64 // what the deal adds to the cost of a birth: the price, and gas
	births float64 // the same, in births
}

// Kitty returns the listing as a kitty of a chase.
func (l *Listing) Kitty() Kitty {
	a := NewKitty(l.kitty)
	a.Listing = l
	return a
}

// A Market is the listings, indexed for one goal.
type Market struct {
	Listings []*Listing                  // cheapest first
	carriers map[genetics.Gene][]carrier // the cheapest sources of each gene that is of use
}

// A carrier is a listing as a source of one gene.
type carrier struct {
	*Listing
	births float64 // roughly what it costs to have the gene in front, price included
}

// maxCarriers is how many sources of a gene are kept for each generation that
// matters. A hire may fail to pass the gene on, so one is not enough.
const maxCarriers = 16

// NewMarket indexes kitties at auction for a goal.
func NewMarket(g *Goal, kitties []kitty.Kitty) *Market {
	m := &Market{carriers: map[genetics.Gene][]carrier{}}
	for i := range kitties {
		k := &kitties[i]
		if k.Auction == nil {
			continue
		}
		l, deal := &Listing{kitty: k, Hire: k.Auction.Kind == kitty.Siring, Price: k.Auction.PriceAt(g.prices.Now)}, breeding.Buy
		if l.Hire {
			deal = breeding.Hire
		}
		l.wei = g.costs.Cost(1, deal, breeding.WeiAsFloat(l.Price)) - g.costs.Cost(1, "", 0)
		l.births = g.inBirths(l.wei)
		m.Listings = append(m.Listings, l)
	}
	if len(m.Listings) == 0 {
		return m
	}
	slices.SortFunc(m.Listings, func(a, b *Listing) int {
		return cmp.Or(cmp.Compare(a.births, b.births), cmp.Compare(a.kitty.ID, b.kitty.ID))
	})
	useful := g.usefulGenes()
	for _, t := range g.traits {
		m.index(t, useful[t], g.limit)
	}
	return m
}

// usefulGenes returns, by trait, the genes of the target and all that mutate into them.
func (g *Goal) usefulGenes() [genetics.NumTraits]genetics.ValueSet {
	var useful [genetics.NumTraits]genetics.ValueSet
	for _, w := range g.Ways {
		for _, n := range w {
			useful[n.Trait] |= withIngredients(n.Trait, n.Values)
		}
	}
	return useful
}

// withIngredients adds to the values all those below them on their ladders.
func withIngredients(t genetics.Trait, Values genetics.ValueSet) genetics.ValueSet {
	for v := uint8(genetics.NumValues - 1); v > 0; v-- {
		if x, y, ok := t.Gene(v).MutatesFrom(); ok && Values.Has(v) {
			Values |= 1<<x.Value() | 1<<y.Value()
		}
	}
	return Values
}

// Without returns the market less one kitty.
func (m *Market) Without(k *kitty.Kitty) *Market {
	less := &Market{carriers: map[genetics.Gene][]carrier{}}
	less.Listings = slices.DeleteFunc(slices.Clone(m.Listings), func(l *Listing) bool { return l.kitty == k })
	for g, carriers := range m.carriers {
		less.carriers[g] = slices.DeleteFunc(slices.Clone(carriers), func(c carrier) bool { return c.kitty == k })
	}
	return less
}

func (m *Market) index(t genetics.Trait, useful genetics.ValueSet, limit int) {
	// The cheapest listings tend to be of high generations, which may be of no use.
	const levels = 6
	var best [genetics.NumValues][levels][]entry
	for i, l := range m.Listings {
		level := min(limit-1-int(l.kitty.Generation.Value), levels-1)
		if level < 0 {
			continue
		}
		q := l.kitty.Genes.Quad(t)
		for v := range (q.Values() & useful).All() {
			if best[v][level] == nil {
				best[v][level] = make([]entry, 0, maxCarriers)
			}
			best[v][level] = keepBest(best[v][level], entry{i, -l.geneCost(q, v)})
		}
	}
	for v := range useful.All() {
		all := slices.Concat(best[v][:]...)
		slices.SortFunc(all, byWorth)
		for _, e := range all {
			g := t.Gene(v)
			m.carriers[g] = append(m.carriers[g], carrier{m.Listings[e.index], -e.worth})
		}
	}
}

// geneCost returns roughly what it costs, in births, to get a gene of the
// listing's in front of a kitty of one's own.
func (l *Listing) geneCost(q genetics.Quad, v uint8) float64 {
	slots := 0
	for slot := range q {
		if q[slot] == v {
			slots |= 1 << slot
		}
	}
	births := birthsToFront[slices.Index(q[:], v)]
	if l.Hire {
		return births + 1 + (l.births+1)/passOnChance[slots]
	}
	return births + l.births
}

// passOnChance is the chance that a kitten carries a gene that one parent has, by
// the set of slots that it is in.
var passOnChance = func() (chances [1 << genetics.NumSlots]float64) {
	const gene, other = 0, 2
	for slots := range chances {
		q := purebred(other)
		for slot := range q {
			if slots>>slot&1 == 1 {
				q[slot] = gene
			}
		}
		chances[slots] = genetics.Carries(q, purebred(other))[gene].Float64()
	}
	return chances
}()

func (st *State) lists(l *Listing) bool {
	return slices.ContainsFunc(st.Kitties, func(a Kitty) bool { return a.Listing == l })
}

// A purchase is the cheapest way to a gene when the market is open.
type purchase struct {
	births float64
	first  *Listing // the first listing that it takes, if any
}

func (a purchase) plus(b purchase) purchase {
	return purchase{a.births + b.births, cmp.Or(a.first, b.first)}
}

func (a purchase) or(b purchase) purchase {
	if b.births < a.births {
		return b
	}
	return a
}

// obtain is [inventory.obtain] with listings as a third source.
func (m *Market) obtain(st *State, g genetics.Gene, generation int, onlyNeeded bool) purchase {
	best := purchase{births: st.inventory.obtain(g, generation).births}
	if onlyNeeded && best.births < never {
		return best
	}
	for _, c := range m.carriers[g] {
		if int(c.kitty.Generation.Value) <= generation && c.births < best.births && !st.lists(c.Listing) {
			best = purchase{c.births, c.Listing}
		}
	}
	return best.or(m.mutate(st, g, generation, onlyNeeded))
}

func (m *Market) mutate(st *State, g genetics.Gene, generation int, onlyNeeded bool) purchase {
	x, y, ok := g.MutatesFrom()
	if !ok || generation < 1 {
		return purchase{births: never}
	}
	parents := below(generation)
	return m.obtain(st, x, parents, onlyNeeded).plus(m.obtain(st, y, parents, onlyNeeded)).plus(purchase{births: mutationBirths(g)})
}

func (m *Market) meet(st *State, n Need, onlyNeeded bool) purchase {
	_, own := st.inventory.meet(n, st.limit)
	best := purchase{births: own.births}
	if onlyNeeded && best.births < never {
		return best
	}
	for v := range n.Values.All() {
		best = best.or(m.obtain(st, n.Trait.Gene(v), below(st.limit), onlyNeeded))
		if n.metByMutation() {
			best = best.or(m.mutate(st, n.Trait.Gene(v), st.limit, onlyNeeded))
		}
	}
	return best
}

// Restock adds to the state the carriers of genes that it lacks and, unless
// onlyNeeded is set, of those that look cheaper to get than to breed. Nothing is
// paid until the policy uses them. It reports whether it added any.
func (m *Market) Restock(st *State, onlyNeeded bool) (added bool) {
	for len(m.Listings) > 0 {
		if onlyNeeded && len(st.inventory.aims(st.Ways, st.limit)) > 0 {
			break
		}
		best := purchase{births: never}
		for _, w := range st.Ways {
			whole := purchase{births: birthsPerNeed * float64(len(w))}
			for _, n := range w {
				whole = whole.plus(m.meet(st, n, onlyNeeded))
			}
			best = best.or(whole)
		}
		if best.first == nil {
			break
		}
		st.Add(best.first.Kitty())
		added = true
	}
	return added
}

// maxStrangers bounds the kitties taken only for being unrelated. Three
// unrelated kitties are enough to breed on for ever.
const maxStrangers = 4

// AddStranger offers a state that has the genes, but no pair to breed, the
// cheapest kitty that could be a mate.
func (m *Market) AddStranger(st *State) bool {
	if len(m.Listings) == 0 || st.strangers == maxStrangers || len(st.currentIndexes()) == 0 {
		return false
	}
	matron := slices.ContainsFunc(st.Kitties, func(a Kitty) bool { return !a.ForHire() && a.generation() < st.limit })
	for _, l := range m.Listings {
		// One hire may be all that it takes. If not, it takes a kitty that stays.
		if (!l.Hire || matron && st.strangers == 0) && int(l.kitty.Generation.Value) < st.limit && !st.lists(l) {
			st.Add(l.Kitty())
			st.strangers++
			return true
		}
	}
	return false
}
