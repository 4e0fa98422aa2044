// This file reads the user's wallets from the chain into the collection.

package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A SyncRequest adds wallets, if it names any, and refreshes all that are known.
type SyncRequest struct {
	Wallets      []kitty.Wallet // one that has a name is resolved first
	Market, Full bool
	Since        time.Time                              // unless it is zero, the books reach back to it
	Progress     func(stage string, done, total uint64) // may be nil
	Notify       func(message string)                   // may be nil

	following *chain.Client // a watch's own client, or nil
}

// ParseSync reads the fields Wallet, which may hold several, Market and Full.
func (a *App) ParseSync(in hint.Input) (SyncRequest, error) {
	p := a.parser(in)
	r := SyncRequest{Wallets: p.wallets(hint.Wallet), Market: p.on(hint.Market), Full: p.on(hint.Full)}
	return r, p.err
}

// Synced is what a sync found.
type Synced struct {
	Block   uint64              `json:"block"`
	Kitties int                 `json:"kitties"`
	Added   int                 `json:"added"`
	Removed int                 `json:"removed"`
	Wallets int                 `json:"wallets"`
	Market  kitty.Optional[int] `json:"market"`
	Events  []Event             `json:"-"`
	Chases  Notes               `json:"-"` // verdicts on new kittens, and changes in advice
	Notes   Notes               `json:"-"`
}

// Sync reads every wallet at one block, so that a kitty that moves between two
// of them is never lost or counted twice.
func (a *App) Sync(ctx context.Context, r SyncRequest) (Synced, error) {
	before, err := read(ctx, a, (*collection.View).LastSync)
	if err != nil {
		return Synced{}, err
	}
	synced, err := a.sync(ctx, r)
	for range 2 {
		// Another sync got there first. Going on from its result costs few calls.
		if errors.Is(err, collection.ErrStale) {
			synced, err = a.sync(ctx, r)
		}
	}
	if err == nil {
		a.tellChases(ctx, before, &synced)
	}
	return synced, err
}

func (a *App) sync(ctx context.Context, r SyncRequest) (Synced, error) {
	previous, err := read(ctx, a, (*collection.View).Snapshot)
	if err != nil {
		return Synced{}, err
	}
	request := chain.SyncRequest{Previous: previous, Full: r.Full, Market: r.Market, Checkpoints: a.db.Checkpoints()}
	request.Recheck, err = read(ctx, a, func(v *collection.View) ([]kitty.ID, error) { return v.Unsettled(r.Full) })
	if err != nil {
		return Synced{}, err
	}
	if r.Market {
		if request.KnownMarket, err = read(ctx, a, (*collection.View).KnownMarket); err != nil {
			return Synced{}, err
		}
	}
	if previous != nil {
		request.Wallets = slices.Clone(previous.Wallets)
	}
	if len(request.Wallets)+len(r.Wallets) == 0 && !r.Market {
		return Synced{}, hint.Withf(Usagef("no wallet is known yet"), "%s", hint.AddWallet)
	}
	ctx = Listen(ctx, r.Progress, r.Notify)
	node := r.following
	request.Following = node != nil
	if node == nil {
		if node, err = a.dial(ctx); err != nil {
			return Synced{}, err
		}
		defer node.Close()
	}
	served, err := node.Chain(ctx)
	if err != nil {
		return Synced{}, err
	}
	for _, w := range r.Wallets {
		if w.Name != "" {
			if w.Address, err = node.Resolve(ctx, w.Name); err != nil {
				return Synced{}, err
			}
		}
		request.Wallets = withWallet(request.Wallets, w)
	}
	snapshot, err := node.Sync(ctx, request)
	if err != nil {
		return Synced{}, err
	}
	if err := a.db.SetChain(ctx, served); err != nil {
		return Synced{}, err
	}
	now := a.Now()
	changes, err := a.db.Apply(ctx, snapshot, now)
	if err != nil {
		return Synced{}, err
	}
	a.SetClock(ctx)
	forBooks := chain.BooksRequest{Previous: previous, Current: &snapshot, Since: r.Since}
	events, notes := a.keepBooks(ctx, node, forBooks, changes.Events, now)
	synced := Synced{
		Block: snapshot.Game.Block.Number, Kitties: changes.Kitties, Added: changes.Added, Removed: changes.Removed,
		Wallets: len(snapshot.Wallets), Events: a.events(events), Notes: notes,
	}
	synced.Notes.addWarnings(changes.Notes)
	if snapshot.Market.Known {
		synced.Market = kitty.Known(len(snapshot.Market.Value))
	} else if snapshot.MarketChanges != nil {
		synced.Market = kitty.Known(snapshot.MarketChanges.Size)
	}
	for _, w := range snapshot.Wallets {
		if !slices.ContainsFunc(snapshot.Kitties, func(k kitty.Kitty) bool { return k.Owner == w.Address }) {
			synced.Notes.add("%s has no kitties; those wrapped as WCK, WG0 or WVG0 belong to no wallet", w.Address)
		}
	}
	a.keepUpCensus(ctx, node, snapshot.Game, &synced.Notes)
	return synced, nil
}

// Summary says in a sentence what the sync found.
func (s Synced) Summary() string {
	text := "Synced " + display.Plural(s.Kitties, "kitty") + " in " + display.Plural(s.Wallets, "wallet") +
		" at block " + display.Count(s.Block) + ": " + display.Count(s.Added) + " added, " +
		display.Count(s.Removed) + " removed."
	if s.Market.Known {
		text += " Others have " + display.Plural(s.Market.Value, "kitty") + " at auction."
	}
	return text
}
