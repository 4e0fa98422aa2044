// Package plan finds a way to a target over several generations, at a chosen trade between births and time.
//
// [Advise] gives the next moves in milliseconds: package policy says which pair to breed and when, and advice.go turns
// that into the moves for now. [Make] adds the figures, which come from simulated chases that follow the policy
// (simulate.go), and the steps, from the pedigree of one of them (route.go). docs/methods.md has the measured figures.
package plan

import (
	"cmp"
	"context"
	"slices"

	"cattery/genetics"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan/policy"
	"cattery/internal/progress"
	"cattery/kitty"
)

// A Pace is a trade between births and time. The zero Pace is Cheap.
type Pace string

// The paces.
const (
	Cheap  Pace = "cheap"
	Steady Pace = "steady"
	Fast   Pace = "fast"

	// Serial is for benchmarks: the fewest births, one after another, however long they take.
	Serial Pace = "serial"
)

// Paces are those that a user may choose, the slowest first.
var Paces = [...]Pace{Cheap, Steady, Fast}

var settings = map[Pace]*policy.Pace{Cheap: &policy.Cheap, Steady: &policy.Steady, Fast: &policy.Fast, Serial: &policy.Serial}

// A Request is a target and the kitties to reach it with.
type Request struct {
	Target  genetics.Target
	Catalog *genetics.Catalog // names the genes in filters; nil for the built-in one
	Pace    Pace

	Own      []kitty.Kitty // the user's kitties that may breed
	Market   []kitty.Kitty // strangers' kitties at auction
	Expected []Pregnancy   // the user's kittens on the way
	Booked   []kitty.ID    // kitties that are about to breed for something else

	MaxGeneration kitty.Optional[int] // no kitten may be above it
	Prices        breeding.Prices     // the fee is needed to weigh the Market
	Seed          uint64              // of the simulated chases; the advice does not depend on it

	Effort  float64 // the share of the usual simulation that is to go into the figures; 0 for [DefaultEffort]
	Route   bool    // also work out the steps
	Compare bool    // also work out the other paces
}

// DefaultEffort is the Effort of a request that names none. Only tests change it, before any of them runs: those of the
// commands and the page have no way to name an Effort, and no use for exact figures.
var DefaultEffort = 1.0

// A Pregnancy is a kitten on the way. It is due when the matron's wait ends.
type Pregnancy struct {
	Matron, Sire *kitty.Kitty
	Kitten       kitty.Optional[genetics.Genome] // if the chain has already fixed it
}

// A Parent is the matron or the sire of a move or a step.
type Parent struct {
	Kitty *kitty.Kitty  // nil for a kitten yet to be born
	Step  int           // then: the step that gives it, counting from 1
	Deal  breeding.Deal // "" if the user has it by then
	Price kitty.Wei     // of the deal
}

func parentOf(a *policy.Kitty) Parent {
	p := Parent{Kitty: a.Kitty}
	if a.Listing != nil && !a.Used {
		p.Deal, p.Price = breeding.Buy, a.Listing.Price
		if a.Listing.Hire {
			p.Deal = breeding.Hire
		}
	}
	return p
}

// A Plan is what to breed, and what the whole chase is likely to cost.
type Plan struct {
	Advice // with Keep cut down to the kitties that the simulated chases are likely to breed with
	Outlook
	Refused  []Parent  // listings that [Advise] takes and the plan does not, since its figures show no saving
	Shopping *Shopping // nil if the plan takes no listing

	// These need Request.Route and Request.Compare.
	Steps []Step    // one fixed route, parents before their kittens, beginning with Advice.Next
	Paces []Outlook // for each of [Paces] that reaches the target
}

// Make plans a chase. The same request gives the same plan, on any number of cores. The only error is the context's.
func Make(ctx context.Context, r Request) (Plan, error) {
	plan, err := newPlanner(&r).plan(ctx)
	if err == nil {
		progress.Report(ctx, planning, 100, 100)
	}
	return plan, err
}

