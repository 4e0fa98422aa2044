package plan

import "math"

// Signs are what the network is told of a herd. Each is made of sums over the
// pool's pairs or kitties, so one more kitten is quickly taken into account. A
// sum of fourth powers stands for the best few, and its distance from a sum of
// squares for how many others are nearly as good. The offsets and scales only
// bring the signs to about -1 to 1.
type signs [numSigns]float64

const (
	signDistance   = iota // of the best pairs
	signBreadth           // how many pairs are nearly as good
	signScore             // of the best pairs
	signNow               // distance of the best pairs for the very next birth
	signNowBreadth        // how many are nearly as good
	signChance            // of the aim from those pairs
	signRootChance
	signLuck        // the births that those pairs would take on their own
	signSolo        // distance of the best kitties with a plain mate
	signSoloBreadth // how many are nearly as good
	signSoloCrowd   // how many are any good
	signPeak        // how well the best carrier of each gene carries it
	signPeakWorst   // the same, with more weight on the scarcest
	signCommon      // how common each gene is among the good kitties
	signCommonWorst

	signFactors // how many the aim has
	signMutations
	signCarries
	signPure

	signTightDistance // the distance, as far as generations are short
	signTight         // for each slack from 1, how much worse the pairs are that have it
	numSigns          = signTight + roomy
)

// A tally holds the sums over pairs and over kitties.
type tally struct {
	now2, now4, score2 float64
	score4             [roomy + 1]float64 // by slack
	solo, solo2, solo4 float64
	peak, common       float64 // products over the factors
	peakLow, commonLow float64 // sums over the factors, of reciprocals
}

func (t *tally) addPair(m merit, slack int) {
	now2, score2 := m.now*m.now, m.score*m.score
	t.now2, t.now4, t.score2 = t.now2+now2, t.now4+now2*now2, t.score2+score2
	t.score4[slack] += score2 * score2
}

func (t *tally) addKitty(solo float64) {
	solo2 := solo * solo
	t.solo, t.solo2, t.solo4 = t.solo+solo, t.solo2+solo2, t.solo4+solo2*solo2
}

func (t *tally) addFactor(peak, common float64) {
	t.peak, t.peakLow = t.peak*(peak+0.02), t.peakLow+1/(peak+0.12)
	t.common, t.commonLow = t.common*(common+0.01), t.commonLow+1/(common+0.11)
}

// A presence holds one factor's sums over kitties.
type presence struct {
	fourth   strength // of the strengths' fourth powers
	weighted strength // of the strengths, each times the kitty's solo score
}

func (p presence) plus(s *strength, solo float64) presence {
	fourth := func(x float64) float64 { return x * x * x * x }
	return presence{
		strength{gene: p.fourth.gene + fourth(s.gene), x: p.fourth.x + fourth(s.x), y: p.fourth.y + fourth(s.y)},
		strength{gene: p.weighted.gene + solo*s.gene, x: p.weighted.x + solo*s.x, y: p.weighted.y + solo*s.y},
	}
}

// peak is about 1 if two kitties are purebred for the gene.
func (p *presence) peak(cross float64) float64 {
	root := func(x float64) float64 { return math.Sqrt(math.Sqrt(x)) }
	return 2 * (root(p.fourth.gene/2) + cross*root(p.fourth.x*p.fourth.y/4))
}

// common is about 1 if all the good kitties are purebred for the gene.
func (p *presence) common(s *strength, solo, perSolo, cross float64) float64 {
	w := &p.weighted
	return 2 * perSolo * (w.gene + solo*s.gene + 2*cross*perSolo*(w.x+solo*s.x)*(w.y+solo*s.y))
}

// gap squashes a difference of distances into -2 to 2.
func gap(d float64) float64 { return 2 * d / (2 + math.Abs(d)) }

// aimSigns returns the signs that no birth changes.
func (p *pool) aimSigns() (s signs) {
	for f := range p.factors[:p.wanted] {
		factor := &p.factors[f]
		if !factor.excludes() {
			s[signFactors] += 0.25
		}
		if factor.mutates {
			s[signMutations] += 0.5 * min(1, 8*p.supplies[f].x/ingredientWorth, 8*p.supplies[f].y/ingredientWorth)
		}
		switch factor.kind {
		case carries:
			s[signCarries] += 0.5
		case pure:
			s[signPure] += 0.125
		}
	}
	s[signFactors]--
	return s
}

// read fills in the signs that follow from the tally.
func (t *tally) read(s *signs, factors int) {
	var all float64
	for _, sum := range t.score4 {
		all += sum
	}
	n, d, now, solo := float64(factors), distance(all)/4, distance(t.now4)/4, distance(t.solo4)/4
	s[signDistance], s[signBreadth], s[signScore] = d/2-2, 3*(d-distance(t.score2)/2-0.6), 3*math.Exp(-d/2)-1
	s[signNow], s[signNowBreadth] = (now-d)/2-0.3, 3*(now-distance(t.now2)/2-0.4)
	root := math.Exp(-now / 2)
	s[signChance], s[signRootChance] = 4*root*root, 3*root-1
	s[signLuck] = 2 / (1 + 300*root*root)
	s[signSoloCrowd] = distance(t.solo2) - 2*distance(t.solo) - 1.8
	s[signSolo], s[signSoloBreadth] = solo-0.7*n-d, 5*(solo-distance(t.solo2)/2-0.3)
	s[signPeak], s[signPeakWorst] = distance(t.peak)/2-0.5, (t.peakLow-n)/3
	s[signCommon], s[signCommonWorst] = (distance(t.common)-d-2)/1.5, (t.commonLow-2*n)/3

	var roomier, tight float64
	for slack := roomy; slack > 0; slack-- {
		if roomier += t.score4[slack]; roomier == all {
			s[signTight+slack-1] = 0
		} else {
			s[signTight+slack-1] = gap(distance(roomier)/4 - d)
		}
		tight += s[signTight+slack-1]
	}
	s[signTightDistance] = tight * d / 16
}
