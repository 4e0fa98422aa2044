// This file learns in what form each node takes the scanner's calls.
//
// A node can refuse a form in any words, and fail a large call in the very same. So a form is only ever judged by a
// trial that asks for next to nothing, and a fault of any other call is taken to be about its size.

package scanner

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"cattery/chain/internal/rpcpool"
)

// habits are what has been learnt of one node.
type habits struct {
	short, long formChoice  // for a reply that fits in a contract's code, and for one that may not
	amsterdam   atomic.Bool // it charges the Amsterdam fork's price for a reply
	sizes       [birthsJob + 1]batchSize
}

func (s *Scanner) habitsOf(n *rpcpool.Node) *habits {
	h, _ := s.habits.LoadOrStore(n, new(habits))
	return h.(*habits)
}

// A form is a way to put a call to a node.
type form struct {
	via channel
	gas uint64 // that it asks for, or 0 to leave that to the node
}

// usualGasCap is the most gas that geth and Erigon give a call, whether it asks for more or does not say. Besu gives a
// call that does not say only 16.7 million, while some nodes refuse one that asks for more than their cap.
const usualGasCap = 50_000_000

// shortForms stand in the order in which they are tried. A state override is for a node that refuses a call with no "to".
var shortForms = []form{{asCode, usualGasCap}, {asCode, 0}, {asOverrideResult, usualGasCap}, {asOverrideResult, 0}}

// call runs the program once, in the best form that the node takes, and opens its reply.
func (s *Scanner) call(ctx context.Context, n *rpcpool.Node, work scan, items []byte, long bool) (*reply, error) {
	h := s.habitsOf(n)
	var survey *reply // A survey is small enough to be its own trial.
	trial := func(f form) (err error) {
		if work.job == surveyJob {
			survey, err = s.callAs(ctx, n, f, work, items)
		} else {
			_, err = s.callAs(ctx, n, f, work, nil)
		}
		return err
	}
	chosen, err := h.short.choose(shortForms, trial)
	if err == nil && long {
		chosen, err = h.long.choose([]form{{asRevertData, chosen.gas}, {asOverrideResult, chosen.gas}, chosen}, trial)
	}
	if err != nil || survey != nil {
		return survey, err
	}
	r, err := s.callAs(ctx, n, chosen, work, items)
	if work.job == surveyJob && mayBeRefusal(err) {
		h.short.forget()
	}
	return r, err
}

// mayBeRefusal reports whether a fault can be a node's way to refuse a form.
func mayBeRefusal(err error) bool {
	switch rpcpool.KindOf(err) {
	case rpcpool.NoFault, rpcpool.Silent, rpcpool.Throttled, rpcpool.StateGone, rpcpool.Behind:
		return false
	}
	return true
}

// A formChoice is the first of some forms that a node has been found to take. A refusal cannot be told from a passing
// fault, so the better forms are tried again after a while, and less often each time that they fail.
type formChoice struct {
	mu           sync.Mutex
	chosen       form
	known, best  bool
	calls, retry int // how many calls have been made since the trials, and after how many to repeat them
}

// choose returns the form for a call, and first makes trials if they are due. Other calls wait for their outcome.
func (c *formChoice) choose(forms []form, trial func(form) error) (form, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls++
	if c.known && (c.best || c.calls <= c.retry) {
		return c.chosen, nil
	}
	var refusal error
	for i, f := range forms {
		switch err := trial(f); {
		case err == nil:
			c.chosen, c.known, c.best, c.calls, c.retry = f, true, i == 0, 0, 8*c.retry+16
			return f, nil
		case !mayBeRefusal(err):
			return form{}, err
		default:
			refusal = cmp.Or(refusal, err)
		}
	}
	return form{}, refusal
}

func (c *formChoice) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.known, c.retry = false, 0
}
