// This file saves, changes and ends a chase: a goal that cattery remembers under a name.

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cattery/collection"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

const maxChaseName = 60

// chaseFields are the settings that a chase keeps.
var chaseFields = slices.Concat(planFields, []hint.Field{hint.Pace, hint.Seed, hint.Budget})

// A ChaseRequest is a chase's name and settings.
type ChaseRequest struct {
	Name   string
	Plan   PlanRequest
	Budget kitty.Optional[kitty.Wei]

	asked question // the settings as typed, which is how they are stored
}

// ParseChase reads the fields Name and Budget, and those of a plan.
func (a *App) ParseChase(in hint.Input) (r ChaseRequest, err error) {
	p := a.parser(in)
	r.Name = strings.TrimSpace(in[hint.Name])
	p.require(r.Name != "", hint.Name, "a chase needs a name")
	p.require(utf8.RuneCountInString(r.Name) <= maxChaseName && utf8.ValidString(r.Name) && r.Name == display.Text(r.Name),
		hint.Name, "a chase's name is one line of at most %d characters", maxChaseName)
	r.Budget = p.amount(hint.Budget, "the budget", "eth")
	r.asked = newQuestion("chase", in, chaseFields).with(hint.Name, r.Name)
	r.Plan, err = a.ParsePlan(r.asked.in)
	return r, cmp.Or(p.err, err)
}

// ChaseSettings returns a chase's name and settings as they were typed, to be
// changed and given to [App.ParseChase].
func (a *App) ChaseSettings(ctx context.Context, name string) (hint.Input, error) {
	chase, err := a.findChase(ctx, name)
	return settingsOf(chase), err
}

func settingsOf(chase collection.Chase) hint.Input {
	in := hint.Input{hint.Name: chase.Name}
	for field, value := range chase.Settings {
		in[hint.Field(field)] = value
	}
	return in
}

// ErrNoChase is the error for a name that no chase has.
var ErrNoChase = errors.New("no chase")

func (a *App) findChase(ctx context.Context, name string) (collection.Chase, error) {
	chases, err := read(ctx, a, (*collection.View).Chases)
	if err != nil {
		return collection.Chase{}, err
	}
	i := slices.IndexFunc(chases, func(c collection.Chase) bool { return strings.EqualFold(c.Name, strings.TrimSpace(name)) })
	if i < 0 {
		return collection.Chase{}, hint.Withf(fmt.Errorf("%w is called %.60q", ErrNoChase, name),
			"a new one needs a name and then a target; %s", hint.Remedy{Label: "see them all", Command: "chase"})
	}
	return chases[i], nil
}

// SaveChase starts a chase, or changes the settings of the one of that name.
// A chase keeps its target, since its births and spending are for that target.
func (a *App) SaveChase(ctx context.Context, r ChaseRequest) (notes Notes, err error) {
	chase, err := a.findChase(ctx, r.Name)
	if errors.Is(err, ErrNoChase) {
		chase, err = read(ctx, a, func(v *collection.View) (collection.Chase, error) { return a.startChase(v, r) })
		notes = a.noteNameAsTarget(r)
	} else if old, oldErr := a.ParseChase(settingsOf(chase)); oldErr == nil && old.Plan.Target.reading != r.Plan.Target.reading {
		return nil, hint.With(UsageError{hint.Name, fmt.Errorf("the chase %q is for %s", chase.Name, old.Plan.Target.reading)},
			"give the new target another name, or end that chase first")
	}
	if err == nil && r.Plan.Market {
		err = a.db.View(ctx, requireMarket)
	}
	if err != nil {
		return nil, err
	}
	chase.Settings = map[string]string{}
	for field, value := range r.asked.without(hint.Name).in {
		chase.Settings[string(field)] = value
	}
	return notes, a.db.SaveChase(ctx, chase)
}

// startChase notes where the collection stands, so that only what comes later counts for the chase.
func (a *App) startChase(v *collection.View, r ChaseRequest) (collection.Chase, error) {
	last, err := v.LastSync()
	if err != nil {
		return collection.Chase{}, err
	}
	game := last.Value.Game
	chase := collection.Chase{Name: r.Name, Saved: a.chainNow(), StartBlock: game.Block.Number, HighestID: game.Supply}
	err = v.Each(collection.Own|collection.Gone, func(k *kitty.Kitty) error {
		chase.HighestID = max(chase.HighestID, k.ID)
		if r.Plan.Target.Matches(k.Genes) {
			chase.Had = append(chase.Had, k.ID)
		}
		return nil
	})
	return chase, err
}

// noteNameAsTarget catches a user who gave no name, and so lost the first word of the target.
func (a *App) noteNameAsTarget(r ChaseRequest) (notes Notes) {
	named, err := a.catalog.ParseTarget(r.Name)
	if err == nil && !slices.Contains(r.Plan.Target.Genes(), named.Genes()[0]) {
		notes.add("%q is the chase's name, and no part of its target", r.Name)
	}
	return notes
}

// RemoveChase ends a chase, and returns its name as it was saved.
func (a *App) RemoveChase(ctx context.Context, name string) (string, error) {
	chase, err := a.findChase(ctx, name)
	if err != nil {
		return "", err
	}
	return chase.Name, a.db.RemoveChase(ctx, chase.ID)
}
