// This file is the state machine of a sync: what is known of the wanted kitties at one
// block, and how that knowledge is moved to a later block without losing any of them.
//
//	begin         takes up the last sync or a checkpoint, or else starts with every id unswept
//	sweep         (sweep.go) takes ids out of Unswept, and puts the wanted ones into Found
//	moveToLatest  advances the state to a newer block, or begins again if it cannot
//	findMissing   answers a count that falls short: with the logs, or else by beginning again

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

// syncState is a sync's progress at one block.
//
// Invariant: every kitty that one of the wallets has at auction is either in Found or in a
// range that is still Unswept. No balance counts such a kitty, so nothing else would show
// that it is missing. The kitties that the wallets hold are there too, unless logs were
// left unread on the way to this block, and then balanceOf shows that some are missing.
// Found may also have ids that are no longer wanted; reading them drops them. With the
// market, a listing that is on record and not in Found is as it was.
//
// A checkpoint is this type as JSON, so the names of its exported fields must not change.
type syncState struct {
	Format int
	Origin origin
	Market bool // every kitty at auction is wanted too
	scanner.Counts
	Found, Unswept idset.Set
	// AtAuction are the strangers' kitties that a sweep for the wallets has seen at auction. They spare the market a
	// sweep of its own, unless the auction contracts' balanceOf shows that some are missing.
	AtAuction    idset.Set
	Moved        bool // some of it was learnt at an earlier block
	ListingBytes uint `json:",omitempty"` // the length of listings, in a checkpoint

	listings    []byte          // the kitties that an interrupted sync of the market had read at this block
	unreadLogs  *scanner.Counts // the block after which logs were left unread, or nil
	onRecord    [2]idset.Set    // the listings for sale and for siring that need not be read again
	isFallback  bool            // it is to be taken up only if the last sync's block has been reorganised away
	transferred idset.Set       // the wanted kitties that changed hands during the last advance
	sweptOnce   bool            // its sweep has reached the last id before
}

// An origin is what a state began with.
type origin int

const (
	fromScratch origin = iota
	fromLastSync
	fromCheckpoint
)

// maxSweeps is how many sweeps a sync begins or takes up before it gives up.
const maxSweeps = 3

// newState returns a state that knows nothing, at the sync's block.
func (s *syncer) newState() *syncState {
	state := &syncState{Format: checkpointFormat, Market: s.request.Market, Counts: s.at.Counts}
	if len(s.watched(s.at)) > 0 {
		state.Unswept = idset.Between(0, state.Supply)
	}
	return state
}

// covers reports whether a state looked for all of the request's wallets.
func (s *syncer) covers(state *syncState) bool {
	return !slices.ContainsFunc(s.wallets, func(wallet kitty.Address) bool {
		_, ok := state.Wallets[wallet]
		return !ok
	})
}

// begin takes up the best earlier state that can be advanced to a block, or a new one.
// dropped is why the state before it was given up, if there was one.
func (s *syncer) begin(ctx context.Context, at *scanner.Survey, dropped *reason) error {
	var state *syncState
	for state == nil && len(s.starts) > 0 {
		if s.putsOffMarket() && s.starts[0].Origin != fromLastSync {
			break
		}
		if s.starts[0].isFallback && dropped != nil && dropped.cause != reorganised {
			s.starts = s.starts[1:]
			continue
		}
		advanced, whyNot, err := s.advance(ctx, s.starts[0], at)
		if err != nil {
			return err
		}
		if state = advanced; state == nil {
			s.starts, dropped = s.starts[1:], whyNot
		} else if whyNot != nil {
			state.listings = nil // Without the logs, any of them may have changed.
		}
	}
	if state == nil && s.putsOffMarket() {
		return errMarketUnread
	}
	s.at, s.kitties, s.read, s.leastUnswept = at, nil, idset.Set{}, math.MaxUint64
	s.readLast, s.mostRead = idset.Set{}, 0
	if state == nil || state.Origin == fromCheckpoint {
		s.sweeps++
	}
	switch {
	case s.sweeps > maxSweeps:
		return hint.Withf(fmt.Errorf("gave up after %d sweeps: %s", maxSweeps, dropped),
			"try again when the wallet is quiet, or give a node that serves logs with %s", hint.RPCURL)
	case state == nil:
		state = s.newState()
		if dropped != nil {
			progress.Notef(ctx, "sweeping every kitty, because %s", dropped)
		}
	case len(state.listings) > 0:
		s.kitties, state.listings, s.starts[0].listings = decodeListings(state.listings), nil, nil
		s.keepListings(state.transferred)
		progress.Notef(ctx, "going on with an interrupted reading of the market")
	case state.Origin == fromCheckpoint && s.starts[0].Unswept.Count() > 0 && state.Unswept.Count() < uint64(state.Supply):
		swept := uint64(state.Supply) - state.Unswept.Count()
		progress.Notef(ctx, "going on with an interrupted sweep, %d%% done", 100*swept/uint64(state.Supply))
	}
	s.state = state
	return nil
}

