// This file has the stages of a sync that read the wallets and the market into the collection.

package follow

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/ledger"
	"cattery/internal/app/session"
	"cattery/internal/progress"
	"cattery/kitty"
)

func planWallets(*session.Reading, SyncRequest) (stagePlan, error) {
	return stagePlan{wanted: true, needed: true}, nil
}

// syncWallets reads every wallet at one block, so that a kitty that moves between two of them is never lost or counted
// twice. It brings the market along if a few calls will do for that.
func syncWallets(ctx context.Context, j *job) (err error) {
	added := slices.Clone(j.request.Wallets)
	for i, w := range added {
		if w.Name != "" {
			if added[i].Address, err = j.node.Resolve(ctx, w.Name); err != nil {
				return err
			}
		}
	}
	return j.takeSnapshot(ctx, func(request *chain.SyncRequest) {
		request.WalletsFirst = true
		for _, w := range added {
			request.Wallets = withWallet(request.Wallets, w)
		}
	})
}

func planMarket(reading *session.Reading, r SyncRequest) (stagePlan, error) {
	plan := stagePlan{wanted: r.Market, needed: true}
	if !reading.MarketSync.Known || r.Full || slices.ContainsFunc(r.Wallets, func(w kitty.Wallet) bool {
		return !slices.ContainsFunc(reading.Wallets, func(old kitty.Wallet) bool {
			return old.Address == w.Address || w.Name != "" && old.Name == w.Name
		})
	}) {
		plan.share = 1
	}
	return plan, nil
}

// syncMarket reads the listings that the wallets' sweep has seen, or else sweeps for them.
func syncMarket(ctx context.Context, j *job) error {
	if j.synced.Market.Known {
		return nil
	}
	defer spareMemory()()
	return j.takeSnapshot(ctx, func(*chain.SyncRequest) {})
}

// takeSnapshot reads the wallets and stores them, after adjust has had its say on the request.
func (j *job) takeSnapshot(ctx context.Context, adjust func(*chain.SyncRequest)) (err error) {
	// If another sync gets there first, going on from its result costs few calls.
	for range 3 {
		if err = j.trySnapshot(ctx, adjust); !errors.Is(err, collection.ErrStale) {
			break
		}
	}
	return err
}

func (j *job) trySnapshot(ctx context.Context, adjust func(*chain.SyncRequest)) error {
	s := j.session
	request, err := session.Get(ctx, s, func(reading *session.Reading) (chain.SyncRequest, error) {
		return startingPoint(reading, j.request)
	})
	if err != nil {
		return err
	}
	request.Checkpoints, request.Following = s.Collection.Checkpoints(), j.request.following != nil
	startedWith := slices.Clone(request.Wallets)
	adjust(&request)
	snapshot, err := j.node.Sync(ctx, request)
	if err != nil {
		return err
	}
	if err := s.RecordChain(ctx, j.node); err != nil {
		return err
	}
	now := s.Now()
	if snapshot.Market.Known {
		progress.Report(ctx, "storing", 0, 0)
	}
	changes, err := s.Collection.Apply(ctx, snapshot, startedWith, now)
	if err != nil {
		return err
	}
	forBooks := chain.BooksRequest{Previous: request.Previous, Current: &snapshot, Since: j.request.Since}
	forBooks.Full = j.request.Full && !j.synced.Stored()
	events, notes := keepBooks(ctx, s, j.node, forBooks, changes.Events, now)
	if j.stored == nil && request.Previous != nil {
		j.previous = &kitty.Snapshot{Game: request.Previous.Game, Handover: request.Previous.Handover}
	}
	j.stored = &kitty.Snapshot{Game: snapshot.Game, Handover: snapshot.Handover}
	j.synced.Events = append(j.synced.Events, ledger.Describe(s.BareFacts(), events)...)
	j.synced.Notes.Merge(notes)
	j.synced.add(&snapshot, changes)
	return nil
}

// add brings the result up to a snapshot that has been stored.
func (s *Synced) add(snapshot *kitty.Snapshot, changes collection.Changes) {
	s.Block, s.Kitties, s.Wallets = snapshot.Game.Block.Number, changes.Kitties, len(snapshot.Wallets)
	s.Added, s.Removed = s.Added+changes.Added, s.Removed+changes.Removed
	if snapshot.Market.Known {
		s.Market = kitty.Known(len(snapshot.Market.Value))
	} else if snapshot.MarketChanges != nil {
		s.Market = kitty.Known(snapshot.MarketChanges.Size)
	}
	notes := changes.Notes
	for _, w := range snapshot.Wallets {
		if !slices.ContainsFunc(snapshot.Kitties, func(k kitty.Kitty) bool { return k.Owner == w.Address }) {
			notes.Add("%s has no kitties. They may be in a Dapper wallet, which has another address: sync that one. "+
				"Those wrapped as WCK, WG0 or WVG0 belong to no wallet", w.Address)
		}
	}
	s.Notes.Merge(notes)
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
