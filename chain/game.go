package chain

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"cattery"
)

// KittyCore returns the mainnet address of the game's main contract.
func KittyCore() cattery.Address { return address("0x06012c8cf97BEaD5deAe237070F9587f8E7A266d") }

// mainnetAuctions are the sale auction and the siring auction.
var mainnetAuctions = [2]cattery.Address{
	address("0xb1690C08E213a35Ed9bAb7B318DE14420FB57d8C"),
	address("0xC7af99Fe5513eB6710e6D5f44F9989dA40F27F26"),
}

func address(hex string) cattery.Address { return cattery.Address(common.HexToAddress(hex)) }

// atLatest runs a job at the latest block, and again if that block is lost. A
// lagging backend never has the very latest, so it is waited for on one block.
func (c *Client) atLatest(ctx context.Context, job func(*survey) error) error {
	var h *header
	return c.persist(ctx, func(last kind) (_ bool, err error) {
		if last == behind && h != nil {
			h, err = c.header(ctx, uint64(h.Number))
		} else {
			h, err = c.latest(ctx, 0)
		}
		if err != nil {
			return false, err
		}
		s, err := c.survey(ctx, h, nil, nil)
		if err != nil {
			return false, err
		}
		return false, job(s)
	})
}

// Game returns the contract's own state at the latest block.
func (c *Client) Game(ctx context.Context) (game cattery.Game, err error) {
	err = c.atLatest(ctx, func(s *survey) error {
		game = s.game
		return nil
	})
	return game, err
}
