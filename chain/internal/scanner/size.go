// This file finds how many items a node bears in one call.

package scanner

import (
	"cmp"
	"sync"
)

const (
	// shrinkAfter is how many calls in a row must prove too large, since a busy node fails calls of any size.
	shrinkAfter = 4
	// growAfter is how many calls must succeed before larger ones are first tried again.
	growAfter = 8
)

// A batchSize is what has been learnt of one job's calls to one node. Its methods take the job's own limit.
type batchSize struct {
	mu                  sync.Mutex
	now                 uint64 // 0 for the limit
	grownFrom           uint64 // the size before this one, if that was smaller
	setbacks            int    // how often growing has failed since it last held; each makes the next try four times as rare
	failures, successes int
}

// leastBatch is the size below which a call is not worth making smaller.
func leastBatch(limit uint64) uint64 { return max(1, limit/128) }

func (b *batchSize) get(limit uint64) uint64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return cmp.Or(b.now, limit)
}

// failed records that a call of some items had to be made smaller.
func (b *batchSize) failed(items, limit uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := cmp.Or(b.now, limit)
	if items > now {
		return // The size has shrunk since that call began.
	}
	b.failures++
	if b.failures < shrinkAfter {
		return
	}
	b.now = max(now/2, leastBatch(limit))
	if b.grownFrom != 0 {
		b.now, b.setbacks = b.grownFrom, b.setbacks+1
	}
	b.grownFrom, b.failures, b.successes = 0, 0, 0
}

// succeeded records that a call of some items was answered.
func (b *batchSize) succeeded(items, limit uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := cmp.Or(b.now, limit)
	if items < now {
		return // It shows nothing about the present size.
	}
	b.failures = 0
	b.successes++
	if b.successes == growAfter && b.grownFrom != 0 {
		b.grownFrom, b.setbacks = 0, 0
	}
	if b.successes >= growAfter<<(2*b.setbacks) && now < limit {
		b.now, b.grownFrom, b.successes = min(now+now/4+1, limit), now, 0
	}
}
