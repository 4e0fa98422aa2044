// This file tells what syncs and imports changed.

package app

import (
	"context"
	"slices"
	"time"

	"cattery"
	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
)

// An Event is one change to the collection.
type Event struct {
	At      time.Time                `json:"at"`
	Block   cattery.Optional[uint64] `json:"block"`
	Kind    collection.EventKind     `json:"kind"`
	Kitty   *cattery.ID              `json:"kitty"` // null where many kitties share one event
	Kitties int                      `json:"kitties"`
	Detail  *string                  `json:"detail"` // a gene's code, or a recipe as a target
	Label   string                   `json:"-"`      // Detail, by name
}

// Subject returns the kitty's id, or how many kitties there are.
func (e Event) Subject() string {
	if e.Kitty == nil {
		return display.Plural(e.Kitties, "kitty")
	}
	return e.Kitty.String()
}

func (a *App) events(events []collection.Event) []Event {
	described := make([]Event, len(events))
	for i, e := range events {
		described[i] = Event{e.At.UTC(), e.Block, e.Kind, nullable.Of(e.Kitty), e.Kitties, nullable.Of(e.Detail), e.Detail}
		if gene, err := genetics.ParseGene(e.Detail); err == nil {
			described[i].Label = a.catalog.Label(gene)
		}
	}
	return described
}

// A HistoryRequest asks for the latest events.
type HistoryRequest struct {
	Kitty cattery.ID // 0 for all
	Limit int        // 0 for no limit
}

// ParseHistory reads the fields Kitty and Limit, both of which may be empty.
func (a *App) ParseHistory(in hint.Input) (HistoryRequest, error) {
	p := a.parser(in)
	r := HistoryRequest{Limit: p.number(hint.Limit).Value}
	p.require(r.Limit >= 0, hint.Limit, "a limit cannot be negative")
	if in[hint.Kitty] != "" {
		r.Kitty = p.id(hint.Kitty)
	}
	return r, p.err
}

// History returns the latest events, newest first.
func (a *App) History(ctx context.Context, r HistoryRequest) ([]Event, error) {
	events, err := read(ctx, a, func(v *collection.View) ([]collection.Event, error) {
		return v.History(r.Kitty, r.Limit)
	})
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
		item := e.Subject()
		if e.Label != "" {
			item = e.Label + " (" + item + ")"
		}
		changes[i].Items = append(changes[i].Items, item)
	}
	return changes
}
