// This file tells what syncs and imports changed.

package app

import (
	"context"
	"slices"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/books"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// An Event is one change to the collection.
type Event struct {
	At      time.Time              `json:"at"`
	Block   kitty.Optional[uint64] `json:"block"`
	Kind    collection.EventKind   `json:"kind"`
	Kitty   *kitty.ID              `json:"kitty"` // null where many kitties share one event
	Kitties int                    `json:"kitties"`
	Detail  *string                `json:"detail"` // a gene's code, or a recipe as a target
	Label   string                 `json:"-"`      // Detail by name, or the rest of the Action in words

	// What happened on the chain, where the books have it. At and Block say only when a sync noticed.
	Action        *collection.Action        `json:"action"`
	HappenedAt    *time.Time                `json:"happened_at"`
	HappenedBlock *uint64                   `json:"happened_block"`
	Tx            *books.TxHash             `json:"tx"`
	Price         kitty.Optional[kitty.Wei] `json:"price_wei"`
}

// What returns the event's action, or its kind if the books do not have one.
func (e Event) What() string {
	if e.Action == nil {
		return string(e.Kind)
	}
	return string(*e.Action)
}

// When returns the time and the block at which the event happened, or else those at which it was noticed.
func (e Event) When() (time.Time, kitty.Optional[uint64]) {
	if e.Action == nil {
		return e.At, e.Block
	}
	return *e.HappenedAt, kitty.Known(*e.HappenedBlock)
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
		described[i] = Event{
			At: e.At.UTC(), Block: e.Block, Kind: e.Kind, Kitty: nullable.Of(e.Kitty), Kitties: e.Kitties,
			Detail: nullable.Of(e.Detail), Label: e.Detail,
		}
		if e.Action != "" {
			d, entry := &described[i], e.Entry
			d.Action, d.HappenedAt, d.HappenedBlock, d.Tx = new(e.Action), new(entry.At.UTC()), &entry.Block, &entry.Tx
			d.Price, d.Label = entry.Price, detailOf(&entry)
		}
		if gene, err := genetics.ParseGene(e.Detail); err == nil {
			described[i].Label = a.catalog.Label(gene)
		}
	}
	return described
}

// A HistoryRequest asks for the latest events.
type HistoryRequest struct {
	Kitty kitty.ID // 0 for all
	Limit int      // 0 for no limit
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
		if e.Action != nil {
			item += " " + e.Label
			if *e.Action == collection.ActionTransferIn || *e.Action == collection.ActionTransferOut {
				item += " (a transfer)"
			}
		} else if e.Label != "" {
			item = e.Label + " (" + item + ")"
		}
		changes[i].Items = append(changes[i].Items, item)
	}
	return changes
}
