// This file keeps the books up with the chain. The books are a list of periods. Each is a run of blocks for some
// wallets, and records what no node would tell about it. An update drops the periods that a reorganisation undid, asks
// again for what earlier ones lack, and adds one that ends at the latest sync.

package chain

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"cattery/chain/internal/gamelog"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/internal/books"
	"cattery/kitty"
)

// settledAfter is how many blocks deep a period must lie before it is merged with the one before. A reorganisation can
// only be undone by dropping whole periods, so the recent ones are kept short and apart.
const settledAfter = 128

// A BooksRequest says what the books have, and up to which sync to bring them.
type BooksRequest struct {
	Periods  []books.Period  // as the last update left them: at least each wallet's last, and all for Since or Full
	Current  *kitty.Snapshot // what a sync has just given
	Previous *kitty.Snapshot // what the sync before it gave, or nil
	// Sent are transactions to enter even if they left no event, such as an approval or one that reverted.
	Sent []books.Sent
	// Since, unless it is zero, makes the books reach back to that time.
	Since time.Time
	Full  bool // reads every period again
}

// Books reads what the game has cost and earned the wallets of a sync. A wallet's books begin at its first sync. It is
// not an error if no node serves some logs, receipts or state: the period records what it lacks, and later calls ask
// for that again. Books reports the stages "reading logs", in blocks, and "reading transactions".
func (c *Client) Books(ctx context.Context, request BooksRequest) (books.Update, error) {
	b := &bookkeeper{Client: c, request: request}
	b.update.Block = request.Current.Game.Block.Number
	for _, step := range []func(context.Context) error{b.begin, b.undo, b.enterSent, b.fillGaps, b.extend, b.reachBack} {
		if err := step(ctx); err != nil {
			return books.Update{}, err
		}
	}
	if err := c.confirm(ctx, b.now.Block); err != nil {
		return books.Update{}, err
	}
	for _, p := range b.merged() {
		stored := p.stored()
		if stored.ID == 0 && p.lacks == books.LacksLogs {
			b.update.Entries = append(b.update.Entries, p.standIns()...)
		}
		b.update.Periods = append(b.update.Periods, stored)
	}
	return b.update, nil
}

// A bookkeeper is one call of [Client.Books].
type bookkeeper struct {
	*Client
	request BooksRequest
	update  books.Update

	wallets []kitty.Address
	now     *scanner.Survey // at the block of the current sync
	periods []*period

	receipts, state horizon // how far back the nodes serve each
}

// begin loads the stored periods and surveys the current sync's block. If a wallet of the previous sync has no books
// yet, they are opened at that sync's block.
func (b *bookkeeper) begin(ctx context.Context) error {
	current, previous := b.request.Current, b.request.Previous
	for _, stored := range b.request.Periods {
		p := &period{id: stored.ID, lacks: stored.Lacks, unchecked: stored.Unchecked}
		if err := json.Unmarshal(stored.Counts, p); err != nil {
			return fmt.Errorf("the books' record of blocks %d to %d is damaged: %w", stored.After+1, stored.Last, err)
		}
		if p.End.Block.Number > current.Game.Block.Number {
			return fmt.Errorf("they are at block %d already, past this sync", p.End.Block.Number)
		}
		p.loaded = p.stored()
		b.periods = append(b.periods, p)
	}
	b.wallets = addressesOf(current)
	if previous != nil {
		b.open(countsOf(previous), addressesOf(previous))
	}

	var ends []uint64
	for _, p := range b.periods[max(0, len(b.periods)-settledAfter):] {
		ends = append(ends, p.End.Block.Number)
	}
	h, err := b.header(ctx, current.Game.Block.Number)
	if err != nil {
		return err
	}
	if b.now, err = b.scanner.Survey(ctx, current.Game.Block, h.Bloom, b.wallets, ends); err != nil {
		return err
	}
	for _, wallet := range current.Wallets {
		account := b.now.Wallets[wallet.Address]
		account.Nonce = wallet.Nonce
		b.now.Wallets[wallet.Address] = account
	}
	b.now.Ancestors[b.now.Block.Number] = b.now.Block.Hash
	return nil
}

// open starts the books of any of these wallets that has no period yet. It gives them an empty period, which starts and
// ends at the same block, so that extend has an end to go on from.
func (b *bookkeeper) open(at scanner.Counts, wallets []kitty.Address) {
	wallets = slices.DeleteFunc(slices.Clone(wallets), func(w kitty.Address) bool { return b.lastOf(w) != nil })
	if len(wallets) > 0 {
		b.periods = append(b.periods, newPeriod(at, at, wallets))
	}
}

// lastOf returns the latest period of a wallet, or nil.
func (b *bookkeeper) lastOf(wallet kitty.Address) (last *period) {
	for _, p := range b.periods {
		if slices.Contains(p.Wallets, wallet) && (last == nil || p.End.Block.Number >= last.End.Block.Number) {
			last = p
		}
	}
	return last
}

