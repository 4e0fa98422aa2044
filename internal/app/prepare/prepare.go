// This file turns an action, such as breeding a pair, into transactions that were tried on the node.

package prepare

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cattery/chain"
	"cattery/collection"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// Prepared is the transactions for one action, or why there are none.
type Prepared struct {
	Block    kitty.Optional[uint64] `json:"block"` // at which the facts were read
	Blockers []Blocker              `json:"blockers"`
	Calls    []Call                 `json:"calls"`   // to send in this order
	Summary  []string               `json:"summary"` // who does what, and for how much

	ChainID  kitty.Optional[uint64]    `json:"chain_id"`
	Price    kitty.Optional[kitty.Wei] `json:"price_wei"`    // of a hire or purchase now, or a listing at its start
	AtRisk   kitty.Optional[kitty.Wei] `json:"at_risk_wei"`  // the most of a bid that is overpaid and not returned
	Proceeds kitty.Optional[kitty.Wei] `json:"proceeds_wei"` // what a listing at its start, or a birth, pays
	GasPrice kitty.Optional[kitty.Wei] `json:"gas_price_wei"`
	GasCost  kitty.Optional[kitty.Wei] `json:"gas_wei"`
	Total    kitty.Optional[kitty.Wei] `json:"total_wei"` // the calls' values and GasCost

	Kitties []*kitty.Kitty `json:"-"` // the kitty, or the matron and the sire
	Notes   hint.Notes     `json:"-"`
}

// A Blocker is a reason why an action cannot be taken now.
type Blocker struct {
	Kind    BlockerKind `json:"kind"`
	Kitty   *kitty.ID   `json:"kitty"`
	Message string      `json:"message"`
}

// A BlockerKind sorts blockers for scripts.
type BlockerKind string

// The kinds of blocker.
const (
	blockedPaused         BlockerKind = "paused"
	blockedNoKitty        BlockerKind = "no-kitty"
	blockedKin            BlockerKind = "kin"
	blockedResting        BlockerKind = "resting"
	blockedPregnant       BlockerKind = "pregnant"
	blockedNotPregnant    BlockerKind = "not-pregnant"
	blockedNotDue         BlockerKind = "not-due"
	blockedNotYours       BlockerKind = "not-yours"
	blockedAtAuction      BlockerKind = "at-auction"
	blockedNotAtAuction   BlockerKind = "not-at-auction"
	blockedNotForHire     BlockerKind = "not-for-hire"
	blockedNotForSale     BlockerKind = "not-for-sale"
	blockedTooLittleEther BlockerKind = "too-little-ether"
	blockedContractWallet BlockerKind = "contract-wallet"
	blockedCannotBePaid   BlockerKind = "cannot-be-paid"
	blockedReverts        BlockerKind = "reverts"
)

// Prepare gives the transactions for an action, from what the node says at this
// moment. A call is given only if it would succeed. With the network off, the
// facts are the collection's, and the calls are untried.
func Prepare(ctx context.Context, reading *session.Reading, r Request) (Prepared, error) {
	d, err := newDraft(ctx, reading, r, reading.WhyNoChain == nil)
	if errors.Is(err, chain.ErrNoKitty) && reading.WhyNoChain == nil {
		d.block(blockedNoKitty, 0, "there is %v", err)
	} else if err != nil {
		return Prepared{}, err
	}
	if len(d.Blockers) > 0 {
		return Prepared{
			Block: d.Block, ChainID: d.ChainID, Kitties: d.Kitties, Notes: d.age,
			Blockers: d.Blockers, Calls: []Call{}, Summary: []string{},
		}, nil
	}
	for _, p := range d.open {
		d.Notes.Add("the page asked a wallet for %s with %s %s, and has not seen it mined: look in the wallet first",
			p.Function, p.Kitty, display.Age(p.At, reading.Now))
	}
	d.Notes = append(d.Notes, d.age...)
	return d.Prepared, nil
}

// A draft is an action while it is worked out. It can have both calls and blockers.
type draft struct {
	Prepared
	request Request

	// What the collection knows.
	wallets []kitty.Wallet
	stored  session.Index
	synced  uint64               // the block of the last sync
	open    []collection.Payment // for the same kitties
	age     hint.Notes           // how old the facts are, if they are not the node's

	// The facts: the node's, or with a nil state, those of the last sync.
	state    *chain.State
	game     kitty.Game // its block's time is the present, by the chain's clock
	fee      kitty.Optional[kitty.Wei]
	auctions map[kitty.AuctionKind]chain.AuctionTerms
	accounts map[kitty.Address]chain.Account // those read so far
}

