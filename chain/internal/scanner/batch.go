// This file spreads a scan over many calls, each as large as the node bears.

package scanner

import (
	"context"
	"errors"
	"time"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
)

// A batchedScan is a scan over more items than one call can take. T is what a call finds.
type batchedScan[T any] struct {
	scan
	batch uint64 // the most items to offer to one call
	// longAbove, if set, is the most items whose reply need not be a long one.
	longAbove uint64
	items     func(idset.Set) []byte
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
	outcomes := make(chan outcome)
	for running, started := 0, false; ; running-- {
		paused := started && !work.until.IsZero() && time.Now().After(work.until)
		for ; err == nil && !paused && todo.Count() > 0 && running < s.pool.Window(); running++ {
			var batch idset.Set
			batch, todo = todo.Split(s.habitsOf(s.pool.First()).sizes[work.job].get(work.batch))
			started = true
			go func() {
				found, done, err := work.call(ctx, s, batch)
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

// call does the first items of a batch, and asks for fewer when the node may have found them too many.
func (work batchedScan[T]) call(ctx context.Context, s *Scanner, batch idset.Set) (found T, done idset.Set, err error) {
	faults, whole := 0, true
	err = s.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) (err error) {
		size := &s.habitsOf(n).sizes[work.job]
		batch, _ = batch.Split(size.get(work.batch))
		items := batch.Count()
		if found, done, err = work.callOnce(ctx, s, n, batch); err == nil {
			size.succeeded(items, work.batch)
		}
		f, isFault := errors.AsType[*rpcpool.Fault](err)
		if !isFault || rpcpool.LacksBlock(f) || items <= leastBatch(work.batch) {
			return err
		}
		faults++
		f.AsksForLess = true
		if divisor := shrinkage(f.Kind, faults); divisor > 1 {
			if whole {
				size.failed(items, work.batch)
			}
			batch, _ = batch.Split(max(items/divisor, leastBatch(work.batch)))
			whole = false
		}
		if f.Kind == rpcpool.TooMuch || f.Kind == rpcpool.OutOfGas {
			return rpcpool.ErrAgain
		}
		return err
	})
	if err != nil {
		return found, idset.Set{}, err
	}
	return found, done, nil
}

// shrinkage returns what to divide a call by after its latest fault. A gateway that cuts off a large call may say
// anything, so a fault of any kind counts once it has been repeated.
func shrinkage(latest rpcpool.Kind, faults int) uint64 {
	switch {
	case latest == rpcpool.Silent:
		return 4 // Each such try takes long.
	case latest == rpcpool.TooMuch || latest == rpcpool.OutOfGas:
		return 2
	case latest == rpcpool.Throttled && faults < 6, faults < 2:
		return 1 // Smaller calls mean more calls, which is the last thing to try against a rate limit.
	}
	return 2
}

// callOnce puts a batch to one node, and returns what it found in the items that it did.
func (work batchedScan[T]) callOnce(
	ctx context.Context, s *Scanner, n *rpcpool.Node, batch idset.Set,
) (found T, done idset.Set, err error) {
	r, err := s.call(ctx, n, work.scan, work.items(batch), work.longAbove > 0 && batch.Count() > work.longAbove)
	switch {
	case err != nil:
		return found, done, err
	case r.done == 0:
		return found, done, n.Faultf(rpcpool.TooMuch, "its gas cap for a call is too low")
	case r.done > batch.Count():
		r.fail("it did more than was asked")
	}
	done, _ = batch.Split(r.done)
	found = work.decode(r, done)
	return found, done, n.Nonsense(r.finish())
}