// undo drops the periods that end on a block which has left the chain.
func (b *bookkeeper) undo(ctx context.Context) error {
	b.sort()
	for len(b.periods) > 0 {
		p := b.periods[len(b.periods)-1]
		hash, recent := b.now.Ancestors[p.End.Block.Number]
		if !recent {
			h, err := b.header(ctx, p.End.Block.Number)
			if rpcpool.LacksBlock(err) && p.End.Block.Number+settledAfter < b.now.Block.Number {
				break // The node has dropped the header, and so old a block is taken to be final.
			} else if err != nil {
				return err
			}
			hash = h.Hash
		}
		if hash == p.End.Block.Hash {
			break
		}
		b.periods, b.update.Undone = b.periods[:len(b.periods)-1], append(b.update.Undone, p.stored())
	}
	return nil
}

func (b *bookkeeper) sort() {
	slices.SortStableFunc(b.periods, func(p, q *period) int {
		return cmp.Or(cmp.Compare(p.End.Block.Number, q.End.Block.Number),
			cmp.Compare(p.Start.Block.Number, q.Start.Block.Number))
	})
}

// extend adds a period from where each wallet's books end to the current sync.
func (b *bookkeeper) extend(ctx context.Context) error {
	end := b.now.Counts
	b.open(end, b.wallets)
	behind := map[uint64][]kitty.Address{} // by the block at which their books end
	for _, wallet := range b.wallets {
		if last := b.lastOf(wallet).End.Block.Number; last < end.Block.Number {
			behind[last] = append(behind[last], wallet)
		}
	}
	for _, last := range slices.Sorted(maps.Keys(behind)) {
		start := b.lastOf(behind[last][0]).End
		start.Wallets = map[kitty.Address]scanner.Account{}
		for _, wallet := range behind[last] {
			start.Wallets[wallet] = b.lastOf(wallet).End.Wallets[wallet]
		}
		p := newPeriod(start, end, behind[last])
		p.compare(b.request.Previous, b.request.Current)
		// If the wallets did nothing themselves, others can only have changed their kitties.
		if len(p.Changes) == 0 && !slices.ContainsFunc(p.Wallets, p.mayHaveTraded) {
			p.lacks = books.LacksNothing
		} else if _, err := b.read(ctx, p); err != nil {
			return err
		}
		b.periods = append(b.periods, p)
	}
	return nil
}

// fillGaps reads again the periods that lack something or were not checked, the newest first. Nodes forget the oldest
// blocks first, so once three periods with the same lack have got no better, it skips the older ones with that lack,
// unless the user insists.
func (b *bookkeeper) fillGaps(ctx context.Context) (err error) {
	const mostFailures = 3
	failures := map[books.Lack]int{}
	for _, p := range slices.Backward(slices.Clone(b.periods)) {
		lacked, lacks := p.lacks, p.lacks
		settled := lacked == books.LacksNothing && !p.unchecked
		switch {
		case settled && !b.request.Full || p.Start.Block.Number == p.End.Block.Number:
			continue
		case failures[lacked] >= mostFailures && (settled || !b.insists()):
			continue
		case p.Uncounted && lacked != books.LacksLogs && !p.unchecked && !b.insists():
			continue // It may be years long.
		case p.Uncounted:
			err = b.readBackwards(ctx, p)
			lacks = p.lacks
		case lacked == books.LacksState && !b.birthFee(ctx, p.Start.Block.Number).Known:
			// No node has its state yet, so reading it again would teach nothing.
		default:
			lacks, err = b.read(ctx, p)
		}
		if err != nil {
			return err
		} else if lacks > books.LacksNothing && lacks >= lacked {
			failures[lacked]++
		}
	}
	return nil
}

// insists reports whether the user has asked for old blocks to be read, and so will wait for them.
func (b *bookkeeper) insists() bool { return b.request.Full || !b.request.Since.IsZero() }

// logQueries is the most queries to make for the logs of one period.
func (b *bookkeeper) logQueries() uint64 {
	if b.insists() {
		return 5000
	}
	return max(100, sweepCalls(b.now))
}

// read enters what the wallets did in a period, and returns what it could not learn. The period then lacks no more than
// that. It enters nothing unless the logs account for all that changed between the period's two ends.
func (b *bookkeeper) read(ctx context.Context, p *period) (books.Lack, error) {
	end := &scanner.Survey{Counts: p.End}
	if end.Block.Hash == b.now.Block.Hash {
		end.Bloom = b.now.Bloom
	}
	events, whyNot, err := b.eventsWithin(ctx, &p.Start, end, b.logQueries(), p.explainedBy)
	if err != nil || whyNot != nil {
		return books.LacksLogs, err
	}
	selection := &gamelog.Selection{Wallets: p.Wallets}
	selection.AddEarlier(gamelog.Actions(events, b.now.Auctions[1].Address))
	lacks := b.enter(ctx, p, selection)
	p.lacks = min(p.lacks, lacks)
	return lacks, nil
}

// merged returns the periods in order. Neighbours that lack nothing are joined into one, once they are settledAfter
// blocks deep.
func (b *bookkeeper) merged() (periods []*period) {
	b.sort()
	for _, p := range b.periods {
		i := slices.IndexFunc(periods, func(before *period) bool { return before.continuedBy(p) })
		if i < 0 || p.End.Block.Number+settledAfter > b.now.Block.Number {
			periods = append(periods, p)
			continue
		}
		periods[i].End = p.End
	}
	return periods
}
