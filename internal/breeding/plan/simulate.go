// This file simulates whole chases, event by event.

package plan

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cattery/genetics"
	"cattery/internal/breeding/plan/policy"
	"cattery/internal/progress"
	"cattery/kitty"
)

// The effort that goes into an outlook is counted in the policy's work, never in time, so that a plan does not depend on
// the machine.
const (
	workBudget = 18_000 // for all the chases of one outlook, give or take a batch
	chaseWork  = 20_000 // at which one chase is cut off
	maxBirths  = 1500   // likewise
	maxChases  = 200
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
	luck     policy.Remainder // what its kittens added, beyond what was to be expected of them
	work     int
	used     []*kitty.Kitty // those that it bred with, its own kittens aside
	pedigree []birth        // of the kitten that met the target
}

func count(chases []chase) (ended [endings]int) {
	for _, c := range chases {
		ended[c.ending]++
	}
	return ended
}

// A trial is an opening with the chases that have been simulated from it.
type trial struct {
	opening
	chases []chase
	work   int
}

// arrives reports whether the chases show the target to be within reach.
func (p *planner) arrives(t *trial) bool {
	ended := count(t.chases)
	return ended[reached] > 0 || ended[cutOff] > 0 && !p.MaxGeneration.Known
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

// A draw gives the kitten of a state's next birth.
type draw func(c *policy.Policy, st *policy.State, seed uint64) genetics.Genome

func fairDraw(_ *policy.Policy, st *policy.State, seed uint64) genetics.Genome { return st.Draw(seed) }

// siblings is how many kittens that a birth might have given are set against the one that it gave, to measure its luck.
const siblings = 6

// chase follows the policy until the target is born. At each moment it breeds the pairs that the policy names, and then
// moves the clock on to the next birth, or to the moment that the policy waits for.
func (p *planner) chase(ctx context.Context, c *policy.Policy, from opening, number int, draw draw) (result chase, err error) {
	st, workBefore, born := from.Clone(), c.Work, 0
	seed := rand.NewPCG(p.Seed, uint64(number)).Uint64()
	for {
		if err := ctx.Err(); err != nil {
			return chase{}, err
		}
		result.seconds, result.work = st.Now, 1+c.Work-workBefore
		if result.births == maxBirths || result.work > chaseWork {
			result.ending = cutOff
			return result, nil
		}
		if due := st.NextDue(); due > st.Now {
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
		var others [siblings]genetics.Genome
		for i := range others {
			others[i] = st.Draw(seed + 1 + uint64(i))
		}
		genes := draw(c, st, seed)
		result.luck.Add(c.Luck(st, genes, others[:]), 1)
		kitten := st.Deliver(p.ids[born], genes)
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

// firstFreeID is far above the game's ids, so that simulated kittens come after real ones, and have the same ids, and so
// the same luck, whatever the market holds.
const firstFreeID kitty.ID = 1 << 31

// findFreeIDs finds ids for a chase's kittens that make them nobody's kin.
func (p *planner) findFreeIDs() {
	if p.ids != nil {
		return
	}
	taken := map[kitty.ID]bool{}
	note := func(k *kitty.Kitty) {
		for _, id := range [...]kitty.ID{k.ID, k.Parents.Value.Matron, k.Parents.Value.Sire} {
			if id >= firstFreeID {
				taken[id] = true
			}
		}
	}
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
	for id := firstFreeID; len(p.ids) < maxBirths+len(p.Expected)+1; id++ {
		if !taken[id] {
			p.ids = append(p.ids, id)
		}
	}
}

// simulate runs n chases on all cores, numbered from first. Those of one number have the same random numbers, whatever
// the opening.
func (p *planner) simulate(ctx context.Context, from opening, first, n int, draw draw) ([]chase, error) {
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
				chases[i], err = p.chase(ctx, c, from, first+int(i), draw)
			}
			return err
		})
	}
	return chases, workers.Wait()
}

// extend simulates further chases until a trial has had a share of the budget.
func (p *planner) extend(ctx context.Context, t *trial, share float64) error {
	spent := func() float64 { return max(float64(t.work)/float64(p.budget), float64(len(t.chases))/maxChases) }
	for before := spent(); before < share; before = spent() {
		batch, err := p.simulate(ctx, t.opening, len(t.chases), batchSize, fairDraw)
		if err != nil {
			return err
		}
		for _, c := range batch {
			t.chases, t.work = append(t.chases, c), t.work+c.work
		}
		p.done += min(spent(), share) - before
		progress.Report(ctx, planning, int(99*min(p.done/p.expected, 1)), 100)
	}
	return nil
}

// planning names the planner's work in its reports of progress.
const planning = "planning"
