// This file spreads a scan over many calls, each as large as the node bears.

package scanner

import (
	"context"
	"errors"
	"sync"
	"time"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
)

// A batchedScan is a scan over more items than one call can take. T is what a call finds.
type batchedScan[T any] struct {
	scan
	batch uint64 // the most items to offer to one call
	items func(idset.Set) []word
	// decode reads a reply's results, given the items that were done.
	decode func(*reply, idset.Set) T
	// keep receives each call's results. It is never called concurrently.
	keep func(T, idset.Set) error
	// until, if set, is when to start no more calls and return ErrPaused.
	until time.Time
}

// ErrPaused says that a scan stopped at its deadline, with ids left.
var ErrPaused = errors.New("paused")

// run does the scan in calls side by side. A call does as many of its items as
// its gas allows, and the others join the next call, so that every call is full.
func (work batchedScan[T]) run(ctx context.Context, s *Scanner, todo idset.Set) (err error) {
	type outcome struct {
		found      T
		done, left idset.Set
		err        error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes, size := make(chan outcome), &batchSize{limit: work.batch, now: work.batch}
	for running, started := 0, false; ; running-- {
		paused := started && !work.until.IsZero() && time.Now().After(work.until)
		for ; err == nil && !paused && todo.Count() > 0 && running < s.pool.Window(); running++ {
			var batch idset.Set
			batch, todo = todo.Split(size.get())
			started = true
			go func() {
				found, done, err := work.call(ctx, s, batch, size)
				outcomes <- outcome{found, done, batch.Without(done), err}
			}()
		}
		if running == 0 {
			if err == nil && todo.Count() > 0 {
				err = ErrPaused
			}
			return err
		}
		o := <-outcomes
		if o.err == nil {
			o.err = work.keep(o.found, o.done)
		}
		todo = todo.Union(o.left)
		if o.err != nil && err == nil {
			err = o.err
			// The calls under way may yet succeed when only this one's block was not served.
			if rpcpool.KindOf(err) == rpcpool.NoFault {
				cancel()
			}
		}
	}
}

// call does the first items of a batch, and asks for fewer each time the node
// finds them too many.
func (work batchedScan[T]) call(
	ctx context.Context, s *Scanner, batch idset.Set, size *batchSize,
) (found T, done idset.Set, err error) {
	whole := true
	err = s.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) error {
		r, err := s.call(ctx, n, work.scan, work.items(batch))
		k := rpcpool.KindOf(err)
		if (k == rpcpool.TooMuch || k == rpcpool.OutOfGas || k == rpcpool.Silent) && batch.Count() > size.least() {
			if whole {
				size.failed()
			}
			batch, _ = batch.Split(batch.Count() / 2)
			whole = false
			if k != rpcpool.Silent {
				return rpcpool.ErrAgain
			}
		}
		if err != nil {
			return err
		}
		if r.done == 0 {
			return n.Faultf(rpcpool.TooMuch, "its gas cap for a call is too low")
		} else if r.done > batch.Count() {
			r.fail("it did more than was asked")
		}
		done, _ = batch.Split(r.done)
		found = work.decode(r, done)
		return n.Nonsense(r.finish())
	})
	if err != nil {
		return found, idset.Set{}, err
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
	b.failures++
	if b.failures == 4 {
		b.now, b.failures, b.successes = max(b.now/2, b.least()), 0, 0
	}
}

func (b *batchSize) succeeded() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures = 0
	b.successes++
	if b.successes == 8 {
		b.now, b.successes = min(b.now+b.now/4+1, b.limit), 0
	}
}
