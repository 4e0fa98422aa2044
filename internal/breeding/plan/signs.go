package plan

import "math"

// The look-ahead judges a pair as if it stood alone. It misses that a herd needs
// parallel lines, that a second good sibling is worth less than the first, and
// what lies two births ahead. Signs are the measurements from which a small
// fitted network corrects for that. Most are distances, against the herd's best.

// The signs of the herd.
const (
	signBestPair   = iota // distance of the best pair
	signSecondLine        // of the best pair of other kitties
	signThirdLine
	signBestSolo // distance of the best kitty with a plain mate
	signSecondSolo
	signFifthSolo
	signScarcest  // supply of the scarcest gene
	signSupply    // mean supply
	signFactors   // how many there are
	signPure      // the share of them that are for purebreds
	signEstimate  // the lowest estimate of any candidate
	signTopChance // the best chance of the aim

	// The signs of a pair.
	signBirths // its estimate, above the lowest
	signChance
	signChanceGap // below the best chance
	signDistance
	signBetterParent // its solo distance
	signWorseParent
	signSlack

	// The signs of its sample kittens. A gain is the expected distance by which
	// a kitten beats a mark.
	signMean     // mean distance with the best mate
	signGainFar  // gain on a mark well ahead of the best pair
	signGain     // on the best pair
	signGainNear // on a mark behind it
	signGainMates
	signGainMate // for a mate, on the best that the mate has now
	signGainLine // with a kitten of another line
	signGainLineNear
	signGainSolo // on the best kitty
	signGainSoloNear
	signGainNow // in the true chance of the birth after
	signGainNowNear
	signGainSupply

	// The signs of what comes after, and of the kin that are already there.
	signMateSolo
	signMateTaken // the distance of the likeliest mate's best present pair
	signGrandkitten
	signGrandkitten2
	signLitter
	signUnused // kittens of the pair that were worth going on with
	signSibling
	signHalfSiblingA // the best kitten of the better parent with others
	signHalfSiblingB
	numSigns
)

type signs [numSigns]float64

// marks are the herd's best, against which signs are measured.
type marks struct {
	pair, solo, fifthSolo, chance, births float64
}

// gap squashes a difference of distances into about -2 to 2.
func gap(d float64) float64 { return 2 * d / (2 + math.Abs(d)) }

// ahead returns how far a distance is ahead of a mark, or 0.
func ahead(mark, d float64) float64 { return (mark - d + math.Abs(mark-d)) / 2 }

// survey measures the herd, given the outlooks of all the candidates.
func (c *chooser) survey() (s signs, m marks) {
	m.births = never
	for i := range c.candidates {
		m.chance, m.births = max(m.chance, c.outlooks[i].chance), min(m.births, c.outlooks[i].births)
	}
	var score float64
	solos := make([]entry, 0, 5)
	for i := range c.members {
		score = max(score, c.members[i].bestScore)
		solos = keepBest(solos, entry{i, -c.members[i].solo})
	}
	m.pair, m.solo, m.fifthSolo = distance(score), -solos[0].worth, -solos[len(solos)-1].worth

	n := float64(c.wanted)
	s[signBestPair], s[signBestSolo] = m.pair/n-1, m.solo/n-1.5
	s[signSecondLine], s[signThirdLine] = 2, 2
	for i := 1; i < min(len(c.lines), 3); i++ {
		s[signSecondLine+i-1] = gap(distance(c.lines[i].score) - m.pair)
	}
	s[signSecondSolo], s[signFifthSolo] = gap(-solos[1].worth-m.solo), gap(m.fifthSolo-m.solo)
	s[signScarcest] = 1
	for f, supply := range c.supplies {
		s[signScarcest] = min(s[signScarcest], supply.level)
		s[signSupply] += supply.level / n
		if c.factors[f].kind == pure {
			s[signPure] += 1 / n
		}
	}
	s[signScarcest], s[signSupply] = 3*s[signScarcest]-1.5, 3*s[signSupply]-2
	s[signFactors], s[signEstimate] = math.Log(n/4), math.Log(min(m.births, 300)/15)
	s[signTopChance] = math.Log(m.chance+1e-3)/2 + 2
	return s, m
}

