// This file simulates whole chases, event by event, and sums up what they cost.

package plan

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cattery/internal/breeding/plan/policy"
	"cattery/internal/progress"
	"cattery/kitty"
)

// The effort that goes into an outlook is counted in the policy's work, never in time, so that a plan does not depend on
// the machine.
const (
	workBudget = 80_000 // for all the chases of one outlook, give or take a batch
	chaseWork  = 25_000 // at which one chase is cut off
	maxBirths  = 1500   // likewise
	maxChases  = 1008
	batchSize  = 4
)

// An ending is how a chase ended.
type ending int

const (
	reached ending = iota
	cutOff
	deadEnd
	endings
)

// A chase is one simulated pursuit of the target.
type chase struct {
	ending   ending
	births   int // pregnancies that it started
	wei      float64
	seconds  float64
	work     int
	used     []*kitty.Kitty // those that it bred with, its own kittens aside
	pedigree []birth        // of the kitten that met the target
}

func count(chases []chase) (tally [endings]int) {
	for _, c := range chases {
		tally[c.ending]++
	}
	return tally
}

// arrives reports whether the chases show the target to be within reach.
func (p *planner) arrives(chases []chase) bool {
	tally := count(chases)
	return tally[reached] > 0 || tally[cutOff] > 0 && !p.MaxGeneration.Known
}

// maxPregnancies bounds the kittens that a chase has on the way, besides those that it began with.
const maxPregnancies = 16

// next chooses the next pair. If there is none, and no kitten to wait for, it turns to the market.
func (o *opening) next(st *policy.State, choose func(*policy.State) (policy.Choice, bool)) (policy.Choice, bool) {
	for len(st.Pregnancies) < len(o.Pregnancies)+maxPregnancies {
		choice, ok := choose(st)
		if ok || len(st.Pregnancies) > 0 || !o.market.Restock(st, o.OnlyNeeded) && !o.market.AddStranger(st) {
			return choice, ok
		}
	}
	return policy.Choice{}, false
}

// chase follows the policy until the target is born. At each moment it breeds the pairs that the policy names, and then
// moves the clock on to the next birth, or to the moment that the policy waits for.
func (p *planner) chase(ctx context.Context, c *policy.Policy, from opening, rng *rand.Rand) (result chase, err error) {
	st, workBefore, born := from.Clone(), c.Work, 0
	for {
		if err := ctx.Err(); err != nil {
			return chase{}, err
		}
		result.seconds, result.work = st.Now, 1+c.Work-workBefore
		if result.births == maxBirths || result.work > chaseWork {
			result.ending = cutOff
			return result, nil
		}
		due := math.Inf(1)
		if len(st.Pregnancies) > 0 {
			due = st.Pregnancies[0].Due
		}
		if due > st.Now {
			choice, ok := from.next(st, c.ChooseNow)
			switch {
			case ok && choice.At <= st.Now:
				result.breed(st, choice.Pair)
				continue
			case ok && choice.At < due:
				st.Now = choice.At
				continue
			case len(st.Pregnancies) == 0:
				result.ending = deadEnd
				return result, nil
			}
		}
		kitten := st.Deliver(p.ids[born], rng)
		born++
		if p.Target.Matches(kitten.Genes) {
			result.seconds, result.pedigree = st.Now, pedigreeOf(st, len(st.Kitties)-1)
			return result, nil
		}
		if kitten.From != policy.Inherited && st.Kitties[kitten.From[1]].ForHire() {
			from.market.Restock(st, from.OnlyNeeded)
		}
	}
}

func (c *chase) breed(st *policy.State, pair [2]int) {
	for _, i := range pair {
		if a := &st.Kitties[i]; !a.Used && !a.Born {
			c.used = append(c.used, a.Kitty)
		}
	}
	c.births, c.wei = c.births+1, c.wei+st.Breed(pair)
}

// findFreeIDs finds ids for a chase's kittens that make them nobody's kin. As in the game, they come after the highest
// id, if there is room.
func (p *planner) findFreeIDs() {
	if p.ids != nil {
		return
	}
	used := []kitty.ID{0}
	note := func(k *kitty.Kitty) { used = append(used, k.ID, k.Parents.Value.Matron, k.Parents.Value.Sire) }
	for _, k := range p.candidates {
		note(k)
	}
	for i := range p.Market {
		note(&p.Market[i])
	}
	for _, e := range p.Expected {
		note(e.Matron)
		note(e.Sire)
	}
	slices.Sort(used)
	for id := used[len(used)-1]; len(p.ids) < maxBirths+len(p.Expected); id++ {
		if _, taken := slices.BinarySearch(used, id); !taken {
			p.ids = append(p.ids, id)
		}
	}
}

