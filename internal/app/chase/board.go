// This file draws up the board, with as much work as each caller needs.

package chase

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// An effort is how far a board is worked out. Each includes those before it.
type effort int

const (
	glancing  effort = iota // nothing is planned
	following               // advice that can no longer be followed is replaced
	looking                 // outdated advice is reconsidered
	figuring                // chases are simulated for the figures that they lack
)

// Follow draws up the board after a sync. It plans only the chases that the sync concerns, and so may leave others
// [Chase.Outdated]. The advice is stored once the reading ends.
func Follow(ctx context.Context, reading *session.Reading) (Board, error) {
	return draw(ctx, reading, "", following)
}

// Draw draws up the board, of one chase or ("") of all. It simulates nothing, so a chase has figures only if they are
// stored. Even for one, every chase gets its moves, since no two may book the same kitty. The advice is stored once the
// reading ends.
func Draw(ctx context.Context, reading *session.Reading, name string) (Board, error) {
	return draw(ctx, reading, name, looking)
}

// Figure is [Draw] with the figures, which are worked out once for each state of a chase.
func Figure(ctx context.Context, reading *session.Reading, name string) (Board, error) {
	return draw(ctx, reading, name, figuring)
}

// Glance gives the stored advice, and plans and stores nothing. A chase whose advice can no longer be followed is
// [Chase.Outdated], and has no moves.
func Glance(ctx context.Context, reading *session.Reading) (Board, error) {
	return draw(ctx, reading.FileOnly(), "", glancing)
}

// Needs returns the names of the chases that keep each kitty, as [Draw] has them. It asks no node, and stores nothing.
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

func draw(ctx context.Context, reading *session.Reading, name string, e effort) (Board, error) {
	f, err := readFacts(reading)
	if err != nil {
		return Board{}, err
	}
	shown := f.books.chases
	if name != "" {
		only, err := find(reading, name)
		if err != nil {
			return Board{}, err
		}
		shown = []*savedChase{f.books.find(func(c *savedChase) bool { return c.ID == only.ID })}
	}
	if err := f.review(ctx, reading, e); err != nil {
		return Board{}, err
	}
	for _, c := range shown {
		if e == figuring && f.lacksFigures(c) {
			if err := f.figure(ctx, reading, c); err != nil {
				return Board{}, err
			}
		}
	}
	board := Board{Chases: []Chase{}}
	for _, c := range shown {
		board.Chases = append(board.Chases, describe(reading, c, &f))
	}
	if e >= looking && len(shown) > 0 {
		usesMarket := f.MarketSync.Known && slices.ContainsFunc(shown, func(c *savedChase) bool { return c.request.Plan.Market })
		board.Notes, err = advise.StockNotes(reading, usesMarket)
	}
	return board, err
}

func describe(reading *session.Reading, c *savedChase, f *facts) Chase {
	r, found := c.request.Plan, cmp.Or(c.advice.Figures, &figures{})
	chase := Chase{
		Name: c.Name, Target: cmp.Or(r.Target.Words, c.Settings[string(hint.Target)]),
		Settings: settingsOf(c.Chase), Births: c.births, Spent: c.spent, EarnedBack: c.earned, Pace: r.Pace,
		Budget: c.request.Budget, Changed: c.changed, Outdated: c.outdated, LacksFigures: f.lacksFigures(c),
		Now: []Move{}, Keep: append([]kitty.ID{}, c.advice.Keep...), Waiting: waitingFor(c, f), Kittens: verdicts(reading, c, f),
		Reasons: hint.Notes{}, Shopping: append(hint.Notes{}, found.Shopping...), BudgetHelp: hint.Notes{},
		Notes: append(append(hint.Notes{}, reading.TargetNotes(r.Target)...), found.Caveats...),
	}
	if c.estimated {
		chase.Notes.Add("the books lack some of this chase's transactions, so what it has spent is an estimate")
	}
	switch {
	case c.winner != 0:
		chase.State, chase.ReachedBy, chase.ExpectedBirths = Reached, &c.winner, kitty.Known(0.0)
		chase.Headline = hint.Textf("reached: %s meets the target", c.winner)
	case !c.stands:
		chase.State, chase.Outdated = Active, true
	case !c.advice.Reachable:
		chase.State, chase.Reasons = Stuck, slices.Concat(c.advice.Reasons, found.WaysOut)
		chase.Headline = hint.Textf("stuck: %s", chase.Reasons[0])
	default:
		chase.State = Active
		describeAdvice(&chase, c, f)
	}
	return chase
}

