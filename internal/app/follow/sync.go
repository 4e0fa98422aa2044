// This file reads the user's wallets from the chain into the collection.

package follow

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A SyncRequest adds wallets, if it names any, and refreshes all that are known.
type SyncRequest struct {
	Wallets      []kitty.Wallet // one that has a name is resolved first
	Market, Full bool
	Since        time.Time // unless it is zero, the books reach back to it

	following *chain.Client // a watch's own client, or nil
}

// ParseSync reads the fields Wallet, which may hold several, Market and Full.
func ParseSync(reading *session.Reading, in hint.Input) (SyncRequest, error) {
	p := reading.Parser(in)
	r := SyncRequest{Wallets: p.Wallets(hint.Wallet), Market: p.On(hint.Market), Full: p.On(hint.Full)}
	return r, p.Err
}

// Synced is what a sync found.
type Synced struct {
	Block   uint64              `json:"block"`
	Kitties int                 `json:"kitties"`
	Added   int                 `json:"added"`
	Removed int                 `json:"removed"`
	Wallets int                 `json:"wallets"`
	Market  kitty.Optional[int] `json:"market"`
	Events  []ledger.Event      `json:"-"`
	Chases  hint.Notes          `json:"-"` // verdicts on new kittens, and changes in advice
	Notes   hint.Notes          `json:"-"`
}

// Sync reads every wallet at one block, so that a kitty that moves between two
// of them is never lost or counted twice.
func Sync(ctx context.Context, s *session.Session, r SyncRequest) (Synced, error) {
	before, err := session.Get(ctx, s, func(reading *session.Reading) (*session.Facts, error) { return reading.Facts, nil })
	if err != nil {
		return Synced{}, err
	}
	synced, err := syncOnce(ctx, s, r)
	for range 2 {
		// Another sync got there first. Going on from its result costs few calls.
		if errors.Is(err, collection.ErrStale) {
			synced, err = syncOnce(ctx, s, r)
		}
	}
	if err == nil {
		tellChases(ctx, s, before.LastSync, &synced)
	}
	return synced, err
}

// startingPoint reads what a sync goes on from.
func startingPoint(reading *session.Reading, r SyncRequest) (request chain.SyncRequest, err error) {
	request = chain.SyncRequest{Wallets: slices.Clone(reading.Wallets), Full: r.Full, Market: r.Market}
	if request.Previous, err = reading.Collection.Snapshot(); err != nil {
		return request, err
	}
	if request.Recheck, err = reading.Collection.Unsettled(r.Full); err == nil && r.Market {
		request.KnownMarket, err = reading.Collection.KnownMarket()
	}
	return request, err
}

func syncOnce(ctx context.Context, s *session.Session, r SyncRequest) (Synced, error) {
	request, err := session.Get(ctx, s, func(reading *session.Reading) (chain.SyncRequest, error) {
		return startingPoint(reading, r)
	})
	if err != nil {
		return Synced{}, err
	}
	request.Checkpoints = s.Collection.Checkpoints()
	startedWith := slices.Clone(request.Wallets)
	if len(request.Wallets)+len(r.Wallets) == 0 && !r.Market {
		return Synced{}, hint.Withf(hint.Usage.Errorf("no wallet is known yet"), "%s", hint.AddWallet)
	}
	node := r.following
	request.Following = node != nil
	if node == nil {
		if node, err = s.Dial(ctx); err != nil {
			return Synced{}, err
		}
		defer node.Close()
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
	if err := s.RecordChain(ctx, node); err != nil {
		return Synced{}, err
	}
	now := s.Now()
	changes, err := s.Collection.Apply(ctx, snapshot, startedWith, now)
	if err != nil {
		return Synced{}, err
	}
	forBooks := chain.BooksRequest{Previous: request.Previous, Current: &snapshot, Since: r.Since}
	events, notes := keepBooks(ctx, s, node, forBooks, changes.Events, now)
	synced := Synced{
		Block: snapshot.Game.Block.Number, Kitties: changes.Kitties, Added: changes.Added, Removed: changes.Removed,
		Wallets: len(snapshot.Wallets), Events: ledger.Describe(s.BareFacts(), events), Notes: notes,
	}
	synced.Notes = append(synced.Notes, changes.Notes...)
	if snapshot.Market.Known {
		synced.Market = kitty.Known(len(snapshot.Market.Value))
	} else if snapshot.MarketChanges != nil {
		synced.Market = kitty.Known(snapshot.MarketChanges.Size)
	}
	for _, w := range snapshot.Wallets {
		if !slices.ContainsFunc(snapshot.Kitties, func(k kitty.Kitty) bool { return k.Owner == w.Address }) {
			synced.Notes.Add("%s has no kitties; those wrapped as WCK, WG0 or WVG0 belong to no wallet", w.Address)
		}
	}
	keepUpCensus(ctx, s, node, snapshot.Game, &synced.Notes)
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

// withWallet adds a wallet. A name that now points elsewhere moves to the new address.
func withWallet(wallets []kitty.Wallet, w kitty.Wallet) []kitty.Wallet {
	known := false
	for i := range wallets {
		switch old := &wallets[i]; {
		case old.Address == w.Address:
			known, old.Name = true, cmp.Or(w.Name, old.Name)
		case old.Name == w.Name:
			old.Name = ""
		}
	}
	if known {
		return wallets
	}
	return append(wallets, w)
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
