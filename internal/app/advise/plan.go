// This file asks the planner for a way to a target over several generations.

package advise

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cattery/internal/app/session"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan"
	"cattery/internal/breeding/rank"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A PlanRequest asks for a way to a target over several generations.
type PlanRequest struct {
	Target session.Target
	Limits
	Pace    plan.Pace
	Seed    uint64
	Booked  []kitty.ID // kitties that are about to breed for something else
	Compare bool       // also work out the route and the other paces or, if the target is out of reach, what would help

	asked Question
}

// ParsePlan reads a target, limits, and the fields Pace and Seed. It asks for the comparisons.
func ParsePlan(reading *session.Reading, in hint.Input) (PlanRequest, error) {
	p := reading.Parser(in)
	r := PlanRequest{
		Target: p.Target(rank.MatchAll), Limits: parseLimits(p), Pace: session.Choice(p, hint.Pace, "plan at the pace", plan.Paces[:]...),
		Seed: p.Unsigned(hint.Seed), Compare: true, asked: NewQuestion("plan", in, slices.Concat(PlanFields, []hint.Field{hint.Pace, hint.Seed})),
	}
	return r, p.Err
}

// Moves say what to breed now, or what to wait for. They take no simulation.
type Moves struct {
	Reachable bool           `json:"reachable"`
	Target    string         `json:"target"`
	Missing   []session.Gene `json:"missing"`
	Reason    *string        `json:"reason"`
	Have      []kitty.ID     `json:"have"` // kitties that already meet the target

	Next        *Next      `json:"next"`
	Pace        plan.Pace  `json:"pace"`
	Now         []Move     `json:"now"`          // to breed at once; empty if it is better to wait
	WaitSeconds float64    `json:"wait_seconds"` // counted from the last sync
	WaitFor     *string    `json:"wait_for"`
	Keep        []kitty.ID `json:"keep"` // the user's kitties that the chase may breed with

	Awaited kitty.ID                  `json:"-"` // the kitty of WaitFor
	Fee     kitty.Optional[kitty.Wei] `json:"-"`
	WithGas bool                      `json:"-"` // the costs include gas
	Notes   hint.Notes                `json:"-"`
}

// A Plan is the moves, and what the whole chase will cost. The estimates are unknown if the target is out of reach.
type Plan struct {
	Moves
	ExpectedBirths kitty.Optional[float64] `json:"expected_births"`
	Births         *Spread[float64]        `json:"births"`
	Cost           *Spread[kitty.Wei]      `json:"cost_wei"`
	Seconds        *Spread[float64]        `json:"seconds"`
	Paces          []Outlook               `json:"paces"`
	Market         *MarketAdvice           `json:"market"` // null if the plan takes no listing
	Steps          []Step                  `json:"steps"`

	Outlook     Outlook    `json:"-"` // of the plan's own pace, as in Paces
	Ties        hint.Notes `json:"-"` // which of Paces cost the same, and which of those is the quickest
	Samples     []int      `json:"-"` // the births of each simulated chase
	CostSamples []float64  `json:"-"` // as [plan.Outlook.EtherSamples]
	WaysOut     hint.Notes `json:"-"` // what would bring a target within reach
}

// Next is the first pair of Now or, if it is better to wait, the pair that looks best for afterwards.
type Next struct {
	Matron kitty.ID `json:"matron"`
	Sire   kitty.ID `json:"sire"`
}

// A Move is a pair to breed now, and the kitten to hope for.
type Move struct {
	MatronID      kitty.ID                  `json:"matron"`
	SireID        kitty.ID                  `json:"sire"`
	Hope          string                    `json:"hope"` // such as "a kitten that shows dali"
	Keep          string                    `json:"keep"` // the same as a filter
	KeepChance    float64                   `json:"keep_chance"`
	Chance        float64                   `json:"chance"` // of the target
	Cost          kitty.Optional[kitty.Wei] `json:"cost_wei"`
	Deals         []Deal                    `json:"deals"`
	NeedsApproval bool                      `json:"needs_approval"`

	Matron Parent `json:"-"`
	Sire   Parent `json:"-"`
}