// appraise adds the signs of one candidate to the herd's.
func (c *chooser) appraise(h *herd, p *candidate, o *outlook, m *marks, s *signs) {
	a, b := p.a, p.b
	if b.solo < a.solo {
		a, b = b, a
	}
	s[signBirths] = gap((min(o.births, 1e6) - m.births) / 2)
	s[signChance] = 2 * math.Sqrt(o.chance)
	s[signChanceGap] = gap(math.Log((m.chance + 3e-3) / (o.chance + 3e-3)))
	s[signDistance] = gap(distance(p.score) - m.pair)
	s[signBetterParent], s[signWorseParent] = gap(a.solo-m.solo), gap(b.solo-m.solo)
	s[signSlack] = float64(roomy - p.slack())
	if len(o.prospects) > 0 {
		c.appraiseKittens(p, o, m, s)
		c.appraiseGrandkittens(p, m, s)
	}
	c.appraiseKin(h, a, b, p, o, m, s)
}

func (c *chooser) appraiseKittens(p *candidate, o *outlook, m *marks, s *signs) {
	var taken [numMates]int // a mark for each mate, between its best pair and the herd's
	for i, e := range p.mates {
		if e.worth > 0 {
			taken[i] = int(ticksPerUnit * (distance(c.members[e.index].bestScore) + m.pair) / 2)
		}
	}
	now := distance(m.chance + 5e-3)
	for i := range o.prospects {
		k := &o.prospects[i]
		s[signMean] += k.best
		s[signGainFar] += ahead(m.pair-0.6, k.best)
		s[signGain] += ahead(m.pair, k.best)
		s[signGainNear] += ahead(m.pair+0.8, k.best)
		s[signGainMates] += ahead(m.pair+0.8, k.mean)
		gain := 0
		for mate, d := range k.mates {
			gain = max(gain, taken[mate]-d)
		}
		s[signGainMate] += float64(gain) / ticksPerUnit
		s[signGainLine] += ahead(m.pair-0.6, k.line)
		s[signGainLineNear] += ahead(m.pair+0.4, k.line)
		s[signGainSolo] += ahead(m.solo, k.solo)
		s[signGainSoloNear] += ahead(m.fifthSolo, k.solo)
		s[signGainNow] += ahead(now, k.now)
		s[signGainNowNear] += ahead(now+1, k.now)
	}
	s[signMean] = gap(s[signMean]/float64(len(o.prospects)) - m.pair)
	for sign := signGainFar; sign <= signGainNowNear; sign++ {
		s[sign] = gap(3 * math.Sqrt(s[sign]/broodSize))
	}
	s[signGainSupply] = gap(3 * math.Sqrt(max(o.supply, 0)))
}

// appraiseGrandkittens looks at the best mate for a good kitten of the pair's
// good kitten. That may be one of the pair again.
func (c *chooser) appraiseGrandkittens(p *candidate, m *marks, s *signs) {
	for i, e := range p.mates[:2] {
		if e.worth == 0 {
			s[signGrandkitten+i] = 2
			continue
		}
		mate := &c.members[e.index]
		c.grandkitten = c.blend(c.grandkitten[:0], p.hope, mate.strengths)
		var best [1]entry
		c.findMates(best[:], c.grandkitten, mate, mate)
		s[signGrandkitten+i] = gap(distance(best[0].worth) - m.pair)
	}
	mate := &c.members[p.mates[0].index]
	s[signMateSolo], s[signMateTaken] = gap(mate.solo-m.solo), gap(distance(mate.bestScore)-m.pair)
}

func (c *chooser) appraiseKin(h *herd, a, b *member, p *candidate, o *outlook, m *marks, s *signs) {
	sibling, halfA, halfB := m.solo+20, m.solo+20, m.solo+20
	unused := 0.0
	for i := range c.members {
		k := &c.members[i]
		of := k.Parents.Value
		switch ofA, ofB := of.Matron == a.ID || of.Sire == a.ID, of.Matron == b.ID || of.Sire == b.ID; {
		case ofA && ofB:
			if sibling = min(sibling, k.solo); birthsFrom(distance(k.bestScore), k.slack) < o.births {
				unused++
			}
		case ofA:
			halfA = min(halfA, k.solo)
		case ofB:
			halfB = min(halfB, k.solo)
		}
	}
	s[signLitter] = math.Log1p(float64(h.litters[coupleOf(p.a.ID, p.b.ID)])) / 2
	s[signUnused] = math.Sqrt(unused)
	s[signSibling], s[signHalfSiblingA], s[signHalfSiblingB] = 2-gap(sibling-m.solo), 2-gap(halfA-m.solo), 2-gap(halfB-m.solo)
}
