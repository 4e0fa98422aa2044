// This file has a chase's advice as it is stored: the moves, the figures if they have been worked out, and what both rest on.

package chase

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"slices"

	"cattery/collection"
	"cattery/internal/app/advise"
	"cattery/internal/hint"
	"cattery/kitty"
)

// An advice is what the planner last said for a chase. It is stored with encoding/gob.
type advice struct {
	Reachable   bool
	Reasons     hint.Notes // why it is out of reach
	Now         []advisedPair
	Begun       bool // a kitty has been bought for Now
	Doubtful    bool // the figures may yet show that Now leads nowhere
	WaitSeconds float64
	WaitingFor  string
	Awaited     kitty.ID // the kitty whose birth or rest that is
	Keep        []kitty.ID
	Figures     *figures // nil until somebody has looked

	// What it rests on. review.go says what each sum is of.
	Basis, Stock, Readiness uint64
	Listings                []listing // that the moves take, or the figures speak of
	Block                   uint64    // of the sync
	Market                  marketMoment
	MarketTime              int64 // of the market's block
	// Gist sums up the moves as they were before the figures, which can overrule them.
	Gist uint64
}

type advisedPair struct {
	Matron, Sire kitty.ID
	Hope         string
}

// figures are what the simulated chases say.
type figures struct {
	Outlook           advise.Outlook
	Costs             []float64 // of each simulated chase, in ETH; empty if the fee is unknown
	WithGas           bool      // the costs include gas
	Caveats, Shopping hint.Notes
	WaysOut           hint.Notes // if the chase is stuck

	// Savings are simulated only once the budget is short.
	Savings       []saving
	TriedSavings  bool
	SavingsMarket marketMoment
}

// gasWords follow a cost, and say whether it includes gas.
func (f *figures) gasWords() string {
	if f.WithGas {
		return "with gas"
	}
	return "before gas"
}

// parents returns the kitties of the moves.
func (a *advice) parents() (ids []kitty.ID) {
	for _, pair := range a.Now {
		ids = append(ids, pair.Matron, pair.Sire)
	}
	return ids
}

// takes reports whether a move buys or hires the kitty of a listing.
func (a *advice) takes(l listing) bool { return slices.Contains(a.parents(), l.Kitty) }

// pays reports whether any move buys or hires a kitty.
func (a *advice) pays() bool { return slices.ContainsFunc(a.Listings, a.takes) }

// unproven reports whether the figures, which are not worked out, may yet overrule the moves.
func (a *advice) unproven() bool { return a.Figures == nil && !a.Begun && (a.Doubtful || a.pays()) }

// decodeAdvice returns the zero advice for what cannot be read, which then has to be given again.
func decodeAdvice(stored []byte) (a advice) {
	if gob.NewDecoder(bytes.NewReader(stored)).Decode(&a) != nil {
		return advice{}
	}
	return a
}

// saveAdvice stores the advice, if it is not as it was read.
func (c *savedChase) saveAdvice(ctx context.Context, db *collection.DB) error {
	if !c.unsaved {
		return nil
	}
	var pairs []collection.AdvisedPair
	for _, p := range c.advice.Now {
		parents := kitty.Parents{Matron: p.Matron, Sire: p.Sire}
		pairs = append(pairs, collection.AdvisedPair{Chase: c.ID, Block: c.advice.Block, Parents: parents})
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(c.advice)
	if c.Advice = encoded.Bytes(); err == nil {
		err = db.SaveAdvice(ctx, c.Chase, pairs)
	}
	if err != nil {
		return fmt.Errorf("the advice for %s could not be saved, so following it may not count for the chase: %w", c.Name, err)
	}
	return nil
}