// A Step is one pair, bred until a kitten passes the filter Keep. A parent is
// a kitty by id, or the kitten of an earlier step.
type Step struct {
	Number         int                 `json:"step"`
	MatronID       *kitty.ID           `json:"matron"`
	SireID         *kitty.ID           `json:"sire"`
	MatronStep     *int                `json:"matron_step"`
	SireStep       *int                `json:"sire_step"`
	Keep           string              `json:"keep"`
	Chance         float64             `json:"chance"`
	ExpectedBirths float64             `json:"expected_births"`
	Generation     kitty.Optional[int] `json:"generation"`
	Deals          []Deal              `json:"deals"`
	NeedsApproval  bool                `json:"needs_approval"`
	Hope           string              `json:"hope"` // Keep in words

	Matron Parent `json:"-"`
	Sire   Parent `json:"-"`
}

// A Deal is a kitty to hire or buy.
type Deal struct {
	Deal  breeding.Deal `json:"deal"`
	Kitty kitty.ID      `json:"kitty"`
	Price kitty.Wei     `json:"price_wei"`
}

// A Parent is a kitty, or the kitten of an earlier step.
type Parent plan.Parent

func (p Parent) String() string {
	switch {
	case p.Kitty == nil:
		return fmt.Sprintf("the kitten of step %d", p.Step)
	case p.Deal != "":
		return fmt.Sprintf("%s (%s for %s)", p.Kitty.ID, p.Deal, display.Price(p.Price))
	case p.Kitty.Wait() > 0:
		return fmt.Sprintf("%s (%s)", p.Kitty.ID, display.State(p.Kitty))
	}
	return p.Kitty.ID.String()
}

// NextMoves gives the moves of [MakePlan] in milliseconds, without its figures. It names more kitties to keep, and calls
// a target reachable if only simulated chases would show that kinship or the generation limit bars the way.
func NextMoves(ctx context.Context, reading *session.Reading, r PlanRequest) (Moves, error) {
	request, s, err := r.forPlanner(ctx, reading)
	if err != nil {
		return Moves{}, err
	}
	advice, err := plan.Advise(ctx, request)
	return newMoves(reading, r, s, advice), err
}

// MakePlan plans a chase, and simulates it for its figures.
func MakePlan(ctx context.Context, reading *session.Reading, r PlanRequest) (Plan, error) {
	request, s, err := r.forPlanner(ctx, reading)
	if err != nil {
		return Plan{}, err
	}
	made, err := plan.Make(ctx, request)
	if err != nil {
		return Plan{}, err
	}
	p := Plan{
		Moves: newMoves(reading, r, s, made.Advice), Steps: []Step{}, Paces: []Outlook{},
		Samples: made.Samples, CostSamples: made.EtherSamples,
	}
	if !made.Reachable {
		if r.Compare {
			p.WaysOut, err = WaysToAPlan(ctx, reading, r.asked, p.Missing)
		}
		return p, err
	}
	p.setFigures(made, r.asked)
	for _, step := range made.Steps {
		p.Steps = append(p.Steps, newStep(step, p.Steps))
	}
	if slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Sire.Deal == breeding.Hire }) {
		p.Notes.Add(hireNote)
	}
	return p, nil
}

// forPlanner gathers the kitties and the pregnancies that a plan may count on.
func (r PlanRequest) forPlanner(ctx context.Context, reading *session.Reading) (plan.Request, stock, error) {
	s, err := readStock(reading, r.Limits)
	if err == nil {
		err = s.dropHeirs(reading, r.Target)
	}
	if err != nil {
		return plan.Request{}, s, err
	}
	if terms, _ := r.Target.Terms(); len(r.Target.Discoveries()) > 0 && len(terms) > 1 {
		s.notes.Add("the plan does not allow for this: a kitten on the way that shows the cattribute takes its jewel, " +
			"and that kitten's descendants can only inherit it")
	}
	expected, err := kittensOnTheWay(ctx, reading, s.own, &s.notes)
	if n := s.narrow(r.Only, func(*kitty.Kitty) bool { return true }); n > 0 {
		s.notes.Add("the filter rules out %s", display.Plural(n, "kitty"))
	}
	// A listing can be hired or bought only once, so one that is booked will not be there later.
	s.market = session.Where(s.market, func(k *kitty.Kitty) bool { return !slices.Contains(r.Booked, k.ID) })
	return plan.Request{
		Target: r.Target.Target, Catalog: reading.Catalog, Pace: r.Pace, Own: s.own, Market: s.market, Expected: expected,
		Booked: r.Booked, MaxGeneration: r.MaxGen, Prices: s.prices, Seed: r.Seed,
		Route: r.Compare, Compare: r.Compare,
	}, s, err
}

