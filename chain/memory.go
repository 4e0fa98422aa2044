// This file remembers the events that a client has read, so that each is read once. It also lets a client that
// follows the chain go back further than a public node's logs do.

package chain

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"cattery/chain/internal/gamelog"
	"cattery/kitty"
)

// reorgDepth is how many blocks a reorganisation may undo without costing a sweep. It is well
// inside the 128 blocks for which geth keeps state.
const reorgDepth = 32

// An eventMemory is all of the game's events in a run of blocks. It never changes once it is made.
type eventMemory struct {
	after  uint64 // the block before the run
	events []gamelog.Event
	// ends are the recent blocks at which a reading of logs stopped, by rising number, so the last is where the run ends.
	// After a reorganisation, the memory is still true up to the newest of them that is on the chain.
	ends []kitty.Block
}

// until returns the memory as it was when its run ended at the block m.ends[i].
func (m *eventMemory) until(i int) *eventMemory {
	return &eventMemory{m.after, m.between(m.after, m.ends[i].Number), m.ends[:i+1]}
}

func (m *eventMemory) last() kitty.Block { return m.ends[len(m.ends)-1] }

// between returns the events after one block and up to another.
func (m *eventMemory) between(after, last uint64) []gamelog.Event {
	firstAfter := func(block uint64) int {
		i, _ := slices.BinarySearchFunc(m.events, block, func(e gamelog.Event, block uint64) int {
			if e.Block <= block {
				return -1
			}
			return 1
		})
		return i
	}
	return m.events[firstAfter(after):firstAfter(last)]
}

// extend returns a memory whose run goes on to a later block, given the events of the new blocks. It keeps only as many
// ends as a reorganisation of reorgDepth blocks needs.
func (m *eventMemory) extend(events []gamelog.Event, last kitty.Block) *eventMemory {
	ends := append(slices.Clip(m.ends), last)
	for len(ends) > 2 && ends[1].Number+reorgDepth <= last.Number {
		ends = ends[1:]
	}
	return &eventMemory{m.after, append(slices.Clip(m.events), events...), ends}
}

// forgetUntil returns the memory without the events up to a block.
func (m *eventMemory) forgetUntil(block uint64) *eventMemory {
	block = max(m.after, min(block, m.ends[0].Number))
	return &eventMemory{block, slices.Clone(m.between(block, m.last().Number)), m.ends}
}

// recall returns the remembered events that can serve a caller who wants those between two blocks: the memory, cut back
// to its newest end that is on the chain of the later block. It returns nil if that has nothing from the earlier block
// on. ancestors are hashes, by number, that are known to be on that chain, and spare calls.
func (c *Client) recall(
	ctx context.Context, from, to kitty.Block, ancestors map[uint64]common.Hash,
) (*eventMemory, error) {
	m := c.memory.Load()
	if m == nil || m.after > from.Number {
		return nil, nil
	}
	// The steps double, so that a deep reorganisation costs few calls.
	for i, step := len(m.ends)-1, 1; i >= 0 && m.ends[i].Number >= from.Number; {
		end := m.ends[i]
		if end.Number > to.Number {
			i--
			continue
		}
		hash, seen := ancestors[end.Number]
		holds := end.Hash == to.Hash || end.Hash == from.Hash || seen && hash == end.Hash
		if !holds && !seen && end.Number < to.Number {
			var err error
			if holds, err = c.onChain(ctx, end); err != nil {
				return nil, err
			}
		}
		if holds {
			return m.until(i), nil
		}
		i, step = i-min(step, max(i, 1)), 2*step
	}
	return nil, nil
}
