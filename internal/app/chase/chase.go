// This file draws up the board: where every chase stands, and what to do for it now.

package chase

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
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
	Notes  hint.Notes
}

// A State says whether a chase is still going.
type State string

// The states of a chase.
const (
	Active  State = "active"
	Reached State = "reached"
	Stuck   State = "stuck"
)

// A Chase is one saved goal as it stands. What is expected is what is left, and is unknown if the chase is stuck.
type Chase struct {
	Name           string                  `json:"name"`
	Target         string                  `json:"target"`
	State          State                   `json:"state"`
	Births         int                     `json:"births"` // those on the way included
	Spent          kitty.Wei               `json:"spent_wei"`
	ExpectedBirths kitty.Optional[float64] `json:"expected_births"`
	Now            []Move                  `json:"now"`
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
	Reasons         hint.Notes                `json:"reasons"` // why it is stuck, and the ways out
	Shopping        hint.Notes                `json:"market"`  // what its deals save, and the runner-up
	Notes           hint.Notes                `json:"notes"`

	Headline hint.Text  `json:"-"` // the state and the next move, in a sentence
	Settings hint.Input `json:"-"` // as typed
	Limits   *Limits    `json:"-"` // that its moves must keep to; nil unless it is active

	Changed bool `json:"-"` // the advice is new since the board was last drawn up
}

// Spending words what the chase has cost so far.
func (c Chase) Spending() string {
	if c.EarnedBack == (kitty.Wei{}) {
		return display.Ether(c.Spent)
	}
	return display.Ether(c.Spent) + ", of which your own calls of the births earned back " + display.Ether(c.EarnedBack)
}

// A Move is a pair to breed now.
type Move struct {
	Matron        kitty.ID      `json:"matron"`
	Sire          kitty.ID      `json:"sire"`
	Deals         []advise.Deal `json:"deals"`
	NeedsApproval bool          `json:"needs_approval"`
	Hope          string        `json:"hope"`    // the kitten to hope for, in words
	Warning       *string       `json:"warning"` // that it would pass the budget, with the moves before it

	// Package prepare fills these in, for the move's first action.
	Calls    []unsigned.Call    `json:"calls"`
	Blockers []unsigned.Blocker `json:"blockers"`
	Summary  []string           `json:"summary"`

	MatronKitty *kitty.Kitty `json:"-"`
	SireKitty   *kitty.Kitty `json:"-"`
}

func (m Move) String() string {
	var words string
	for _, d := range m.Deals {
		words += fmt.Sprintf("%s %s for %s and ", d.Deal, d.Kitty, display.Price(d.Price))
	}
	return words + fmt.Sprintf("breed matron %s with sire %s", m.Matron, m.Sire)
}

// Actions returns what to prepare for the move, in order. Breeding with a sire at auction hires him.
func (m Move) Actions() (actions []hint.Remedy) {
	for _, d := range m.Deals {
		if d.Deal != breeding.Buy {
			continue
		}
		buy := prepareRemedy("buy "+d.Kitty.String(), "buy", d.Kitty, 0)
		// A kitty is bought into its mate's wallet, so that their breeding needs no approval.
		for _, mate := range []*kitty.Kitty{m.MatronKitty, m.SireKitty} {
			if mate.Relation == kitty.Own && !mate.Owner.IsZero() {
				buy.Input[hint.From] = mate.Owner.String()
			}
		}
		actions = append(actions, buy)
	}
	return append(actions, prepareRemedy("breed", "breed", m.Matron, m.Sire))
}

