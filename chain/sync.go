package chain

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"cattery"
	"cattery/internal/hint"
)

// maxWallets keeps a request inside the limit on creation code.
const maxWallets = 500

// Progress says how far a stage of a sync has come. Stage is "sweeping", in ids,
// or "reading", in kitties. A stage may come again, with another total.
type Progress struct {
	Stage       string
	Done, Total uint64
}

// Checkpoints keep a sweep's progress, so that an interrupted sync can go on.
// The state is opaque, and is to be dropped once the snapshot has been stored.
type Checkpoints interface {
	// Load returns the state that was saved last, or nil.
	Load(ctx context.Context) ([]byte, error)
	// Save replaces the state.
	Save(ctx context.Context, state []byte) error
}

// A SyncRequest says what to read, and what is known already.
type SyncRequest struct {
	// Wallets are all the wallets to read, known and new. Their nonces are ignored.
	Wallets []cattery.Wallet
	// Previous is what the last sync gave, or nil. It spares the sweep if it has
	// all of Wallets. Its Sires and Market are not used.
	Previous *cattery.Snapshot
	// Full sweeps without regard to Previous.
	Full bool
	// Market also reads every stranger's kitty at auction. It always sweeps.
	Market bool
	// Checkpoints may be nil.
	Checkpoints Checkpoints
	// Progress may be nil. It is never called concurrently.
	Progress func(Progress)
}

// Sync returns exactly what the wallets hold or have at auction at one recent
// block, or an error.
func (c *Client) Sync(ctx context.Context, request SyncRequest) (cattery.Snapshot, error) {
	s := &syncer{Client: c, request: request}
	if err := s.prepare(ctx); err != nil {
		return cattery.Snapshot{}, err
	}
	err := c.persist(ctx, func(last kind) (bool, error) {
		unswept, read := s.leastUnswept, s.read.count()
		err := s.run(ctx, last)
		// What was read is lost with its block, but survives a wait for a backend.
		return s.leastUnswept < unswept || kindOf(err) == behind && last == behind && s.read.count() > read, err
	})
	if err != nil {
		return cattery.Snapshot{}, err
	}
	return s.snapshot()
}

// A syncer is one sync under way. It gathers ids on a trail, which may span
// several blocks, and then reads those kitties at the trail's last block.
type syncer struct {
	*Client
	request SyncRequest
	wallets []cattery.Address

	starts       []*trail // what may spare a sweep from id 1, the best first
	trail        *trail
	leastUnswept uint64
	sweeps       int
	saveAfter    time.Time

	target   *header // the block to move to
	at       *survey // of the trail's block
	pinnedAt time.Time
	read     spans           // the ids in kitties
	kitties  []cattery.Kitty // as they are at the trail's block
}

func (s *syncer) prepare(ctx context.Context) error {
	if len(s.request.Wallets) > maxWallets {
		return fmt.Errorf("%d wallets are too many for one sync; the limit is %d", len(s.request.Wallets), maxWallets)
	}
	var distinct []cattery.Wallet
	for _, wallet := range s.request.Wallets {
		if wallet.Address.IsZero() {
			return errors.New("the zero address is nobody's wallet")
		}
		if slices.Contains(mainnetAuctions[:], wallet.Address) {
			return hint.With(fmt.Errorf("%s is one of the game's auction contracts, not a wallet", wallet.Address),
				"sync the seller's own wallet, which includes its kitties at auction, or use --market")
		}
		if !s.isWallet(wallet.Address) {
			s.wallets, distinct = append(s.wallets, wallet.Address), append(distinct, wallet)
		}
	}
	s.request.Wallets, s.leastUnswept = distinct, math.MaxUint64

	if t := s.previousTrail(); t != nil {
		s.starts = append(s.starts, t)
	}
	t, err := s.savedTrail(ctx)
	if t != nil {
		s.starts = append(s.starts, t)
	}
	return err
}

func (s *syncer) isWallet(a cattery.Address) bool { return slices.Contains(s.wallets, a) }

// run takes the sync as far as it can. It keeps its progress when a block is
// lost, and is then run again with that fault.
func (s *syncer) run(ctx context.Context, last kind) error {
	if err := s.repin(ctx, last); err != nil {
		return err
	}
	for complete := false; !complete; {
		stale, err := s.sweep(ctx)
		if err != nil {
			return err
		}
		if stale {
			err = s.repin(ctx, noFault)
		} else {
			complete, err = s.readAndCheck(ctx)
		}
		if err != nil {
			return err
		}
	}
	if err := s.readKitties(ctx, s.sires()); err != nil {
		return err
	}
	// A node goes on answering for a block that has left the chain.
	return s.ask(ctx, func(ctx context.Context, n *node) error { return n.confirm(ctx, s.at.Block) })
}

// readAndCheck reads the kitties on the trail. If some are missing, it finds
// more ids or begins another trail, and reports that the sync is not complete.
func (s *syncer) readAndCheck(ctx context.Context) (complete bool, err error) {
	if err := s.readKitties(ctx, s.trail.Found); err != nil {
		return false, err
	}
	why := s.shortfall()
	if why == "" {
		return true, nil
	}
	if since := s.trail.unlogged; since != nil {
		s.trail.unlogged = nil
		moved, whyNot, err := s.moves(ctx, since, s.at)
		if err != nil || whyNot == "" {
			s.trail.Found = s.trail.Found.union(moved)
			return false, err
		}
		why += ", and " + whyNot
	}
	if !s.trail.Moved {
		s.trail = s.newTrail()
		err := fmt.Errorf("the node's answers at block %d do not add up: %s", s.at.Block.Number, why)
		return false, hint.With(errors.Join(err, s.save(ctx)), anotherNode)
	}
	s.starts = slices.DeleteFunc(s.starts, func(t *trail) bool { return t.Origin == s.trail.Origin })
	return false, s.beginAt(ctx, s.at, why)
}

func (s *syncer) readKitties(ctx context.Context, ids spans) error {
	ids = ids.without(between(s.at.Supply, math.MaxUint32))
	todo := ids.without(s.read)
	progress := Progress{"reading", ids.count() - todo.count(), ids.count()}
	s.kitties = slices.Grow(s.kitties, int(todo.count()))
	return drain(ctx, s.Client, reading(s.at, func(found []cattery.Kitty, done spans) error {
		s.kitties, s.read = append(s.kitties, found...), s.read.union(done)
		progress.Done += done.count()
		s.report(progress)
		return nil
	}), todo)
}

func (s *syncer) report(p Progress) {
	if s.request.Progress != nil {
		s.request.Progress(p)
	}
}

// shortfall says how the kitties read differ from the contract's own counts, or
// is "" if they agree.
func (s *syncer) shortfall() string {
	held := map[cattery.Address]uint64{}
	for i := range s.kitties {
		held[s.at.holderOf(&s.kitties[i])]++
	}
	for _, wallet := range s.wallets {
		if want := s.at.Wallets[wallet].Held; held[wallet] != want {
			return fmt.Sprintf("%s holds %d kitties by balanceOf, but %d were found", wallet, want, held[wallet])
		}
	}
	for _, house := range s.at.Auctions {
		if s.request.Market && held[house.Address] != house.Held {
			return fmt.Sprintf("the auction contract %s holds %d kitties by balanceOf, but %d were found", house.Address, house.Held, held[house.Address])
		}
	}
	return ""
}
