package plan

import (
	"maps"
	"slices"

	"cattery"
	"cattery/genetics"
)

// An animal is a kitty in one chase.
type animal struct {
	*cattery.Kitty
	cooldown cattery.Cooldown
	readyAt  float64  // in seconds from the start of the chase
	listing  *listing // nil for the user's own
	paid     bool     // for the listing
	spent    bool     // a hired sire that has gone home

	born bool   // in this chase
	from [2]int // then: its matron and sire, as places in the herd
}

func newAnimal(k *cattery.Kitty) animal {
	return animal{Kitty: k, cooldown: k.Cooldown(), readyAt: k.Wait().Seconds()}
}

func (a *animal) generation() int { return int(a.Generation.Value) }

func (a *animal) forHire() bool { return a.listing != nil && a.listing.hire }

// A couple is two parents' ids, the lower first.
type couple [2]cattery.ID

func coupleOf(a, b cattery.ID) couple { return couple{min(a, b), max(a, b)} }

// A herd is the kitties at one point of a chase. What it caches depends on
// nothing but the kitties, so a simulated chase takes the same decisions as a
// user who plans afresh after each birth.
type herd struct {
	*goal
	animals []animal
	litters map[couple]int // how many kittens each couple has in the herd
	stock   stock
	views   []*view // one for each aim
	stale   bool    // the aims may have changed

	strangers int // listings added only for want of a mate
}

// A goal is the part of a request that no chase changes.
type goal struct {
	target genetics.Target
	ways   []way
	traits []genetics.Trait // those that the target is about
	limit  int              // the highest generation of a kitten
}

func newGoal(r *Request) *goal {
	g := &goal{target: r.Target, ways: waysTo(r.Target), limit: noLimit}
	if r.MaxGeneration.Known {
		g.limit = min(r.MaxGeneration.Value, noLimit)
	}
	for _, w := range g.ways {
		for _, n := range w {
			if !slices.Contains(g.traits, n.trait) {
				g.traits = append(g.traits, n.trait)
			}
		}
	}
	slices.Sort(g.traits)
	return g
}

func newHerd(g *goal) *herd { return &herd{goal: g, litters: map[couple]int{}} }

func (h *herd) add(a animal) {
	h.animals = append(h.animals, a)
	if p := a.Parents.Value; p.Matron != 0 {
		h.litters[coupleOf(p.Matron, p.Sire)]++
	}
	if h.stock.add(&a, h.traits) || h.limit != noLimit {
		h.stale = true
	}
}

// dismiss sends a hired sire home.
func (h *herd) dismiss(i int) {
	h.animals[i].spent = true
	h.stock, h.views, h.stale = stock{}, nil, true
	for j := range h.animals {
		if a := &h.animals[j]; !a.spent {
			h.stock.add(a, h.traits)
		}
	}
}

func (h *herd) clone() *herd {
	c := *h
	c.animals = slices.Clone(h.animals)
	c.litters = maps.Clone(h.litters)
	c.views = make([]*view, len(h.views))
	for i, v := range h.views {
		c.views[i] = v.clone()
	}
	return &c
}

// look returns an up-to-date view of the herd for each aim.
func (h *herd) look() []*view {
	if h.stale {
		old := h.views
		h.views, h.stale = nil, false
		for _, a := range h.stock.aims(h.ways, h.limit) {
			if h.limit != noLimit {
				a = h.untangle(a)
			}
			if i := slices.IndexFunc(old, func(v *view) bool { return v.serves(a) }); i >= 0 {
				h.views = append(h.views, old[i])
			} else {
				h.views = append(h.views, newView(a))
			}
		}
	}
	for _, v := range h.views {
		v.catchUp(h.animals)
	}
	return h.views
}

// canBreed reports whether two of the herd can be bred with each other. One who
// is hired can only be the sire.
func canBreed(a, b *animal) bool {
	return cattery.CanBreed(a.Kitty, b.Kitty) && (!a.forHire() || !b.forHire())
}

// unrelatedToKittenOf reports whether the animal could breed with a kitten of
// the two: it must be neither one of them nor a kitten of either.
func (a *animal) unrelatedToKittenOf(x, y *animal) bool {
	of := a.Parents.Value
	return a != x && a != y && of.Matron != x.ID && of.Sire != x.ID && of.Matron != y.ID && of.Sire != y.ID
}

// roles puts a pair in the order matron, sire, as [cattery.Roles] does.
func (h *herd) roles(i, j int) [2]int {
	a, b := &h.animals[i], &h.animals[j]
	if a.forHire() || !b.forHire() && (b.cooldown < a.cooldown || b.cooldown == a.cooldown && b.ID < a.ID) {
		return [2]int{j, i}
	}
	return [2]int{i, j}
}
