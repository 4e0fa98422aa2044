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

// DefaultURL is a public mainnet node that needs no key.
const DefaultURL = rpcpool.DefaultURL

// Options adjust a [Client]. A zero field takes its default.
type Options struct {
	// Chain, if it is known, is the only chain whose nodes are used.
	Chain kitty.Chain

	// The rest have other values only in this package's tests.

	concurrency       int           // as in rpcpool.Options
	timeout, patience time.Duration // likewise
	// moveAfter is how long a sweep reads one block before it moves to a newer one.
	// It must be well inside the 60 or so blocks for which public nodes keep
	// state and logs.
	moveAfter time.Duration
}

// A Client reads the game from one or more nodes. It is safe for concurrent use.
type Client struct {
	opts    Options
	pool    *rpcpool.Pool
	guard   *chainGuard
	scanner *scanner.Scanner

	memory atomic.Pointer[eventMemory]
}

// Dial returns a client that uses the first URL, and the next whenever one
// fails. It makes no call yet. A URL may hold a key, so no error or message
// shows more of it than the host.
func Dial(urls []string, opts Options) (*Client, error) {
	opts.patience = cmp.Or(opts.patience, 30*time.Second)
	opts.moveAfter = cmp.Or(opts.moveAfter, 4*time.Minute)
	guard := &chainGuard{asked: opts.Chain.ID != 0, chain: opts.Chain}
	pool, err := rpcpool.Dial(urls, rpcpool.Options{
		Concurrency: cmp.Or(opts.concurrency, 6),
		Timeout:     cmp.Or(opts.timeout, 15*time.Second), Patience: opts.patience, Verify: guard.verify,
	})
	if err != nil {
		return nil, err
	}
	return &Client{opts: opts, pool: pool, guard: guard, scanner: scanner.New(pool, KittyCore())}, nil
}

// Close releases the client's connections.
func (c *Client) Close() { c.pool.Close() }
