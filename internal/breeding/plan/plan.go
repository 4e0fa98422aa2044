// Package plan finds a cheap way to a target over several generations.
//
// Package policy names the next pair. A plan's figures come from simulated chases that follow it (simulate.go), and its
// steps from the pedigree of one of them (route.go). docs/planning.md has the method in full.
package plan

import (
	"cmp"
	"context"
	"slices"
	"time"

	"cattery"
	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
)

// A Request is a target and the kitties to reach it with.
type Request struct {
	Target  genetics.Target
	Catalog *genetics.Catalog // names the genes in filters; nil for the built-in one

	Own    []cattery.Kitty // the user's kitties that may breed
	Market []cattery.Kitty // strangers' kitties at auction

	MaxGeneration cattery.Optional[int] // no kitten may be above it
	Seed          uint64                // of the simulated chases

	Fee             cattery.Optional[cattery.Wei] // for each birth; needed to weigh the Market
	SecondsPerBlock uint64                        // the contract's; 0 for the default
	Now             time.Time                     // sets the prices at auction

	Progress func(done, total int) // may be nil; never called concurrently
}

// A Parent is the matron or the sire of a step.
type Parent struct {
	Kitty *cattery.Kitty // nil for a kitten yet to be born
	Step  int            // then: the step that gives it, counting from 1
	Deal  breeding.Deal  // "" if the user has it by then
	Price cattery.Wei    // of the deal
}

// A Step is a pair to breed until a kitten passes a filter.
type Step struct {
	Matron, Sire Parent
	Keep         string // a filter for the kitten to wait for

	// Chance is that of Keep for each birth. It is exact if both parents exist,
	// and otherwise an average over the kittens that earlier steps may keep.
	Chance         float64
	ExpectedBirths float64
	Generation     int // of the kitten
}

// A Spread sums up the simulated chases.
type Spread struct{ Mean, Median, P90 float64 }

// A Plan is what to breed, and what the whole chase is likely to cost.
type Plan struct {
	Reachable bool
	Missing   []genetics.Gene // genes that it lacks: the target's, then those that mutate into them
	Reason    string          // why it is out of reach, or a caveat on a plan that is not; may be empty
	Have      []cattery.ID    // kitties that meet the target already; the plan is for one more

	// Steps are one fixed route, parents before their kittens. The first is the
	// pair to breed now. The last gives the target, unless no chase finished.
	Steps []Step

	// The whole chase, for a user who plans again after each birth. Ether
	// includes prices at auction, and is zero if the fee is unknown.
	Births, Ether, Seconds Spread

	Samples    []int // the births of each simulated chase
	Unfinished int   // chases that were cut off, or came to a dead end
}

// Make plans a chase. The same request gives the same plan, on any number of
// cores. The only error is the context's.
func Make(ctx context.Context, r Request) (Plan, error) { return newPlanner(&r).plan(ctx) }

func (p *planner) plan(ctx context.Context) (Plan, error) {
	var plan Plan
	for i := range p.Own {
		if p.Target.Matches(p.Own[i].Genes) {
			plan.Have = append(plan.Have, p.Own[i].ID)
		}
	}
	slices.Sort(plan.Have)

	start, first, ok, err := p.begin(ctx)
	if err != nil {
		return Plan{}, err
	}
	if !ok {
		p.explain(&plan)
		return plan, nil
	}
	chases, err := p.estimate(ctx, start)
	if err != nil {
		return Plan{}, err
	}
	tally := count(chases)
	if tally[reached] == 0 && (tally[cutOff] == 0 || p.MaxGeneration.Known) {
		p.explain(&plan)
		return plan, nil
	}

	plan.Reachable = true
	plan.Unfinished = len(chases) - tally[reached]
	plan.Reason = p.caveats(tally)
	p.summarise(&plan, chases)
	if plan.Steps, err = p.steps(ctx, start.state, first, chases); err != nil {
		return Plan{}, err
	}
	p.progress.finish()
	return plan, nil
}

// Next returns the pair of [Make]'s first step, without the estimates. It is not
// ok if there is no pair worth breeding. Some targets are shown to be out of
// reach only by the simulated chases, and for those it still names a pair.
func Next(ctx context.Context, r Request) (matron, sire Parent, ok bool, err error) {
	start, first, ok, err := newPlanner(&r).begin(ctx)
	if !ok {
		return Parent{}, Parent{}, false, err
	}
	return parentOf(&start.state.Kitties[first[0]]), parentOf(&start.state.Kitties[first[1]]), true, nil
}

func parentOf(a *policy.Kitty) Parent {
	p := Parent{Kitty: a.Kitty}
	if a.Listing != nil {
		p.Deal, p.Price = breeding.Buy, a.Listing.Price
		if a.Listing.Hire {
			p.Deal = breeding.Hire
		}
	}
	return p
}

// A planner works on one request.
type planner struct {
	*Request
	own      *policy.State
	market   *policy.Market
	policies []*policy.Policy // one for each worker
	ids      []cattery.ID     // for simulated kittens
	budget   int              // births to simulate for the estimates
	progress progressMeter
}

func newPlanner(r *Request) *planner {
	p := &planner{Request: r, own: policy.NewState(r.Target, r.MaxGeneration), budget: birthsBudget}
	p.policies = []*policy.Policy{policy.New()}
	p.Catalog = cmp.Or(r.Catalog, genetics.Builtin())
	p.progress.report = r.Progress

	// Ties go by place in the state, which must not depend on the caller's order.
	own := make([]*cattery.Kitty, len(r.Own))
	for i := range own {
		own[i] = &r.Own[i]
	}
	slices.SortStableFunc(own, func(a, b *cattery.Kitty) int { return cmp.Compare(a.ID, b.ID) })
	for _, k := range own {
		p.own.Add(policy.NewKitty(k))
	}
	p.market = policy.NewMarket(p.own, r.Market, r.Fee.Value, r.Now)
	return p
}

// begin decides what to take from the market, and chooses the first pair.
func (p *planner) begin(ctx context.Context) (start opening, first [2]int, ok bool, err error) {
	if err = ctx.Err(); err != nil {
		return start, first, false, err
	}
	if start, err = p.shop(ctx); err != nil {
		return start, first, false, err
	}
	first, ok = p.next(p.policies[0], start.state, start.onlyNeeded)
	return start, first, ok, nil
}