// simulate runs n chases on all cores. Each has its own stream of random numbers, counted from first.
func (p *planner) simulate(ctx context.Context, from opening, first uint64, n int) ([]chase, error) {
	p.findFreeIDs()
	for len(p.policies) < min(runtime.GOMAXPROCS(0), batchSize) {
		p.policies = append(p.policies, policy.New())
	}
	from.HasAim() // This builds the indexes once, and not in every clone.
	chases := make([]chase, n)
	var taken atomic.Int64
	var workers errgroup.Group
	for _, c := range p.policies {
		workers.Go(func() (err error) {
			for i := taken.Add(1) - 1; i < int64(n) && err == nil; i = taken.Add(1) - 1 {
				chases[i], err = p.chase(ctx, c, from, rand.New(rand.NewPCG(p.Seed, first+uint64(i))))
			}
			return err
		})
	}
	return chases, workers.Wait()
}

// estimate simulates as many chases as a share of the budget allows.
func (p *planner) estimate(ctx context.Context, from opening, share float64) ([]chase, error) {
	var chases []chase
	for work, done := 0, 0.0; done < 1; {
		batch, err := p.simulate(ctx, from, uint64(len(chases)), batchSize)
		if err != nil {
			return nil, err
		}
		for _, c := range batch {
			work += c.work
		}
		chases = append(chases, batch...)
		done = max(float64(work)/float64(p.budget), float64(len(chases))/maxChases) / share
		p.progress.show(ctx, share*min(done, 1))
	}
	p.progress.done += share
	return chases, nil
}

// A Spread sums up the simulated chases.
type Spread struct{ Mean, Median, P90 float64 }

// An Outlook is what the whole chase is likely to take, for a user who follows the advice at every birth. It counts the
// pregnancies that are still to be started, whether or not the target comes before they end.
type Outlook struct {
	Pace            Pace
	Births, Seconds Spread
	Ether           Spread // with prices at auction, and gas if its price is known; zero if the fee is unknown

	Samples      []int     // the births of each simulated chase
	EtherSamples []float64 // the cost of each, which is infinite if it did not arrive
	Unfinished   int       // chases that were cut off, or came to a dead end
}

func (p *planner) outlook(from opening, chases []chase) Outlook {
	o := Outlook{Pace: from.pace, Unfinished: len(chases) - count(chases)[reached]}
	var births, ether, seconds []float64
	for _, c := range chases {
		if c.ending != deadEnd {
			o.Samples, births = append(o.Samples, c.births), append(births, float64(c.births))
			ether, seconds = append(ether, c.wei/1e18), append(seconds, c.seconds)
		}
	}
	// A cheap chase never takes an option that is expected to cost more than the likeliest pair on its own.
	ceiling := policy.Estimate{SingleBirths: math.Inf(1), SingleWei: math.Inf(1)}
	if from.pace == Cheap {
		ceiling = p.policies[0].Estimate(from.State)
	}
	o.Births, o.Seconds = spreadOf(births, ceiling.SingleBirths), spreadOf(seconds, math.Inf(1))
	if p.Prices.Fee.Known {
		o.Ether = spreadOf(ether, ceiling.SingleWei/1e18)
		for _, c := range chases {
			if c.ending != reached {
				c.wei = math.Inf(1)
			}
			o.EtherSamples = append(o.EtherSamples, c.wei/1e18)
		}
	}
	return o
}

// spreadOf sums up a sample whose true mean should be at most the ceiling. A mean that is above it by no more than
// sampling can explain, three standard errors, is given as the ceiling.
func spreadOf(sample []float64, ceiling float64) Spread {
	values, n := slices.Sorted(slices.Values(sample)), float64(len(sample))
	var mean, variance float64
	for _, v := range values {
		mean += v
	}
	mean /= n
	for _, v := range values {
		variance += (v - mean) * (v - mean) / n
	}
	if mean-ceiling <= 3*math.Sqrt(variance/n) {
		mean = min(mean, ceiling)
	}
	return Spread{Mean: mean, Median: values[(len(values)-1)/2], P90: values[(9*len(values)-1)/10]}
}

// A progressMeter reports progress, in hundredths. It counts in outlooks.
type progressMeter struct {
	done, total float64
}

// planning names the planner's work in its reports.
const planning = "planning"

// show reports what is done, with a part of the outlook in hand.
func (m *progressMeter) show(ctx context.Context, part float64) {
	progress.Report(ctx, planning, int(99*(m.done+part)/m.total), 100)
}
