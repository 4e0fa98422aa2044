// This file simulates whole chases, and sums up what they cost.

package plan

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cattery"
	"cattery/internal/breeding/plan/policy"
)

// The work that goes into the estimates is counted in births, never in time, so
// that a plan does not depend on the machine.
const (
	maxBirths    = 1500 // in one chase
	birthsBudget = 7000 // in all the chases, give or take a batch
	maxChases    = 1008
	batchSize    = 12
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
	births   int
	prices   float64 // paid at auction, in ether
	seconds  float64
	pedigree []birth // of the kitten that met the target
}

func count(chases []chase) (tally [endings]int) {
	for _, c := range chases {
		tally[c.ending]++
	}
	return tally
}

// An opening is what chases start from.
type opening struct {
	state      *policy.State // with the listings that it may use
	onlyNeeded bool          // take no more from the market than the target needs
}

// next chooses the next pair, and turns to the market if there is none.
func (p *planner) next(c *policy.Policy, st *policy.State, onlyNeeded bool) (pair [2]int, ok bool) {
	for {
		if pair, ok = c.Choose(st); ok {
			return pair, true
		}
		if !p.market.Restock(st, onlyNeeded) && !p.market.AddStranger(st) {
			return pair, false
		}
	}
}

// chase follows the policy to its end, drawing each kitten with mixGenes. One
// birth follows another, since the policy waits to see each kitten.
func (p *planner) chase(ctx context.Context, c *policy.Policy, from opening, rng *rand.Rand) (chase, error) {
	st := from.state.Clone()
	var result chase
	for result.births < maxBirths {
		if err := ctx.Err(); err != nil {
			return chase{}, err
		}
		pair, ok := p.next(c, st, from.onlyNeeded)
		if !ok {
			result.ending = deadEnd
			return result, nil
		}
		matron, sire := &st.Kitties[pair[0]], &st.Kitties[pair[1]]
		begun := max(result.seconds, matron.ReadyAt, sire.ReadyAt)
		for _, a := range [...]*policy.Kitty{matron, sire} {
			a.ReadyAt = begun + a.CooldownIndex.Rest(p.SecondsPerBlock).Seconds()
			a.CooldownIndex = a.CooldownIndex.Next()
			if a.Listing != nil && !a.Paid {
				result.prices += a.Listing.Price.Ether()
				a.Paid = true
			}
		}
		result.seconds = matron.ReadyAt
		kitten, hired := policy.NewKitten(p.ids[result.births], matron, sire, rng), sire.ForHire()
		kitten.From = pair
		result.births++
		st.Add(kitten)
		if p.Target.Matches(kitten.Genes) {
			result.pedigree = pedigreeOf(st, len(st.Kitties)-1)
			return result, nil
		}
		if hired {
			st.SendHome(pair[1])
			p.market.Restock(st, from.onlyNeeded)
		}
	}
	result.ending = cutOff
	return result, nil
}

// freeIDs returns ids for a chase's kittens that make them nobody's kin. As in
// the game, they come after the highest id, if there is room.
func freeIDs(lists ...[]cattery.Kitty) []cattery.ID {
	var used []cattery.ID
	for _, kitties := range lists {
		for i := range kitties {
			k := &kitties[i]
			used = append(used, k.ID, k.Parents.Value.Matron, k.Parents.Value.Sire)
		}
	}
	used = append(used, 0)
	slices.Sort(used)
	var ids []cattery.ID
	for id := used[len(used)-1]; len(ids) < maxBirths; id++ {
		if _, taken := slices.BinarySearch(used, id); !taken {
			ids = append(ids, id)
		}
	}
	return ids
}

// simulate runs n chases on all cores. Each has its own stream of random
// numbers, counted from first.
func (p *planner) simulate(ctx context.Context, from opening, first uint64, n int) ([]chase, error) {
	if p.ids == nil {
		p.ids = freeIDs(p.Own, p.Market)
	}
	for len(p.policies) < min(runtime.GOMAXPROCS(0), batchSize) {
		p.policies = append(p.policies, policy.New())
	}
	from.state.HasAim() // This builds the indexes once, and not in every clone.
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

// estimate simulates as many chases as the budget allows.
func (p *planner) estimate(ctx context.Context, from opening) ([]chase, error) {
	var chases []chase
	for births := 0; births < p.budget && len(chases) < maxChases; {
		batch, err := p.simulate(ctx, from, uint64(len(chases)), batchSize)
		if err != nil {
			return nil, err
		}
		for _, c := range batch {
			births += c.births
		}
		chases = append(chases, batch...)
		p.progress.estimating(max(float64(births)/float64(p.budget), float64(len(chases))/maxChases))
	}
	return chases, nil
}

func (p *planner) summarise(plan *Plan, chases []chase) {
	var births, ether, seconds []float64
	for _, c := range chases {
		if c.ending != deadEnd {
			plan.Samples = append(plan.Samples, c.births)
			births, seconds = append(births, float64(c.births)), append(seconds, c.seconds)
			ether = append(ether, float64(c.births)*p.Fee.Value.Ether()+c.prices)
		}
	}
	plan.Births, plan.Seconds = spreadOf(births), spreadOf(seconds)
	if p.Fee.Known {
		plan.Ether = spreadOf(ether)
	}
}

func spreadOf(values []float64) Spread {
	slices.Sort(values)
	var sum float64
	for _, v := range values {
		sum += v
	}
	n := len(values)
	return Spread{Mean: sum / float64(n), Median: values[(n-1)/2], P90: values[(9*n-1)/10]}
}

// A progressMeter reports progress, in hundredths.
type progressMeter struct {
	report  func(done, total int)
	shopped float64 // the share that went to weighing the market
}

func (m *progressMeter) set(share float64) {
	if m.report != nil {
		m.report(int(100*share), 100)
	}
}

func (m *progressMeter) shopping(part float64) {
	m.shopped = 0.6 * part
	m.set(m.shopped)
}

func (m *progressMeter) estimating(part float64) { m.set(m.shopped + (0.95-m.shopped)*min(part, 1)) }

func (m *progressMeter) finish() { m.set(1) }
