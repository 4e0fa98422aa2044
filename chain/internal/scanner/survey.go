// This file is the job that reads the game's own state, and the counts of some wallets, in one call.

package scanner

import (
	"context"
	"math"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// Counts are the figures at one block that kitties and logs must add up to. Collections
// store them as JSON, so the names of their fields must not change.
type Counts struct {
	Block    kitty.Block
	Supply   kitty.ID
	Wallets  map[kitty.Address]Account
	Auctions []AuctionContract // for sales, then for siring; nil if not known
}

// An Account is the state of a wallet.
type Account struct {
	Held    uint64 // balanceOf, which leaves out the kitties at auction
	Nonce   uint64 // the EVM cannot see it, so a survey leaves it for its caller to fill in
	HasCode bool
}

// An AuctionContract is the state of the sale auction or the siring auction.
type AuctionContract struct {
	Address kitty.Address
	Held    uint64
	Ether   kitty.Wei
	Cut     uint64 // the parts in 10,000 that it keeps of each price
}

// A Survey is the game and some wallets at one block. The other jobs start from one.
type Survey struct {
	Counts
	Game        kitty.Game
	GeneScience kitty.Address
	Bloom       types.Bloom            // of the block's logs
	Ancestors   map[uint64]common.Hash // those asked for that are recent enough for the EVM

	core kitty.Address
}

// Survey reads the game and some wallets at a block, and the hashes of some earlier blocks.
func (s *Scanner) Survey(
	ctx context.Context, block kitty.Block, bloom types.Bloom, wallets []kitty.Address, ancestors []uint64,
) (*Survey, error) {
	var items []word
	for _, number := range ancestors {
		items = append(items, numberWord(number))
	}
	return rpcpool.Get(ctx, s.pool, func(ctx context.Context, n *rpcpool.Node) (*Survey, error) {
		work := scan{job: surveyJob, block: block, contract: s.core, wallets: wallets}
		r, err := s.call(ctx, n, work, joinWords(items), false)
		if rpcpool.KindOf(err) == rpcpool.Reverted {
			return nil, n.Faultf(rpcpool.WrongChain, "the contract at %s on its chain is not CryptoKitties", s.core)
		} else if err != nil {
			return nil, err
		}
		if codeSize := r.uint64(math.MaxUint64); codeSize == 0 && r.err == nil {
			return nil, n.Faultf(rpcpool.WrongChain, "its chain has no CryptoKitties contract at block %d: "+
				"it is not Ethereum mainnet, or not yet synced", block.Number)
		}
		survey := decodeSurvey(r, block, wallets, ancestors)
		survey.Bloom, survey.core = bloom, s.core
		return survey, n.Nonsense(r.finish())
	})
}

func decodeSurvey(r *reply, block kitty.Block, wallets []kitty.Address, ancestors []uint64) *Survey {
	game := kitty.Game{
		Block: block, Supply: r.id(), Fee: r.wei(), SecondsPerBlock: r.uint64(math.MaxUint64), Paused: r.uint64(1) == 1,
	}
	s := &Survey{
		Counts: Counts{Block: block, Supply: game.Supply, Wallets: map[kitty.Address]Account{}},
		Game:   game, GeneScience: r.address(), Ancestors: map[uint64]word{},
	}
	for range 2 {
		s.Auctions = append(s.Auctions, AuctionContract{r.address(), r.uint64(math.MaxUint32), r.wei(), r.uint64(10_000)})
	}
	for _, wallet := range wallets {
		s.Wallets[wallet] = Account{Held: r.uint64(math.MaxUint32), HasCode: r.uint64(math.MaxUint64) > 0}
	}
	for _, number := range ancestors {
		if hash := r.next(32); hash != (word{}) {
			s.Ancestors[number] = hash
		}
	}
	return s
}

func (s *Survey) scan(j job, wallets []kitty.Address) scan {
	return scan{job: j, block: s.Block, contract: s.core, auctions: s.AuctionAddresses(), wallets: wallets}
}

// AuctionAddresses returns the sale auction and the siring auction.
func (c *Counts) AuctionAddresses() [2]kitty.Address {
	return [2]kitty.Address{c.Auctions[0].Address, c.Auctions[1].Address}
}

// HolderOf returns who holds a kitty in the contract's eyes: its owner, or an auction contract.
func (s *Survey) HolderOf(k *kitty.Kitty) kitty.Address {
	switch {
	case k.Auction == nil:
		return k.Owner
	case k.Auction.Kind == kitty.Sale:
		return s.Auctions[0].Address
	}
	return s.Auctions[1].Address
}
