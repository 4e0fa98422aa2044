package plan

import (
	"cmp"
	"slices"

	"cattery"
	"cattery/genetics"
)

// A listing is a stranger's kitty at auction.
type listing struct {
	kitty  *cattery.Kitty
	hire   bool
	price  cattery.Wei
	births float64 // the price, in birth fees
}

func (l *listing) animal() animal {
	a := newAnimal(l.kitty)
	a.listing = l
	return a
}

// A market is the listings, indexed for one goal.
type market struct {
	listings []*listing                  // cheapest first
	carriers map[genetics.Gene][]carrier // the cheapest sources of each gene that is of use
}

// A carrier is a listing as a source of one gene.
type carrier struct {
	*listing
	births float64 // roughly what it costs to have the gene in front, price included
}

// maxCarriers is how many sources of a gene are kept for each generation that
// matters. A hire may fail to pass the gene on, so one is not enough.
const maxCarriers = 16

// leastFee stands in for a fee of zero, in which no price can be counted.
const leastFee = 1e-9

func newMarket(r *Request, g *goal) *market {
	m := &market{carriers: map[genetics.Gene][]carrier{}}
	fee := max(r.Fee.Value.Ether(), leastFee)
	for i := range r.Market {
		if k := &r.Market[i]; k.Auction != nil {
			price := k.Auction.PriceAt(r.Now)
			m.listings = append(m.listings, &listing{k, k.Auction.Kind == cattery.Siring, price, price.Ether() / fee})
		}
	}
	if len(m.listings) == 0 {
		return m
	}
	slices.SortFunc(m.listings, func(a, b *listing) int {
		return cmp.Or(cmp.Compare(a.births, b.births), cmp.Compare(a.kitty.ID, b.kitty.ID))
	})
	var useful [genetics.NumTraits]genetics.ValueSet
	for _, w := range g.ways {
		for _, n := range w {
			useful[n.trait] |= withIngredients(n.trait, n.values)
		}
	}
	for _, t := range g.traits {
		m.index(t, useful[t], g.limit)
	}
	return m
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

func (m *market) index(t genetics.Trait, useful genetics.ValueSet, limit int) {
	// The cheapest listings tend to be of high generations, which may be of no use.
	const levels = 6
	var best [genetics.NumValues][levels][]entry
	for i, l := range m.listings {
		level := min(limit-1-int(l.kitty.Generation.Value), levels-1)
		if level < 0 {
			continue
		}
		q := l.kitty.Genes.Quad(t)
		for v := range (q.Values() & useful).All() {
			if best[v][level] == nil {
				best[v][level] = make([]entry, 0, maxCarriers)
			}
			best[v][level] = keepBest(best[v][level], entry{i, -l.sourcing(q, v)})
		}
	}
	for v := range useful.All() {
		all := slices.Concat(best[v][:]...)
		slices.SortFunc(all, byWorth)
		for _, e := range all {
			g := t.Gene(v)
			m.carriers[g] = append(m.carriers[g], carrier{m.listings[e.index], -e.worth})
		}
	}
}

// sourcing returns roughly what it costs, in births, to get a gene of the
// listing's in front of a kitty of one's own.
func (l *listing) sourcing(q genetics.Quad, v uint8) float64 {
	slots := 0
	for slot := range q {
		if q[slot] == v {
			slots |= 1 << slot
		}
	}
	births := raising[slices.Index(q[:], v)]
	if l.hire {
		return births + 1 + (l.births+1)/passing[slots]
	}
	return births + l.births
}

// passing is the chance that a kitten carries a gene that one parent has, by
// the set of slots that it is in.
var passing = func() (chances [1 << genetics.NumSlots]float64) {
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

func (h *herd) lists(l *listing) bool {
	return slices.ContainsFunc(h.animals, func(a animal) bool { return a.listing == l })
}

// A purchase is the cheapest way to a gene when the market is open.
type purchase struct {
	births float64
	first  *listing // the first listing that it takes, if any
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

// obtain is [stock.obtain] with listings as a third source.
func (m *market) obtain(h *herd, g genetics.Gene, generation int, thrifty bool) purchase {
	best := purchase{births: h.stock.obtain(g, generation).births}
	if thrifty && best.births < never {
		return best
	}
	for _, c := range m.carriers[g] {
		if int(c.kitty.Generation.Value) <= generation && c.births < best.births && !h.lists(c.listing) {
			best = purchase{c.births, c.listing}
		}
	}
	return best.or(m.mutate(h, g, generation, thrifty))
}

func (m *market) mutate(h *herd, g genetics.Gene, generation int, thrifty bool) purchase {
	x, y, ok := g.MutatesFrom()
	if !ok || generation < 1 {
		return purchase{births: never}
	}
	return m.obtain(h, x, below(generation), thrifty).plus(m.obtain(h, y, below(generation), thrifty)).plus(purchase{births: mutating(g)})
}

func (m *market) meet(h *herd, n need, thrifty bool) purchase {
	_, own := h.stock.meet(n, h.limit)
	best := purchase{births: own.births}
	if thrifty && best.births < never {
		return best
	}
	for v := range n.values.All() {
		if best = best.or(m.obtain(h, n.trait.Gene(v), below(h.limit), thrifty)); n.metByMutation() {
			best = best.or(m.mutate(h, n.trait.Gene(v), h.limit, thrifty))
		}
	}
	return best
}

// restock puts at the herd's disposal the carriers of genes that it lacks and,
// unless thrifty, of those that look cheaper to get than to breed. Nothing is
// paid until the policy uses them. It reports whether it added any.
func (m *market) restock(h *herd, thrifty bool) (added bool) {
	for len(m.listings) > 0 {
		if thrifty && len(h.stock.aims(h.ways, h.limit)) > 0 {
			break
		}
		best := purchase{births: never}
		for _, w := range h.ways {
			whole := purchase{births: stacking * float64(len(w))}
			for _, n := range w {
				whole = whole.plus(m.meet(h, n, thrifty))
			}
			best = best.or(whole)
		}
		if best.first == nil {
			break
		}
		h.add(best.first.animal())
		added = true
	}
	return added
}

// maxStrangers bounds the kitties taken only for being unrelated. Three
// unrelated kitties are enough to breed on for ever.
const maxStrangers = 4

// addStranger offers a herd that has the genes, but no pair to breed, the
// cheapest kitty that could be a mate.
func (m *market) addStranger(h *herd) bool {
	if len(m.listings) == 0 || h.strangers == maxStrangers || len(h.look()) == 0 {
		return false
	}
	matron := slices.ContainsFunc(h.animals, func(a animal) bool { return !a.forHire() && a.generation() < h.limit })
	for _, l := range m.listings {
		// One hire may be all that it takes. If not, it takes a kitty that stays.
		if (!l.hire || matron && h.strangers == 0) && int(l.kitty.Generation.Value) < h.limit && !h.lists(l) {
			h.add(l.animal())
			h.strangers++
			return true
		}
	}
	return false
}
