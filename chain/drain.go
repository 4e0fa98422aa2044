package chain

import (
	"context"
	"errors"
	"sync"
	"time"
)

// A chore is a scan over more items than one call can take. T is what a call finds.
type chore[T any] struct {
	scan
	batch uint64 // the most items to offer to one call
	items func(spans) []word
	// decode reads a reply's results, given the items that were done.
	decode func(*reply, spans) T
	// keep receives each call's results. It is never called concurrently.
	keep func(T, spans) error
	// until, if set, is when to start no more calls and return errPaused.
	until time.Time
}

var errPaused = errors.New("paused")

// drain does a chore in calls side by side. A call does as many of its items as
// its gas allows, and the others join the next call, so that every call is full.
func drain[T any](ctx context.Context, c *Client, work chore[T], todo spans) (err error) {
	type outcome struct {
		found      T
		done, left spans
		err        error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes, size := make(chan outcome), &batchSize{limit: work.batch, now: work.batch}
	for running, started := 0, false; ; running-- {
		paused := started && !work.until.IsZero() && time.Now().After(work.until)
		for ; err == nil && !paused && len(todo) > 0 && running < c.preferred.Load().pace().window; running++ {
			var batch spans
			batch, todo = todo.split(size.get())
			started = true
			go func() {
				found, done, err := work.call(ctx, c, batch, size)
				outcomes <- outcome{found, done, batch.without(done), err}
			}()
		}
		if running == 0 {
			if err == nil && len(todo) > 0 {
				err = errPaused
			}
			return err
		}
		o := <-outcomes
		if o.err == nil {
			o.err = work.keep(o.found, o.done)
		}
		if len(o.left) > 0 {
			todo = todo.union(o.left)
		}
		if o.err != nil && err == nil {
			err = o.err
			// The calls under way may yet succeed when only this one's block was not served.
			if kindOf(err) == noFault {
				cancel()
			}
		}
	}
}

// call does the first items of a batch, and asks for fewer each time the node
// finds them too many.
func (work chore[T]) call(ctx context.Context, c *Client, batch spans, size *batchSize) (found T, done spans, err error) {
	whole := true
	err = c.ask(ctx, func(ctx context.Context, n *node) error {
		r, err := n.run(ctx, work.scan, work.items(batch))
		if k := kindOf(err); (k == tooMuch || k == outOfGas || k == silent) && batch.count() > size.least() {
			if whole {
				size.failed()
			}
			batch, _ = batch.split(batch.count() / 2)
			if whole = false; k != silent {
				return errAgain
			}
		}
		if err != nil {
			return err
		}
		if r.done == 0 {
			return n.faultf(tooMuch, "its gas cap for a call is too low")
		} else if r.done > batch.count() {
			r.fail("it did more than was asked")
		}
		done, _ = batch.split(r.done)
		found = work.decode(r, done)
		return n.nonsense(r.finish())
	})
	if err != nil {
		return found, nil, err
	}
	if whole {
		size.succeeded()
	}
	return found, done, nil
}

// A batchSize finds how many items a node bears in one call. It shrinks only
// after several failures in a row, since a busy node fails calls of any size.
type batchSize struct {
	mu                  sync.Mutex
	limit, now          uint64
	failures, successes int
}

func (b *batchSize) least() uint64 { return max(1, b.limit/128) }

func (b *batchSize) get() uint64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.now
}

func (b *batchSize) failed() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures++; b.failures == 4 {
		b.now, b.failures, b.successes = max(b.now/2, b.least()), 0, 0
	}
}

func (b *batchSize) succeeded() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures = 0
	if b.successes++; b.successes == 8 {
		b.now, b.successes = min(b.now+b.now/4+1, b.limit), 0
	}
}
