package plan

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"cattery"
	"cattery/genetics"
	"cattery/internal/sample"
	"cattery/internal/testkit"
)

var (
	fitBirths = flag.Int("fit", 0, "refit the network on so many simulated births")
	fitOutput = flag.String("fit-output", "network_table.go", "where -fit writes the network")
	fitRate   = flag.Float64("fit-rate", 0.003, "the step size of -fit")
)

// TestFit is the tool that writes network_table.go, by actor-critic policy
// gradient on random cases. It goes on from the present network, and does
// nothing without -fit.
func TestFit(t *testing.T) {
	if *fitBirths == 0 {
		t.Skip("run with -fit BIRTHS to refit the network")
	}
	rng := rand.New(rand.NewPCG(uint64(*fitBirths), 0))
	f := &fitter{rng: rng, real: testkit.RealKitties(t), chooser: newChooser(), actor: newLearner(rng), critic: newLearner(rng)}
	if fitted != (network{}) {
		f.actor.net = fitted
	}
	const warmUp = 40 // rounds in which only the critic learns
	mean := f.actor.net
	for round, births := 0, 0; births < *fitBirths; round++ {
		for due := births + 1000; births < due; {
			births += f.learn(f.play(f.randomCase()))
		}
		f.critic.step(0.01 / math.Sqrt(1+float64(round)/100))
		if rate := *fitRate * (1 - 0.7*float64(births)/float64(*fitBirths)); round < warmUp {
			f.actor.step(0)
		} else {
			f.actor.step(rate)
		}
		// The steps are noisy, and their running mean is the better network.
		share := 1 / (1 + float64(round)/8)
		for i, w := range weightsOf(&mean) {
			*w += share * (*f.actor.weights[i] - *w)
		}
		if round%50 == 0 || births >= *fitBirths {
			t.Logf("%d births", births)
			if err := os.WriteFile(*fitOutput, tableOf(&mean), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

type fitter struct {
	rng           *rand.Rand
	real          []cattery.Kitty
	chooser       *chooser
	actor, critic *learner
}

// randomCase draws a wallet, mostly of real kitties, and a target of genes that
// few of them carry.
func (f *fitter) randomCase() *Request {
	var r Request
	size := []int{15, 40, 40, 40, 40, 40, 150}[f.rng.IntN(7)]
	if f.rng.IntN(6) == 0 {
		r.Own = sample.Family(f.rng.Uint64(), size, size/2, 18)
		if f.rng.IntN(2) == 0 {
			r.MaxGeneration = cattery.Known(3 + f.rng.IntN(5))
		}
	}
	for len(r.Own) < size {
		k := f.real[f.rng.IntN(len(f.real))]
		if !slices.ContainsFunc(r.Own, func(o cattery.Kitty) bool { return o.ID == k.ID }) {
			r.Own = append(r.Own, k)
		}
	}
	var words []string
	for _, t := range f.rng.Perm(9)[:[]int{1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7}[f.rng.IntN(14)]] {
		var carriers [genetics.NumValues]int
		for i := range r.Own {
			for v := range r.Own[i].Genes.Quad(genetics.Trait(t)).Values().All() {
				carriers[v]++
			}
		}
		for _, v := range f.rng.Perm(genetics.NumValues) {
			g := genetics.Trait(t).Gene(uint8(v))
			x, y, mutates := g.MutatesFrom()
			made := mutates && carriers[x.Value()] > 1 && carriers[y.Value()] > 1 && f.rng.IntN(4) == 0
			if made || carriers[v] > 0 && carriers[v] < size*2/5 {
				prefix := ""
				if n := f.rng.IntN(40); n == 0 {
					prefix = "pure:"
				} else if n < 3 {
					prefix = "carries:"
				}
				words = append(words, prefix+g.String())
				break
			}
		}
	}
	if len(words) == 0 {
		return f.randomCase()
	}
	r.Target = testkit.Must(genetics.Builtin().ParseTarget(strings.Join(words, " ")))
	return &r
}

// A move is one birth of a chase that explores.
type move struct {
	options []option
	shares  []float64 // how likely each option was to be taken
	taken   int
	state   *signs // of the option that the look-ahead liked best
	left    float64
}

const temperature = 0.3

// play returns the moves of one chase, and the births that were left after the last.
func (f *fitter) play(r *Request) (moves []move, left float64) {
	h, c := newPlanner(r).own, f.chooser
	if f.rng.IntN(20000) == 0 {
		clear(c.broods)
	}
	for id := cattery.ID(1 << 20); ; id++ {
		m := move{options: slices.Clone(c.weigh(h))}
		if len(m.options) == 0 {
			return nil, 0
		}
		costs, total := make([]float64, len(m.options)), 0.0
		plain := 0
		for i := range m.options {
			costs[i] = m.options[i].cost + f.actor.net.apply(&m.options[i].signs)
			if m.options[i].cost < m.options[plain].cost {
				plain = i
			}
		}
		for _, cost := range costs {
			m.shares = append(m.shares, math.Exp((slices.Min(costs)-cost)/temperature))
			total += m.shares[len(m.shares)-1]
		}
		draw := f.rng.Float64()
		for i := range m.shares {
			if m.shares[i] /= total; draw >= 0 {
				m.taken, draw = i, draw-m.shares[i]
			}
		}
		m.state = &m.options[plain].signs
		m.left = 20 * math.Exp(m.state[signEstimate]+f.critic.net.apply(m.state))
		if id == 1<<20+120 {
			return moves, m.left
		}
		if !c.rung { // what is left after a rung is not in the signs
			moves = append(moves, m)
		}
		pair := m.options[m.taken].pair
		kitten := newKitten(id, &h.animals[pair[0]], &h.animals[pair[1]], f.rng)
		if h.add(kitten); r.Target.Matches(kitten.Genes) {
			return moves, 0
		}
	}
}

// learn adds a chase's gradients, and returns its births.
func (f *fitter) learn(moves []move, left float64) int {
	const actorTrust, criticTrust = 0.6, 0.9 // how much each goes by later births, against the critic
	var regret, miss float64                 // births beyond the critic's estimate
	for _, m := range slices.Backward(moves) {
		surprise := 1 + left - m.left
		regret, miss, left = surprise+actorTrust*regret, surprise+criticTrust*miss, m.left
		f.critic.add(m.state, -miss/(m.left+5))
		for i := range m.options {
			slope := m.shares[i]
			if i == m.taken {
				slope--
			}
			if math.Abs(slope) > 1e-3 {
				f.actor.add(&m.options[i].signs, slope*max(-1, min(1, regret/(m.left+5))))
			}
		}
	}
	return len(moves) + 1
}

// A learner is a network that descends its gradient by the Adam rule.
type learner struct {
	net, gradient   network
	weights, slopes []*float64
	speed, spread   []float64
	steps           float64
}

func newLearner(rng *rand.Rand) *learner {
	l := &learner{}
	for u := range l.net {
		for i := range l.net[u].in {
			l.net[u].in[i] = rng.NormFloat64() * 0.1
		}
	}
	l.weights, l.slopes = weightsOf(&l.net), weightsOf(&l.gradient)
	l.speed, l.spread = make([]float64, len(l.weights)), make([]float64, len(l.weights))
	return l
}

func weightsOf(n *network) (weights []*float64) {
	for u := range n {
		weights = append(weights, &n[u].out, &n[u].bias)
		for i := range n[u].in {
			weights = append(weights, &n[u].in[i])
		}
	}
	return weights
}

// add notes that the loss rises by slope with the network's output for s.
func (l *learner) add(s *signs, slope float64) {
	for u := range l.net {
		x, g := l.net[u].sum(s), &l.gradient[u]
		g.out += slope * activate(x)
		inner := slope * l.net[u].out / ((1 + x*x) * math.Sqrt(1+x*x))
		g.bias += inner
		for i := range s {
			g.in[i] += inner * s[i]
		}
	}
}

func (l *learner) step(rate float64) {
	l.steps++
	for i, w := range l.weights {
		slope := *l.slopes[i]
		l.speed[i] += 0.1 * (slope - l.speed[i])
		l.spread[i] += max(0.01, 1/l.steps) * (slope*slope - l.spread[i])
		*w -= rate * (l.speed[i]/(math.Sqrt(l.spread[i])+1e-9) + 0.02**w)
	}
	l.gradient = network{}
}

func tableOf(n *network) []byte {
	var b bytes.Buffer
	b.WriteString("// Code generated by \"go test -run TestFit -fit BIRTHS\". DO NOT EDIT.\n\npackage plan\n\nvar fitted = network{\n")
	for u := range n {
		fmt.Fprintf(&b, "{out: %.4f, bias: %.4f, in: signs{", n[u].out, n[u].bias)
		for i, w := range n[u].in {
			if i%11 == 0 {
				b.WriteString("\n")
			}
			fmt.Fprintf(&b, "%.4f, ", w)
		}
		b.WriteString("\n}},\n")
	}
	b.WriteString("}\n")
	return testkit.Must(format.Source(b.Bytes()))
}
