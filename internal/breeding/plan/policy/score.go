// This file defines the score of a pair: its chance of the aim, smoothed so that hidden genes count.

package policy

import (
	"math"

	"cattery/genetics"
	"cattery/internal/breeding"
)

// A pair's score is a smoothed chance of the aim: a product of factors, one for
// each thing wanted. A factor is near the true chance where that is high. Where
// it is low the factor is higher, because selection can bring a hidden gene
// forward and the other kitties can supply a gene that both parents lack.
// The pair's distance is the negative logarithm of its score.
//
// The constants in this file are no odds of the game. They were chosen for few
// births in simulated chases.

// slotWorth is what a wanted gene in each slot of one parent adds to a factor.
var slotWorth = [genetics.NumSlots]float64{0.32, 0.12, 0.04, 0.02}

// pureWorth is the same for filling each slot of a purebred (the rows). Genes
// drift between neighbouring slots.
var pureWorth = [genetics.NumSlots][genetics.NumSlots]float64{
	{0.33, 0.11, 0.04, 0.02},
	{0.12, 0.26, 0.09, 0.03},
	{0.03, 0.11, 0.27, 0.09},
	{0.01, 0.04, 0.12, 0.33},
}

const (
	scoreFloor      = 0.04 // a factor for parents without the gene, if the other kitties are rich in it
	nowFloor        = 0.01 // the same, for the very next birth alone
	ingredientWorth = 0.06 // of one ingredient without the other, against having both
	averageMate     = 0.06 // what a mate is taken to add when a kitty is ranked alone
)

// A strength is what one kitty brings to one factor.
type strength struct {
	gene float64
	x, y float64 // the two ingredients that mutate into the gene
	now  float64 // like gene, but for the very next birth, without smoothing
}

// A factor is one term of the score. A purebred has one for each slot.
type factor struct {
	want
	slot genetics.Slot
}

func factorsOf(wants []want) []factor {
	var factors []factor
	for _, w := range wants {
		factors = append(factors, factor{want: w})
		for slot := genetics.H1; w.Kind == Pure && slot <= genetics.H3; slot++ {
			factors = append(factors, factor{w, slot})
		}
	}
	return factors
}

func (f *factor) strength(q genetics.Quad) (s strength) {
	x, y, _ := f.mutant.MutatesFrom()
	for slot, v := range q {
		switch {
		case f.mutates && v == x.Value():
			s.x += slotWorth[slot]
		case f.mutates && v == y.Value():
			s.y += slotWorth[slot]
		case !f.Values.Has(v):
		case f.Kind == Shows:
			s.gene += slotWorth[slot]
			s.now += breeding.PassOn(genetics.Slot(slot)).Float64()
		case f.Kind == Pure:
			s.gene += pureWorth[f.slot][slot]
		case f.shared && slot == int(genetics.Primary):
			s.gene += 0.12
		default:
			s.gene += 0.75 * (0.55 - s.gene) // a further copy adds less
		}
	}
	if f.Kind != Shows {
		s.now = s.gene
	}
	return s
}

// alone returns what a strength is worth with no mate in mind.
func (f *factor) alone(s strength) float64 { return s.gene + mutationRate(f.mutant)*(s.x+s.y)/2 }

// A supply is what all the kitties of a state add to one factor.
type supply struct {
	level    float64 // of the gene in its best carriers; 1 if they are purebred
	floor    float64
	nowFloor float64 // the floor for the very next birth
	cross    float64 // for each product of ingredients
	x, y     float64 // for an ingredient alone, given how much there is of the other
}

// supplyOf takes the strengths of a gene's best carriers. The floor sinks
// steeply with them, which makes the policy attend to scarce genes first.
func (f *factor) supplyOf(best strength) supply {
	var s supply
	if f.mutates {
		s.cross = 4 * mutationRate(f.mutant) // a purebred's strength is a half
		s.x, s.y = ingredientWorth*s.cross*best.y, ingredientWorth*s.cross*best.x
	}
	s.level = 2*(best.gene+s.cross*best.x*best.y) + 0.01
	s.floor, s.nowFloor = scoreFloor*s.level*s.level, nowFloor*s.level*s.level
	return s
}

// A halfFactor is a factor with one parent filled in.
type halfFactor struct{ gene, now, x, y float64 }

func (s supply) halfFactor(a strength) halfFactor {
	ingredients := a.x*s.x + a.y*s.y
	return halfFactor{
		gene: s.floor + a.gene + ingredients, now: s.nowFloor + a.now + ingredients/4,
		x: s.x + s.cross*a.y, y: s.y + s.cross*a.x,
	}
}

// A pairScore is a score, or one factor of it, beside the same for the very next birth alone.
type pairScore struct{ score, now float64 }

func (o *halfFactor) with(b *strength) pairScore {
	mutation := b.x*o.x + b.y*o.y
	return pairScore{o.gene + b.gene + mutation, o.now + b.now + mutation}
}

func (m pairScore) times(n pairScore) pairScore { return pairScore{m.score * n.score, m.now * n.now} }

func (m pairScore) weighted(w float64) pairScore { return pairScore{m.score * w, m.now * w} }

// distance returns the distance of a score; a score of 0 is very far.
func distance(score float64) float64 { return -math.Log(score + tiny) }

const tiny = 1e-300

// maxSlack bounds a pair's slack, which is how many generations may follow its kitten.
const maxSlack = 4
