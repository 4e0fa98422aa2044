// This file finds out which chain a node serves, and refuses a node of another chain.

package chain

import (
	"context"
	"sync"

	"cattery/chain/internal/rpcpool"
	"cattery/kitty"
)

// A chainGuard keeps all of a client's nodes to one chain.
type chainGuard struct {
	mu    sync.Mutex
	asked bool        // a chain was given or asked for; until then no call is spent on telling chains apart
	chain kitty.Chain // zero until it is given, or a node has told
}

// Chain asks a node which chain it serves. From then on the client refuses any node of
// another chain, as it does from the start if [Options.Chain] is set.
func (c *Client) Chain(ctx context.Context) (kitty.Chain, error) {
	c.guard.mu.Lock()
	c.guard.asked = true
	c.guard.mu.Unlock()
	if err := c.pool.VerifyAgain(ctx); err != nil {
		return kitty.Chain{}, err
	}
	c.guard.mu.Lock()
	defer c.guard.mu.Unlock()
	return c.guard.chain, nil
}

// verify is run before a node's first call.
func (g *chainGuard) verify(ctx context.Context, n *rpcpool.Node) error {
	g.mu.Lock()
	asked, want := g.asked, g.chain
	g.mu.Unlock()
	if !asked {
		return nil
	}
	served := kitty.Chain{ID: n.ChainID()}
	if !served.IsMainnet() && served.Matches(want) {
		genesis, err := fetchHeader(ctx, n, 0)
		if err == nil {
			served.Genesis = genesis.Hash
		} else if !rpcpool.LacksBlock(err) {
			return err
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if !served.Matches(g.chain) {
		return n.Faultf(rpcpool.OtherChain, "it serves %s, but the collection is of %s", served, g.chain)
	}
	if g.chain.Genesis == [32]byte{} {
		g.chain = served
	}
	return nil
}
