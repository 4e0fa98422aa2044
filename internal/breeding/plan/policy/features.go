// This file turns a pool of kitties into the feature vector that the networks read.

package policy

import "math"

// features is the feature vector of a pool. Each feature is made of sums over the pool's pairs or kitties, so one more
// kitten is quickly taken into account. A sum of fourth powers stands for the best few, and comparing it with the sum
// of squares tells how many others are nearly as good.
type features [numFeatures]float64

// The features. A distance is the negative logarithm of a score (see score.go).
const (
	featureDistance    = iota // The distance of the best pairs.
	featureBreadth            // How many pairs score nearly as well as the best.
	featureScore              // The square root of the best pairs' score.
	featureNow                // How much further off the best pairs are if only the very next birth counts.
	featureNowBreadth         // How many pairs are nearly as good as the best for the very next birth.
	featureChance             // The chance that the best pairs meet the aim at the very next birth.
	featureRootChance         // The square root of that chance.
	featureLuck               // Near 1 if those pairs alone would take hundreds of births, and near 0 if they would take few.
	featureSolo               // How much further off the best kitties are with an average mate than with their best.
	featureSoloBreadth        // How many kitties are nearly as good as the best.
	featureSoloCrowd          // How many kitties are of any use.
	featurePeak               // How far the best carriers of each gene are from being purebred for it.
	featurePeakWorst          // The same, with more weight on the scarcest gene.
	featureCommon             // How rare each gene is among the good kitties, beyond what the distance says.
	featureCommonWorst        // How rare the scarcest genes are among the good kitties.

	featureFactors   // How many genes the aim asks for. A purebred counts as four.
	featureMutations // How many of them can come by a mutation.
	featureCarries   // How many of them may be hidden.
	featurePure      // How many of them belong to a purebred.

	featureTightDistance // The distance, weighted by how much the generation limit hurts.
	featureTight         // One for each slack from 1: how much worse the pairs are that have at least that slack.

	// Only the network of time reads the rest; see [Policy.withTime].
	featurePace   = featureTight + maxSlack
	featureLadder = featurePace + 1
	featureSlow   = featureLadder + 1
	featureCrowd  = featureSlow + 2*len(slowness{})
	numFeatures   = featureCrowd + 4
)

// scaling brings each feature to about -1 to 1: the network reads (value - centre) * scale.
var scaling = [numFeatures]struct{ centre, scale float64 }{
	featureDistance:      {4, 0.5},
	featureBreadth:       {0.6, 3},
	featureScore:         {1.0 / 3, 3},
	featureNow:           {0.6, 0.5},
	featureNowBreadth:    {0.4, 3},
	featureChance:        {0, 4},
	featureRootChance:    {1.0 / 3, 3},
	featureLuck:          {0, 2},
	featureSolo:          {0, 1},
	featureSoloBreadth:   {0.3, 5},
	featureSoloCrowd:     {1.8, 1},
	featurePeak:          {1, 0.5},
	featurePeakWorst:     {0, 1.0 / 3},
	featureCommon:        {2, 2.0 / 3},
	featureCommonWorst:   {0, 1.0 / 3},
	featureFactors:       {4, 0.25},
	featureMutations:     {0, 0.5},
	featureCarries:       {0, 0.5},
	featurePure:          {0, 0.125},
	featureTightDistance: {0, 1.0 / 16},
	featureTight:         {0, 1},
	featureTight + 1:     {0, 1},
	featureTight + 2:     {0, 1},
	featureTight + 3:     {0, 1},
}

// set stores a feature, scaled.
func (s *features) set(feature int, value float64) {
	s[feature] = (value - scaling[feature].centre) * scaling[feature].scale
}

func (s *features) add(t *features, weight float64) {
	for i, x := range t[:featurePace] {
		s[i] += weight * x
	}
}

// poolSums are the sums over pairs and over kitties. A digit in a name is the power that is summed.
type poolSums struct {
	now2, now4, score2 float64
	score4             [maxSlack + 1]float64 // by slack
	solo, solo2, solo4 float64
	peak, common       float64 // products over the factors
	peakLow, commonLow float64 // sums over the factors, of reciprocals
}

func (t *poolSums) addPair(m pairScore, slack int) usage {
	now2, score2 := m.now*m.now, m.score*m.score
	t.now2, t.now4, t.score2 = t.now2+now2, t.now4+now2*now2, t.score2+score2
	t.score4[slack] += score2 * score2
	return usage{score2 * score2, score2}
}