// newDraft works an action out, from the node's facts if online and otherwise from the collection's.
func newDraft(ctx context.Context, reading *session.Reading, r Request, online bool) (draft, error) {
	ids := slices.DeleteFunc([]kitty.ID{r.Kitty, r.Sire}, func(id kitty.ID) bool { return id == 0 })
	blank, err := blankDraft(ctx, reading, r, ids, online)
	if err != nil {
		return blank, err
	}
	if !online {
		return blank, blank.build(ctx)
	}
	node, err := reading.Node(ctx)
	if err != nil {
		return blank, err
	}
	if from := &blank.request.From; from.Name != "" {
		if from.Address, err = node.Resolve(ctx, from.Name); err != nil {
			return blank, err
		}
	}
	d := blank
	err = node.WithState(ctx, ids, func(state *chain.State) error {
		if head := state.Game.Block.Number; head < blank.synced {
			return hint.Withf(fmt.Errorf("the node is at block %d, behind the last sync, so its facts are old", head),
				"try again in a moment, or give another node with %s", hint.RPCURL)
		}
		d = blank
		d.state, d.game, d.auctions = state, state.Game, state.Auctions
		d.fee, d.accounts = kitty.Known(state.Game.Fee), map[kitty.Address]chain.Account{}
		d.Block, d.ChainID = kitty.Known(state.Game.Block.Number), kitty.Known(state.ChainID)
		for i := range state.Kitties {
			d.Kitties = append(d.Kitties, &state.Kitties[i])
		}
		return d.build(ctx)
	})
	if d.state != nil {
		reading.Remember(session.Where(d.state.Kitties, func(k *kitty.Kitty) bool { return d.stored[k.ID] == nil }))
	}
	return d, err
}

// blankDraft starts a draft with what the collection knows.
func blankDraft(ctx context.Context, reading *session.Reading, r Request, ids []kitty.ID, online bool) (draft, error) {
	d := draft{request: r, wallets: reading.Wallets, synced: reading.Block(), Prepared: Prepared{Blockers: []Blocker{}, Calls: []Call{}}}
	found, err := reading.Find(ctx, session.OnRecord, ids...)
	if err != nil {
		return d, err
	}
	d.stored = found.Stored // a census knows no owners or states
	missing := slices.DeleteFunc(slices.Clone(ids), func(id kitty.ID) bool { return d.stored[id] != nil })
	for _, w := range d.wallets {
		if r.From.Name != "" && r.From.Name == w.Name {
			d.request.From = kitty.Wallet{Address: w.Address}
		}
	}
	last := reading.LastSync
	switch d.open, err = reading.Collection.OpenPayments(r.Kitty, r.Sire); {
	case err != nil:
		return d, err
	case online:
		return d, nil
	case len(missing) > 0:
		return d, fmt.Errorf("%w %s in the collection, and no node can be asked", chain.ErrNoKitty, missing[0])
	case d.request.From.Name != "":
		return d, hint.From.Blame(fmt.Errorf("%.80q cannot be resolved without a node", r.From.Name))
	}
	for _, id := range ids {
		d.Kitties = append(d.Kitties, d.stored[id])
	}
	d.game, d.auctions, d.fee = last.Value.Game, chain.MainnetAuctions(), r.assumedFee
	d.game.Block.Time = reading.ChainNow
	if last.Known {
		d.Block, d.fee = kitty.Known(d.game.Block.Number), kitty.Known(d.game.Fee)
	}
	reading.NoteAgeOf(&d.age, d.Kitties...)
	return d, nil
}

// build makes the action's calls, finds what blocks them, and tries them.
func (d *draft) build(ctx context.Context) (err error) {
	if d.game.Paused {
		d.block(blockedPaused, 0, "the game is paused, so no kitty can breed or change hands")
	}
	switch k := d.Kitties[0]; d.request.Action {
	case Breed:
		err = d.breed(ctx, k, d.Kitties[1])
	case Buy:
		err = d.buy(ctx, k)
	case Sell, Offer:
		err = d.list(ctx, k)
	case Cancel:
		d.cancel(k)
	case Birth:
		err = d.birth(ctx, k)
	}
	if err != nil {
		return err
	}
	return d.tryCalls(ctx)
}

func (d *draft) block(kind BlockerKind, kitty kitty.ID, format string, args ...any) {
	d.Blockers = append(d.Blockers, Blocker{kind, nullable.Of(kitty), fmt.Sprintf(format, args...)})
}

// say adds a sentence to the summary.
func (d *draft) say(format string, args ...any) {
	d.Summary = append(d.Summary, fmt.Sprintf(format, args...))
}

// account reads an address once. Without a node, it is taken to be an ordinary wallet.
func (d *draft) account(ctx context.Context, address kitty.Address) (chain.Account, error) {
	if d.state == nil {
		return chain.Account{CanBePaid: true}, nil
	}
	if account, known := d.accounts[address]; known {
		return account, nil
	}
	account, err := d.state.Account(ctx, address)
	d.accounts[address] = account
	return account, err
}
