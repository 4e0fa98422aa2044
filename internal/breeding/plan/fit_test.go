package plan

import (
	"flag"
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

var fitBirths = flag.Int("fit", 0, "fit the network on so many simulated births, and write network_table.go")

// TestFit is the tool that writes network_table.go. It learns by temporal
// differences from chases on random cases, starting from nothing.
func TestFit(t *testing.T) {
	if *fitBirths == 0 {
		t.Skip("run with -fit BIRTHS to fit the network")
	}
	if err := os.WriteFile("network_table.go", tableOf(fit(testkit.RealKitties(t), *fitBirths), *fitBirths), 0o600); err != nil {
		t.Fatal(err)
	}
}

// A lesson is a herd's signs, and the births that turned out to be left.
type lesson struct {
	signs  signs
	births float64
}

func fit(kitties []cattery.Kitty, births int) *network {
	const remembered, batch = 30000, 64
	rng := rand.New(rand.NewPCG(1, 0))
	l, c := newLearner(rng), newChooser()
	c.network = &l.net
	var lessons []lesson
	for done := 0; done < births; {
		if rng.IntN(500) == 0 {
			clear(c.broods)
		}
		fresh := play(c, randomCase(rng, kitties), rng)
		lessons, done = append(lessons, fresh...), done+len(fresh)
		lessons = lessons[max(0, len(lessons)-remembered):]
		for n := 0; n < len(fresh) && len(lessons) > 500; n += 6 {
			for range batch {
				l.learn(&lessons[rng.IntN(len(lessons))])
			}
			l.step(0.002 * (1 - 0.9*float64(done)/float64(births)))
		}
	}
	return &l.mean
}

// play makes one chase, with a little chance in its choices.
//
// A lesson's births are the network's own estimate, corrected by how far each
// later look-ahead differed from the estimate before it. The look-ahead averages
// over kittens, so the luck of the chase is left out and few chases are needed.
func play(c *chooser, r *Request, rng *rand.Rand) (lessons []lesson) {
	const longest, noise, trust = 100, 0.002, 0.8
	h := newPlanner(r).own
	var errors []float64 // of each lesson's estimate
	for id := cattery.ID(1 << 20); len(h.look()) > 0 && !h.views[0].rung; id++ {
		options := c.weigh(h, h.views[0])
		if len(options) == 0 {
			break
		}
		best := never
		for i := range options {
			best = min(best, options[i].births)
			options[i].cost += noise * math.Log(rng.ExpFloat64())
		}
		if len(lessons) > 0 {
			errors = append(errors, best-lessons[len(lessons)-1].births)
		}
		o := slices.MinFunc(options, func(a, b option) int { return int(math.Copysign(1, a.cost-b.cost)) })
		kitten := newKitten(id, o.a.animal, o.b.animal, rng)
		if len(lessons) == longest || r.Target.Matches(kitten.Genes) {
			break
		}
		var broods []*brood
		for _, g := range c.groups {
			broods = append(broods, &brood{kinds: []kittenKind{newKittenKind(c.factors[g.first:g.end], kitten.Genes.Quad(g.trait), 1)}})
		}
		for _, s := range c.kittens(o.pairing, broods) {
			lessons = append(lessons, lesson{*s, max(1, c.network.births(s))})
			break
		}
		h.add(kitten)
	}
	lessons = lessons[:len(errors)]
	var later float64
	for i := range slices.Backward(lessons) {
		later = errors[i] + trust*later
		lessons[i].births = max(1, lessons[i].births+later)
	}
	return lessons
}

// randomCase draws a wallet, mostly of real kitties, and a target of genes that
// few of them carry or that they can mutate into.
func randomCase(rng *rand.Rand, kitties []cattery.Kitty) *Request {
	var r Request
	size := []int{6, 15, 40, 40, 40, 40, 40, 40, 150, 1500}[rng.IntN(10)]
	if rng.IntN(4) == 0 {
		r.Own = sample.Family(rng.Uint64(), size, max(4, size*3/4), []int{16, 20, 28}[rng.IntN(3)])
		if rng.IntN(3) > 0 {
			r.MaxGeneration = cattery.Known(2 + rng.IntN(5))
		}
	} else {
		step := 1 + rng.IntN(len(kitties)/size)
		for i := rng.IntN(len(kitties) - step*(size-1)); len(r.Own) < size; i += step {
			r.Own = append(r.Own, kitties[i])
		}
	}
	traits := []int{1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7, 9}[rng.IntN(23)]
	if r.MaxGeneration.Known {
		traits = min(traits, r.MaxGeneration.Value+2)
	}
	hidden := rng.IntN(5) == 0
	var words []string
	for _, t := range rng.Perm(int(genetics.Mouth) + 1)[:traits] {
		if g, ok := rareGene(rng, r.Own, genetics.Trait(t)); ok && hidden && traits <= 5 {
			words = append(words, []string{"", "", "carries:", "carries:", "pure:"}[rng.IntN(5)]+g.String())
		} else if ok {
			words = append(words, g.String())
		}
	}
	if len(words) == 0 {
		return randomCase(rng, kitties)
	}
	r.Target = target(strings.Join(words, " "))
	return &r
}

func rareGene(rng *rand.Rand, wallet []cattery.Kitty, t genetics.Trait) (genetics.Gene, bool) {
	var carriers [genetics.NumValues]int
	for i := range wallet {
		for v := range wallet[i].Genes.Quad(t).Values().All() {
			carriers[v]++
		}
	}
	for _, v := range rng.Perm(genetics.NumValues) {
		g := t.Gene(uint8(v))
		x, y, mutates := g.MutatesFrom()
		made := mutates && carriers[x.Value()] > 0 && carriers[y.Value()] > 0 && rng.IntN(3) == 0
		if made || carriers[v] > 0 && carriers[v] <= len(wallet)/3 {
			return g, true
		}
	}
	return genetics.Gene{}, false
}
