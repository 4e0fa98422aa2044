package chain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// DefaultURL is a public mainnet node that needs no key.
const DefaultURL = "https://ethereum-rpc.publicnode.com"

// Options adjust a [Client]. A zero field takes its default.
type Options struct {
	// Notify is told why a sync sweeps, and of fail-overs and long waits. It
	// is never called concurrently.
	Notify func(message string)
	// Concurrency is the most calls that run side by side. The default is 6.
	Concurrency int

	timeout time.Duration // of one call
	// patience is how long a node may keep failing before it is given up. The
	// pauses between tries are fractions of it.
	patience time.Duration
	// repin is how long a sweep reads one block before it moves to a newer one.
	// It must be well inside the 60 or so blocks for which public nodes keep
	// state and logs.
	repin time.Duration
}

// A Client reads the game from one or more nodes. It is safe for concurrent use.
type Client struct {
	opts      Options
	nodes     []*node
	preferred atomic.Pointer[node]
	notify    func(format string, args ...any)
}

// Dial returns a client that uses the first URL, and the next whenever one
// fails. It makes no call yet. A URL may hold a key, so no error or message
// shows more of it than the host.
func Dial(urls []string, opts Options) (*Client, error) {
	if len(urls) == 0 {
		return nil, errors.New("no node's URL was given")
	}
	opts.Concurrency = max(1, cmp.Or(opts.Concurrency, 6))
	opts.timeout = cmp.Or(opts.timeout, 15*time.Second)
	opts.patience = cmp.Or(opts.patience, 30*time.Second)
	opts.repin = cmp.Or(opts.repin, 4*time.Minute)
	var notifying sync.Mutex
	c := &Client{opts: opts, notify: func(format string, args ...any) {
		if opts.Notify != nil {
			notifying.Lock()
			defer notifying.Unlock()
			opts.Notify(fmt.Sprintf(format, args...))
		}
	}}
	for _, url := range urls {
		n, err := newNode(url, opts.Concurrency)
		if err != nil {
			return nil, err
		}
		c.nodes = append(c.nodes, n)
	}
	c.preferred.Store(c.nodes[0])
	return c, nil
}

// Close releases the client's connections.
func (c *Client) Close() {
	for _, n := range c.nodes {
		n.close()
	}
}

// eachNode yields a client for each node alone, the preferred one first.
func (c *Client) eachNode(yield func(*Client) bool) {
	first := slices.Index(c.nodes, c.preferred.Load())
	for _, n := range slices.Concat(c.nodes[first:], c.nodes[:first]) {
		alone := &Client{opts: c.opts, nodes: []*node{n}, notify: c.notify}
		if alone.preferred.Store(n); !yield(alone) {
			return
		}
	}
}
