// This file draws up the board: where every chase stands, and what to do for it now.

package app

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"cattery/collection"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A Board is the user's chases, the oldest first.
type Board struct {
	Chases []Chase
	Notes  Notes
}

// A ChaseState says whether a chase is still going.
type ChaseState string

// The states of a chase.
const (
	ChaseActive  ChaseState = "active"
	ChaseReached ChaseState = "reached"
	ChaseStuck   ChaseState = "stuck"
)

// A Chase is one saved goal as it stands. What is expected is what is left, and is unknown if the chase is stuck.
type Chase struct {
	Name           string                  `json:"name"`
	Target         string                  `json:"target"`
	State          ChaseState              `json:"state"`
	Births         int                     `json:"births"` // those on the way included
	Spent          kitty.Wei               `json:"spent_wei"`
	ExpectedBirths kitty.Optional[float64] `json:"expected_births"`
	Now            []ChaseMove             `json:"now"`
	WaitSeconds    float64                 `json:"wait_seconds"` // counted from the last sync
	Keep           []kitty.ID              `json:"keep"`

	Pace            plan.Pace                 `json:"pace"`
	EarnedBack      kitty.Wei                 `json:"earned_back_wei"` // in fees, by calling its births
	ExpectedCost    kitty.Optional[kitty.Wei] `json:"expected_cost_wei"`
	ExpectedSeconds kitty.Optional[float64]   `json:"expected_seconds"`
	Budget          kitty.Optional[kitty.Wei] `json:"budget_wei"`
	BudgetChance    kitty.Optional[float64]   `json:"budget_chance"` // of finishing within it
	ReachedBy       *kitty.ID                 `json:"reached_by"`
	Waiting         []Waiting                 `json:"waiting"`
	Kittens         []Verdict                 `json:"kittens"` // the newest first
	Reasons         Notes                     `json:"reasons"` // why it is stuck, and the ways out
	Shopping        Notes                     `json:"market"`  // what its deals save, and the runner-up
	Notes           Notes                     `json:"notes"`

	Headline hint.Text  `json:"-"` // the state and the next move, in a sentence
	Settings hint.Input `json:"-"` // as typed

	changed bool // the advice is new since the board was last drawn up
}

// Spending words what the chase has cost so far.
func (c Chase) Spending() string {
	if c.EarnedBack == (kitty.Wei{}) {
		return display.Ether(c.Spent)
	}
	return display.Ether(c.Spent) + ", of which your own calls of the births earned back " + display.Ether(c.EarnedBack)
}

// A ChaseMove is a pair to breed now.
type ChaseMove struct {
	Matron        kitty.ID `json:"matron"`
	Sire          kitty.ID `json:"sire"`
	Deals         []Deal   `json:"deals"`
	NeedsApproval bool     `json:"needs_approval"`
	Hope          string   `json:"hope"`    // the kitten to hope for, in words
	Warning       *string  `json:"warning"` // that it would pass the budget, with the moves before it

	// [App.TryMoves] fills these in, for the move's first action.
	Calls    []Call    `json:"calls"`
	Blockers []Blocker `json:"blockers"`
	Summary  []string  `json:"summary"`

	MatronKitty *kitty.Kitty `json:"-"`
	SireKitty   *kitty.Kitty `json:"-"`
}

func (m ChaseMove) String() string {
	var words string
	for _, d := range m.Deals {
		words += fmt.Sprintf("%s %s for %s and ", d.Deal, d.Kitty, display.Price(d.Price))
	}
	return words + fmt.Sprintf("breed matron %s with sire %s", m.Matron, m.Sire)
}

// Actions returns what to prepare for the move, in order. Breeding with a sire at auction hires him.
func (m ChaseMove) Actions() (actions []hint.Remedy) {
	for _, d := range m.Deals {
		if d.Deal == breeding.Buy {
			actions = append(actions, prepareRemedy("buy "+d.Kitty.String(), Buy, d.Kitty, 0))
		}
	}
	return append(actions, prepareRemedy("breed", Breed, m.Matron, m.Sire))
}

