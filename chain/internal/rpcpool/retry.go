// This file decides when to try a call again, when to move to the next node, and when to give up.

package rpcpool

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"

	"cattery/internal/progress"
)

const (
	// longWait is a Retry-After that is worth a message, or another node.
	longWait = 5 * time.Second
	// longestWait is the most that a node's Retry-After is waited for.
	longestWait = 2 * time.Minute
	// failOverAfter is how many faults in a row send a call to the next node.
	failOverAfter = 3
	// mostForgiven is how many faults a call may have before its nodes are no longer given a fresh start.
	mostForgiven = 100
)

// A retrier paces the tries of one call.
type retrier struct {
	pool    *Pool
	manner  manner
	pause   *backoff.ExponentialBackOff
	streaks map[*Node]*streak
	faults  int
	// gone is the fault of a node that has forgotten the block of an insistent call. The caller can go on at a newer
	// block, so from then on the call is hasty, and returns this fault if no other node answers.
	gone *Fault
}

// A streak is one node's faults in a row.
type streak struct {
	since  time.Time
	length int
	last   *Fault
	spent  bool // the node has been given up
}

func (p *Pool) newRetrier(ctx context.Context) *retrier {
	r := &retrier{pool: p, manner: p.manner, pause: p.newPause(), streaks: map[*Node]*streak{}}
	if ctx.Value(optionalKey{}) != nil {
		r.manner = hasty
	}
	return r
}

func (p *Pool) newPause() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{
		InitialInterval: p.opts.Patience / 200, MaxInterval: p.opts.Patience / 8, Multiplier: 2, RandomizationFactor: 0.3,
	}
}

// node returns the first node that has not been given up, or nil.
func (r *retrier) node() *Node {
	for _, n := range r.pool.inOrder(restingSince) {
		if s := r.streaks[n]; s == nil || !s.spent {
			return n
		}
	}
	return nil
}

// succeeded records that a node has answered. If it has a block that another has forgotten, the work stays with it.
func (r *retrier) succeeded(ctx context.Context, n *Node) {
	n.answered()
	if r.gone != nil && r.gone.node.rest(r.pool.opts.shortRest()) {
		progress.Notef(ctx, "%v; trying %s", r.gone, n.Host)
	}
}

// failed waits until the next try is due, or returns the error to give up with.
func (r *retrier) failed(ctx context.Context, f *Fault, began time.Time) error {
	n, s := f.node, r.record(f, began)
	if f.Kind == StateGone && r.manner == insistent {
		r.gone, r.manner = f, hasty
	}
	wait := r.pause.NextBackOff()
	if f.retryAfter <= longestWait && (f.Kind == Throttled || f.retryAfter > 0) {
		if n.slowDown(max(wait, f.retryAfter)) && f.retryAfter >= longWait && r.manner != hasty {
			progress.Notef(ctx, "node %s asks for a pause of %v", n.Host, f.retryAfter.Round(time.Second))
		}
	}
	costly := f.Kind == Silent || f.Kind >= Unreachable || f.retryAfter >= longWait
	failsOver := r.manner == insistent && len(r.pool.nodes) > 1 && (s.spent || costly || s.length >= failOverAfter)
	isNews := failsOver && n.rest(r.restAfter(f))
	next := r.node()
	switch {
	case next == nil:
		return r.giveUp(f)
	case isNews && next != n:
		progress.Notef(ctx, "%v; trying %s", f, next.Host)
	case r.manner != hasty && !s.spent:
		r.tellOfWait(ctx, s)
	}
	if r.streaks[next] == nil {
		return nil
	}
	return Sleep(ctx, wait)
}

// record adds a fault to its node's streak, and decides whether to give the node up.
func (r *retrier) record(f *Fault, began time.Time) *streak {
	n := f.node
	s := r.streaks[n]
	// A node that answers other calls is busy and not broken, and the wait for a rate limit is not held against it.
	if s == nil || r.manner != hasty && r.faults < mostForgiven &&
		(s.since.Before(n.standing().answeredAt) || s.last.Kind == Throttled && f.Kind != Throttled) {
		s = &streak{since: began}
		r.streaks[n] = s
	}
	r.faults++
	s.length++
	s.last = f
	s.spent = r.hopeless(s, began)
	n.failed(f, s.spent && f.Kind == Throttled && r.manner != hasty)
	return s
}

// hopeless reports whether to give up the node of a streak whose last try began at a time.
func (r *retrier) hopeless(s *streak, began time.Time) bool {
	f, opts, lasted := s.last, r.pool.opts, time.Since(s.since)
	lately := f.node.standing()
	switch {
	case f.retryAfter > longestWait:
		f.text += "; it asks for a pause of " + f.retryAfter.Round(time.Second).String()
		return true
	case f.Kind == StateGone:
		return true
	case f.Kind == Throttled && r.manner != hasty && !lately.waitedOut:
		return !f.AsksForLess && began.Sub(s.since) > opts.limitPatience()
	case f.Kind == Throttled:
		return s.length >= failOverAfter || f.retryAfter >= longWait
	case f.AsksForLess:
		return false
	case r.manner != insistent:
		return s.length >= failOverAfter || f.Kind != Unreliable && f.Kind != Behind
	case f.Kind == Unreachable && !lately.answeredAt.IsZero():
		return lasted > opts.Patience // A node that has worked may be restarting, or have one bad backend.
	case f.Kind >= Unreachable:
		return s.length >= failOverAfter
	case f.node.ChainID() == 0 && s.length > 1 && lasted > opts.Patience/6:
		f.Kind = Unreachable
		f.text += "; it has not answered a single call, so the endpoint may be dead"
		return true
	}
	return s.length > 1 && lasted > opts.Patience
}

func (r *retrier) restAfter(f *Fault) time.Duration {
	if f.Kind == Throttled {
		return max(r.pool.opts.shortRest(), f.retryAfter)
	}
	return r.pool.opts.longRest()
}

// tellOfWait says why nothing is happening, once that has lasted a while.
func (r *retrier) tellOfWait(ctx context.Context, s *streak) {
	f, opts := s.last, r.pool.opts
	switch {
	case f.Kind == Throttled && s.length <= failOverAfter: // Another node may yet take the work.
	case time.Since(s.since) < opts.Patience/4 || !f.node.ShouldTell(opts.Patience):
	case f.Kind == Throttled:
		progress.Notef(ctx, "%v; such a limit often lifts within a minute, so waiting up to %v more for it",
			f, max(0, opts.limitPatience()-time.Since(s.since)).Round(time.Second))
	default:
		progress.Notef(ctx, "%v; still trying", f)
	}
}

// giveUp returns the error of a call that has no node left.
func (r *retrier) giveUp(last *Fault) error {
	switch {
	case r.gone != nil:
		return r.gone
	case r.manner != insistent:
		return last
	}
	return r.pool.failure(last, func(n *Node) *Fault { return r.streaks[n].last })
}
