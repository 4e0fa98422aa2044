// This file runs a sync from start to end: gather ids, read those kitties, and check their count.

package chain

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"cattery/chain/internal/idset"
	"cattery/chain/internal/rpcpool"
	"cattery/chain/internal/scanner"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/kitty"
)

// maxWallets keeps a request inside the limit on creation code.
const maxWallets = 500

// Checkpoints keep a sweep's progress, so that an interrupted sync can go on.
// The state is opaque. Once a snapshot is stored, its Checkpoint is to replace the state.
type Checkpoints interface {
	// Load returns the state that was saved last, or nil.
	Load(ctx context.Context) ([]byte, error)
	// Save replaces the state.
	Save(ctx context.Context, state []byte) error
}

// A SyncRequest says what to read, and what is known already.
type SyncRequest struct {
	// Wallets are all the wallets to read, known and new. Their nonces are ignored.
	Wallets []kitty.Wallet
	// Previous is what the last sync gave, or nil. It spares the sweep if it has
	// all of Wallets. Its Sires and Market are not used.
	Previous *kitty.Snapshot
	// Full sweeps without regard to Previous.
	Full bool
	// Market also reads every stranger's kitty at auction. It sweeps, unless
	// the logs can bring KnownMarket up to date, which gives the snapshot MarketChanges.
	Market bool
	// WalletsFirst leaves the market out unless KnownMarket can be brought up to date, so that the wallets need not wait
	// for it. The snapshot's Checkpoint then has the ids that their sweep saw at auction, and a sync of the market goes on
	// from there.
	WalletsFirst bool
	// KnownMarket is the market on record, or nil.
	KnownMarket *kitty.KnownMarket
	// Following spends a few calls so that the next sync needs no sweep even if this
	// one's block is reorganised away.
	Following bool
	// Recheck are any kitties to read as well, into the snapshot's Rechecked.
	Recheck []kitty.ID
	// Checkpoints may be nil.
	Checkpoints Checkpoints
}

// errMarketUnread stops a sync of WalletsFirst that would have to read the whole market.
var errMarketUnread = errors.New("the market has to be read")

// Sync returns exactly what the wallets hold or have at auction at one recent block, or an error. It reports the stages
// "sweeping", in ids, and "reading" or "reading the market", in kitties.
func (c *Client) Sync(ctx context.Context, request SyncRequest) (kitty.Snapshot, error) {
	snapshot, err := (&syncer{Client: c, request: request}).sync(ctx)
	if errors.Is(err, errMarketUnread) {
		request.Market = false
		return (&syncer{Client: c, request: request, marketFollows: true}).sync(ctx)
	}
	return snapshot, err
}

func (s *syncer) sync(ctx context.Context) (kitty.Snapshot, error) {
	if err := s.prepare(ctx); err != nil {
		return kitty.Snapshot{}, err
	}
	err := s.pool.Persist(ctx, func(last rpcpool.Kind) (bool, error) {
		unswept, read, mostRead := s.leastUnswept, s.read.Count(), s.mostRead
		err := s.run(ctx, last)
		// The sync has got further if it has swept more ids, or has read more kitties that it will not have to read again.
		// Those are any kitties while it waits for a backend to reach the same block, and listings even at a new block.
		waited := rpcpool.KindOf(err) == rpcpool.Behind && last == rpcpool.Behind
		return s.leastUnswept < unswept || waited && s.read.Count() > read || s.request.Market && s.mostRead > mostRead, err
	})
	if err != nil {
		return kitty.Snapshot{}, errors.Join(err, s.saveListings(ctx))
	}
	s.synced.Store(s.at)
	return s.snapshot(ctx)
}

// A syncer is one sync under way. It gathers ids in a syncState, which may move
// through several blocks, and then reads those kitties at the state's last block.
type syncer struct {
	*Client
	request       SyncRequest
	wallets       []kitty.Address
	marketFollows bool // the market was left out for WalletsFirst

	starts       []*syncState // earlier states that may spare a sweep from id 1, the best first
	state        *syncState
	leastUnswept uint64    // the fewest ids that have been left to sweep; when it falls, the sync has got further
	sweeps       int       // how many have been begun or taken up
	saveAfter    time.Time // when the next checkpoint is due

	target    *header         // the block to move to
	at        *scanner.Survey // of the state's block
	movedAt   time.Time
	moveAfter time.Duration // how long to stay at one block; it shrinks if the node forgets one sooner
	read      idset.Set     // the ids in kitties
	kitties   []kitty.Kitty // as they are at the state's block
	readLast  idset.Set     // ids whose reading does not outlast a move, and so is put off until the rest are read
	mostRead  uint64        // the most kitties that have been read at once; when it rises, the sync has got further
}

