// This file keeps how a node has been doing: how fast it may be called, and whether work should go to another.

package rpcpool

import "time"

// A standing is how a node has been doing lately.
type standing struct {
	answeredAt time.Time
	fault      *Fault // its last since it answered, or nil

	notBefore time.Time // it has asked for no calls until then
	window    int       // how many calls it bears side by side
	waitedOut bool      // its rate limit has outlasted all patience, so it is not waited for again until it answers

	restedAt, restUntil time.Time // between these, work goes to the other nodes
	lackedAt            time.Time // when it last failed in a loop over [Pool.Each]
}

func (s standing) throttled() bool { return s.fault != nil && s.fault.Kind == Throttled }

func (n *Node) standing() standing {
	n.mu.Lock()
	defer n.mu.Unlock()
	s := n.lately
	s.window = int(n.window)
	return s
}

// answered records a success. It raises the number of calls that may run side by side
// slowly, and slowDown halves it, as TCP does with its window.
func (n *Node) answered() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lately.answeredAt, n.lately.fault, n.lately.waitedOut = time.Now(), nil, false
	n.window = min(n.window+0.5/n.window, n.maxWindow)
}

// failed records a fault, which must not change afterwards.
func (n *Node) failed(f *Fault, waitedOut bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lately.fault, n.lately.waitedOut = f, n.lately.waitedOut || waitedOut
}

// slowDown holds back every call, and reports whether they were running before.
func (n *Node) slowDown(wait time.Duration) (wasRunning bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if wasRunning = !time.Now().Before(n.lately.notBefore); wasRunning {
		n.window = max(n.window/2, 1)
	}
	n.lately.notBefore = later(n.lately.notBefore, time.Now().Add(wait))
	return wasRunning
}

// rest sends work to the other nodes for a time. It reports whether that is news: this is the node's first rest, or it
// has come back from the last and worked.
func (n *Node) rest(d time.Duration) (isNews bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	isNews = n.lately.restUntil.IsZero() || n.lately.answeredAt.After(n.lately.restUntil)
	n.lately.restedAt, n.lately.restUntil = time.Now(), time.Now().Add(d)
	return isNews
}

func (n *Node) lacked() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lately.lackedAt = time.Now()
}

// ShouldTell reports true at most once in an interval. It keeps calls that fail
// side by side from each telling the user.
func (n *Node) ShouldTell(every time.Duration) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if time.Since(n.toldAt) < every {
		return false
	}
	n.toldAt = time.Now()
	return true
}