// moveToLatest moves the sync to the latest block, given the fault that stopped it.
// If moving would lose anything and the present block is still served, it stays.
func (s *syncer) moveToLatest(ctx context.Context, last rpcpool.Kind) error {
	if err := s.chooseTarget(ctx, last); err != nil {
		return err
	}
	if last == rpcpool.StateGone {
		// The node has forgotten the block. It may forget logs as soon as state, so from now on the sync must move well
		// before a block gets that old.
		s.moveAfter = min(s.moveAfter, max(time.Since(s.movedAt)/3, s.opts.patience/30))
	}
	s.movedAt = time.Now()
	if s.at != nil && s.at.Block.Hash == s.target.Hash {
		return nil
	}
	to, err := s.surveyTarget(ctx)
	if err != nil {
		return err
	}
	if s.at == nil {
		return s.begin(ctx, to, nil)
	}
	if to.Block.Number < s.at.Block.Number {
		if onChain, err := s.onChain(ctx, s.at.Block); onChain || err != nil {
			return err // this backend lags
		}
	}

	advanced, loss, err := s.advance(ctx, s.state, to)
	switch {
	case err != nil:
		return err
	case loss != nil && loss.cause != reorganised && last != rpcpool.StateGone:
		return nil
	case advanced == nil:
		return s.begin(ctx, to, loss)
	}
	s.state, s.at = advanced, to
	if s.request.Market && loss == nil {
		s.keepListings(advanced.transferred)
	} else {
		s.kitties, s.read = nil, idset.Set{}
	}
	return nil
}

// chooseTarget chooses the block to move to. A lagging backend never has the very
// latest, so it is waited for on one block, for as long as that is on the chain.
func (s *syncer) chooseTarget(ctx context.Context, last rpcpool.Kind) error {
	if last == rpcpool.Behind && s.target != nil {
		onChain, err := s.onChain(ctx, s.target.block())
		notPassed := s.at == nil || s.at.Block.Number <= uint64(s.target.Number)
		if (onChain || err != nil) && notPassed {
			return err
		}
	}
	var floor uint64
	if s.request.Previous != nil {
		floor = s.request.Previous.Game.Block.Number
	}
	latest, err := s.latest(ctx, floor)
	if err == nil {
		s.target = latest
	}
	return err
}

// surveyTarget reads the game and the wallets at the target. It also asks for the hashes of the blocks that a state may
// be advanced from, which shows without another call whether they are still on the chain.
func (s *syncer) surveyTarget(ctx context.Context) (*scanner.Survey, error) {
	var ancestors []uint64
	for _, state := range s.starts {
		ancestors = append(ancestors, state.Block.Number)
	}
	if s.at != nil {
		ancestors = append(ancestors, s.at.Block.Number)
	}
	if m := s.memory.Load(); m != nil {
		ancestors = append(ancestors, m.last().Number)
	}
	to, err := s.scanner.Survey(ctx, s.target.block(), s.target.Bloom, s.wallets, ancestors)
	if err != nil {
		return nil, err
	}
	if s.at == nil && to.AuctionAddresses() != mainnetAuctions {
		progress.Notef(ctx, "the game has new auction contracts, %s and %s; kitties left in the old ones are not seen",
			to.Auctions[0].Address, to.Auctions[1].Address)
	}
	return to, s.readNonces(ctx, to, s.wallets)
}

