// This file holds the kitties at one point of a chase.

package policy

import (
	"maps"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/kitty"
)

// A Kitty is a kitty in one chase.
type Kitty struct {
	*kitty.Kitty
	CooldownIndex kitty.Cooldown
	ReadyAt       float64  // in seconds from the start of the chase
	Listing       *Listing // nil for the user's own
	Used          bool     // it has bred in this chase, so its listing is paid for
	goneHome      bool     // it was hired as a sire, and has gone back to its seller

	Born bool   // in this chase
	From [2]int // if it is Born, its [Pregnancy.From]
}

// NewKitty returns a kitty as it stands at the start of a chase.
func NewKitty(k *kitty.Kitty) Kitty {
	return Kitty{Kitty: k, CooldownIndex: k.Cooldown(), ReadyAt: k.Wait().Seconds()}
}

func (a *Kitty) generation() int { return int(a.Generation.Value) }

// ForHire reports whether the kitty is a sire at auction.
func (a *Kitty) ForHire() bool { return a.Listing != nil && a.Listing.Hire }

// A couple is two parents' ids, the lower first.
type couple [2]kitty.ID

func coupleOf(a, b kitty.ID) couple { return couple{min(a, b), max(a, b)} }

// A State is the kitties at one point of a chase. What it caches depends on
// nothing but the kitties and their pregnancies, so a simulated chase takes the same decisions as a
// user who plans afresh after each birth.
type State struct {
	*Goal
	Now         float64     // in seconds from the start of the chase
	Pregnancies []Pregnancy // the soonest due first
	Kitties     []Kitty
	litters     map[couple]int // how many kittens each couple has in the state
	inventory   inventory
	indexes     []*aimIndex // one for each aim
	stale       bool        // the aims may have changed

	strangers int // listings added only for want of a mate
}

// A Goal is the part of a request that no chase changes.
type Goal struct {
	Ways   []Way
	target genetics.Target
	traits []genetics.Trait // those that the target is about
	limit  int              // the highest generation of a kitten

	pace   Pace
	speeds speedTable
	prices breeding.Prices
	costs  breeding.CostModel
}

// NewGoal returns a goal. No kitten may be above maxGeneration, if that is known.
func NewGoal(target genetics.Target, maxGeneration kitty.Optional[int], pace Pace, prices breeding.Prices) *Goal {
	g := &Goal{
		Ways: waysTo(target), target: target, limit: noLimit,
		pace: pace, speeds: pace.speedTable(), prices: prices, costs: prices.CostModel(),
	}
	if maxGeneration.Known {
		g.limit = min(maxGeneration.Value, noLimit)
	}
	for _, w := range g.Ways {
		for _, n := range w {
			if !slices.Contains(g.traits, n.Trait) {
				g.traits = append(g.traits, n.Trait)
			}
		}
	}
	slices.Sort(g.traits)
	return g
}

// inBirths counts wei in births. A birth that is free counts as one gwei, so that prices can still be compared.
func (g *Goal) inBirths(wei float64) float64 { return wei / max(g.costs.Cost(1, "", 0), 1e9) }

func (g *Goal) rest(c kitty.Cooldown) float64 { return c.Rest(g.prices.SecondsPerBlock).Seconds() }

func (g *Goal) speedOf(a *Kitty) float64 {
	return g.speeds[a.CooldownIndex][min(a.generation(), slowestGeneration)]
}

// NewState returns a state without kitties.
func NewState(g *Goal) *State { return &State{Goal: g, litters: map[couple]int{}} }

// Add takes in a kitty.
func (st *State) Add(a Kitty) {
	st.Kitties = append(st.Kitties, a)
	if p := a.Parents.Value; p.Matron != 0 {
		st.litters[coupleOf(p.Matron, p.Sire)]++
	}
	if st.inventory.add(&a, st.traits) || st.limit != noLimit {
		st.stale = true
	}
}

// sendHome sends a hired sire home.
func (st *State) sendHome(i int) {
	st.Kitties[i].goneHome = true
	st.inventory, st.indexes, st.stale = inventory{}, nil, true
	for j := range st.Kitties {
		if a := &st.Kitties[j]; !a.goneHome {
			st.inventory.add(a, st.traits)
		}
	}
}

// Clone returns a copy that can be changed on its own.
func (st *State) Clone() *State {
	c := *st
	c.Kitties = slices.Clone(st.Kitties)
	c.Pregnancies = slices.Clone(st.Pregnancies)
	c.litters = maps.Clone(st.litters)
	c.indexes = make([]*aimIndex, len(st.indexes))
	for i, v := range st.indexes {
		c.indexes[i] = v.clone()
	}
	return &c
}

// HasAim reports whether the kitties have the genes for the target, within the generation limit.
func (st *State) HasAim() bool { return len(st.currentIndexes()) > 0 }

// Missing returns the fewest genes that would bring the target within reach, whatever the generation.
func (st *State) Missing() []genetics.Gene { return st.inventory.missing(st.Ways) }

// CanObtain reports whether a kitty carries the gene, or the kitties can make it by mutations.
func (st *State) CanObtain(g genetics.Gene) bool {
	return st.inventory.obtain(g, noLimit, noOffer).births < never
}

// currentIndexes returns an up-to-date index of the state for each aim.
func (st *State) currentIndexes() []*aimIndex {
	if st.stale {
		old := st.indexes
		st.indexes, st.stale = nil, false
		for _, a := range st.inventory.aims(st.Ways, st.limit) {
			if st.limit != noLimit {
				a = st.avoidKin(a)
			}
			if i := slices.IndexFunc(old, func(v *aimIndex) bool { return v.serves(a) }); i >= 0 {
				st.indexes = append(st.indexes, old[i])
			} else {
				st.indexes = append(st.indexes, newAimIndex(a))
			}
		}
	}
	for _, v := range st.indexes {
		v.update(st)
	}
	return st.indexes
}

// canBreed reports whether two kitties can be bred with each other. One who
// is hired can only be the sire.
func canBreed(a, b *Kitty) bool {
	return kitty.CanBreed(a.Kitty, b.Kitty) && (!a.ForHire() || !b.ForHire())
}

// unrelatedToKittenOf reports whether the kitty could breed with a kitten of
// the two: it must be neither one of them nor a kitten of either.
func (a *Kitty) unrelatedToKittenOf(x, y *Kitty) bool {
	of := a.Parents.Value
	return a.ID != x.ID && a.ID != y.ID && of.Matron != x.ID && of.Sire != x.ID && of.Matron != y.ID && of.Sire != y.ID
}

// roles puts a pair in the order matron, sire, as [kitty.Roles] does.
func (st *State) roles(i, j int) [2]int {
	a, b := &st.Kitties[i], &st.Kitties[j]
	bIsFaster := b.CooldownIndex < a.CooldownIndex || b.CooldownIndex == a.CooldownIndex && b.ID < a.ID
	if a.ForHire() || !b.ForHire() && bIsFaster {
		return [2]int{j, i}
	}
	return [2]int{i, j}
}
