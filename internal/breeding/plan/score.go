package plan

import (
	"math"

	"cattery/genetics"
)

// A pair's score is a smoothed chance of the aim: a product of factors, one for
// each thing wanted. A factor is near the true chance where that is high. Where
// it is low the factor is higher, because selection can bring a hidden gene
// forward and the rest of the herd can supply a gene that both parents lack.

// weights are the policy's constants. They were fitted to minimise births in
// simulated chases of generated cases, and are no odds of the game.
type weights struct {
	slot       [genetics.NumSlots]float64 // the worth of a wanted gene in each slot of one parent
	absent     float64                    // a factor's floor, when the herd is rich in the gene
	scarcity   float64                    // how fast the floor sinks as the herd's supply does
	cross      float64                    // the worth of a mutation, against its true rate
	ingredient float64                    // the worth of one ingredient without the other
	solo       float64                    // the mate assumed when a kitty is ranked alone
	knee       float64                    // the -log score past which selection beats waiting for luck
	base       float64                    // births at a score of 1, less the last birth
	slope      float64                    // births for each unit of -log score past the knee
	bend       float64                    // and for its square
	unused     float64                    // births added for each good kitten that a pair already has
	litter     float64                    // and then for each of its kittens
	lean       float64                    // how far a kept kitten takes after the better parent
	rider      float64                    // births for each unit of -log score of a rung's riders
	second     float64
	own        float64
	tight      [2]float64
}

var tuned = weights{
	slot:   [...]float64{0.36, 0.115, 0.04, 0.015},
	absent: 0.03, scarcity: 0.5, cross: 1, ingredient: 0.1, solo: 0.15,
	knee: 1.8, base: 0.2, slope: 4, bend: 0.1, unused: 0.3, litter: 0.03, lean: 0.75, rider: 0.7,
	second: 0.1, own: 0.01, tight: [2]float64{2, 0.7},
}

// A strength is what one kitty brings to one factor: the gene itself, and each
// of the two ingredients that mutate into it.
type strength struct{ gene, x, y float64 }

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

// pureWorth is the worth of a gene in each slot (columns) for filling each slot
// of a purebred (rows). Genes drift between neighbouring slots.
var pureWorth = [genetics.NumSlots][genetics.NumSlots]float64{
	{0.35, 0.1, 0.035, 0.015},
	{0.12, 0.26, 0.09, 0.03},
	{0.03, 0.11, 0.27, 0.09},
	{0.01, 0.03, 0.12, 0.34},
}

func (f *factor) strength(q genetics.Quad) (s strength) {
	x, y, _ := f.mutant.MutatesFrom()
	for slot, v := range q {
		switch {
		case f.mutates && v == x.Value():
			s.x += tuned.slot[slot]
		case f.mutates && v == y.Value():
			s.y += tuned.slot[slot]
		case !f.values.Has(v):
		case f.kind == shows:
			s.gene += tuned.slot[slot]
		case f.kind == pure:
			s.gene += pureWorth[f.slot][slot]
		case f.shared && slot == int(genetics.Primary):
			s.gene += 0.12
		default:
			s.gene += 0.7 * (0.6 - s.gene) // a further copy adds less
		}
	}
	return s
}

// A supply is what the herd as a whole adds to one factor.
type supply struct {
	floor float64
	cross float64 // for each product of ingredients
	x, y  float64 // for an ingredient alone, given how much there is of the other
}

// supplyOf takes the strengths of the herd's best carriers.
func (f *factor) supplyOf(best strength) supply {
	var s supply
	if f.mutates {
		rate := 4 * mutationRate(f.mutant) // strengths are halves, and come in twos
		s.cross = tuned.cross * rate
		s.x, s.y = tuned.ingredient*rate*best.y, tuned.ingredient*rate*best.x
	}
	s.floor = tuned.absent * math.Pow(2*(best.gene+s.cross*best.x*best.y)+1e-3, tuned.scarcity)
	return s
}

// An offer is a factor with one parent filled in.
type offer struct{ base, x, y float64 }

func (s supply) offer(a strength) offer {
	return offer{s.floor + a.gene + a.x*s.x + a.y*s.y, s.x + s.cross*a.y, s.y + s.cross*a.x}
}

func (o offer) with(b strength) float64 { return o.base + b.gene + b.x*o.x + b.y*o.y }

// Slack is how many generations may follow a pair's kitten, counted up to roomy.
const roomy = 2

// The table of births is indexed by the leading bits of the score.
const (
	scoreShift = 52 - 6
	scoreSteps = 200 << 6
)

var birthsTable = newBirthsTable()

func newBirthsTable() *[roomy + 1][scoreSteps]float32 {
	var table [roomy + 1][scoreSteps]float32
	for slack := range table {
		// The fewer generations are left, the less selection can do.
		knee := tuned.knee
		if slack < roomy {
			knee += tuned.tight[slack]
		}
		atKnee := math.Exp(knee)
		steeper := atKnee / math.Exp(tuned.knee)
		for i := range table[slack] {
			d := -math.Log(math.Float64frombits(math.Float64bits(1) - uint64(i)<<scoreShift))
			births := atKnee + steeper*(d-knee)*(tuned.slope+tuned.bend*(d-knee))
			if d < knee {
				births = math.Exp(d)
			}
			table[slack][i] = float32(tuned.base + births)
		}
	}
	return &table
}

// birthsFrom estimates the births from a pair of the given score to the aim. It
// is 1/score for a good pair, and then grows only with the logarithm.
func birthsFrom(score float64, slack int) float64 {
	i := (int64(math.Float64bits(1)) - int64(math.Float64bits(score))) >> scoreShift
	return float64(birthsTable[slack][min(max(i, 0), scoreSteps-1)])
}
