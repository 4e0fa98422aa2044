package plan

import "slices"

// The size of the pool, besides the champions.
const (
	minPool     = 20
	maxPool     = 48 // in a large herd
	maxSiblings = 7  // kittens of one parent
)

// A member is an animal in the pool.
type member struct {
	*animal
	index     int // in the herd
	slack     int
	strengths []strength
	offers    []offer
	solo      float64 // its score with a plain mate
}

// with returns the member's merit with a mate of the given strengths.
func (m *member) with(mate []strength) merit {
	product := merit{1, 1}
	for f := range m.offers {
		product = product.times(m.offers[f].with(&mate[f]))
	}
	return product
}

// A pairing is two members that may breed.
type pairing struct {
	a, b *member
	merit
}

func (p *pairing) slack() int { return min(p.a.slack, p.b.slack) }

// A pool is the kitties from which the next pair is chosen, for one aim.
type pool struct {
	*view
	members  []member
	supplies []supply  // by factor
	pairs    []pairing // all that may breed

	admitted []bool // by place in the herd
	offers   []offer
}

// fill picks the kitties worth considering: the best all round, and the best
// carriers of each gene. Kittens of one parent cannot breed with each other, so
// they must not crowd out the rest, and no more may the last generations allowed.
func (p *pool) fill(h *herd, v *view) {
	p.view, p.members, p.offers, p.supplies = v, p.members[:0], p.offers[:0], p.supplies[:0]
	for f := range v.wanted {
		p.supplies = append(p.supplies, v.supply(f))
	}
	p.admitted = append(p.admitted[:0], make([]bool, len(h.animals))...)

	size := min(max(len(v.ranked)/32, minPool), maxPool)
	var room [roomy + 1]int // by slack
	for slack := range room {
		room[slack] = size / 2
	}
	room[roomy] = size
	const buckets = 1021
	var kittens [buckets]uint8 // by a hash of the parent's id
	for _, e := range v.ranked {
		a := &h.animals[e.index]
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
		p.admit(h, e.index)
		if room[v.slack(a)]--; room[roomy] == 0 && v.limit == noLimit {
			break
		}
	}
	for f := range v.champions {
		for slack := range v.champions[f] {
			for part := range v.champions[f][slack] {
				for _, e := range &v.champions[f][slack][part] {
					if e.worth > 0 {
						p.admit(h, e.index)
					}
				}
			}
		}
	}
}

func (p *pool) admit(h *herd, i int) {
	if p.admitted[i] {
		return
	}
	p.admitted[i] = true
	a := &h.animals[i]
	m := member{animal: a, index: i, slack: p.slack(a), strengths: p.of(i)}
	for f, s := range p.supplies {
		p.offers = append(p.offers, s.offer(m.strengths[f]))
	}
	m.offers, m.solo = p.offers[len(p.offers)-p.wanted:], p.solo(m.strengths[:p.wanted])
	p.members = append(p.members, m)
}

func (p *pool) pairUp(h *herd) {
	var partners []*animal
	if p.paired && p.limit != noLimit {
		partners = h.partners(p.wants[0].mutant, p.limit)
	}
	ofUse := func(a, b *member) bool {
		return len(partners) == 0 || min(a.slack, b.slack) > 0 ||
			slices.ContainsFunc(partners, func(partner *animal) bool { return partner.unrelatedToKittenOf(a.animal, b.animal) })
	}
	p.pairs = p.pairs[:0]
	for i := range p.members {
		for j := range i {
			if a, b := &p.members[j], &p.members[i]; canBreed(a.animal, b.animal) && ofUse(a, b) {
				p.pairs = append(p.pairs, pairing{a, b, a.with(b.strengths)})
			}
		}
	}
}

// riding returns the score of a pair's riders, with the given floor under each.
func (p *pool) riding(a, b *member, floor float64) float64 {
	score := 1.0
	for f := p.wanted; f < len(p.factors); f++ {
		score *= (floor + a.strengths[f].gene + b.strengths[f].gene) / (floor + 1)
	}
	return score
}
