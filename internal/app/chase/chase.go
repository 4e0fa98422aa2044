// This file has what the board says: where every chase stands, and what to do for it now.

package chase

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cattery/internal/app/advise"
	"cattery/internal/app/unsigned"
	"cattery/internal/breeding"
	"cattery/internal/breeding/plan"
	"cattery/internal/display"
	"cattery/internal/hint"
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

// A Chase is one saved goal as it stands. What is expected is what is left, and is unknown if the chase is stuck or
// lacks its figures.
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
	Margin          *advise.Margin            `json:"margin"` // of the three expected figures
	Budget          kitty.Optional[kitty.Wei] `json:"budget_wei"`
	BudgetChance    kitty.Optional[float64]   `json:"budget_chance"` // of finishing within it
	BudgetHelp      hint.Notes                `json:"budget_help"`   // what would raise that chance, if it is low
	ReachedBy       *kitty.ID                 `json:"reached_by"`
	Waiting         []Waiting                 `json:"waiting"`
	Kittens         []Verdict                 `json:"kittens"` // the newest first
	Reasons         hint.Notes                `json:"reasons"` // why it is stuck, and the ways out
	Shopping        hint.Notes                `json:"market"`  // what its deals save, and the runner-up
	Notes           hint.Notes                `json:"notes"`

	Headline hint.Text       `json:"-"` // the state and the next move, in a sentence
	Left     *advise.Outlook `json:"-"` // the expected figures, to be worded as a plan's are; nil unless it is active and has them
	Gas      string          `json:"-"` // "before gas" or "with gas", as the expected cost and the budget's chance are
	Settings hint.Input      `json:"-"` // as typed
	Limits   *Limits         `json:"-"` // that its moves must keep to; nil unless it is active

	OnlyBuys     bool `json:"-"` // one purchase is all that is left
	Changed      bool `json:"-"` // the advice is new since the board was last drawn up
	Outdated     bool `json:"-"` // the advice has yet to consider the newest kitties or listings
	LacksFigures bool `json:"-"` // [Figure] would add to it
}

// Spending words what the chase has cost so far.
func (c Chase) Spending() string {
	if c.EarnedBack == (kitty.Wei{}) {
		return display.Ether(c.Spent)
	}
	return display.Ether(c.Spent) + ", of which your own calls of the births earned back " + display.Ether(c.EarnedBack)
}

// HasMovesOf reports whether the chase says to do what another drawing of it does, and is as sure of it.
func (c Chase) HasMovesOf(other Chase) bool {
	same := func(m, n Move) bool { return m.Matron == n.Matron && m.Sire == n.Sire && m.Unproven == n.Unproven }
	return c.State == other.State && slices.EqualFunc(c.Now, other.Now, same)
}

// A Move is a pair to breed now, or the purchase of one of the two if that ends the chase.
type Move struct {
	Matron        kitty.ID      `json:"matron"`
	Sire          kitty.ID      `json:"sire"`
	Deals         []advise.Deal `json:"deals"`
	BuyOnly       bool          `json:"buy_only"` // the kitty of its one deal meets the target, so nothing is bred
	NeedsApproval bool          `json:"needs_approval"`
	Hope          string        `json:"hope"`    // the kitten to hope for, in words
	Warning       *string       `json:"warning"` // that it would pass the budget, with the moves before it

	// Package prepare fills these in, for the move's first action.
	Calls    []unsigned.Call    `json:"calls"`
	Blockers []unsigned.Blocker `json:"blockers"`
	Summary  []string           `json:"summary"`

	MatronKitty *kitty.Kitty `json:"-"`
	SireKitty   *kitty.Kitty `json:"-"`
	// Unproven is set while the figures, which may yet reject it or its price, are not worked out. It gets no call.
	Unproven bool `json:"-"`

	buyer kitty.Address // the wallet for its purchases; zero if there is none
}

func (m Move) String() string {
	var steps []string
	for _, d := range m.Deals {
		steps = append(steps, fmt.Sprintf("%s %s for %s", d.Deal, d.Kitty, display.Price(d.Price)))
	}
	if !m.BuyOnly {
		steps = append(steps, fmt.Sprintf("breed matron %s with sire %s", m.Matron, m.Sire))
	}
	words := strings.Join(steps, " and ")
	if m.Unproven {
		words += ", if the figures bear it out"
	}
	return words
}

// Subject returns the kitty that the move is about: the matron, or the one to buy if nothing is bred.
func (m Move) Subject() *kitty.Kitty {
	if m.BuyOnly && m.Deals[0].Kitty == m.Sire {
		return m.SireKitty
	}
	return m.MatronKitty
}

// Actions returns what to prepare for the move, in order. Breeding with a sire at auction hires him.
func (m Move) Actions() (actions []hint.Remedy) {
	for _, d := range m.Deals {
		if d.Deal != breeding.Buy {
			continue
		}
		buy := prepareRemedy("buy "+d.Kitty.String(), "buy", d.Kitty, 0)
		if !m.buyer.IsZero() {
			buy.Input[hint.From] = m.buyer.String()
		}
		actions = append(actions, buy)
	}
	if m.BuyOnly {
		return actions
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

// Birth returns what to prepare once the kitty is due.
func (w Waiting) Birth() hint.Remedy { return prepareRemedy("call it", "birth", w.ID, 0) }
