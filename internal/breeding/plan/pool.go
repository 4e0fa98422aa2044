package plan

// The size of the pool, besides the champions.
const (
	minPool     = 32
	maxPool     = 128 // in a large herd
	maxSiblings = 8   // kittens of one parent
)

// A member is an animal in the pool.
type member struct {
	*animal
	index     int // in the herd
	slack     int
	strengths []strength
	offers    []offer
	solo      float64 // its distance with a plain mate
	bestScore float64 // with any member that it may breed with
}

// score returns the member's score with a mate of the given strengths.
func (m *member) score(mate []strength) float64 {
	score := 1.0
	mate = mate[:len(m.offers)]
	for f, o := range m.offers {
		score *= o.with(mate[f])
	}
	return score
}

// A pool is the kitties from which the next pair is chosen, for one aim.
type pool struct {
	*view
	members  []member
	supplies []supply  // by factor
	scores   []float64 // of members i and j at i*len(members)+j; negative if they may not breed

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

	size := min(max(len(v.ranked)/16, minPool), maxPool)
	room := [roomy + 1]int{size / 2, size / 2, size}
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
	p.scorePairs()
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
	m.offers, m.solo = p.offers[len(p.offers)-p.wanted:], distance(p.solo(m.strengths[:p.wanted]))
	p.members = append(p.members, m)
}

func (p *pool) scorePairs() {
	n := len(p.members)
	p.scores = append(p.scores[:0], make([]float64, n*n)...)
	for i := range p.members {
		a := &p.members[i]
		for j := i + 1; j < n; j++ {
			b := &p.members[j]
			// Of two equal pairs, the faster is better.
			score := a.score(b.strengths) * (1 - 1e-6*float64(a.cooldown+b.cooldown))
			if canBreed(a.animal, b.animal) {
				a.bestScore, b.bestScore = max(a.bestScore, score), max(b.bestScore, score)
			} else {
				score = -score
			}
			p.scores[i*n+j], p.scores[j*n+i] = score, score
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

// blend appends the strengths of a good kitten of two parents.
func (p *pool) blend(kitten, a, b []strength) []strength {
	for f, s := range p.supplies {
		kitten = append(kitten, s.blend(a[f], b[f]))
	}
	return kitten
}

// findMates fills the list with the best mates for a kitten of two members. It
// is left with entries worth 0 if there are too few.
func (p *pool) findMates(mates []entry, kitten []strength, a, b *member) {
	for i := range p.members {
		m := &p.members[i]
		if score := m.score(kitten); score > mates[len(mates)-1].worth && m.unrelatedToKittenOf(a, b) {
			keepBest(mates, entry{i, score})
		}
	}
}

// unrelatedToKittenOf reports whether the member could breed with a kitten of
// the two: it must be neither one of them nor a kitten of either.
func (m *member) unrelatedToKittenOf(a, b *member) bool {
	of := m.Parents.Value
	return m != a && m != b && of.Matron != a.ID && of.Sire != a.ID && of.Matron != b.ID && of.Sire != b.ID
}
