// This file keeps the market up from events. A listing cannot change while its auction contract holds the kitty,
// so once it has been read it holds until the logs show a transfer of that kitty. That spares a refresh the sweep,
// and lets a first read outlast the block at which it began.

package chain

import (
	"slices"

	"cattery/chain/internal/idset"
	"cattery/kitty"
)

// takeUpMarket prepares a state of the last sync for refreshing the market on record. That market may be older than the
// last sync, so the state is set back to its block. It returns the handover of that block, and reports whether the
// market can be refreshed from there.
func (s *syncer) takeUpMarket(state *syncState) (was handover, usable bool) {
	known := s.request.KnownMarket
	if known == nil {
		return was, false
	}
	was = readHandover(known.Handover, known.Game.Block)
	if known.Game.Block.Hash != state.Block.Hash {
		state.Block, state.Supply, state.Wallets = known.Game.Block, known.Game.Supply, was.Wallets
	}
	state.Found = state.Found.Union(was.Stranded).Union(idset.Of(known.ReadLater))
	state.onRecord = [2]idset.Set{idset.Of(known.Sale), idset.Of(known.Siring)}
	return was, was.Auctions != nil && s.covers(state)
}

// sweptMarket turns the state of a finished sweep for the wallets into that of one for the market.
func (s *syncer) sweptMarket() *syncState {
	return &syncState{
		Format: checkpointFormat, Market: true, Counts: s.state.Counts, Found: s.state.Found.Union(s.state.AtAuction),
	}
}

// onMarket reports whether a kitty is a stranger's, and at auction.
func (s *syncer) onMarket(k *kitty.Kitty) bool { return k.Auction != nil && !s.isWallet(k.Owner) }

// keepListings is called when the sync has moved to a later block. Of the kitties read, it
// keeps the listings that have not been transferred, and leaves the rest to be read last.
func (s *syncer) keepListings(transferred idset.Set) {
	s.kitties = slices.DeleteFunc(s.kitties, func(k kitty.Kitty) bool { return !s.onMarket(&k) || transferred.Has(k.ID) })
	for i := range s.kitties {
		s.kitties[i].Status.Value.Block = s.at.Block.Number
	}
	kept := idsOf(s.kitties)
	s.readLast, s.read = s.readLast.Union(s.read.Without(kept)), kept
}

// unchanged returns how many listings of an auction contract are on record and have not been read again.
func (s *syncer) unchanged(auction int) uint64 {
	return s.state.onRecord[auction].Without(s.read).UpTo(s.at.Supply).Count()
}

// stranded returns the kitties that were sent to an auction contract without being listed. Its
// balanceOf counts them, so a refresh must know them.
func (s *syncer) stranded() idset.Set {
	auctions := s.at.AuctionAddresses()
	var ids []kitty.ID
	for i := range s.kitties {
		if k := &s.kitties[i]; k.Auction == nil && slices.Contains(auctions[:], k.Owner) {
			ids = append(ids, k.ID)
		}
	}
	return idset.Of(ids)
}

// addMarket gives a snapshot the whole market, or what has changed in the one on record. It filters s.kitties in place
// to spare a copy of the market, so it must be the last to use them.
func (s *syncer) addMarket(snapshot *kitty.Snapshot) {
	listings := slices.DeleteFunc(s.kitties, func(k kitty.Kitty) bool { return !s.onMarket(&k) })
	if s.state.Origin != fromLastSync {
		snapshot.Market = kitty.Known(listings)
		return
	}
	snapshot.MarketChanges = &kitty.MarketChanges{
		Since: s.request.KnownMarket.Game.Block, Replaced: slices.Collect(s.state.Found.Union(s.read).All),
		Listings: listings, Size: len(listings) + int(s.unchanged(0)+s.unchanged(1)),
	}
}