func (s *syncer) prepare(ctx context.Context) error {
	if len(s.request.Wallets) > maxWallets {
		return fmt.Errorf("%d wallets are too many for one sync; the limit is %d", len(s.request.Wallets), maxWallets)
	}
	var distinct []kitty.Wallet
	for _, wallet := range s.request.Wallets {
		if wallet.Address.IsZero() {
			return errors.New("the zero address is nobody's wallet")
		}
		if slices.Contains(mainnetAuctions[:], wallet.Address) {
			return hint.Withf(fmt.Errorf("%s is one of the game's auction contracts, not a wallet", wallet.Address),
				"sync the seller's own wallet, which includes its kitties at auction, or use %s", hint.Market)
		}
		if !s.isWallet(wallet.Address) {
			s.wallets, distinct = append(s.wallets, wallet.Address), append(distinct, wallet)
		}
	}
	s.request.Wallets, s.leastUnswept = distinct, math.MaxUint64

	s.starts, s.moveAfter = s.previousStates(ctx), s.opts.moveAfter
	if s.putsOffMarket() && len(s.starts) == 0 {
		return errMarketUnread
	}
	saved, err := s.savedState(ctx)
	if saved != nil {
		s.starts = append(s.starts, saved)
	}
	return err
}

func (s *syncer) putsOffMarket() bool { return s.request.Market && s.request.WalletsFirst }

func (s *syncer) isWallet(a kitty.Address) bool { return slices.Contains(s.wallets, a) }

// run takes the sync as far as it can. If the node stops serving the block, run returns that fault but keeps what it
// has learnt, and is called again with the fault's kind as last.
func (s *syncer) run(ctx context.Context, last rpcpool.Kind) error {
	if err := s.moveToLatest(ctx, last); err != nil {
		return err
	}
	for complete := false; !complete; {
		stale, err := s.sweep(ctx)
		if err != nil {
			return err
		}
		if !stale {
			complete, err = s.readAndCheck(ctx)
		}
		if stale || errors.Is(err, scanner.ErrPaused) {
			err = s.moveToLatest(ctx, rpcpool.NoFault)
		}
		if err != nil {
			return err
		}
	}
	if err := s.readMore(ctx, s.state.Found.Union(s.sires()).Union(idset.Of(s.request.Recheck)), time.Time{}); err != nil {
		return err
	}
	// A node goes on answering for a block that has left the chain, so that must be asked separately.
	return s.confirm(ctx, s.at.Block)
}

// readAndCheck reads the kitties that the state has found. If some are missing, it
// finds more ids or starts over, and reports that the sync is not complete.
func (s *syncer) readAndCheck(ctx context.Context) (complete bool, err error) {
	if s.request.Market {
		if err := s.readMore(ctx, s.state.Found.Without(s.readLast), s.movedAt.Add(s.moveAfter)); err != nil {
			return false, err
		}
	}
	if err := s.readMore(ctx, s.state.Found, time.Time{}); err != nil {
		return false, err
	}
	if missing := s.shortfall(); missing != nil {
		return false, s.findMissing(ctx, missing)
	}
	return true, nil
}

// readMore reads those of some kitties that have not been read yet. It pauses at the deadline, unless that is zero.
func (s *syncer) readMore(ctx context.Context, ids idset.Set, deadline time.Time) error {
	ids = ids.UpTo(s.at.Supply)
	todo := ids.Without(s.read)
	total := ids.Count()
	read := total - todo.Count()
	stage := "reading"
	if s.request.Market && s.state.Origin != fromLastSync {
		stage = "reading the market"
	}
	// The room to spare is for the few kitties that are read after these, so that the whole market is not copied for them.
	if room := int(todo.Count()); room > cap(s.kitties)-len(s.kitties) {
		s.kitties = slices.Grow(s.kitties, room+room/50)
	}
	return s.scanner.Read(ctx, s.at, todo, deadline, func(found []kitty.Kitty, done idset.Set) error {
		s.kitties, s.read = append(s.kitties, found...), s.read.Union(done)
		s.mostRead = max(s.mostRead, s.read.Count())
		read += done.Count()
		progress.Report(ctx, stage, read, total)
		return nil
	})
}

// shortfall says how the kitties read differ from the contract's own counts. It returns nil if they agree.
func (s *syncer) shortfall() *reason {
	held := map[kitty.Address]uint64{}
	for i := range s.kitties {
		held[s.at.HolderOf(&s.kitties[i])]++
	}
	for _, wallet := range s.wallets {
		if want := s.at.Wallets[wallet].Held; held[wallet] != want {
			return &reason{cause: walletCountDiffers, address: wallet, want: want, found: held[wallet]}
		}
	}
	for i, auction := range s.at.Auctions {
		if found := held[auction.Address] + s.unchanged(i); s.request.Market && found != auction.Held {
			return &reason{cause: auctionCountDiffers, address: auction.Address, want: auction.Held, found: found}
		}
	}
	return nil
}