func describeAdvice(chase *Chase, c *savedChase, f *facts) {
	advice := &c.advice
	elapsed := (time.Duration(f.Block()-min(advice.Block, f.Block())) * kitty.BlockTime).Seconds()
	waited := elapsed
	if elapsed >= advice.WaitSeconds {
		waited = 0 // Nothing has changed, so the wait is for something that the user has yet to do.
	}
	chase.WaitSeconds = advice.WaitSeconds - waited
	if found := advice.Figures; found != nil {
		left := found.Outlook
		left.Seconds = max(left.Seconds-waited, 0)
		chase.Left, chase.Margin, chase.ExpectedCost = &left, &left.Margin, left.Cost
		chase.ExpectedBirths, chase.ExpectedSeconds = kitty.Known(left.Births), kitty.Known(left.Seconds)
		chase.Gas = found.gasWords()
	}
	var moves []string
	for _, pair := range advice.Now {
		move := describeMove(pair, f)
		move.Unproven = advice.unproven()
		if k := f.winningBuy(c, pair); k != nil {
			chase.OnlyBuys, move.BuyOnly, move.Hope, move.NeedsApproval = true, true, "", false
			move.Deals = slices.DeleteFunc(move.Deals, func(d advise.Deal) bool { return d.Kitty != k.ID })
			chase.Notes.Add("%s meets the target itself, so the chase ends once you have bought it", k.ID)
		}
		chase.Now, moves = append(chase.Now, move), append(moves, move.String())
	}
	switch chase.Headline = hint.Textf("%s", strings.Join(moves, "; ")); {
	case len(moves) == 0:
		chase.Headline = whyWait(chase, c, f)
	case slices.ContainsFunc(chase.Now, func(m Move) bool { return m.Unproven }):
		chase.Headline = hint.Textf("%s; %s", chase.Headline, hint.Remedy{Label: "work them out", Command: "chase"})
	}
	if c.had != 0 {
		chase.Notes.Add("%s met the target before this chase began, so the chase is for one more", c.had)
	}
	chase.Limits = f.limitsOf(c)
	weighBudget(chase, c, f.fee(c))
}

// whyWait says what a chase without a move is waiting for.
func whyWait(chase *Chase, c *savedChase, f *facts) hint.Text {
	if i := slices.IndexFunc(chase.Waiting, func(w Waiting) bool { return w.Kitty.Due() }); i >= 0 {
		return hint.Textf("%s %s", chase.Waiting[i].ID, chase.Waiting[i].Words)
	}
	if first := f.books.find(func(other *savedChase) bool { return slices.Contains(other.booked, c.advice.Awaited) }); first != nil {
		return hint.Textf("wait for %s, which the chase %q breeds first; after that it is this chase's turn",
			c.advice.Awaited, first.Name)
	}
	until := f.after(time.Duration(chase.WaitSeconds * float64(time.Second)))
	return hint.Textf("wait for %s, %s", c.advice.WaitingFor, f.wordUntil(until))
}

// describeMove describes an advised pair, at the prices of this moment.
func describeMove(pair advisedPair, f *facts) Move {
	matron, sire := f.kitties[pair.Matron], f.kitties[pair.Sire]
	m := Move{
		Matron: matron.ID, Sire: sire.ID, MatronKitty: matron, SireKitty: sire,
		Deals: []advise.Deal{}, NeedsApproval: breeding.NeedsApproval(matron, sire), Hope: pair.Hope,
		Calls: []unsigned.Call{}, Blockers: []unsigned.Blocker{}, Summary: []string{},
		buyer: f.BuyerFor(matron, sire),
	}
	for _, k := range []*kitty.Kitty{matron, sire} {
		if deal := breeding.DealFor(k); deal != "" {
			m.Deals = append(m.Deals, advise.Deal{Deal: deal, Kitty: k.ID, Price: k.Auction.PriceAt(f.ChainNow)})
		}
	}
	return m
}

// waitingFor lists the chase's pregnancies, and the kitties that it has a use for and that cannot breed yet, the soonest
// first. The kitten that it waits for may be of a breeding that it did not advise. Until the figures have narrowed the
// kitties to keep, their rests are left out.
func waitingFor(c *savedChase, f *facts) []Waiting {
	all := []Waiting{}
	for i := range f.AtHome {
		k := &f.AtHome[i]
		status, busy := k.Status.Value, k.Wait() > 0 || k.Pregnant()
		kept := slices.Contains(c.advice.Keep, k.ID) && (k.Pregnant() || c.advice.Figures != nil)
		if !busy || !f.carriesFor(c, k) && (c.winner != 0 || k.ID != c.advice.Awaited && !kept) {
			continue
		}
		w := Waiting{ID: k.ID, State: k.State(), Sire: nullable.Of(status.SiringWith), Kitty: k}
		if k.Status.Known && status.Block == f.Block() {
			w.Until = f.after(k.Wait())
		}
		switch {
		case !k.Pregnant():
			w.Words = hint.Textf("rests %s", f.wordUntil(w.Until))
		case !k.Status.Known:
			w.Words = hint.Textf("is pregnant %s", f.wordUntil(w.Until))
		case !k.Due():
			w.Words = hint.Textf("is pregnant by %s %s", status.SiringWith, f.wordUntil(w.Until))
		default:
			w.Words = hint.Textf("is due, and whoever calls the birth earns the fee; %s", w.Birth())
		}
		all = append(all, w)
	}
	slices.SortStableFunc(all, func(v, w Waiting) int { return cmp.Compare(v.Kitty.Wait(), w.Kitty.Wait()) })
	return all
}

func (f *facts) wordUntil(until *time.Time) hint.Text {
	if until == nil {
		return hint.Textf("until a time that only a sync can tell")
	}
	clock, left := until.Format("2006-01-02 15:04 UTC"), until.Sub(f.Now)
	if left <= 0 {
		return hint.Textf("until %s, which has passed; %s", clock, hint.Remedy{Label: "sync again", Command: "sync"})
	}
	return hint.Textf("until %s (in %s)", clock, display.Seconds(math.Ceil(left.Seconds())))
}
