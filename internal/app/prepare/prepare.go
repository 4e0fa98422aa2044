// This file gives the answer for one action: its calls, or what blocks them.

package prepare

import (
	"context"
	"errors"
	"slices"
	"time"

	"cattery/chain"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/hint"
	"cattery/kitty"
)

// Prepared is the transactions for one action, or why there are none. For many kitties it can have both: the calls then
// leave out the kitties that the blockers name.
type Prepared struct {
	Block    kitty.Optional[uint64] `json:"block"` // at which the facts were read
	Blockers []unsigned.Blocker     `json:"blockers"`
	Lifted   []unsigned.Blocker     `json:"lifted"`  // the guards that the request overruled
	Calls    []unsigned.Call        `json:"calls"`   // to send in this order
	Summary  []string               `json:"summary"` // who does what, and for how much

	ChainID  kitty.Optional[uint64]    `json:"chain_id"`
	Price    kitty.Optional[kitty.Wei] `json:"price_wei"`    // of a hire or purchase now, or of the listings at their start
	AtRisk   kitty.Optional[kitty.Wei] `json:"at_risk_wei"`  // the most of a bid that is overpaid and not returned
	Proceeds kitty.Optional[kitty.Wei] `json:"proceeds_wei"` // what the listings at their start, or a birth, pay
	GasPrice kitty.Optional[kitty.Wei] `json:"gas_price_wei"`
	GasCost  kitty.Optional[kitty.Wei] `json:"gas_wei"`
	Total    kitty.Optional[kitty.Wei] `json:"total_wei"` // the calls' values, less any change, and GasCost

	Kitties   []*kitty.Kitty `json:"-"` // the kitty, the matron and the sire, or all that a filter found
	Margin    time.Duration  `json:"-"` // for which a bid on a rising price stays enough; otherwise 0
	Liftable  bool           `json:"-"` // overruling the guards would give more calls
	Agreement Agreement      `json:"-"` // the calls that the page may send
	Notes     hint.Notes     `json:"-"`
}

// The kinds of blocker that come from the game's rules and the wallets.
const (
	blockedPaused         unsigned.BlockerKind = "paused"
	blockedNoKitty        unsigned.BlockerKind = "no-kitty"
	blockedKin            unsigned.BlockerKind = "kin"
	blockedResting        unsigned.BlockerKind = "resting"
	blockedPregnant       unsigned.BlockerKind = "pregnant"
	blockedNotPregnant    unsigned.BlockerKind = "not-pregnant"
	blockedNotDue         unsigned.BlockerKind = "not-due"
	blockedNotYours       unsigned.BlockerKind = "not-yours"
	blockedAtAuction      unsigned.BlockerKind = "at-auction"
	blockedNotAtAuction   unsigned.BlockerKind = "not-at-auction"
	blockedNotForHire     unsigned.BlockerKind = "not-for-hire"
	blockedNotForSale     unsigned.BlockerKind = "not-for-sale"
	blockedNoEstimate     unsigned.BlockerKind = "no-estimate"
	blockedTooLittleEther unsigned.BlockerKind = "too-little-ether"
	blockedContractWallet unsigned.BlockerKind = "contract-wallet"
	blockedCannotBePaid   unsigned.BlockerKind = "cannot-be-paid"
	blockedReverts        unsigned.BlockerKind = "reverts"
)

// The kinds of blocker that come from the gate.
const (
	blockedOverBudget   unsigned.BlockerKind = "over-budget"
	blockedOverPrice    unsigned.BlockerKind = "over-price"
	blockedUnderpriced  unsigned.BlockerKind = "underpriced"
	blockedNeeded       unsigned.BlockerKind = "needed"
	blockedClosed       unsigned.BlockerKind = "closed"
	blockedBadRecipient unsigned.BlockerKind = "bad-recipient"
	blockedStale        unsigned.BlockerKind = "stale"
)

// Prepare gives the transactions for an action, from what the node says at this moment. A call is given only if it
// would succeed and passes the gate. With the network off, the facts are the collection's, and the calls are untried.
func Prepare(ctx context.Context, reading *session.Reading, r Request) (Prepared, error) {
	d, err := workOut(ctx, reading, r, reading.WhyNoChain == nil)
	if errors.Is(err, chain.ErrNoKitty) && reading.WhyNoChain == nil {
		d.block(blockedNoKitty, 0, "there is %v", err)
	} else if err != nil {
		return Prepared{}, err
	}
	return d.answer(), nil
}

// answer returns a draft without what its blockers forbid.
func (d *draft) answer() Prepared {
	p := d.Prepared
	if d.stopped() {
		p = Prepared{
			Block: d.Block, ChainID: d.ChainID, Kitties: d.Kitties, Margin: d.Margin, Blockers: d.Blockers,
			Lifted: []unsigned.Blocker{}, Calls: []unsigned.Call{}, Summary: []string{},
		}
	}
	p.Liftable = slices.ContainsFunc(d.Blockers, func(guard unsigned.Blocker) bool {
		return guard.Liftable && !slices.ContainsFunc(d.Blockers, func(b unsigned.Blocker) bool {
			return !b.Liftable && (d.stopsAll(b) || guard.Kitty != nil && *b.Kitty == *guard.Kitty)
		})
	})
	p.Notes.Merge(d.caveats)
	return p
}

// NeedsKey reports whether the sender is a contract for which no key was found.
func (p Prepared) NeedsKey() bool { return hasKind(p.Blockers, blockedContractWallet) }

func hasKind(blockers []unsigned.Blocker, kinds ...unsigned.BlockerKind) bool {
	return slices.ContainsFunc(blockers, func(b unsigned.Blocker) bool { return slices.Contains(kinds, b.Kind) })
}
