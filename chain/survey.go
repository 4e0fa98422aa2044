// This file reads the state of the game and of some wallets at one block.

package chain

import (
	"context"

	"golang.org/x/sync/errgroup"

	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/kitty"
)

// Game returns the contract's own state at the latest block.
func (c *Client) Game(ctx context.Context) (game kitty.Game, err error) {
	err = c.atLatest(ctx, func(s *scanner.Survey) error {
		game = s.Game
		return nil
	})
	return game, err
}

// atLatest runs a job at the latest block, and again if that block is lost. A
// lagging backend never has the very latest, so it is waited for on one block.
func (c *Client) atLatest(ctx context.Context, job func(*scanner.Survey) error) error {
	var h *header
	return c.pool.Persist(ctx, func(last rpcpool.Kind) (_ bool, err error) {
		if last == rpcpool.Behind && h != nil {
			h, err = c.header(ctx, uint64(h.Number))
		} else {
			h, err = c.latest(ctx, 0)
		}
		if err != nil {
			return false, err
		}
		s, err := c.scanner.Survey(ctx, h.block(), h.Bloom, nil, nil)
		if err != nil {
			return false, err
		}
		return false, job(s)
	})
}

// readNonces completes a survey with the wallets' nonces, which the EVM cannot see.
func (c *Client) readNonces(ctx context.Context, s *scanner.Survey, wallets []kitty.Address) error {
	nonces := make([]uint64, len(wallets))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.pool.Window())
	for i, wallet := range wallets {
		group.Go(func() (err error) {
			nonces[i], err = nonceAt(ctx, c.pool, wallet, s.Block)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, wallet := range wallets {
		account := s.Wallets[wallet]
		account.Nonce = nonces[i]
		s.Wallets[wallet] = account
	}
	return nil
}