func newMoves(reading *session.Reading, r PlanRequest, s stock, advice plan.Advice) Moves {
	m := Moves{
		Reachable: advice.Reachable, Target: r.Target.Words, Missing: reading.Genes(advice.Missing),
		Reason: nullable.Of(advice.Reason), Have: append([]kitty.ID{}, advice.Have...),
		Pace: cmp.Or(r.Pace, plan.Cheap), Now: []Move{}, Keep: append([]kitty.ID{}, advice.Keep...),
		Fee: s.prices.Fee, WithGas: s.prices.GasPrice.Known, Notes: append(reading.TargetNotes(r.Target), s.notes...),
	}
	for _, g := range m.Missing {
		if listed, ok := s.listedCarrier(g); ok {
			m.Notes.Add("%s", listed)
		}
	}
	if next := advice.Next; next != nil {
		m.Next = &Next{next.Matron.Kitty.ID, next.Sire.Kitty.ID}
	}
	for _, move := range advice.Now {
		m.Now = append(m.Now, Move{
			MatronID: move.Matron.Kitty.ID, SireID: move.Sire.Kitty.ID, Matron: Parent(move.Matron), Sire: Parent(move.Sire),
			Hope: hopeWords(move.Hope), Keep: move.Hope.Keep, KeepChance: move.Hope.Chance, Chance: move.Chance,
			Cost: m.cost(move.Wei / 1e18), Deals: dealsOf(move.Matron, move.Sire), NeedsApproval: move.NeedsApproval,
		})
	}
	if len(advice.Now) == 0 && advice.WaitFor != nil {
		m.Awaited = advice.WaitFor.ID
		m.WaitSeconds, m.WaitFor = advice.WaitSeconds, new(advice.WaitFor.ID.String()+" to be ready")
		if advice.ForBirth {
			m.WaitFor = new("the kitten of " + advice.WaitFor.ID.String())
		}
	}
	return m
}

func hopeWords(h plan.Hope) string { return "a kitten that " + h.Words }

// cost returns an amount of ETH, which is known only if the fee is.
func (m *Moves) cost(ether float64) kitty.Optional[kitty.Wei] {
	return kitty.Optional[kitty.Wei]{Value: kitty.WeiFromEther(ether), Known: m.Fee.Known}
}

// RouteNote explains why the steps' births differ from those of the whole chase. It is empty if they hardly do.
func (p *Plan) RouteNote() string {
	var births float64
	for _, s := range p.Steps {
		births += s.ExpectedBirths
	}
	if p.Births == nil || births < 1.1*p.Births.Mean {
		return ""
	}
	return fmt.Sprintf("Followed to the letter, these steps take about %s births, since they throw away every other kitten. "+
		"Planning again after each birth uses the lucky ones, and takes %s.",
		display.Rough(births), p.Outlook.BirthsText())
}

func dealsOf(parents ...plan.Parent) []Deal {
	deals := []Deal{}
	for _, parent := range parents {
		if parent.Deal != "" && parent.Kitty != nil {
			deals = append(deals, Deal{parent.Deal, parent.Kitty.ID, parent.Price})
		}
	}
	return deals
}

func newStep(s plan.Step, earlier []Step) Step {
	step := Step{
		Number: len(earlier) + 1, Keep: s.Keep, Hope: hopeWords(s.Hope), Chance: s.Chance, ExpectedBirths: 1 / s.Chance,
		Generation: kitty.Known(s.Generation), Deals: dealsOf(s.Matron, s.Sire), NeedsApproval: s.NeedsApproval,
		MatronStep: nullable.Of(s.Matron.Step), SireStep: nullable.Of(s.Sire.Step),
		Matron: Parent(s.Matron), Sire: Parent(s.Sire),
	}
	if s.Matron.Kitty != nil {
		step.MatronID = &s.Matron.Kitty.ID
	}
	if s.Sire.Kitty != nil {
		step.SireID = &s.Sire.Kitty.ID
	}
	for _, parent := range []plan.Parent{s.Matron, s.Sire} {
		if parent.Kitty != nil && !parent.Kitty.Generation.Known ||
			parent.Kitty == nil && !earlier[parent.Step-1].Generation.Known {
			step.Generation.Known = false
		}
	}
	return step
}