func prepareRemedy(label string, action Action, kitty, sire kitty.ID) hint.Remedy {
	in := hint.Input{hint.Action: string(action), hint.Kitty: fmt.Sprint(uint32(kitty))}
	if sire != 0 {
		in[hint.Partner] = fmt.Sprint(uint32(sire))
	}
	return hint.Remedy{Label: label, Command: "prepare", Input: in}
}

// A Waiting is a kitty of a chase that is pregnant or resting.
type Waiting struct {
	ID    kitty.ID    `json:"kitty"`
	State kitty.State `json:"state"`
	Sire  *kitty.ID   `json:"sire"`  // of a pregnancy
	Until *time.Time  `json:"until"` // null if no sync has read the kitty

	Kitty *kitty.Kitty `json:"-"`
	Words hint.Text    `json:"-"` // what follows the kitty's name
}

// Chases draws up the board, of one chase or ("") of all. Even for one, every
// chase is brought up to date, since no two may book the same kitty. Progress may be nil.
func (a *App) Chases(ctx context.Context, name string, progress func(done, total int)) (Board, error) {
	var only collection.Chase
	if name != "" {
		var err error
		if only, err = a.findChase(ctx, name); err != nil {
			return Board{}, err
		}
	}
	f, err := a.chaseFacts(ctx)
	if err != nil {
		return Board{}, err
	}
	board := Board{Chases: []Chase{}, Notes: f.stock.notes}
	if err := a.advise(ctx, &f, &board.Notes, progress); err != nil {
		return Board{}, err
	}
	for _, c := range f.books.chases {
		if name == "" || c.ID == only.ID {
			board.Chases = append(board.Chases, a.describeChase(c, &f))
		}
	}
	return board, nil
}

func (a *App) describeChase(c *savedChase, f *chaseFacts) Chase {
	r := c.request.Plan
	chase := Chase{
		Name: c.Name, Target: cmp.Or(r.Target.reading, c.Settings[string(hint.Target)]),
		Settings: settingsOf(c.Chase), Births: c.births, Spent: c.spent, EarnedBack: c.earned, Pace: r.Pace,
		Budget: c.request.Budget, changed: c.changed,
		Now: []ChaseMove{}, Keep: append([]kitty.ID{}, c.advice.Keep...),
		Reasons: Notes{}, Shopping: append(Notes{}, c.advice.Shopping...), Notes: append(Notes{}, a.recipeNotes(r.Target)...),
	}
	chase.Waiting, chase.Kittens = a.waiting(c, f), a.verdicts(c, f)
	if c.estimated {
		chase.Notes.add("the books lack some of this chase's transactions, so what it has spent is an estimate")
	}
	switch {
	case c.winner != 0:
		chase.State, chase.ReachedBy, chase.ExpectedBirths = ChaseReached, &c.winner, kitty.Known(0.0)
		chase.Headline = hint.Textf("reached: %s meets the target", c.winner)
	case !c.advice.Reachable:
		chase.State, chase.Reasons = ChaseStuck, c.advice.Reasons
		chase.Headline = hint.Textf("stuck: %s", chase.Reasons[0])
	default:
		chase.State, chase.Notes = ChaseActive, append(chase.Notes, c.advice.Reasons...)
		a.describeAdvice(&chase, c, f)
	}
	return chase
}