// A planner works on one request.
type planner struct {
	*Request
	candidates []*kitty.Kitty // of the user's own
	market     *policy.Market
	policies   []*policy.Policy // one for each worker
	ids        []kitty.ID       // for simulated kittens
	budget     int              // the policy's work for one outlook

	done, expected float64 // for reports of progress, in outlooks
}

func newPlanner(r *Request) *planner {
	p := &planner{Request: r, policies: []*policy.Policy{policy.New()}}
	p.budget = int(cmp.Or(r.Effort, DefaultEffort) * workBudget)
	p.Catalog, p.Pace = cmp.Or(r.Catalog, genetics.Builtin()), cmp.Or(r.Pace, Cheap)
	goal := p.goal(p.Pace)
	p.candidates, p.market = goal.Candidates(r.Own), policy.NewMarket(goal, r.Market)
	return p
}

func (p *planner) goal(pace Pace) *policy.Goal {
	return policy.NewGoal(p.Target, p.MaxGeneration, *settings[pace], p.Prices)
}

// ownState returns the user's kitties and pregnancies as they stand.
func (p *planner) ownState(pace Pace) *policy.State {
	st := policy.NewState(p.goal(pace))
	for i, k := range p.candidates {
		st.Add(policy.NewKitty(k))
		if k.Wait() == 0 && slices.Contains(p.Booked, k.ID) {
			st.Rest(i)
		}
	}
	for _, e := range p.Expected {
		st.Expect(policy.Pregnancy{
			Matron: e.Matron, Sire: e.Sire, Kitten: e.Kitten, Due: max(e.Matron.Wait().Seconds(), 1), From: policy.Inherited,
		})
	}
	return st
}

// An opening is what chases start from.
type opening struct {
	policy.Opening
	pace   Pace
	market *policy.Market
}

// open decides what to take from a market.
func (p *planner) open(pace Pace, market *policy.Market) opening {
	if len(market.Listings) > 0 {
		p.findFreeIDs()
	}
	return opening{p.policies[0].Shop(p.ownState(pace), market, p.ids), pace, market}
}

func (p *planner) plan(ctx context.Context) (Plan, error) {
	start := p.open(p.Pace, p.market)
	plan := Plan{Advice: p.advise(start)}
	if !plan.Reachable {
		return plan, nil
	}
	p.expected = 1
	if p.Compare {
		p.expected = float64(len(Paces))
	}
	if len(start.Kitties) > len(p.candidates) {
		p.expected *= 1.5
	}

	v, err := p.judge(ctx, start)
	if err != nil {
		return Plan{}, err
	}
	if !p.arrives(v.trial) {
		return Plan{Advice: p.outOfReach()}, nil
	}
	if plan.Refused = v.refused; v.refused != nil {
		plan.Advice = p.advise(v.opening)
	}
	plan.Outlook, plan.Reason = p.outlook(v.trial), p.caveats(count(v.chases))
	plan.Keep = p.keep(plan.Advice, likelyParents(v.chases))
	if p.Route && plan.Next != nil {
		if plan.Steps, err = p.steps(ctx, v.opening, plan.Advice); err != nil {
			return Plan{}, err
		}
	}
	if p.Compare {
		if plan.Paces, err = p.comparePaces(ctx, v); err != nil {
			return Plan{}, err
		}
	}
	plan.Shopping, err = p.shopping(ctx, v)
	return plan, err
}

// likelyParents returns the kitties that breed in at least one chase in ten.
func likelyParents(chases []chase) (likely []*kitty.Kitty) {
	uses := map[*kitty.Kitty]int{}
	for _, c := range chases {
		for _, k := range c.used {
			if uses[k]++; uses[k] == (len(chases)+9)/10 {
				likely = append(likely, k)
			}
		}
	}
	return likely
}
