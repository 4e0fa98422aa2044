// This file decides when to try a call again, when to move to the next node, and when to give up.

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
	// longWait is a Retry-After that is worth a message, or another node.
	longWait = 5 * time.Second
	// longestWait is the most that a node's Retry-After is waited for.
	longestWait = 2 * time.Minute
	// FailOverAfter is how many faults in a row send a call to the next node.
	FailOverAfter = 3
	// lagTries is how often a call waits for a lagging backend before its
	// caller looks whether the block has been reorganised away.
	lagTries = 5
)

// ErrAgain is returned by a call that has adapted to a fault, and can be tried
// again at once.
var ErrAgain = errors.New("try again")

// Do runs call against the preferred node until it succeeds or every node has
// been given up. A call returns a fault to be retried, and any other error, or
// a fault inside backoff.Permanent, to stop. Faults that concern the block or
// the contract go back to the caller.
func (p *Pool) Do(ctx context.Context, call func(context.Context, *Node) error) error {
	r := p.newRetrier()
	for lags := 0; ; {
		n := r.node()
		if wait := time.Until(n.pace().notBefore); wait > 0 {
			// In steps, since another call may fail over meanwhile.
			if err := Sleep(ctx, min(wait, time.Second)); err != nil {
				return err
			}
			continue
		}
		began := time.Now()
		err := p.try(ctx, n, call)
		f, isFault := errors.AsType[*Fault](err)
		permanent, isPermanent := errors.AsType[*backoff.PermanentError](err)
		switch {
		case err == nil:
			n.answered()
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, ErrAgain):
			continue
		case isPermanent:
			return permanent.Err
		case !isFault || f.Kind == StateGone || f.Kind == Reverted:
			return err
		case f.Kind == Behind:
			lags++
			if lags == lagTries {
				return err
			}
		}
		// A node that answers other calls is busy, not broken.
		if r.failingSince(n).Before(n.pace().answeredAt) && r.faults < 100 {
			r.forgive(n)
		}
		if err := r.after(ctx, f, began); err != nil {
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

// Persist runs a job of several calls at one block, and runs it again when that
// block is not served. The job is told what went wrong last, and reports whether
// it got further, which earns it new patience.
func (p *Pool) Persist(ctx context.Context, job func(last Kind) (further bool, err error)) error {
	r, last := p.newRetrier(), NoFault
	for {
		further, err := job(last)
		f, ok := errors.AsType[*Fault](err)
		if !ok {
			return err
		}
		last = f.Kind
		if !LacksBlock(f) {
			return hint.Withf(err, "%s", last.Advice())
		}
		if further {
			r = p.newRetrier()
		}
		if err := r.after(ctx, f, time.Now()); err != nil {
			return err
		}
	}
}

// A retrier paces the tries of one call or job, and decides when to fail over
// and when to give up.
type retrier struct {
	*Pool
	pause   *backoff.ExponentialBackOff
	streaks map[*Node]*streak
	faults  int
}

// A streak is one node's faults in a row.
type streak struct {
	since  time.Time
	length int
	last   *Fault
	told   bool // the user has heard of it
	spent  bool // the node has been given up
}

func (p *Pool) newRetrier() *retrier {
	return &retrier{Pool: p, streaks: map[*Node]*streak{}, pause: &backoff.ExponentialBackOff{
		InitialInterval: p.opts.Patience / 200, MaxInterval: p.opts.Patience / 8,
		Multiplier: 2, RandomizationFactor: 0.3,
	}}
}

// node returns the preferred node, or the next that has not been given up.
func (r *retrier) node() *Node { return r.firstFrom(slices.Index(r.nodes, r.preferred.Load())) }

func (r *retrier) firstFrom(index int) *Node {
	for i := range r.nodes {
		n := r.nodes[(index+i)%len(r.nodes)]
		if s := r.streaks[n]; s == nil || !s.spent {
			return n
		}
	}
	return nil
}

func (r *retrier) failingSince(n *Node) time.Time {
	if s := r.streaks[n]; s != nil {
		return s.since
	}
	return time.Now()
}

func (r *retrier) forgive(n *Node) { delete(r.streaks, n) }

// after waits until the next try is due, or returns the error to give up with.
func (r *retrier) after(ctx context.Context, f *Fault, began time.Time) error {
	n := f.node
	if r.streaks[n] == nil {
		r.streaks[n] = &streak{since: began}
	}
	s := r.streaks[n]
	r.faults++
	s.length++
	s.last = f
	s.spent = r.hopeless(s)

	next := r.firstFrom(slices.Index(r.nodes, n) + 1)
	if next == nil {
		return r.giveUp(f)
	}
	wait := r.pause.NextBackOff()
	if !s.spent && (f.Kind == Throttled || f.retryAfter > 0) {
		if n.slowDown(max(wait, f.retryAfter)) && f.retryAfter >= longWait {
			progress.Notef(ctx, "node %s asks for a pause of %v", n.Host, f.retryAfter.Round(time.Second))
		}
	}
	costly := f.Kind == Silent || f.Kind >= Unreachable || f.retryAfter >= longWait
	if next != n && (s.spent || costly || s.length >= FailOverAfter) {
		if r.preferred.CompareAndSwap(n, next) && !s.told {
			progress.Notef(ctx, "%v; trying %s", f, next.Host)
		}
		s.told = true
	} else if !s.told && time.Since(s.since) > r.opts.Patience/4 && n.ShouldTell(r.opts.Patience) {
		progress.Notef(ctx, "%v; still trying", f)
	}
	return Sleep(ctx, wait)
}

func (r *retrier) hopeless(s *streak) bool {
	f := s.last
	if f.retryAfter > longestWait {
		f.text += "; it asks for a pause of " + f.retryAfter.Round(time.Second).String()
		return true
	}
	// A node that has worked may be restarting, or have one bad backend.
	if hasWorked := !f.node.pace().answeredAt.IsZero(); f.Kind == Unreachable && hasWorked {
		return time.Since(s.since) > r.opts.Patience
	}
	if f.Kind >= Unreachable {
		return s.length >= FailOverAfter
	}
	if f.node.ChainID() == 0 && f.Kind != Throttled && s.length > 1 && time.Since(s.since) > r.opts.Patience/6 {
		f.Kind = Unreachable
		f.text += "; it has not answered a single call, so the endpoint may be dead"
		return true
	}
	return s.length > 1 && time.Since(s.since) > r.opts.Patience
}

// giveUp names each node's last fault. The result is no fault itself, so that
// nothing further up tries again.
func (r *retrier) giveUp(last *Fault) error {
	causes := make([]string, len(r.nodes))
	for i, n := range r.nodes {
		causes[i] = r.streaks[n].last.Error()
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
