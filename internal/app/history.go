package app

import (
	"context"
	"slices"
	"time"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
)

// An Event is one change to the collection.
type Event struct {
	At     time.Time                `json:"at"`
	Block  cattery.Optional[uint64] `json:"block"`
	Kind   collection.EventKind     `json:"kind"`
	Kitty  cattery.ID               `json:"kitty"`
	Detail *string                  `json:"detail"` // a gene's code, or a recipe as a target
	Label  string                   `json:"-"`      // Detail, by name
}

func (a *App) events(events []collection.Event) []Event {
	described := make([]Event, len(events))
	for i, e := range events {
		described[i] = Event{e.At.UTC(), e.Block, e.Kind, e.Kitty, orNull(e.Detail), e.Detail}
		if gene, err := genetics.ParseGene(e.Detail); err == nil {
			described[i].Label = a.catalog.Label(gene)
		}
	}
	return described
}

// History returns the latest events, newest first, of one kitty or ("") of all.
func (a *App) History(ctx context.Context, kitty string, limit int) (_ []Event, err error) {
	if limit < 0 {
		return nil, Usagef("a limit cannot be negative")
	}
	var id cattery.ID
	if kitty != "" {
		if id, err = cattery.ParseID(kitty); err != nil {
			return nil, usage(err)
		}
	}
	events, err := read(ctx, a, func(v *collection.View) ([]collection.Event, error) { return v.History(id, limit) })
	return a.events(events), err
}

// A Change is all of a sync's events of one kind, in words.
type Change struct {
	Kind  collection.EventKind
	Items []string
}

// Changes groups what the sync changed by kind.
func (s Synced) Changes() (changes []Change) {
	for _, e := range s.Events {
		i := slices.IndexFunc(changes, func(c Change) bool { return c.Kind == e.Kind })
		if i < 0 {
			i, changes = len(changes), append(changes, Change{Kind: e.Kind})
		}
		item := e.Kitty.String()
		if e.Label != "" {
			item = e.Label + " (" + item + ")"
		}
		changes[i].Items = append(changes[i].Items, item)
	}
	return changes
}
