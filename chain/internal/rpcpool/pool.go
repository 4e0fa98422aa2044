// Package rpcpool calls Ethereum nodes that limit, lag and fail. It tries a call again, slows down, gives work to
// whichever node can do it, and keeps the keys in their URLs out of every message. It knows nothing of kitties.
//
// [Pool.Do] is for a call that the caller cannot do without. [Pool.Each] is for what only some nodes have, such as old
// logs, and [Optional] is for work that must not hold anything up.
package rpcpool

import (
	"context"
	"errors"
	"slices"
	"time"
)

// Options adjust a [Pool]. Only Verify may be left out.
type Options struct {
	UserAgent   string
	Concurrency int           // the most calls that run side by side
	Timeout     time.Duration // of one call
	// Patience is how long a node may keep failing before it is given up. Every other wait is a multiple or a fraction
	// of it.
	Patience time.Duration
	// Verify is called before a node's first call, once its chain id is known. It refuses the node with a fault.
	Verify func(context.Context, *Node) error
}

// shortRest is how long a node is passed over after a fault that time cures. Rate limits go by the minute, so with the
// usual patience it is one.
func (o Options) shortRest() time.Duration { return 2 * o.Patience }

// longRest is how long a node is passed over after any other fault.
func (o Options) longRest() time.Duration { return 10 * o.Patience }

// limitPatience is how long a rate limit is waited out when no other node can do the work. It outlasts two short rests.
func (o Options) limitPatience() time.Duration { return 5 * o.Patience }

// A Pool is one or more nodes in order of preference. Work goes to the first that is not resting after a fault. It is
// safe for concurrent use.
type Pool struct {
	opts   Options
	nodes  []*Node
	manner manner
}

// Dial returns a pool that prefers the first URL. It makes no call yet.
func Dial(urls []string, opts Options) (*Pool, error) {
	if len(urls) == 0 {
		return nil, errors.New("no node's URL was given")
	}
	p := &Pool{opts: opts}
	for _, url := range urls {
		n, err := newNode(url, opts)
		if err != nil {
			return nil, err
		}
		p.nodes = append(p.nodes, n)
	}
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

// Hosts returns the hosts that have been asked for more than their chain, in order of preference.
func (p *Pool) Hosts() (hosts []string) {
	for _, n := range p.nodes {
		if n.used.Load() && !slices.Contains(hosts, n.Host) {
			hosts = append(hosts, n.Host)
		}
	}
	return hosts
}

// First returns the node that a call would go to now.
func (p *Pool) First() *Node { return p.inOrder(restingSince)[0] }

// Window returns how many calls the first node bears side by side at the moment.
func (p *Pool) Window() int { return p.First().standing().window }

// inOrder returns the nodes by a time of each, the earliest first, and otherwise in order of preference.
func (p *Pool) inOrder(timeOf func(standing) time.Time) []*Node {
	times := map[*Node]time.Time{}
	for _, n := range p.nodes {
		times[n] = timeOf(n.standing())
	}
	return slices.SortedStableFunc(slices.Values(p.nodes), func(a, b *Node) int { return times[a].Compare(times[b]) })
}

// restingSince is zero for a node that is not resting. So those come first, and if all rest, they take turns.
func restingSince(s standing) time.Time {
	if time.Now().After(s.restUntil) {
		return time.Time{}
	}
	return later(s.restedAt, s.notBefore)
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// Each yields a pool of each node alone, for work that only some nodes can do. Such a pool tries a call only briefly,
// and returns the node's own fault. The caller leaves the loop once the work is done, so a node that it goes past could
// not do it, and comes last for a while. That is how old logs, receipts and state come to be asked of an archive.
//
// A node that limits the rate of calls is waited for only once the others have failed, and so may be yielded twice.
func (p *Pool) Each(yield func(*Pool) bool) {
	nodes := p.inOrder(func(s standing) time.Time {
		if time.Since(s.lackedAt) < p.opts.longRest() {
			return later(restingSince(s), s.lackedAt)
		}
		return restingSince(s)
	})
	if len(nodes) > 1 {
		for _, n := range nodes {
			if !yield(&Pool{p.opts, []*Node{n}, hasty}) {
				return
			}
			n.lacked()
		}
		nodes = slices.DeleteFunc(nodes, func(n *Node) bool { return !n.standing().throttled() })
	}
	for _, n := range nodes {
		if !yield(&Pool{p.opts, []*Node{n}, brief}) {
			return
		}
	}
}

// A manner is how hard a call is tried.
type manner int

const (
	insistent manner = iota // until every node has failed for as long as the pool's patience
	brief                   // a few times on each node, though a rate limit is waited out
	hasty                   // a few times on each node, whatever the fault
)

type optionalKey struct{}

// Optional returns a context for work that the caller can do without. Its calls are tried only a few times on each node,
// wait out no rate limit, and change nothing about where other work goes.
func Optional(ctx context.Context) context.Context {
	return context.WithValue(ctx, optionalKey{}, true)
}
