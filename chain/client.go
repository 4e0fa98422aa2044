// This file makes a client from the URLs of some nodes.

package chain

import (
	"cmp"
	"sync/atomic"
	"time"

	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/kitty"
)

// Options adjust a [Client]. A zero field takes its default.
type Options struct {
	// Chain, if it is known, is the only chain whose nodes are used.
	Chain kitty.Chain
	// Version is the program's. Nodes are told it in the user agent, as cattery/VERSION.
	Version string

	// The rest have other values only in this package's tests.

	concurrency       int           // as in rpcpool.Options
	timeout, patience time.Duration // likewise
	// moveAfter is how long a sweep reads one block before it moves to a newer one.
	// It is well inside the 128 blocks for which geth keeps state, and shrinks for a node that keeps fewer.
	moveAfter time.Duration
}

// A Client reads the game from one or more nodes. It is safe for concurrent use.
type Client struct {
	opts    Options
	pool    *rpcpool.Pool
	guard   *chainGuard
	scanner *scanner.Scanner

	memory         atomic.Pointer[eventMemory]
	synced         atomic.Pointer[scanner.Survey] // of the last sync
	fallbackSlowAt atomic.Pointer[time.Time]      // when the read of a fallback last ran out of time
}

// Dial returns a client that gives each piece of work to the first of the nodes that can do it. It makes no call yet.
// A URL may hold a key, so no error or message shows more of it than the host.
func Dial(urls []string, opts Options) (*Client, error) {
	opts.timeout = cmp.Or(opts.timeout, 15*time.Second)
	opts.patience = cmp.Or(opts.patience, 30*time.Second)
	opts.moveAfter = cmp.Or(opts.moveAfter, 4*time.Minute)
	guard := &chainGuard{asked: opts.Chain.ID != 0, chain: opts.Chain}
	pool, err := rpcpool.Dial(urls, rpcpool.Options{
		UserAgent: "cattery/" + cmp.Or(opts.Version, "devel"), Concurrency: cmp.Or(opts.concurrency, 6),
		Timeout: opts.timeout, Patience: opts.patience, Verify: guard.verify,
	})
	if err != nil {
		return nil, err
	}
	return &Client{opts: opts, pool: pool, guard: guard, scanner: scanner.New(pool, KittyCore())}, nil
}

// Close releases the client's connections.
func (c *Client) Close() { c.pool.Close() }

// Hosts returns the hosts of the nodes that have been asked anything about the game.
func (c *Client) Hosts() []string { return c.pool.Hosts() }
