package chain

import (
	"context"
	"math"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"cattery"
)

// A ledger is the counts at one block that kitties and logs must add up to.
type ledger struct {
	Block    cattery.Block
	Supply   cattery.ID
	Wallets  map[cattery.Address]account
	Auctions []auctionHouse // for sales, then for siring; nil if not known
}

type account struct {
	Held    uint64 // balanceOf, which leaves out the kitties at auction
	Nonce   uint64
	HasCode bool
}

type auctionHouse struct {
	Address cattery.Address
	Held    uint64
	Ether   cattery.Wei
	Cut     uint64 // the parts in 10,000 that it keeps of each price
}

// A survey is the game and some wallets at one block.
type survey struct {
	ledger
	game      cattery.Game
	science   cattery.Address
	bloom     types.Bloom
	ancestors map[uint64]word // those asked for that are recent enough for the EVM
}

func (s *survey) scan(j job) scan {
	return scan{job: j, block: s.Block, contract: KittyCore(), auctions: s.auctionAddresses()}
}

func (s *survey) auctionAddresses() [2]cattery.Address {
	return [2]cattery.Address{s.Auctions[0].Address, s.Auctions[1].Address}
}

// survey reads all but the wallets' nonces, in one call.
func (c *Client) survey(ctx context.Context, h *header, wallets []cattery.Address, ancestors []uint64) (s *survey, err error) {
	var items []word
	for _, number := range ancestors {
		items = append(items, numberWord(number))
	}
	err = c.ask(ctx, func(ctx context.Context, n *node) error {
		r, err := n.run(ctx, scan{job: surveyJob, block: h.block(), contract: KittyCore(), wallets: wallets}, items)
		if kindOf(err) == reverted {
			return n.faultf(wrongChain, "the contract at %s on its chain is not CryptoKitties", KittyCore())
		} else if err != nil {
			return err
		}
		if codeSize := r.uint64(math.MaxUint64); codeSize == 0 && r.err == nil {
			return n.faultf(wrongChain, "its chain has no CryptoKitties contract at block %d: it is not Ethereum mainnet, or not yet synced", h.Number)
		}
		s = decodeSurvey(r, h, wallets, ancestors)
		return n.nonsense(r.finish())
	})
	return s, err
}

func decodeSurvey(r *reply, h *header, wallets []cattery.Address, ancestors []uint64) *survey {
	game := cattery.Game{Block: h.block(), Supply: r.id(), Fee: r.wei(), SecondsPerBlock: r.uint64(math.MaxUint64), Paused: r.uint64(1) == 1}
	s := &survey{
		ledger: ledger{Block: game.Block, Supply: game.Supply, Wallets: map[cattery.Address]account{}},
		game:   game, science: r.address(), bloom: h.Bloom, ancestors: map[uint64]word{},
	}
	for range mainnetAuctions {
		s.Auctions = append(s.Auctions, auctionHouse{r.address(), r.uint64(math.MaxUint32), r.wei(), r.uint64(10_000)})
	}
	for _, wallet := range wallets {
		s.Wallets[wallet] = account{Held: r.uint64(math.MaxUint32), HasCode: r.uint64(math.MaxUint64) > 0}
	}
	for _, number := range ancestors {
		if hash := r.next(32); hash != (word{}) {
			s.ancestors[number] = hash
		}
	}
	return s
}

// readNonces completes a survey with what the EVM cannot see.
func (c *Client) readNonces(ctx context.Context, s *survey, wallets []cattery.Address) error {
	nonces := make([]uint64, len(wallets))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.preferred.Load().pace().window)
	for i, wallet := range wallets {
		group.Go(func() error {
			return c.ask(ctx, func(ctx context.Context, n *node) (err error) {
				nonces[i], err = pinned(n,
					func() (uint64, error) { return n.eth.NonceAtHash(ctx, common.Address(wallet), s.Block.Hash) },
					func() (uint64, error) {
						return n.eth.NonceAt(ctx, common.Address(wallet), new(big.Int).SetUint64(s.Block.Number))
					})
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, wallet := range wallets {
		a := s.Wallets[wallet]
		a.Nonce = nonces[i]
		s.Wallets[wallet] = a
	}
	return nil
}

// holderOf returns who holds a kitty in the contract's eyes.
func (s *survey) holderOf(k *cattery.Kitty) cattery.Address {
	switch {
	case k.Auction == nil:
		return k.Owner
	case k.Auction.Kind == cattery.Sale:
		return s.Auctions[0].Address
	}
	return s.Auctions[1].Address
}
