// This file tells what syncs and imports changed.

package ledger

import (
	"context"
	"strings"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/internal/app/session"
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

// Describe words the collection's events.
func Describe(facts *session.Facts, events []collection.Event) []Event {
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
			described[i].Label = facts.Catalog.Label(gene)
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
func ParseHistory(reading *session.Reading, in hint.Input) (HistoryRequest, error) {
	p := reading.Parser(in)
	r := HistoryRequest{Limit: p.Limit(0)}
	if in[hint.Kitty] != "" {
		r.Kitty = p.ID(hint.Kitty)
	}
	return r, p.Err
}

// History returns the latest events, newest first. A kitty's first match of a recipe is judged again, since the census
// and today's catalog may know more than the sync that recorded it did.
func History(ctx context.Context, reading *session.Reading, r HistoryRequest) ([]Event, error) {
	if err := checkExists(ctx, reading, r.Kitty); err != nil {
		return nil, err
	}
	limit := r.Limit
	if limit > 0 {
		limit += len(reading.Catalog.Recipes()) // each can have an event that is left out
	}
	stored, err := reading.Collection.History(r.Kitty, limit)
	if err != nil {
		return nil, err
	}
	events := []Event{}
	for _, e := range Describe(reading.Facts, stored) {
		if keep, err := e.judgeMatch(ctx, reading); err != nil {
			return nil, err
		} else if keep {
			events = append(events, e)
		}
	}
	return session.Within(session.Window{Limit: r.Limit}, events), nil
}

// checkExists returns an error for an id, other than 0, that is not known to be a kitty's.
func checkExists(ctx context.Context, reading *session.Reading, id kitty.ID) error {
	found, err := reading.Find(ctx, session.OnRecord, id)
	switch supply := reading.LastSync.Value.Game.Supply; {
	case err != nil || id <= supply || found.Missing() == nil:
		return err
	case reading.LastSync.Known:
		return hint.NotFound.Errorf("there is no kitty %s: at the last sync, the ids ended at %s", id, supply)
	}
	return found.Missing()
}

// judgeMatch reports false for the match of a recipe that earned the kitty nothing, and labels one that is in doubt.
func (e *Event) judgeMatch(ctx context.Context, reading *session.Reading) (keep bool, err error) {
	if e.Kind != collection.EventNewRecipe || e.Kitty == nil {
		return true, nil
	}
	found, err := reading.Find(ctx, session.OnRecord, *e.Kitty)
	kind, key, _ := strings.Cut(e.Label, ":")
	recipe, unknown := reading.Catalog.Recipe(genetics.RecipeKind(kind), key)
	k := found.Kitties[*e.Kitty]
	if k == nil || unknown != nil {
		return true, err
	}
	if k.Verdict(reading.Catalog, &recipe).Doubtful() {
		e.Label = "may be " + e.Label
	}
	return k.WorthReporting(reading.Catalog, &recipe, e.At), err
}