func (t *poolSums) usage() usage {
	u := usage{broad: t.score2}
	for _, sum := range t.score4 {
		u.best += sum
	}
	return u
}

func (t *poolSums) addKitty(solo float64) {
	solo2 := solo * solo
	t.solo, t.solo2, t.solo4 = t.solo+solo, t.solo2+solo2, t.solo4+solo2*solo2
}

func (t *poolSums) addFactor(peak, common float64) {
	t.peak, t.peakLow = t.peak*(peak+0.02), t.peakLow+1/(peak+0.12)
	t.common, t.commonLow = t.common*(common+0.01), t.commonLow+1/(common+0.11)
}

// geneSums are one factor's sums over kitties.
type geneSums struct {
	fourth   strength // of the strengths' fourth powers
	weighted strength // of the strengths, each times the kitty's solo score
}

func (p geneSums) plus(s *strength, solo float64) geneSums {
	return geneSums{
		strength{gene: p.fourth.gene + fourth(s.gene), x: p.fourth.x + fourth(s.x), y: p.fourth.y + fourth(s.y)},
		strength{gene: p.weighted.gene + solo*s.gene, x: p.weighted.x + solo*s.x, y: p.weighted.y + solo*s.y},
	}
}

func fourth(x float64) float64 { return x * x * x * x }

func fourthRoot(x float64) float64 { return math.Sqrt(math.Sqrt(x)) }

// peak is about 1 if two kitties are purebred for the gene.
func (p *geneSums) peak(cross float64) float64 {
	return 2 * (fourthRoot(p.fourth.gene/2) + cross*fourthRoot(p.fourth.x*p.fourth.y/4))
}

// common is about 1 if all the good kitties are purebred for the gene.
func (p *geneSums) common(s *strength, solo, perSolo, cross float64) float64 {
	w := &p.weighted
	return 2 * perSolo * (w.gene + solo*s.gene + 2*cross*perSolo*(w.x+solo*s.x)*(w.y+solo*s.y))
}

// squash brings a difference of distances into the range -2 to 2.
func squash(d float64) float64 { return 2 * d / (2 + math.Abs(d)) }

// aimFeatures returns the features that no birth changes.
func (p *pool) aimFeatures() (s features) {
	var genes, mutations float64
	var kinds [Pure + 1]float64
	for f := range p.factors[:p.wanted] {
		factor := &p.factors[f]
		if !factor.Excludes() {
			genes++
		}
		if factor.mutates {
			mutations += min(1, 8*p.supplies[f].x/ingredientWorth, 8*p.supplies[f].y/ingredientWorth)
		}
		kinds[factor.Kind]++
	}
	s.set(featureFactors, genes)
	s.set(featureMutations, mutations)
	s.set(featureCarries, kinds[Carries])
	s.set(featurePure, kinds[Pure])
	return s
}

// read fills in the features that follow from the sums.
func (t *poolSums) read(s *features, factors int) {
	all := t.usage().best
	n, d, now, solo := float64(factors), distance(all)/4, distance(t.now4)/4, distance(t.solo4)/4
	root, solo2 := math.Sqrt(fourthRoot(t.now4)), distance(t.solo2)
	s.set(featureDistance, d)
	s.set(featureBreadth, d-distance(t.score2)/2)
	s.set(featureScore, math.Sqrt(fourthRoot(all)))
	s.set(featureNow, now-d)
	s.set(featureNowBreadth, now-distance(t.now2)/2)
	s.set(featureChance, root*root)
	s.set(featureRootChance, root)
	s.set(featureLuck, 1/(1+300*root*root))
	s.set(featureSolo, solo-0.7*n-d)
	s.set(featureSoloBreadth, solo-solo2/2)
	s.set(featureSoloCrowd, solo2-2*distance(t.solo))
	s.set(featurePeak, distance(t.peak))
	s.set(featurePeakWorst, t.peakLow-n)
	s.set(featureCommon, distance(t.common)-d)
	s.set(featureCommonWorst, t.commonLow-2*n)

	var withSlack, tight float64
	for slack := maxSlack; slack > 0; slack-- {
		withSlack += t.score4[slack]
		worse := 0.0
		if withSlack != all {
			worse = squash(distance(withSlack)/4 - d)
		}
		s.set(featureTight+slack-1, worse)
		tight += worse
	}
	s.set(featureTightDistance, tight*d)
}
