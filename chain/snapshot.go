package chain

import (
	"encoding/json"
	"slices"

	"cattery"
)

// sires returns the kitties that the wallets' matrons are pregnant by.
func (s *syncer) sires() spans {
	var ids []cattery.ID
	for i := range s.kitties {
		if k := &s.kitties[i]; k.Status.Value.SiringWith != 0 && s.isWallet(k.Owner) {
			ids = append(ids, k.Status.Value.SiringWith)
		}
	}
	return spansOf(ids)
}

func (s *syncer) snapshot() (_ cattery.Snapshot, err error) {
	snapshot := cattery.Snapshot{Game: s.at.game, Wallets: s.request.Wallets}
	for i := range snapshot.Wallets {
		snapshot.Wallets[i].Nonce = s.at.Wallets[snapshot.Wallets[i].Address].Nonce
	}
	sortByID(s.kitties)
	sires := s.sires()
	for _, k := range s.kitties {
		if s.isWallet(k.Owner) {
			k.Relation = cattery.Own
			snapshot.Kitties = append(snapshot.Kitties, k)
		} else if sires.has(k.ID) {
			snapshot.Sires = append(snapshot.Sires, k)
		}
	}
	if s.request.Market {
		snapshot.Market = cattery.Known(slices.DeleteFunc(s.kitties, func(k cattery.Kitty) bool { return k.Auction == nil || s.isWallet(k.Owner) }))
	}
	snapshot.Tally, err = json.Marshal(tally{s.at.Block.Hash, s.at.Auctions, countListed(snapshot.Kitties)})
	return snapshot, err
}

// A tally is what a snapshot keeps for the next sync to check itself against.
type tally struct {
	Block    word
	Auctions []auctionHouse
	Listed   map[cattery.Address]int // no balance shows that one of these is missing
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

// previousTrail returns the last sync as a trail, or nil if it cannot serve.
func (s *syncer) previousTrail() *trail {
	previous := s.request.Previous
	if previous == nil || s.request.Full || s.request.Market {
		return nil
	}
	t := &trail{Origin: lastSync, Moved: true, ledger: ledger{
		Block: previous.Game.Block, Supply: previous.Game.Supply, Wallets: map[cattery.Address]account{},
	}}
	held := map[cattery.Address]uint64{}
	var ids []cattery.ID
	for i := range previous.Kitties {
		k := &previous.Kitties[i]
		if ids = append(ids, k.ID); k.Auction == nil {
			held[k.Owner]++
		}
	}
	t.Found = spansOf(ids)
	for _, wallet := range previous.Wallets {
		t.Wallets[wallet.Address] = account{Held: held[wallet.Address], Nonce: wallet.Nonce}
	}
	if !s.covers(t) {
		return nil
	}
	var was tally
	if usable := json.Unmarshal(previous.Tally, &was) == nil && was.Block == t.Block.Hash; !usable {
		return t
	}
	if len(was.Auctions) == len(mainnetAuctions) {
		t.Auctions = was.Auctions
	}
	listed := countListed(previous.Kitties)
	for _, wallet := range s.wallets {
		if listed[wallet] < was.Listed[wallet] {
			s.notify("sweeping every kitty, because the collection has lost some that %s had at auction", wallet)
			return nil
		}
	}
	return t
}
