package plan

import (
	"slices"

	"cattery"
)

// How widely the policy looks.
var (
	minPool     = 32  // kitties considered, besides the champions
	maxPool     = 128 // in a large herd
	maxSiblings = 8   // kittens of one parent among them
	bestPairs   = 24  // pairs shortlisted for their own score
	stars       = 3   // kitties for which a better mate may be bred
	starMates   = 6   // from pairs of this many of their present mates
	surePairs   = 3   // of the best pairs, those always looked into
	finalists   = 10  // other pairs looked into
)

// numMates is how many mates are tried for each sample kitten.
const numMates = 6

// A member is an animal in the pool from which the next pair is chosen.
type member struct {
	*animal
	index     int // in the herd
	slack     int
	strengths []strength
	offers    []offer
}

// fillPool picks the kitties worth considering: the best carriers of each gene,
// and the best all round. Kittens of one parent cannot breed with each other, so
// they must not crowd out the rest, and no more may the last generations allowed.
func (c *chooser) fillPool(h *herd, v *view) {
	c.pool, c.offers, c.supplies = c.pool[:0], c.offers[:0], c.supplies[:0]
	for f := range v.wanted {
		c.supplies = append(c.supplies, v.supply(f))
	}
	c.pooled = append(c.pooled[:0], make([]bool, len(h.animals))...)
	admit := func(i int) {
		if c.pooled[i] {
			return
		}
		c.pooled[i] = true
		m := member{animal: &h.animals[i], index: i, slack: v.slack(&h.animals[i]), strengths: v.of(i)}
		for f, s := range c.supplies {
			c.offers = append(c.offers, s.offer(m.strengths[f]))
		}
		m.offers = c.offers[len(c.offers)-v.wanted:]
		c.pool = append(c.pool, m)
	}

	size := min(max(len(v.ranked)/16, minPool), maxPool)
	room := [roomy + 1]int{size / 2, size / 2, size}
	var kittens [1021]uint8 // by a hash of the parent's id
	for _, e := range v.ranked {
		a := &h.animals[e.index]
		p := a.Parents.Value
		m, s := &kittens[int(p.Matron%1021)], &kittens[int(p.Sire%1021)]
		if room[v.slack(a)] == 0 || p.Matron != 0 && int(max(*m, *s)) >= maxSiblings {
			continue
		}
		if p.Matron != 0 {
			*m, *s = *m+1, *s+1
		}
		admit(e.index)
		if room[v.slack(a)]--; room[roomy] == 0 && v.limit == noLimit {
			break
		}
	}
	for f := range v.champions {
		for slack := range v.champions[f] {
			for part := range v.champions[f][slack] {
				for _, e := range &v.champions[f][slack][part] {
					if e.worth > 0 {
						admit(e.index)
					}
				}
			}
		}
	}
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

// riding returns the score of a pair's riders, with the given floor under each.
func (v *view) riding(a, b *member, floor float64) float64 {
	score := 1.0
	for f := v.wanted; f < len(v.factors); f++ {
		score *= (floor + a.strengths[f].gene + b.strengths[f].gene) / (floor + 1)
	}
	return score
}

// A candidate is a pair of the pool, with the likeliest mates for its kitten.
type candidate struct {
	a, b  *member
	mates [numMates]entry // unused entries are worth 0
}

func (p *candidate) slack() int { return min(p.a.slack, p.b.slack) }

// shortlist returns the pairs worth looking into. They are the pairs with the
// best scores, and pairs that could breed a better mate for one of the stars,
// which is how a second line comes about.
func (c *chooser) shortlist(v *view) []candidate {
	n := len(c.pool)
	c.scores = append(c.scores[:0], make([]float64, n*n)...)
	var best [roomy + 1][]entry
	for slack := range best {
		best[slack] = make([]entry, 0, bestPairs)
	}
	for i := range c.pool {
		a := &c.pool[i]
		for j := i + 1; j < n; j++ {
			b := &c.pool[j]
			// Of two equal pairs, the faster is better.
			score := a.score(b.strengths) * v.riding(a, b, riderFloor) * (1 - 1e-6*float64(a.cooldown+b.cooldown))
			c.scores[i*n+j], c.scores[j*n+i] = score, score
			list := &best[min(a.slack, b.slack)]
			if (len(*list) < cap(*list) || score > (*list)[len(*list)-1].worth) && canBreed(a.animal, b.animal) {
				*list = keepBest(*list, entry{i*n + j, score})
			}
		}
	}

	var pairs []int
	c.candidates = c.candidates[:0]
	for _, list := range best {
		for rank, e := range list {
			if rank < surePairs {
				c.candidates = append(c.candidates, c.candidate(e.index))
			} else {
				pairs = append(pairs, e.index)
			}
		}
	}
	pairs = c.secondLines(pairs, &best)

	sure := len(c.candidates)
	var screened [roomy + 1][]entry
	for _, pair := range pairs {
		p := c.candidate(pair)
		if slack := p.slack(); slack > 0 {
			if screened[slack] == nil {
				screened[slack] = make([]entry, 0, finalists)
			}
			screened[slack] = keepBest(screened[slack], entry{len(c.candidates), p.mates[0].worth * v.riding(p.a, p.b, riderFloor)})
			c.candidates = append(c.candidates, p)
		}
	}
	c.finalists = append(c.finalists[:0], c.candidates[:sure]...)
	for _, list := range screened {
		for _, e := range list {
			c.finalists = append(c.finalists, c.candidates[e.index])
		}
	}
	return c.finalists
}

// secondLines adds the pairs among each star's best mates.
func (c *chooser) secondLines(pairs []int, best *[roomy + 1][]entry) []int {
	n := len(c.pool)
	for _, list := range best {
		var leaders []int
		for _, e := range list {
			for _, i := range [...]int{e.index / n, e.index % n} {
				if len(leaders) < stars && !slices.Contains(leaders, i) {
					leaders = append(leaders, i)
				}
			}
		}
		for _, star := range leaders {
			mates := make([]entry, 0, starMates)
			for i := range c.pool {
				// A kitten of the star's own parent would be its sibling.
				m, p := &c.pool[i], c.pool[star].Parents.Value
				if i != star && m.slack > 0 && m.ID != p.Matron && m.ID != p.Sire {
					mates = keepBest(mates, entry{i, c.scores[star*n+i]})
				}
			}
			for k, a := range mates {
				for _, b := range mates[:k] {
					pair := min(a.index, b.index)*n + max(a.index, b.index)
					if canBreed(c.pool[a.index].animal, c.pool[b.index].animal) && !slices.Contains(pairs, pair) {
						pairs = append(pairs, pair)
					}
				}
			}
		}
	}
	return pairs
}

// candidate finds the best mates for a kitten that takes after the better
// parent in each trait.
func (c *chooser) candidate(pair int) candidate {
	p := candidate{a: &c.pool[pair/len(c.pool)], b: &c.pool[pair%len(c.pool)]}
	if p.slack() == 0 {
		return p
	}
	lean := func(a, b float64) float64 {
		if a < b {
			a, b = b, a
		}
		return b + tuned.lean*(a-b)
	}
	c.hope = c.hope[:0]
	for f, s := range c.supplies {
		a, b := p.a.strengths[f], p.b.strengths[f]
		c.hope = append(c.hope, strength{lean(a.gene, b.gene) + s.cross*(a.x*b.y+a.y*b.x)/2, lean(a.x, b.x), lean(a.y, b.y)})
	}
	c.unborn.Parents = cattery.Known(cattery.Parents{Matron: p.a.ID, Sire: p.b.ID})
	for i := range c.pool {
		m := &c.pool[i]
		if score := m.score(c.hope); score > p.mates[numMates-1].worth && cattery.CanBreed(&c.unborn, m.Kitty) {
			keepBest(p.mates[:], entry{i, score})
		}
	}
	return p
}
