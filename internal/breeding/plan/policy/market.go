// This file finds the listings that can supply the genes, or the mates, that the user lacks.

package policy

import (
	"bytes"
	"cmp"
	"math"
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
	slices.SortFunc(m.Listings, func(a, b *Listing) int {
		return cmp.Or(cmp.Compare(a.births, b.births), cmp.Compare(a.kitty.ID, b.kitty.ID))
	})
	useful := g.UsefulGenes()
	for _, t := range g.traits {
		m.index(t, useful[t], g.limit)
	}
	return m
}

// UsefulGenes returns, by trait, the genes of the target and all that mutate into them.
func (g *Goal) UsefulGenes() [genetics.NumTraits]genetics.ValueSet {
	var useful [genetics.NumTraits]genetics.ValueSet
	for _, w := range g.Ways {
		for _, n := range w {
			useful[n.Trait] |= withIngredients(n.Trait, n.Values)
		}
	}
	return useful
}

// withIngredients adds to the values all those below them on their ladders.
func withIngredients(t genetics.Trait, values genetics.ValueSet) genetics.ValueSet {
	for v := uint8(genetics.NumValues - 1); v > 0; v-- {
		if x, y, ok := t.Gene(v).MutatesFrom(); ok && values.Has(v) {
			values |= 1<<x.Value() | 1<<y.Value()
		}
	}
	return values
}

func (m *Market) index(t genetics.Trait, useful genetics.ValueSet, limit int) {
	// The cheapest listings tend to be of high generations, which may be of no use.
	const levels = 6
	var best [genetics.NumValues][levels][maxCarriers]entry
	for i, l := range m.Listings {
		level := min(limit-1-int(l.kitty.Generation.Value), levels-1)
		if level < 0 {
			continue
		}
		q := l.kitty.Genes.Quad(t)
		for v := range (q.Values() & useful).All() {
			keepBest(best[v][level][:], entry{i, 1 / (1 + l.geneCost(q, v))})
		}
	}
	for v := range useful.All() {
		g := t.Gene(v)
		for level := range best[v] {
			for _, i := range appendPlaces(nil, best[v][level][:]) {
				l := m.Listings[i]
				m.carriers[g] = append(m.carriers[g], carrier{l, l.geneCost(l.kitty.Genes.Quad(t), v)})
			}
		}
		slices.SortStableFunc(m.carriers[g], func(a, b carrier) int { return cmp.Compare(a.births, b.births) })
	}
}

// geneCost returns roughly what it costs, in births, to get a gene of the
// listing's in front of a kitty of one's own.
func (l *Listing) geneCost(q genetics.Quad, v uint8) float64 {
	births := birthsToFront[slices.Index(q[:], v)]
	if l.Hire {
		passesOn := 1 - math.Exp2(-float64(bytes.Count(q[:], []byte{v}))) // Each copy reaches half of his kittens.
		return births + 1 + (l.births+1)/passesOn
	}
	return births + l.births
}

func (st *State) lists(l *Listing) bool {
	return slices.ContainsFunc(st.Kitties, func(a Kitty) bool { return a.Listing == l })
}

// Restock adds to the state the carriers of genes that it lacks and, unless onlyNeeded is set, of those that look cheaper
// to get than to breed. Nothing is paid until the policy uses them. It reports whether it added any.
func (m *Market) Restock(st *State, onlyNeeded bool) (added bool) {
	cheapest := func(g genetics.Gene, generation int) climb {
		for _, c := range m.carriers[g] {
			if int(c.kitty.Generation.Value) <= generation && !st.lists(c.Listing) {
				if onlyNeeded && st.inventory.obtain(g, generation, noOffer).births < never {
					break
				}
				return climb{births: c.births, listing: c.Listing}
			}
		}
		return climb{births: never}
	}
	for len(m.Listings) > 0 && (!onlyNeeded || len(st.inventory.aims(st.Ways, st.limit)) == 0) {
		best := climb{births: never}
		for _, w := range st.Ways {
			whole := climb{births: birthsPerNeed * float64(len(w))}
			for _, n := range w {
				_, c := st.inventory.meet(n, st.limit, noOffer)
				if !onlyNeeded || c.births == never {
					_, c = st.inventory.meet(n, st.limit, cheapest)
				}
				whole.births, whole.listing = whole.births+c.births, cmp.Or(whole.listing, c.listing)
			}
			if whole.births < best.births {
				best = whole
			}
		}
		if best.listing == nil {
			break
		}
		st.Add(best.listing.Kitty())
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
