// This file runs a call, or a job of several calls, until it succeeds or no node is left.

package rpcpool

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"cattery/internal/hint"
	"cattery/internal/progress"
)

const (
	// firstAnswer is how long a node may take to tell its chain id, which costs it nothing.
	firstAnswer = 4 * time.Second
	// lagTries is how often a call waits for a lagging backend before its
	// caller looks whether the block has been reorganised away.
	lagTries = 5
)

// ErrAgain is returned by a call that has adapted to a fault, and can be tried
// again at once.
var ErrAgain = errors.New("try again")

// Do runs call against one node after another until it succeeds or every node has been given up. A call returns a fault
// to be retried, and any other error, or a fault inside backoff.Permanent, to stop. Faults that concern the contract go
// back to the caller, as do those that concern the block if no other node has it at hand.
func (p *Pool) Do(ctx context.Context, call func(context.Context, *Node) error) error {
	r := p.newRetrier(ctx)
	for lags := 0; ; {
		n, began := r.node(), time.Now()
		var err error
		switch wait := time.Until(n.standing().notBefore); {
		case wait >= longWait && r.manner == hasty:
			err = &Fault{node: n, Kind: Throttled, text: "it has asked for a pause", retryAfter: wait}
		case wait > 0:
			// In steps, since another call may fail over meanwhile.
			err = Sleep(ctx, min(wait, time.Second))
			if err == nil {
				continue
			}
		default:
			err = p.try(ctx, n, call)
		}
		f, isFault := errors.AsType[*Fault](err)
		permanent, isPermanent := errors.AsType[*backoff.PermanentError](err)
		switch {
		case err == nil:
			r.succeeded(ctx, n)
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, ErrAgain):
			continue
		case isPermanent:
			return permanent.Err
		case !isFault || f.Kind == Reverted:
			return err
		case f.Kind == Behind && r.manner == insistent:
			lags++
			if lags == lagTries {
				return err
			}
		}
		if err := r.failed(ctx, f, began); err != nil {
			return err
		}
	}
}

// Get is [Pool.Do] for a call that has a result.
func Get[T any](ctx context.Context, p *Pool, call func(context.Context, *Node) (T, error)) (result T, err error) {
	err = p.Do(ctx, func(ctx context.Context, n *Node) (err error) {
		result, err = call(ctx, n)
		return err
	})
	return result, err
}

func (p *Pool) try(ctx context.Context, n *Node, call func(context.Context, *Node) error) error {
	if !n.verified.Load() {
		if err := p.verify(ctx, n); err != nil {
			return err
		}
	}
	n.used.Store(true)
	ctx, cancel := context.WithTimeout(ctx, p.opts.Timeout)
	defer cancel()
	return call(ctx, n)
}

func (p *Pool) verify(ctx context.Context, n *Node) error {
	timeout := p.opts.Timeout
	if n.ChainID() == 0 {
		timeout = min(timeout, firstAnswer)
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := n.checkChain(ctx)
	if err == nil && p.opts.Verify != nil {
		err = p.opts.Verify(ctx, n)
	}
	n.verified.Store(err == nil)
	return err
}

// Persist runs a job of several calls at one block, and runs it again when no node serves that block. The job is told
// what went wrong last, and reports whether it got further, which earns it new patience.
func (p *Pool) Persist(ctx context.Context, job func(last Kind) (further bool, err error)) error {
	pause := p.newPause()
	var since time.Time
	for last := NoFault; ; {
		further, err := job(last)
		f, ok := errors.AsType[*Fault](err)
		if !ok {
			return err
		}
		if last = f.Kind; !LacksBlock(f) {
			return hint.Withf(err, "%s", last.Advice())
		}
		f.node.failed(f, false)
		patience := p.opts.Patience
		if slices.ContainsFunc(p.nodes, func(n *Node) bool { return n.standing().throttled() }) {
			patience = p.opts.limitPatience() // that node may have the block
		}
		switch {
		case further || since.IsZero():
			pause.Reset()
			since = time.Now()
		case time.Since(since) > patience:
			return p.failure(f, func(n *Node) *Fault { return n.standing().fault })
		case time.Since(since) > p.opts.Patience/4 && f.node.ShouldTell(p.opts.Patience):
			progress.Notef(ctx, "%v; still trying", f)
		}
		if err := Sleep(ctx, pause.NextBackOff()); err != nil {
			return err
		}
	}
}

// failure names the fault of each node that has one. The result is no fault itself, so that nothing further up tries again.
func (p *Pool) failure(last *Fault, faultOf func(*Node) *Fault) error {
	var causes []string
	for _, n := range p.nodes {
		if n == last.node {
			causes = append(causes, last.Error())
		} else if f := faultOf(n); f != nil {
			causes = append(causes, f.Error())
		}
	}
	return hint.Withf(errors.New(strings.Join(causes, "; ")), "%s", last.Kind.Advice())
}

// Sleep waits for a time, or until the context ends.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}
