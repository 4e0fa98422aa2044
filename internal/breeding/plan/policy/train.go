// This file fits the networks by temporal-difference learning. cmd/plantrain runs it.

package policy

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"cattery/kitty"
)

// An example is a pool's features, and what turned out to be left of the chase.
type example struct {
	features        features
	estimate, error float64
}

// Train goes on fitting the networks, on about so many births of chases from the states that newCase draws.
func Train(newCase func(*rand.Rand) *State, births int) (ofBirths, ofTime Network) {
	const remembered, batch, firstRate = 100_000, 64, 0.001
	rng, c := rand.New(rand.NewPCG(uint64(births), 0)), New()
	learners := [2]learner{{net: fittedBirths, mean: fittedBirths}, {net: fittedTime, mean: fittedTime}}
	c.births, c.time = &learners[0].mean, &learners[1].mean
	slopes := [2]func(*Network, *example) float64{ // An error counts for less in a long chase.
		func(n *Network, x *example) float64 {
			estimate := n.births(&x.features)
			return max(-0.5, min(0.5, (estimate-x.estimate-x.error)/(estimate+10)))
		},
		func(n *Network, x *example) float64 { return max(-5, 1-(x.estimate+x.error)/n.seconds(&x.features)) },
	}
	var examples [2][]example
	for done := 0; done < births; {
		if rng.IntN(500) == 0 {
			clear(c.samples)
		}
		played := play(c, newCase(rng), rng.Uint64())
		done += len(played[1])
		for i, fresh := range played {
			// Each estimate is also corrected by most of the errors that came after it.
			for later := len(fresh) - 1; later > 0; later-- {
				fresh[later-1].error += [...]float64{0.8, 0.9}[i] * fresh[later].error
			}
			all := append(examples[i], fresh...)
			examples[i] = all[max(0, len(all)-remembered):]
			for n := 0; n < len(fresh) && len(all) > remembered/10; n += 6 {
				for range batch {
					x := &examples[i][rng.IntN(len(examples[i]))]
					learners[i].learn(&x.features, slopes[i](&learners[i].net, x))
				}
				learners[i].step(firstRate * (1 - 0.95*float64(done)/float64(births)))
			}
		}
	}
	return learners[0].mean, learners[1].mean
}

// play makes one chase at the state's pace, and returns examples for the network of births and for that of time.
//
// An estimate of births, for the pool with a newborn in it, is set against the fewest births of the next look ahead, which
// averages over kittens and pays no heed to time. An estimate of time is set against the time to the next birth plus the
// next estimate, less that birth's luck. So chance is left out of both, and few chases are needed.
func play(c *Policy, st *State, seed uint64) (examples [2][]example) {
	const longest = 150
	for id := kitty.ID(1 << 22); len(examples[1]) < longest && st.HasAim(); id++ {
		c.survey(st, st.indexes[0])
		time, began := example{features: c.withTime(st, &c.present, nil), estimate: c.left.Seconds}, st.Now
		for choice, ok := c.ChooseNow(st); ok && choice.At < st.NextDue(); choice, ok = c.ChooseNow(st) {
			if choice.At == st.Now {
				st.Breed(choice.Pair)
			}
			st.Now = choice.At
		}
		if len(st.Pregnancies) == 0 {
			break
		}
		genes := st.Draw(seed)
		luck := c.Luck(st, genes, nil)
		parents, aim := parentsOf(&st.Pregnancies[0]), c.aimIndex
		born := c.after(parents, c.sampleOf(genes), 1, c.entranceFor(st, parents)).features
		st.Deliver(id, genes)
		time.error = st.Now - began - luck.Seconds - time.estimate
		if st.target.Matches(genes) || !st.HasAim() {
			examples[1] = append(examples[1], time)
			break
		}
		rested := *st
		rested.Now, rested.Pregnancies = math.MaxFloat64, nil
		c.list(&rested, st.indexes[0])
		if c.weigh(&rested); len(c.options) > 0 && aim == st.indexes[0] && !aim.rung {
			estimate := c.births.births(&born)
			best := slices.MinFunc(c.options, func(a, b option) int { return cmp.Compare(a.births, b.births) })
			examples[0] = append(examples[0], example{born, estimate, best.births - estimate})
		}
		c.survey(st, st.indexes[0])
		time.error += c.left.Seconds
		examples[1] = append(examples[1], time)
	}
	return examples
}
