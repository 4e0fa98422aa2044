// This file turns a finished sync into a snapshot, and the last snapshot into the start of the next sync.

package chain

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"cattery"
	"cattery/chain/internal/idset"
	"cattery/chain/internal/scanner"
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
	if s.request.Market {
		notOnMarket := func(k cattery.Kitty) bool { return k.Auction == nil || s.isWallet(k.Owner) }
		snapshot.Market = cattery.Known(slices.DeleteFunc(s.kitties, notOnMarket))
	}
	unfinished, err := s.otherSweeps(ctx)
	if err == nil {
		snapshot.Checkpoint, err = encodeSweeps(unfinished)
	}
	if err != nil {
		return cattery.Snapshot{}, err
	}
	snapshot.Tally, err = json.Marshal(tally{s.at.Block.Hash, s.at.Auctions, countListed(snapshot.Kitties)})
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

// A tally is what a snapshot keeps for the next sync to check itself against.
// Collections store it as JSON, so the names of its fields must not change.
type tally struct {
	Block    common.Hash
	Auctions []scanner.AuctionContract
	Listed   map[cattery.Address]int // how many each wallet has at auction, which no balance shows
}

func countListed(kitties []cattery.Kitty) map[cattery.Address]int {
	listed := map[cattery.Address]int{}
	for i := range kitties {
		if kitties[i].Auction != nil {
			listed[kitties[i].Owner]++
		}
	}
	return listed
}

// previousState returns the last sync as a state to go on from, or nil if it cannot serve.
func (s *syncer) previousState() *syncState {
	previous := s.request.Previous
	if previous == nil || s.request.Full || s.request.Market {
		return nil
	}
	state := &syncState{Origin: fromLastSync, Moved: true, Counts: scanner.Counts{
		Block: previous.Game.Block, Supply: previous.Game.Supply, Wallets: map[cattery.Address]scanner.Account{},
	}}
	held := map[cattery.Address]uint64{}
	var ids []cattery.ID
	for i := range previous.Kitties {
		k := &previous.Kitties[i]
		ids = append(ids, k.ID)
		if k.Auction == nil {
			held[k.Owner]++
		}
	}
	state.Found = idset.Of(ids)
	for _, wallet := range previous.Wallets {
		state.Wallets[wallet.Address] = scanner.Account{Held: held[wallet.Address], Nonce: wallet.Nonce}
	}
	if !s.covers(state) {
		return nil
	}
	var was tally
	if json.Unmarshal(previous.Tally, &was) != nil || was.Block != state.Block.Hash {
		return state
	}
	if len(was.Auctions) == len(mainnetAuctions) {
		state.Auctions = was.Auctions
	}
	listed := countListed(previous.Kitties)
	for _, wallet := range s.wallets {
		if listed[wallet] < was.Listed[wallet] {
			s.pool.Notify("sweeping every kitty, because the collection has lost some that %s had at auction", wallet)
			return nil
		}
	}
	return state
}
