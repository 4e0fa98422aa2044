// This file fits the value network by temporal-difference learning. cmd/plantrain runs it.

package policy

import (
	"math"
	"math/rand/v2"
	"slices"

	"cattery/kitty"
)

// An example is a state's features, and the births that turned out to be left.
type example struct {
	features features
	births   float64
}

// Train fits a network from nothing, on about so many births of chases that start from the states that newCase draws.
// It returns the Go source of the network as a value.
func Train(newCase func(*rand.Rand) *State, births int) string {
	const remembered, batch = 30000, 64
	rng := rand.New(rand.NewPCG(1, 0))
	l, c := newLearner(rng), New()
	c.network = &l.net
	var examples []example
	for done := 0; done < births; {
		if rng.IntN(500) == 0 {
			clear(c.samples)
		}
		fresh := play(c, newCase(rng), rng)
		examples, done = append(examples, fresh...), done+len(fresh)
		examples = examples[max(0, len(examples)-remembered):]
		for n := 0; n < len(fresh) && len(examples) > 500; n += 6 {
			for range batch {
				l.learn(&examples[rng.IntN(len(examples))])
			}
			l.step(0.002 * (1 - 0.9*float64(done)/float64(births)))
		}
	}
	return l.mean.source()
}

// play makes one chase, with a little noise in its choices.
//
// An example's births are the network's own estimate, corrected by how far each
// later look-ahead differed from the estimate before it. The look-ahead averages
// over kittens, so the luck of the chase is left out and few chases are needed.
func play(c *Policy, st *State, rng *rand.Rand) (examples []example) {
	const longest, noise, trust = 100, 0.002, 0.8
	var errors []float64 // of each example's estimate
	for id := kitty.ID(1 << 20); len(st.currentIndexes()) > 0 && !st.indexes[0].rung; id++ {
		c.list(st, st.indexes[0])
		c.weigh(st)
		options := c.options
		if len(options) == 0 {
			break
		}
		best := never
		for i := range options {
			best = min(best, options[i].births)
			options[i].cost += noise * math.Log(rng.ExpFloat64())
		}
		if len(examples) > 0 {
			errors = append(errors, best-examples[len(examples)-1].births)
		}
		o := slices.MinFunc(options, func(a, b option) int { return int(math.Copysign(1, a.cost-b.cost)) })
		// The network is fitted without cooldowns, so the parents do not rest. Adding the kitten leaves the pool as it is.
		st.Expect(Pregnancy{Matron: o.a.Kitty.Kitty, Sire: o.b.Kitty.Kitty})
		kitten := st.Deliver(id, rng)
		if len(examples) == longest || st.target.Matches(kitten.Genes) {
			break
		}
		var samples []*traitSample
		for _, g := range c.groups {
			born := newKittenKind(c.factors[g.first:g.end], kitten.Genes.Quad(g.Trait), 1)
			samples = append(samples, &traitSample{kinds: []kittenKind{born}})
		}
		c.sumPool(st.Goal, o.pairing)
		for _, s := range c.kittens(o.pairing, samples) {
			examples = append(examples, example{*s, max(1, c.network.births(s))})
			break
		}
	}
	examples = examples[:len(errors)]
	var later float64
	for i := range slices.Backward(examples) {
		later = errors[i] + trust*later
		examples[i].births = max(1, examples[i].births+later)
	}
	return examples
}
