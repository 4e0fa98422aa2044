// Package status answers in one screen what the user has, what needs them, and what is worth doing. It draws on packages
// value, chase and goals, and on the files alone: it asks no node, simulates nothing and stores nothing.
package status

import (
	"cmp"
	"context"
	"slices"

	"cattery/internal/app/goals"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/hint"
	"cattery/kitty"
)

// few is how many of the notable kitties, and of the goals, a status has.
const few = 3

// A Status is the collection at a glance.
type Status struct {
	Kitties       int `json:"kitties"`
	AtAuction     int `json:"at_auction"`
	Priced        int `json:"priced"` // that have an estimate
	value.Figures     // the sums of theirs

	Attention []Line       `json:"attention"` // all that needs the user, the most pressing first
	Notable   []Notable    `json:"notable"`   // the best few
	Goals     []goals.Goal `json:"goals"`     // the best few that are not being chased

	Screen []Section  `json:"-"` // all of that in words; nil if there are no kitties
	Notes  hint.Notes `json:"-"` // how old it is
}

// A Notable is a kitty that has something that collectors pay for.
type Notable struct {
	ID    kitty.ID `json:"id"`
	Marks []string `json:"marks"` // what that is
	value.Figures
	Look bool `json:"look"` // it is too rare for an estimate

	kitty *kitty.Kitty
}

// Read gives the status of the collection.
func Read(ctx context.Context, reading *session.Reading) (Status, error) {
	reading = reading.FileOnly()
	holdings, err := reading.Holdings()
	if err != nil {
		return Status{}, err
	}
	appraiser, err := value.NewAppraiser(ctx, reading)
	if err != nil {
		return Status{}, err
	}
	totals, notable, err := appraiser.Totals()
	if err != nil {
		return Status{}, err
	}
	s := Status{Kitties: totals.Kitties, AtAuction: len(holdings.Listed), Priced: totals.Priced, Figures: totals.Figures}
	if s.Attention, err = findNeeds(ctx, reading, holdings, appraiser); err != nil {
		return s, err
	}
	if s.Notable, err = describeNotable(reading, appraiser, notable[:min(len(notable), few)]); err != nil {
		return s, err
	}
	found, err := session.Ask(ctx, reading, nil, goals.Parse, goals.Find)
	if s.Goals = bestGoals(found.All); err != nil {
		return s, err
	}
	if s.Kitties == 0 {
		session.NoteEmpty(&s.Notes)
		return s, nil
	}
	unread, err := reading.UnreadSales()
	lacksSales := len(unread) > 0 || !reading.LastSync.Known
	s.Screen = []Section{s.have(appraiser, lacksSales), s.needs(), s.notable(totals), s.goals(found)}
	return s, cmp.Or(err, reading.NoteAge(&s.Notes, marketIsOlder(reading)))
}

func marketIsOlder(reading *session.Reading) bool {
	return reading.MarketSync.Value.Game.Block.Number != reading.Block()
}

func describeNotable(reading *session.Reading, appraiser *value.Appraiser, ids []kitty.ID) ([]Notable, error) {
	all := []Notable{}
	for _, id := range ids {
		k, err := reading.Collection.Kitty(id)
		if err != nil {
			return nil, err
		}
		worth, err := appraiser.Estimate(&k)
		if err != nil {
			return nil, err
		}
		all = append(all, Notable{id, reading.Marks(&k), worth.Figures, worth.Look, &k})
	}
	return all, nil
}

// bestGoals passes over a cattribute that is among them already, since it can be both a jewel and a mutation.
func bestGoals(all []goals.Goal) []goals.Goal {
	best := []goals.Goal{}
	for _, g := range all {
		if len(best) < few && !g.Chased && !slices.ContainsFunc(best, func(other goals.Goal) bool { return other.Name == g.Name }) {
			best = append(best, g)
		}
	}
	return best
}
