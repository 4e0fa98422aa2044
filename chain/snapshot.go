// This file turns a finished sync into a snapshot, and reads the counts back out of one.

package chain

import (
	"context"
	"slices"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/scanner"
	"cattery/genetics"
	"cattery/kitty"
)

// sires returns the kitties that the wallets' matrons are pregnant by.
func (s *syncer) sires() idset.Set {
	var ids []kitty.ID
	for i := range s.kitties {
		if k := &s.kitties[i]; k.Status.Value.SiringWith != 0 && s.isWallet(k.Owner) {
			ids = append(ids, k.Status.Value.SiringWith)
		}
	}
	return idset.Of(ids)
}

func (s *syncer) snapshot(ctx context.Context) (_ kitty.Snapshot, err error) {
	snapshot := kitty.Snapshot{Game: s.at.Game, Wallets: s.request.Wallets}
	for i := range snapshot.Wallets {
		snapshot.Wallets[i].Nonce = s.at.Wallets[snapshot.Wallets[i].Address].Nonce
	}
	sortByID(s.kitties)
	sires := s.sires()
	snapshot.Rechecked = s.rechecked()
	for _, k := range s.kitties {
		if s.isWallet(k.Owner) {
			k.Relation = kitty.Own
			snapshot.Kitties = append(snapshot.Kitties, k)
		} else if sires.Has(k.ID) {
			snapshot.Sires = append(snapshot.Sires, k)
		}
	}
	unfinished, err := s.otherSweeps(ctx)
	if s.marketFollows && len(s.wallets) > 0 && s.state.Origin != fromLastSync {
		unfinished = slices.Insert(unfinished, 0, s.sweptMarket())
	}
	if err == nil {
		snapshot.Checkpoint, err = encodeSweeps(unfinished)
	}
	if err != nil {
		return kitty.Snapshot{}, err
	}
	snapshot.Handover, err = s.newHandover(ctx, snapshot.Kitties)
	if s.request.Market {
		s.addMarket(&snapshot)
	}
	return snapshot, err
}

// rechecked returns the genes of the request's Recheck.
func (s *syncer) rechecked() map[kitty.ID]kitty.Optional[genetics.Genome] {
	genes := map[kitty.ID]kitty.Optional[genetics.Genome]{}
	for _, id := range s.request.Recheck {
		genes[id] = kitty.Optional[genetics.Genome]{}
	}
	for i := range s.kitties {
		if _, asked := genes[s.kitties[i].ID]; asked {
			genes[s.kitties[i].ID] = kitty.Known(s.kitties[i].Genes)
		}
	}
	return genes
}

// countsOf returns the counts at a snapshot's block. A snapshot tells nothing of the auction contracts, nor of which
// wallets have code.
func countsOf(s *kitty.Snapshot) scanner.Counts {
	counts := scanner.Counts{Block: s.Game.Block, Supply: s.Game.Supply, Wallets: map[kitty.Address]scanner.Account{}}
	held := map[kitty.Address]uint64{}
	for i := range s.Kitties {
		if k := &s.Kitties[i]; k.Auction == nil {
			held[k.Owner]++
		}
	}
	for _, wallet := range s.Wallets {
		counts.Wallets[wallet.Address] = scanner.Account{Held: held[wallet.Address], Nonce: wallet.Nonce}
	}
	return counts
}

func addressesOf(s *kitty.Snapshot) []kitty.Address {
	addresses := make([]kitty.Address, len(s.Wallets))
	for i, wallet := range s.Wallets {
		addresses[i] = wallet.Address
	}
	return addresses
}
