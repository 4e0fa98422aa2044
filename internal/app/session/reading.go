// This file takes one reading of the collection, the census, the catalog and the clock, for one answer.

package session

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"cattery/collection"
	"cattery/collection/census"
	"cattery/genetics"
	"cattery/internal/appraisal"
	"cattery/internal/progress"
	"cattery/kitty"
)

// Facts are the part of a reading that is held in memory. They stay valid after it has ended, for drawing its answer.
type Facts struct {
	Catalog *genetics.Catalog // the names and recipes in use, with the census's tally if there is one
	Now     time.Time         // by the computer's clock
	// ChainNow is the time of the last sync's block, run on by the time that has passed since. Auctions go by it, so
	// prices are right on a computer whose clock is wrong. Before any sync it is Now.
	ChainNow time.Time

	Chain                kitty.Chain // on record; zero if no node has been asked
	LastSync, MarketSync kitty.Optional[collection.SyncInfo]
	Wallets              []kitty.Wallet

	Sample     bool  // the kitties are generated
	WhyNoChain error // why no node may be asked, or nil if one may

	censusExtent  census.Extent // zero if there is no census that can be used
	censusProblem error         // why a file that is there cannot be used
}

// A Reading is both files as they stood at one moment, whatever is written meanwhile. It is valid during the call to
// [Session.Read], and is not safe for concurrent use.
type Reading struct {
	*Facts
	Collection *collection.View
	Census     *census.View // nil if there is none that can be used

	session  *Session
	fileOnly bool
	*memory
}

// memory is what a reading has read or been given so far.
type memory struct {
	holdings   *Holdings
	market     kitty.Optional[[]kitty.Kitty]
	finder     *appraisal.Finder
	findSpare  func() ([]kitty.ID, error)
	ended      bool
	fetched    Index // from the node, and not yet in the collection
	failure    error // see [Reading.Failure]
	afterwards []func(context.Context, *collection.DB) error
}

// BareFacts returns what is known without reading a file, for drawing the error of a reading that failed.
func (s *Session) BareFacts() *Facts {
	now := s.Now()
	return &Facts{Catalog: s.catalog, Now: now, ChainNow: now, Sample: s.sample, WhyNoChain: s.whyNoChain()}
}

// Read calls f with a reading, which holds up no writer. It then stores whatever f left for [Reading.Afterwards].
func (s *Session) Read(ctx context.Context, f func(*Reading) error) error {
	r := &Reading{Facts: s.BareFacts(), session: s, memory: &memory{fetched: Index{}}}
	r.findSpare = func() ([]kitty.ID, error) { return s.FindSpare(ctx, r) }
	err := s.Collection.View(ctx, func(v *collection.View) error {
		r.Collection = v
		if err := r.readFacts(); err != nil {
			return err
		}
		return r.withCensus(ctx, func() error {
			err := f(r)
			return cmp.Or(r.failure, err)
		})
	})
	r.ended = true
	// The answer has been given by now, and a collection that is read-only can give it too. So a failure is only a note.
	for _, store := range r.afterwards {
		if err := store(context.WithoutCancel(ctx), s.Collection); err != nil {
			progress.Notef(ctx, "%v", err)
		}
	}
	return err
}

func (r *Reading) readFacts() (err error) {
	if r.Chain, err = r.Collection.Chain(); err != nil {
		return err
	}
	if r.LastSync, err = r.Collection.LastSync(); err != nil {
		return err
	}
	if last := r.LastSync.Value; r.LastSync.Known {
		r.ChainNow = r.Now.Add(last.Game.Block.Time.Sub(last.At))
	}
	if r.MarketSync, err = r.Collection.LastMarketSync(); err != nil {
		return err
	}
	r.Wallets, err = r.Collection.Wallets()
	return err
}

// Afterwards leaves something to be stored once the reading has ended. It is for the two things that a question may
// leave behind: the kitties that it fetched, and the advice that a chase gave.
func (r *Reading) Afterwards(store func(context.Context, *collection.DB) error) {
	if !r.fileOnly {
		r.afterwards = append(r.afterwards, store)
	}
}

// FileOnly returns the same reading, but one that asks no node and leaves nothing behind.
func (r *Reading) FileOnly() *Reading {
	quiet := *r
	quiet.fileOnly = true
	return &quiet
}

// Block returns the block of the last sync, or 0.
func (f *Facts) Block() uint64 { return f.LastSync.Value.Game.Block.Number }

// IsWallet reports whether an address is one of the user's wallets.
func (f *Facts) IsWallet(a kitty.Address) bool {
	return slices.ContainsFunc(f.Wallets, func(w kitty.Wallet) bool { return w.Address == a })
}

// BuyerFor returns the wallet that should buy what a pair lacks: the mate's, so that their breeding needs no approval, or
// else the first. It is zero if there is no wallet.
func (f *Facts) BuyerFor(matron, sire *kitty.Kitty) kitty.Address {
	for _, mate := range []*kitty.Kitty{matron, sire} {
		if mate.Relation == kitty.Own && !mate.Owner.IsZero() {
			return mate.Owner
		}
	}
	if len(f.Wallets) == 0 {
		return kitty.Address{}
	}
	return f.Wallets[0].Address
}

// Failure returns the first error that was met by a method with no place for one, such as a sequence or the test of a
// filter. [Ask] and [Session.Read] return it in place of any other result, so few callers need to look.
func (r *Reading) Failure() error { return r.failure }

var errLeft = errors.New("the loop over the kitties was left")

// Stream returns the kitties that each visits as a sequence, which ends early on a [Reading.Failure].
func (r *Reading) Stream(each func(func(*kitty.Kitty) error) error) iter.Seq[*kitty.Kitty] {
	return func(yield func(*kitty.Kitty) bool) {
		if r.ended {
			panic("kitties were asked of a reading that has ended")
		}
		err := each(func(k *kitty.Kitty) error {
			if r.failure != nil || !yield(k) {
				return errLeft
			}
			return nil
		})
		if !errors.Is(err, errLeft) {
			r.failure = cmp.Or(r.failure, err)
		}
	}
}
