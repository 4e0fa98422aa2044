// This file turns a finished sync into a snapshot.

package chain

import (
	"context"

	"cattery"
	"cattery/chain/internal/idset"
	"cattery/genetics"
)

// sires returns the kitties that the wallets' matrons are pregnant by.
func (s *syncer) sires() idset.Set {
	var ids []cattery.ID
	for i := range s.kitties {
		if k := &s.kitties[i]; k.Status.Value.SiringWith != 0 && s.isWallet(k.Owner) {
			ids = append(ids, k.Status.Value.SiringWith)
		}
	}
	return idset.Of(ids)
}

func (s *syncer) snapshot(ctx context.Context) (_ cattery.Snapshot, err error) {
	snapshot := cattery.Snapshot{Game: s.at.Game, Wallets: s.request.Wallets}
	for i := range snapshot.Wallets {
		snapshot.Wallets[i].Nonce = s.at.Wallets[snapshot.Wallets[i].Address].Nonce
	}
	sortByID(s.kitties)
	sires := s.sires()
	snapshot.Rechecked = s.rechecked()
	for _, k := range s.kitties {
		if s.isWallet(k.Owner) {
			k.Relation = cattery.Own
			snapshot.Kitties = append(snapshot.Kitties, k)
		} else if sires.Has(k.ID) {
			snapshot.Sires = append(snapshot.Sires, k)
		}
	}
	unfinished, err := s.otherSweeps(ctx)
	if err == nil {
		snapshot.Checkpoint, err = encodeSweeps(unfinished)
	}
	if err != nil {
		return cattery.Snapshot{}, err
	}
	snapshot.Tally, err = s.newTally(ctx, snapshot.Kitties)
	if s.request.Market {
		s.addMarket(&snapshot)
	}
	return snapshot, err
}

// rechecked returns the genes of the request's Recheck.
func (s *syncer) rechecked() map[cattery.ID]cattery.Optional[genetics.Genome] {
	genes := map[cattery.ID]cattery.Optional[genetics.Genome]{}
	for _, id := range s.request.Recheck {
		genes[id] = cattery.Optional[genetics.Genome]{}
	}
	for i := range s.kitties {
		if _, asked := genes[s.kitties[i].ID]; asked {
			genes[s.kitties[i].ID] = cattery.Known(s.kitties[i].Genes)
		}
	}
	return genes
}
