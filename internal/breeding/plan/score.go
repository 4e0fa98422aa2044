package plan

import (
	"math"

	"cattery/genetics"
)

// A pair's score is a smoothed chance of the aim: a product of factors, one for
// each thing wanted. A factor is near the true chance where that is high. Where
// it is low the factor is higher, because selection can bring a hidden gene
// forward and the rest of the herd can supply a gene that both parents lack.
// The pair's distance is the negative logarithm of its score.
//
// The constants in this file are no odds of the game. They were chosen for few
// births in simulated chases.

// slotWorth is what a wanted gene in each slot of one parent adds to a factor.
var slotWorth = [genetics.NumSlots]float64{0.28, 0.14, 0.055, 0.025}

// pureWorth is the same for filling each slot of a purebred (the rows). Genes
// drift between neighbouring slots.
var pureWorth = [genetics.NumSlots][genetics.NumSlots]float64{
	{0.33, 0.11, 0.04, 0.02},
	{0.12, 0.26, 0.09, 0.03},
	{0.03, 0.11, 0.27, 0.09},
	{0.01, 0.04, 0.12, 0.33},
}

const (
	richFloor       = 0.04 // a factor for parents without the gene, if the herd is rich in it
	ingredientWorth = 0.06 // of one ingredient without the other, against having both
	plainMate       = 0.06 // what a mate is taken to add when a kitty is ranked alone
)

// frontChance is the true chance that a kitten shows the gene in each slot of a
// parent, mutations aside.
var frontChance = func() (chances [genetics.NumSlots]float64) {
	shown := genetics.Shows(genetics.Quad{0, 2, 4, 6}, purebred(8))
	for slot := range chances {
		chances[slot] = shown[2*slot].Float64()
	}
	return chances
}()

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
		for slot := genetics.H1; w.kind == pure && slot <= genetics.H3; slot++ {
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
		case !f.values.Has(v):
		case f.kind == shows:
			s.gene += slotWorth[slot]
			s.now += frontChance[slot]
		case f.kind == pure:
			s.gene += pureWorth[f.slot][slot]
		case f.shared && slot == int(genetics.Primary):
			s.gene += 0.12
		default:
			s.gene += 0.75 * (0.55 - s.gene) // a further copy adds less
		}
	}
	if f.kind != shows {
		s.now = s.gene
	}
	return s
}

// alone returns what a strength is worth with no mate in mind.
func (f *factor) alone(s strength) float64 { return s.gene + mutationRate(f.mutant)*(s.x+s.y)/2 }

// A supply is what the herd as a whole adds to one factor.
type supply struct {
	level float64 // of the gene in its best carriers; 1 if they are purebred
	floor float64
	cross float64 // for each product of ingredients
	x, y  float64 // for an ingredient alone, given how much there is of the other
}

// supplyOf takes the strengths of the herd's best carriers. The floor sinks
// steeply with them, which makes the policy attend to scarce genes first.
func (f *factor) supplyOf(best strength) supply {
	var s supply
	if f.mutates {
		s.cross = 4 * mutationRate(f.mutant) // a purebred's strength is a half
		s.x, s.y = ingredientWorth*s.cross*best.y, ingredientWorth*s.cross*best.x
	}
	s.level = 2*(best.gene+s.cross*best.x*best.y) + 0.01
	s.floor = richFloor * s.level * s.level
	return s
}

// An offer is a factor with one parent filled in.
type offer struct{ base, x, y float64 }

func (s supply) offer(a strength) offer {
	return offer{s.floor + a.gene + a.x*s.x + a.y*s.y, s.x + s.cross*a.y, s.y + s.cross*a.x}
}

func (o offer) with(b strength) float64 { return o.base + b.gene + b.x*o.x + b.y*o.y }

// blend returns the strength of a good kitten of two parents, which takes mostly
// after the better one.
func (s supply) blend(a, b strength) strength {
	lean := func(a, b float64) float64 {
		if a < b {
			a, b = b, a
		}
		return 0.9*a + 0.1*b
	}
	return strength{gene: lean(a.gene, b.gene) + s.cross*(a.x*b.y+a.y*b.x)/2, x: lean(a.x, b.x), y: lean(a.y, b.y)}
}

// The distances of sample kittens are added up as whole numbers of ticks.
const (
	ticksPerUnit = 64
	tickShift    = 52 - 6 // the table is indexed by a float's exponent and six more bits
)

var tickTable = func() (table [16 << 6]uint16) {
	for i := range table {
		table[i] = uint16(-ticksPerUnit*math.Log(math.Float64frombits(math.Float64bits(1)-uint64(i)<<tickShift)) + 0.5)
	}
	return table
}()

// ticks returns the distance of one factor.
func ticks(factor float64) uint64 {
	i := (int64(math.Float64bits(1)) - int64(math.Float64bits(factor))) >> tickShift
	return uint64(tickTable[min(max(i, 0), int64(len(tickTable)-1))])
}

// distance returns the distance of a score; a score of 0 is very far.
func distance(score float64) float64 { return -math.Log(score + 1e-300) }

// Slack is how many generations may follow a pair's kitten, counted up to roomy.
const roomy = 2

// birthsFrom estimates the births to the aim from a pair at the given distance.
// With generations to spare, selection makes them grow only in step with the
// distance. With none, it is down to luck.
func birthsFrom(distance float64, slack int) float64 {
	births := 5.8*distance - 1.5
	if births < 1+distance {
		births = 1 + distance
	}
	switch slack {
	case 0:
		return max(births, math.Exp(min(distance, 5))*max(1, distance-4))
	case 1:
		return births * (1 + 0.04*distance)
	}
	return births
}