func (a *App) describeAdvice(chase *Chase, c *savedChase, f *chaseFacts) {
	advice := &c.advice
	elapsed := (time.Duration(f.block()-min(advice.Block, f.block())) * kitty.BlockTime).Seconds()
	waited := elapsed
	if elapsed >= advice.WaitSeconds {
		waited = 0 // Nothing has changed, so the wait is for something that the user has yet to do.
	}
	chase.WaitSeconds = advice.WaitSeconds - waited
	chase.ExpectedBirths, chase.ExpectedSeconds = kitty.Known(advice.Births), kitty.Known(max(advice.Seconds-waited, 0))
	if len(advice.Costs) > 0 {
		chase.ExpectedCost = kitty.Known(wholeGwei(advice.Cost))
	}
	var moves []string
	for _, pair := range advice.Now {
		move := a.move(pair, f)
		chase.Now, moves = append(chase.Now, move), append(moves, move.String())
	}
	chase.Headline = hint.Textf("%s", strings.Join(moves, "; "))
	due := slices.IndexFunc(chase.Waiting, func(w Waiting) bool { return isDue(w.Kitty) })
	if len(moves) == 0 && due >= 0 {
		chase.Headline = hint.Textf("%s %s", chase.Waiting[due].ID, chase.Waiting[due].Words)
	} else if len(moves) == 0 {
		until := f.after(time.Duration(chase.WaitSeconds * float64(time.Second)))
		chase.Headline = hint.Textf("wait for %s, %s", advice.WaitingFor, a.wordUntil(until))
	}
	for _, other := range f.books.chases {
		for _, pair := range other.advice.Now {
			if len(moves) == 0 && (slices.Contains(advice.Keep, pair.Matron) || slices.Contains(advice.Keep, pair.Sire)) {
				chase.Notes.add("the chase %q has booked %s and %s, and breeds them first", other.Name, pair.Matron, pair.Sire)
			}
		}
	}
	if len(c.Had) > 0 {
		chase.Notes.add("%s met the target before this chase began, so the chase is for one more", c.Had[0])
	}
	chase.weighBudget(advice.Costs, f.fee(c))
}

// move describes an advised pair, at the prices of this moment.
func (a *App) move(pair advisedPair, f *chaseFacts) ChaseMove {
	matron, sire := f.kitties[pair.Matron], f.kitties[pair.Sire]
	m := ChaseMove{
		Matron: matron.ID, Sire: sire.ID, MatronKitty: matron, SireKitty: sire,
		Deals: []Deal{}, NeedsApproval: breeding.NeedsApproval(matron, sire), Hope: pair.Hope,
		Calls: []Call{}, Blockers: []Blocker{}, Summary: []string{},
	}
	for _, k := range []*kitty.Kitty{matron, sire} {
		if deal := breeding.DealFor(k); deal != "" {
			m.Deals = append(m.Deals, Deal{deal, k.ID, k.Auction.PriceAt(a.chainNow())})
		}
	}
	return m
}

// waiting lists the chase's pregnancies, and the kitties that it keeps and that cannot breed yet, the soonest first.
func (a *App) waiting(c *savedChase, f *chaseFacts) []Waiting {
	all := []Waiting{}
	for i := range f.stock.own {
		k := &f.stock.own[i]
		status := k.Status.Value
		bred := pregnant(k) && f.chaseOf(max(f.block(), c.StartBlock+1), a.chainNow(), k.ID, status.SiringWith) == c
		if !bred && (k.Wait() == 0 || c.winner != 0 || !slices.Contains(c.advice.Keep, k.ID)) {
			continue
		}
		w := Waiting{ID: k.ID, State: k.State(), Sire: nullable.Of(status.SiringWith), Kitty: k}
		if status.Block == f.block() {
			w.Until = f.after(k.Wait())
		}
		switch {
		case !pregnant(k):
			w.Words = hint.Textf("rests %s", a.wordUntil(w.Until))
		case !isDue(k):
			w.Words = hint.Textf("is pregnant by %s %s", status.SiringWith, a.wordUntil(w.Until))
		default:
			w.Words = hint.Textf("is due, and whoever calls the birth earns the fee; %s",
				prepareRemedy("call it", Birth, k.ID, 0))
		}
		all = append(all, w)
	}
	slices.SortStableFunc(all, func(v, w Waiting) int { return cmp.Compare(v.Kitty.Wait(), w.Kitty.Wait()) })
	return all
}

func isDue(k *kitty.Kitty) bool {
	return pregnant(k) && k.Status.Value.NextActionAt <= k.Status.Value.Block
}

func (a *App) wordUntil(until *time.Time) hint.Text {
	if until == nil {
		return hint.Textf("until a time that only a sync can tell")
	}
	clock, left := until.Format("2006-01-02 15:04 UTC"), until.Sub(a.Now())
	if left <= 0 {
		return hint.Textf("until %s, which has passed; %s", clock, hint.Remedy{Label: "sync again", Command: "sync"})
	}
	return hint.Textf("until %s (in %s)", clock, display.Seconds(math.Ceil(left.Seconds())))
}
