package chain

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"cattery/internal/hint"
)

const (
	// longWait is a Retry-After that is worth a message, or another node.
	longWait = 5 * time.Second
	// longestWait is the most that a node's Retry-After is waited for.
	longestWait = 2 * time.Minute
	// failOverAfter is how many faults in a row send a call to the next node.
	failOverAfter = 3
	// lagTries is how often a call waits for a lagging backend before its
	// caller looks whether the block has been reorganised away.
	lagTries = 5
)

// errAgain is returned by a call that has adapted to a fault, and can be tried
// again at once.
var errAgain = errors.New("try again")

// ask runs call against the preferred node until it succeeds or every node has
// been given up. A call returns a fault to be retried, and any other error, or
// a fault inside backoff.Permanent, to stop. Faults that concern the block or
// the contract go back to the caller.
func (c *Client) ask(ctx context.Context, call func(context.Context, *node) error) error {
	r := c.newRetrier()
	for lags := 0; ; {
		n := r.node()
		if wait := time.Until(n.pace().notBefore); wait > 0 {
			// In steps, since another call may fail over meanwhile.
			if err := sleep(ctx, min(wait, time.Second)); err != nil {
				return err
			}
			continue
		}
		began := time.Now()
		err := c.try(ctx, n, call)
		f, isFault := errors.AsType[*fault](err)
		permanent, isPermanent := errors.AsType[*backoff.PermanentError](err)
		switch {
		case err == nil:
			n.answered()
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errAgain):
			continue
		case isPermanent:
			return permanent.Err
		case !isFault || f.kind == stateGone || f.kind == reverted:
			return err
		case f.kind == behind:
			if lags++; lags == lagTries {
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

func (c *Client) try(ctx context.Context, n *node, call func(context.Context, *node) error) error {
	ctx, cancel := context.WithTimeout(ctx, c.opts.timeout)
	defer cancel()
	if err := n.checkChain(ctx); err != nil {
		return err
	}
	return call(ctx, n)
}

// persist runs a job of several calls at one block, and runs it again when that
// block is not served. The job is told what went wrong last, and reports whether
// it got further, which earns it new patience.
func (c *Client) persist(ctx context.Context, job func(last kind) (further bool, err error)) error {
	r, last := c.newRetrier(), noFault
	for {
		further, err := job(last)
		f, ok := errors.AsType[*fault](err)
		if !ok {
			return err
		}
		if last = f.kind; last != stateGone && last != behind {
			return hint.With(err, last.advice())
		}
		if further {
			r = c.newRetrier()
		}
		if err := r.after(ctx, f, time.Now()); err != nil {
			return err
		}
	}
}

// A retrier paces the tries of one call or job, and decides when to fail over
// and when to give up.
type retrier struct {
	*Client
	pause   *backoff.ExponentialBackOff
	streaks map[*node]*streak
	faults  int
}

// A streak is one node's faults in a row.
type streak struct {
	since  time.Time
	length int
	last   *fault
	told   bool
	spent  bool
}

func (c *Client) newRetrier() *retrier {
	return &retrier{Client: c, streaks: map[*node]*streak{}, pause: &backoff.ExponentialBackOff{
		InitialInterval: c.opts.patience / 200, MaxInterval: c.opts.patience / 8, Multiplier: 2, RandomizationFactor: 0.3,
	}}
}

// node returns the preferred node, or the next that has not been given up.
func (r *retrier) node() *node { return r.firstFrom(slices.Index(r.nodes, r.preferred.Load())) }

func (r *retrier) firstFrom(index int) *node {
	for i := range r.nodes {
		n := r.nodes[(index+i)%len(r.nodes)]
		if s := r.streaks[n]; s == nil || !s.spent {
			return n
		}
	}
	return nil
}

func (r *retrier) failingSince(n *node) time.Time {
	if s := r.streaks[n]; s != nil {
		return s.since
	}
	return time.Now()
}

func (r *retrier) forgive(n *node) { delete(r.streaks, n) }

// after waits until the next try is due, or returns the error to give up with.
func (r *retrier) after(ctx context.Context, f *fault, began time.Time) error {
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
	if !s.spent && (f.kind == throttled || f.retryAfter > 0) {
		if n.slowDown(max(wait, f.retryAfter)) && f.retryAfter >= longWait {
			r.notify("node %s asks for a pause of %v", n.host, f.retryAfter.Round(time.Second))
		}
	}
	costly := f.kind == silent || f.kind >= unreachable || f.retryAfter >= longWait
	if next != n && (s.spent || costly || s.length >= failOverAfter) {
		if r.preferred.CompareAndSwap(n, next) && !s.told {
			r.notify("%v; trying %s", f, next.host)
		}
		s.told = true
	} else if !s.told && time.Since(s.since) > r.opts.patience/4 && n.shouldTell(r.opts.patience) {
		r.notify("%v; still trying", f)
	}
	return sleep(ctx, wait)
}

func (r *retrier) hopeless(s *streak) bool {
	f := s.last
	if f.retryAfter > longestWait {
		f.text += "; it asks for a pause of " + f.retryAfter.Round(time.Second).String()
		return true
	}
	// A node that has worked may be restarting, or have one bad backend.
	if hasWorked := !f.node.pace().answeredAt.IsZero(); f.kind == unreachable && hasWorked {
		return time.Since(s.since) > r.opts.patience
	}
	if f.kind >= unreachable {
		return s.length >= failOverAfter
	}
	return s.length > 1 && time.Since(s.since) > r.opts.patience
}

// giveUp names each node's last fault. The result is no fault itself, so that
// nothing further up tries again.
func (r *retrier) giveUp(last *fault) error {
	causes := make([]string, len(r.nodes))
	for i, n := range r.nodes {
		causes[i] = r.streaks[n].last.Error()
	}
	return hint.With(errors.New(strings.Join(causes, "; ")), last.kind.advice())
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}