// advance returns a state as it stands at another block. It returns nil and a reason if
// the invariant would not hold there. With both a state and a reason, the invariant holds
// but held kitties may be missing, which balanceOf will show.
func (s *syncer) advance(ctx context.Context, from *syncState, to *scanner.Survey) (*syncState, *reason, error) {
	next := *from
	next.Counts, next.Unswept = to.Counts, from.Unswept.Union(idset.Between(from.Supply, to.Supply))
	if from.Block.Hash == to.Block.Hash {
		return &next, nil, nil
	}
	if from.Unswept.Count() == uint64(from.Supply) {
		next.Unswept = idset.Between(0, to.Supply)
		return &next, nil, nil // nothing is known, so nothing can be lost
	}
	next.Moved = true

	ancestor, seen := to.Ancestors[from.Block.Number]
	descends := seen && ancestor == from.Block.Hash
	if !seen && from.Block.Number < to.Block.Number {
		var err error
		if descends, err = s.onChain(ctx, from.Block); err != nil {
			return nil, nil, err
		}
	}
	if !descends {
		return nil, &reason{cause: reorganised, block: from.Block.Number}, nil
	}

	doubt := s.mayHaveListed(&from.Counts, to)
	if doubt == nil && next.Origin == fromLastSync && !s.request.Market {
		if next.unreadLogs == nil {
			next.unreadLogs = &from.Counts
		}
		return &next, nil, nil
	}
	moved, noLogs, err := s.transfersSince(ctx, &from.Counts, to)
	if err != nil {
		return nil, nil, err
	}
	if noLogs != nil && doubt != nil {
		doubt.also = noLogs
		return nil, doubt, nil
	}
	if noLogs != nil && next.Origin == fromLastSync {
		return nil, noLogs, nil // the market on record may have changed unseen
	}
	next.Found, next.transferred = next.Found.Union(moved.Wanted), moved.Wanted
	next.AtAuction = next.AtAuction.Union(moved.AtAuction)
	return &next, noLogs, nil
}

// mayHaveListed says why a wallet could have put a kitty up for auction between two blocks, and returns nil if none
// could. Only a kitty's holder can, and an account without code acts only by using a nonce. Setting or clearing an
// EIP-7702 delegation uses one too.
func (s *syncer) mayHaveListed(from *scanner.Counts, to *scanner.Survey) *reason {
	if s.request.Market {
		return nil // every listing is counted, by the auction contracts' balanceOf
	}
	for _, wallet := range s.wallets {
		switch now := to.Wallets[wallet]; {
		case now.HasCode:
			return &reason{cause: walletHasCode, address: wallet, block: from.Block.Number}
		case now.Nonce != from.Wallets[wallet].Nonce:
			return &reason{cause: walletHasSent, address: wallet, block: from.Block.Number}
		}
	}
	return nil
}

// findMissing is called when fewer kitties were read than the contract counts. It looks
// for them in the logs that were left unread, and failing that begins again. If the whole
// sweep was made at this very block, then the node contradicts itself.
func (s *syncer) findMissing(ctx context.Context, missing *reason) error {
	if since := s.state.unreadLogs; since != nil {
		s.state.unreadLogs = nil
		moved, noLogs, err := s.transfersSince(ctx, since, s.at)
		if err != nil || noLogs == nil {
			s.state.Found = s.state.Found.Union(moved.Wanted)
			return err
		}
		missing.also = noLogs
	}
	if !s.state.Moved {
		s.state, s.kitties = s.newState(), nil
		err := fmt.Errorf("the node's answers at block %d do not add up: %s", s.at.Block.Number, missing)
		return hint.Withf(errors.Join(err, s.save(ctx)), "%s", rpcpool.AnotherNode)
	}
	s.starts = slices.DeleteFunc(s.starts, func(start *syncState) bool { return start.Origin == s.state.Origin })
	return s.begin(ctx, s.at, missing)
}