func prepareRemedy(label, action string, kitty, sire kitty.ID) hint.Remedy {
	in := hint.Input{hint.Action: action, hint.Kitty: fmt.Sprint(uint32(kitty))}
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

// Draw draws up the board, of one chase or ("") of all. Even for one, every
// chase is brought up to date, since no two may book the same kitty. The advice is stored once the reading ends.
func Draw(ctx context.Context, reading *session.Reading, name string) (Board, error) {
	return draw(ctx, reading, name, freshAdvice)
}

// Glance gives every chase's state, Headline and next moves from the file alone. It simulates nothing, asks no node and
// stores nothing, so what a chase is expected to take may be unknown.
func Glance(ctx context.Context, reading *session.Reading) (Board, error) {
	return draw(ctx, reading.FileOnly(), "", quickAdvice)
}

func draw(ctx context.Context, reading *session.Reading, name string, ask adviser) (Board, error) {
	var only collection.Chase
	if name != "" {
		var err error
		if only, err = find(reading, name); err != nil {
			return Board{}, err
		}
	}
	f, err := readFacts(reading)
	if err != nil {
		return Board{}, err
	}
	board := Board{Chases: []Chase{}, Notes: f.notes}
	if err := adviseAll(ctx, reading, &f, ask); err != nil {
		return Board{}, err
	}
	for _, c := range f.books.chases {
		if name == "" || c.ID == only.ID {
			board.Chases = append(board.Chases, describe(reading, c, &f))
		}
	}
	return board, nil
}

func describe(reading *session.Reading, c *savedChase, f *facts) Chase {
	r := c.request.Plan
	chase := Chase{
		Name: c.Name, Target: cmp.Or(r.Target.Words, c.Settings[string(hint.Target)]),
		Settings: settingsOf(c.Chase), Births: c.births, Spent: c.spent, EarnedBack: c.earned, Pace: r.Pace,
		Budget: c.request.Budget, Changed: c.changed,
		Now: []Move{}, Keep: append([]kitty.ID{}, c.advice.Keep...),
		Reasons: hint.Notes{}, Shopping: append(hint.Notes{}, c.advice.Shopping...), Notes: append(hint.Notes{}, reading.TargetNotes(r.Target)...),
	}
	chase.Waiting, chase.Kittens = waitingFor(reading, c, f), verdicts(reading, c, f)
	if c.estimated {
		chase.Notes.Add("the books lack some of this chase's transactions, so what it has spent is an estimate")
	}
	switch {
	case c.winner != 0:
		chase.State, chase.ReachedBy, chase.ExpectedBirths = Reached, &c.winner, kitty.Known(0.0)
		chase.Headline = hint.Textf("reached: %s meets the target", c.winner)
	case !c.advice.Reachable:
		chase.State, chase.Reasons = Stuck, c.advice.Reasons
		chase.Headline = hint.Textf("stuck: %s", chase.Reasons[0])
	default:
		chase.State, chase.Notes = Active, append(chase.Notes, c.advice.Reasons...)
		describeAdvice(reading, &chase, c, f)
	}
	return chase
}

func describeAdvice(reading *session.Reading, chase *Chase, c *savedChase, f *facts) {
	advice := &c.advice
	elapsed := (time.Duration(f.Block()-min(advice.Block, f.Block())) * kitty.BlockTime).Seconds()
	waited := elapsed
	if elapsed >= advice.WaitSeconds {
		waited = 0 // Nothing has changed, so the wait is for something that the user has yet to do.
	}
	chase.WaitSeconds = advice.WaitSeconds - waited
	if advice.Births > 0 {
		chase.ExpectedBirths, chase.ExpectedSeconds = kitty.Known(advice.Births), kitty.Known(max(advice.Seconds-waited, 0))
	}
	if len(advice.Costs) > 0 {
		chase.ExpectedCost = kitty.Known(kitty.WeiFromEther(advice.Cost))
	}
	var moves []string
	for _, pair := range advice.Now {
		move := describeMove(reading, pair, f)
		chase.Now, moves = append(chase.Now, move), append(moves, move.String())
	}
	chase.Headline = hint.Textf("%s", strings.Join(moves, "; "))
	due := slices.IndexFunc(chase.Waiting, func(w Waiting) bool { return w.Kitty.Due() })
	if len(moves) == 0 && due >= 0 {
		chase.Headline = hint.Textf("%s %s", chase.Waiting[due].ID, chase.Waiting[due].Words)
	} else if len(moves) == 0 {
		until := f.after(time.Duration(chase.WaitSeconds * float64(time.Second)))
		chase.Headline = hint.Textf("wait for %s, %s", advice.WaitingFor, wordUntil(reading, until))
	}
	for _, other := range f.books.chases {
		for _, pair := range other.advice.Now {
			if len(moves) == 0 && (slices.Contains(advice.Keep, pair.Matron) || slices.Contains(advice.Keep, pair.Sire)) {
				chase.Notes.Add("the chase %q has booked %s and %s, and breeds them first", other.Name, pair.Matron, pair.Sire)
			}
		}
	}
	if len(c.Had) > 0 {
		chase.Notes.Add("%s met the target before this chase began, so the chase is for one more", c.Had[0])
	}
	chase.Limits = f.limitsOf(c)
	chase.weighBudget(advice.Costs, f.fee(c))
}

// describeMove describes an advised pair, at the prices of this moment.
func describeMove(reading *session.Reading, pair advisedPair, f *facts) Move {
	matron, sire := f.kitties[pair.Matron], f.kitties[pair.Sire]
	m := Move{
		Matron: matron.ID, Sire: sire.ID, MatronKitty: matron, SireKitty: sire,
		Deals: []advise.Deal{}, NeedsApproval: breeding.NeedsApproval(matron, sire), Hope: pair.Hope,
		Calls: []unsigned.Call{}, Blockers: []unsigned.Blocker{}, Summary: []string{},
	}
	for _, k := range []*kitty.Kitty{matron, sire} {
		if deal := breeding.DealFor(k); deal != "" {
			m.Deals = append(m.Deals, advise.Deal{Deal: deal, Kitty: k.ID, Price: k.Auction.PriceAt(reading.ChainNow)})
		}
	}
	return m
}

// waitingFor lists the chase's pregnancies, and the kitties that it keeps and that cannot breed yet, the soonest first.
func waitingFor(reading *session.Reading, c *savedChase, f *facts) []Waiting {
	all := []Waiting{}
	for i := range f.AtHome {
		k := &f.AtHome[i]
		status := k.Status.Value
		if !f.carriesFor(c, k) && (k.Wait() == 0 || c.winner != 0 || !slices.Contains(c.advice.Keep, k.ID)) {
			continue
		}
		w := Waiting{ID: k.ID, State: k.State(), Sire: nullable.Of(status.SiringWith), Kitty: k}
		if k.Status.Known && status.Block == f.Block() {
			w.Until = f.after(k.Wait())
		}
		switch {
		case !k.Pregnant():
			w.Words = hint.Textf("rests %s", wordUntil(reading, w.Until))
		case !k.Status.Known:
			w.Words = hint.Textf("is pregnant %s", wordUntil(reading, w.Until))
		case !k.Due():
			w.Words = hint.Textf("is pregnant by %s %s", status.SiringWith, wordUntil(reading, w.Until))
		default:
			w.Words = hint.Textf("is due, and whoever calls the birth earns the fee; %s",
				prepareRemedy("call it", "birth", k.ID, 0))
		}
		all = append(all, w)
	}
	slices.SortStableFunc(all, func(v, w Waiting) int { return cmp.Compare(v.Kitty.Wait(), w.Kitty.Wait()) })
	return all
}

func wordUntil(reading *session.Reading, until *time.Time) hint.Text {
	if until == nil {
		return hint.Textf("until a time that only a sync can tell")
	}
	clock, left := until.Format("2006-01-02 15:04 UTC"), until.Sub(reading.Now)
	if left <= 0 {
		return hint.Textf("until %s, which has passed; %s", clock, hint.Remedy{Label: "sync again", Command: "sync"})
	}
	return hint.Textf("until %s (in %s)", clock, display.Seconds(math.Ceil(left.Seconds())))
}

// Needs returns the names of the chases that keep each kitty. It asks no node, and stores no advice.
func Needs(ctx context.Context, reading *session.Reading) (map[kitty.ID][]string, error) {
	board, err := Draw(ctx, reading.FileOnly(), "")
	names := map[kitty.ID][]string{}
	for _, c := range board.Chases {
		for _, id := range c.Keep {
			names[id] = append(names[id], c.Name)
		}
	}
	return names, err
}
