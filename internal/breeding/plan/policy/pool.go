// This file picks the few dozen kitties among which the next pair is sought.

package policy

import (
	"slices"

	"cattery/kitty"
)

// The size of the pool, besides the best carriers.
const (
	minPool      = 20
	maxPool      = 48 // however many kitties the state has
	maxSiblings  = 7  // kittens of one parent
	numStrongest = 6  // kitties that are let in for their genes, however slow they are
)

// A member is a kitty in the pool.
type member struct {
	*Kitty
	index     int // in [State.Kitties]
	place     int // in the pool
	slack     int
	strengths []strength
	halves    []halfFactor
	solo      float64 // its score with an average mate
	speed     float64
	slowness  slowness
}

// lasting is the weight of a member once the next birth is past. A sire for hire may be gone by then, or cost his price anew.
func (m *member) lasting() float64 {
	if m.ForHire() {
		return 0.3
	}
	return 1
}

// with returns the member's score with a mate of the given strengths.
func (m *member) with(mate []strength) pairScore {
	product := pairScore{1, 1}
	for f := range m.halves {
		product = product.times(m.halves[f].with(&mate[f]))
	}
	return product
}

// A pairing is two members that may breed.
type pairing struct {
	a, b *member
	pairScore
}

func (p *pairing) readyAt() float64 { return max(p.a.ReadyAt, p.b.ReadyAt) }

// generation is that of the kitten.
func (p *pairing) generation() int { return max(p.a.generation(), p.b.generation()) + 1 }

func (p *pairing) kittenCooldown() kitty.Cooldown {
	return kitty.CooldownAtBirth(uint16(p.generation()))
}

func (p *pairing) hired() bool { return p.a.ForHire() || p.b.ForHire() }

func (p *pairing) slack() int { return min(p.a.slack, p.b.slack) }

// A pool is the kitties from which the next pair is chosen, for one aim.
type pool struct {
	*aimIndex
	places   []int // of the members, in [State.Kitties]
	members  []member
	supplies []supply  // by factor
	pairs    []pairing // all that may breed

	halves []halfFactor // by member, then by factor
}

// fill picks the kitties worth considering: the best all round, the strongest, and the best carriers of each gene.
// Kittens of one parent cannot breed with each other, so they must not crowd out the rest, and nor must kitties that are
// close to the generation limit, or that are fast and have none of the genes.
func (p *pool) fill(st *State, v *aimIndex) {
	p.aimIndex, p.members, p.halves, p.supplies = v, p.members[:0], p.halves[:0], p.supplies[:0]
	for f := range v.wanted {
		p.supplies = append(p.supplies, v.supply(f))
	}
	places := appendPlaces(make([]int, 0, 2*maxPool), v.strongest[:])

	size := min(max(len(v.ranked)/32, minPool), maxPool)
	var room [maxSlack + 1]int // by slack
	for slack := range room {
		room[slack] = size / 2
	}
	room[maxSlack] = size
	const buckets = 1021
	var kittens [buckets]uint8 // by a hash of the parent's id
	for _, e := range v.ranked {
		a := &st.Kitties[e.index]
		if room[v.slack(a)] == 0 {
			continue
		}
		if of := a.Parents.Value; of.Matron != 0 {
			m, s := &kittens[of.Matron%buckets], &kittens[of.Sire%buckets]
			if max(*m, *s) >= maxSiblings {
				continue
			}
			*m, *s = *m+1, *s+1
		}
		places = append(places, e.index)
		room[v.slack(a)]--
		if room[maxSlack] == 0 && v.limit == noLimit {
			break
		}
	}
	for f := range v.carriers {
		for slack := range v.carriers[f] {
			for part := range v.carriers[f][slack] {
				places = appendPlaces(places, v.carriers[f][slack][part][:])
			}
		}
	}
	slices.Sort(places) // so that a change of rank alone changes nothing
	p.places = slices.Compact(places)
	for _, i := range p.places {
		p.add(st, i)
	}
}

func (p *pool) add(st *State, i int) {
	a := &st.Kitties[i]
	m := member{Kitty: a, index: i, place: len(p.members), slack: p.slack(a), strengths: p.of(i), speed: st.speedOf(a)}
	m.slowness = slownessOf(a.CooldownIndex, a.generation(), max(0, a.ReadyAt-st.Now))
	for f, s := range p.supplies {
		p.halves = append(p.halves, s.halfFactor(m.strengths[f]))
	}
	m.halves, m.solo = p.halves[len(p.halves)-p.wanted:], p.solo(m.strengths[:p.wanted])
	p.members = append(p.members, m)
}

func (p *pool) pairUp(st *State) {
	var partners []*Kitty
	if p.paired && p.limit != noLimit {
		partners = st.partners(p.wants[0].mutant, p.limit)
	}
	ofUse := func(a, b *member) bool {
		return len(partners) == 0 || min(a.slack, b.slack) > 0 ||
			slices.ContainsFunc(partners, func(k *Kitty) bool { return k.unrelatedToKittenOf(a.Kitty, b.Kitty) })
	}
	p.pairs = p.pairs[:0]
	for i := range p.members {
		for j := range i {
			if a, b := &p.members[j], &p.members[i]; canBreed(a.Kitty, b.Kitty) && ofUse(a, b) {
				p.pairs = append(p.pairs, pairing{a, b, a.with(b.strengths)})
			}
		}
	}
}

// extrasScore returns the score of a pair's extras, with the given floor under each.
func (p *pool) extrasScore(a, b *member, floor float64) float64 {
	score := 1.0
	for f := p.wanted; f < len(p.factors); f++ {
		score *= (floor + a.strengths[f].gene + b.strengths[f].gene) / (floor + 1)
	}
	return score
}
