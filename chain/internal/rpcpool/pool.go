// Package rpcpool calls Ethereum nodes that limit, lag and fail. It tries a call again,
// slows down, moves to the next node, and keeps the keys in their URLs out of every
// message. It knows nothing of kitties.
package rpcpool

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"
)

// DefaultURL is a public mainnet node that needs no key.
const DefaultURL = "https://ethereum-rpc.publicnode.com"

// Options adjust a [Pool]. Only Verify may be left out.
type Options struct {
	Concurrency int           // the most calls that run side by side
	Timeout     time.Duration // of one call
	// Patience is how long a node may keep failing before it is given up. The
	// pauses between tries are fractions of it.
	Patience time.Duration
	// Verify is called before a node's first call, once its chain id is known. It refuses the node with a fault.
	Verify func(context.Context, *Node) error
}

// A Pool is one or more nodes, of which it prefers one. It is safe for concurrent use.
type Pool struct {
	opts      Options
	nodes     []*Node
	preferred atomic.Pointer[Node]
}

// Dial returns a pool that prefers the first URL. It makes no call yet.
func Dial(urls []string, opts Options) (*Pool, error) {
	if len(urls) == 0 {
		return nil, errors.New("no node's URL was given")
	}
	p := &Pool{opts: opts}
	for _, url := range urls {
		n, err := newNode(url, opts.Concurrency)
		if err != nil {
			return nil, err
		}
		p.nodes = append(p.nodes, n)
	}
	p.preferred.Store(p.nodes[0])
	return p, nil
}

// Close releases the pool's connections.
func (p *Pool) Close() {
	for _, n := range p.nodes {
		n.close()
	}
}

// VerifyAgain has each node verified anew before its next call, since the chain behind a URL can
// change. It returns when one has passed.
func (p *Pool) VerifyAgain(ctx context.Context) error {
	for _, n := range p.nodes {
		n.verified.Store(false)
	}
	return p.Do(ctx, func(context.Context, *Node) error { return nil })
}

// Window returns how many calls the preferred node bears side by side at the moment.
func (p *Pool) Window() int { return p.preferred.Load().pace().window }

// Each yields a pool for each node alone, the preferred one first.
func (p *Pool) Each(yield func(*Pool) bool) {
	first := slices.Index(p.nodes, p.preferred.Load())
	for _, n := range slices.Concat(p.nodes[first:], p.nodes[:first]) {
		alone := &Pool{opts: p.opts, nodes: []*Node{n}}
		alone.preferred.Store(n)
		if !yield(alone) {
			return
		}
	}
}
