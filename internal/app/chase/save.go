// This file saves, changes and ends a chase: a goal that cattery remembers under a name.

package chase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

const maxChaseName = 60

// chaseFields are the settings that a chase keeps.
var chaseFields = slices.Concat(advise.PlanFields, []hint.Field{hint.Pace, hint.Seed, hint.Budget})

// NoBudget takes a chase's budget away. A request that only leaves the budget out does not.
const NoBudget = "none"

// A Request is a chase's name and settings.
type Request struct {
	Name   string
	Plan   advise.PlanRequest
	Budget kitty.Optional[kitty.Wei]
	New    bool // a name in use is an error, and not a change to that chase

	asked advise.Question // the settings as typed, which is how they are stored
}

// Parse reads the fields Name and Budget, and those of a plan.
func Parse(reading *session.Reading, in hint.Input) (r Request, err error) {
	p := reading.Parser(in)
	r.Name = strings.TrimSpace(in[hint.Name])
	p.Require(r.Name != "", hint.Name, "a chase needs a name")
	p.Require(utf8.RuneCountInString(r.Name) <= maxChaseName && utf8.ValidString(r.Name) && r.Name == display.Text(r.Name),
		hint.Name, "a chase's name is one line of at most %d characters", maxChaseName)
	if !strings.EqualFold(in[hint.Budget], NoBudget) {
		r.Budget = p.Amount(hint.Budget, "the budget", "eth")
	}
	r.asked = advise.NewQuestion("chase", in, chaseFields).With(hint.Name, r.Name)
	r.Plan, err = advise.ParsePlan(reading, r.asked.Input)
	return r, cmp.Or(p.Err, err)
}

// Settings returns a chase's name and settings as they were typed, to be
// changed and given to [Parse].
func Settings(reading *session.Reading, name string) (hint.Input, error) {
	chase, err := find(reading, name)
	return settingsOf(chase), err
}

func settingsOf(chase collection.Chase) hint.Input {
	in := hint.Input{hint.Name: chase.Name}
	for field, value := range chase.Settings {
		in[hint.Field(field)] = value
	}
	return in
}

var errNoChase = hint.NotFound.Wrap(errors.New("no chase"))

func find(reading *session.Reading, name string) (collection.Chase, error) {
	chases, err := reading.Collection.Chases()
	if err != nil {
		return collection.Chase{}, err
	}
	i := slices.IndexFunc(chases, func(c collection.Chase) bool { return strings.EqualFold(c.Name, strings.TrimSpace(name)) })
	if i < 0 {
		return collection.Chase{}, hint.Withf(fmt.Errorf("%w is called %.60q", errNoChase, name),
			"a new one needs a name and then a target; %s", hint.Remedy{Label: "see them all", Command: "chase"})
	}
	return chases[i], nil
}

// Save starts a chase, or replaces the settings of the one of that name, and then says which it has dropped. A chase
// keeps its target, since its births and spending are for that target, and its budget unless the request has one.
func Save(ctx context.Context, s *session.Session, r Request) (notes hint.Notes, err error) {
	chase, err := session.Get(ctx, s, func(reading *session.Reading) (collection.Chase, error) {
		return findOrStart(reading, r, &notes)
	})
	if err != nil {
		return nil, err
	}
	before, settings := settingsOf(chase), r.asked.Without(hint.Name)
	switch budget := before[hint.Budget]; {
	case r.Budget.Known:
	case settings.Input[hint.Budget] == "" && budget != "":
		settings = settings.With(hint.Budget, budget)
		amount, _ := kitty.ParseAmount(budget, "eth") // as it was when it was saved
		notes.Add("the chase %q was there already, and keeps its budget of %s; %s %s takes that away",
			chase.Name, display.Ether(amount), hint.Budget, NoBudget)
	default:
		settings = settings.Without(hint.Budget)
	}
	for _, f := range chaseFields {
		if before[f] != "" && settings.Input[f] == "" && f != hint.Budget {
			notes.Add("the chase %q no longer has %s", chase.Name, f)
		}
	}
	chase.Settings = map[string]string{}
	for field, value := range settings.Input {
		chase.Settings[string(field)] = value
	}
	return notes, s.Collection.SaveChase(ctx, chase)
}

func findOrStart(reading *session.Reading, r Request, notes *hint.Notes) (collection.Chase, error) {
	chase, err := find(reading, r.Name)
	if errors.Is(err, errNoChase) {
		chase, err = start(reading, r)
		*notes = noteNameAsTarget(reading, r)
	} else if err == nil && r.New {
		return chase, hint.Withf(hint.Name.Blame(fmt.Errorf("there is a chase %q already", chase.Name)),
			"give the new one another name, or %s", hint.Remedy{Label: "change that one", Command: "chase", Input: settingsOf(chase)})
	} else if old, oldErr := Parse(reading, settingsOf(chase)); oldErr == nil && old.Plan.Target.Words != r.Plan.Target.Words {
		return chase, hint.With(hint.Name.Blame(fmt.Errorf("the chase %q is for %s", chase.Name, old.Plan.Target.Words)),
			"give the new target another name, or end that chase first")
	}
	if err == nil && r.Plan.Market {
		err = reading.RequireMarket()
	}
	return chase, err
}

// start notes where the collection stands, so that only what comes later counts for the chase.
func start(reading *session.Reading, r Request) (collection.Chase, error) {
	game := reading.LastSync.Value.Game
	chase := collection.Chase{Name: r.Name, Saved: reading.ChainNow, StartBlock: game.Block.Number, HighestID: game.Supply}
	err := reading.Collection.Each(collection.Own|collection.Gone, func(k *kitty.Kitty) error {
		chase.HighestID = max(chase.HighestID, k.ID)
		if r.Plan.Target.Matches(k.Genes) {
			chase.Had = append(chase.Had, k.ID)
		}
		return nil
	})
	return chase, err
}

// noteNameAsTarget catches a user who gave no name, and so lost the first word of the target.
func noteNameAsTarget(reading *session.Reading, r Request) (notes hint.Notes) {
	named, err := reading.Catalog.ParseTarget(r.Name)
	if err == nil && !slices.Contains(r.Plan.Target.Genes(), named.Genes()[0]) {
		notes.Add("%q is the chase's name, and no part of its target", r.Name)
	}
	return notes
}

// Remove ends a chase, and returns its name as it was saved.
func Remove(ctx context.Context, s *session.Session, name string) (string, error) {
	chase, err := session.Get(ctx, s, func(reading *session.Reading) (collection.Chase, error) { return find(reading, name) })
	if err != nil {
		return "", err
	}
	return chase.Name, s.Collection.RemoveChase(ctx, chase.ID)
}
