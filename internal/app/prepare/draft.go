// This file gathers the facts for an action, and takes its draft from the rules through the gate to the calls.

package prepare

import (
	"context"
	"fmt"
	"slices"

	"cattery/chain"
	"cattery/internal/app/session"
	"cattery/internal/app/unsigned"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A draft is an action while it is worked out. It can have both calls and blockers.
type draft struct {
	Prepared
	request Request
	reading *session.Reading

	// What the collection knows.
	ids       []kitty.ID
	stored    session.Index
	unsettled []Payment        // that may yet be mined, for any kitties
	appraiser *value.Appraiser // for a sale
	caveats   hint.Notes       // such as the age of the facts; unlike Notes, they are given with a blocker too

	// The facts: the node's, or with a nil state, those of the last sync.
	state    *chain.State
	game     kitty.Game // its block's time is the present, by the chain's clock
	fee      kitty.Optional[kitty.Wei]
	auctions map[kitty.AuctionKind]chain.AuctionTerms
	accounts map[kitty.Address]chain.Account // those read so far

	steps        []step
	transactions []transaction
	chaseCost    kitty.Wei // what the action commits its chase to, if that has a budget
}

// A step is one call to the game, from the wallet that holds the kitty or pays.
type step struct {
	function    string
	call        chain.Call
	kitty, sire *kitty.Kitty // the sire is nil unless the step is for a breeding
	gas         uint64       // what such a call usually takes

	bid     *bid     // for a purchase or a hire
	listing *listing // for a sale or an offer
}

// workOut drafts an action, from the node's facts if online and otherwise from the collection's.
func workOut(ctx context.Context, reading *session.Reading, r Request, online bool) (*draft, error) {
	blank, err := blankDraft(ctx, reading, r, online)
	if err != nil {
		return blank, err
	}
	if !online {
		if err := blank.useRecord(); err != nil {
			return blank, err
		}
		return blank, blank.build(ctx)
	}
	node, err := reading.Node(ctx)
	if err != nil {
		return blank, err
	}
	d := blank
	err = node.WithState(ctx, blank.ids, func(state *chain.State) error {
		if head := state.Game.Block.Number; head < reading.Block() {
			return hint.Withf(fmt.Errorf("the node is at block %d, behind the last sync, so its facts are old", head),
				"try again in a moment, or give another node with %s", hint.RPCURL)
		}
		d = blank.with(state)
		return d.build(ctx)
	})
	if d.state != nil {
		reading.Remember(session.Where(d.state.Kitties, func(k *kitty.Kitty) bool { return d.stored[k.ID] == nil }))
	}
	return d, err
}

// blankDraft starts a draft with what the collection knows.
func blankDraft(ctx context.Context, reading *session.Reading, r Request, online bool) (d *draft, err error) {
	d = &draft{request: r, reading: reading, Prepared: Prepared{
		Blockers: []unsigned.Blocker{}, Lifted: []unsigned.Blocker{}, Calls: []unsigned.Call{}, Summary: []string{},
	}}
	d.ids = slices.DeleteFunc([]kitty.ID{r.Kitty, r.Sire}, func(id kitty.ID) bool { return id == 0 })
	if d.unsettled, err = recentPayments(reading, Payment.mayBeMined); err != nil {
		return d, err
	}
	if r.Action == Sell {
		if d.appraiser, err = value.NewAppraiser(ctx, reading); err != nil {
			return d, err
		}
	}
	if r.AtEstimate {
		if err := d.appraiser.Note(&d.caveats); err != nil {
			return d, err
		}
	}
	if err := d.resolveNames(ctx, online); err != nil {
		return d, err
	}
	if r.Each != nil {
		if d.ids, err = d.findEach(); err != nil {
			return d, err
		}
	}
	found, err := reading.Find(ctx, session.OnRecord, d.ids...)
	d.stored = found.Stored // a census knows no owners or states
	return d, err
}

// resolveNames gives the request's wallets their addresses.
func (d *draft) resolveNames(ctx context.Context, online bool) error {
	r := &d.request
	fields := []hint.Field{hint.From, hint.Signer, hint.Recipient}
	for i, w := range []*kitty.Wallet{&r.From, &r.Signer, &r.Recipient} {
		known := slices.IndexFunc(d.reading.Wallets, func(own kitty.Wallet) bool { return own.Name == w.Name })
		switch {
		case w.Name == "":
		case known >= 0:
			w.Address = d.reading.Wallets[known].Address
		case !online:
			return fields[i].Blame(fmt.Errorf("%.80q cannot be resolved without a node", w.Name))
		default:
			node, err := d.reading.Node(ctx)
			if err != nil {
				return err
			}
			if w.Address, err = node.Resolve(ctx, w.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// useRecord takes the facts from the last sync.
func (d *draft) useRecord() error {
	for _, id := range d.ids {
		if d.stored[id] == nil {
			return fmt.Errorf("%w %s in the collection, and no node can be asked", chain.ErrNoKitty, id)
		}
		d.Kitties = append(d.Kitties, d.stored[id])
	}
	last := d.reading.LastSync
	d.game, d.auctions, d.fee = last.Value.Game, chain.MainnetAuctions(), d.request.assumedFee
	d.game.Block.Time = d.reading.ChainNow
	if last.Known {
		d.Block, d.fee = kitty.Known(d.game.Block.Number), kitty.Known(d.game.Fee)
	}
	if d.request.Each == nil {
		d.reading.NoteAgeOf(&d.caveats, d.Kitties...)
	}
	return nil
}

// with returns a copy of a blank draft that has the node's facts.
func (d draft) with(state *chain.State) *draft {
	d.state, d.game, d.auctions = state, state.Game, state.Auctions
	d.fee, d.accounts = kitty.Known(state.Game.Fee), map[kitty.Address]chain.Account{}
	d.Block, d.ChainID = kitty.Known(state.Game.Block.Number), kitty.Known(state.ChainID)
	for i := range state.Kitties {
		d.Kitties = append(d.Kitties, &state.Kitties[i])
	}
	return &d
}

// build is the one way from an action to its calls.
func (d *draft) build(ctx context.Context) error {
	for _, stage := range []func(context.Context) error{d.applyRules, d.gate, d.makeTransactions, d.tryTransactions} {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	d.summarise()
	d.writeCalls()
	for _, p := range d.unsettled {
		if p.Concerns(d.ids...) && (d.request.Each == nil || !p.IsOpen()) {
			d.Notes.Add("the page asked a wallet for %s with %s %s, and has not seen it mined: "+
				"look in the wallet first, or you may send it twice",
				p.Calls[0].Function, p.Calls[0].Kitty, display.Age(p.At, d.reading.Now))
		}
	}
	return nil
}

// applyRules makes the action's steps, and finds what the game would refuse.
func (d *draft) applyRules(ctx context.Context) (err error) {
	if d.game.Paused {
		d.block(blockedPaused, 0, "the game is paused, so no kitty can breed or change hands")
	}
	if d.request.Action == Breed {
		return d.breed(ctx, d.Kitties[0], d.Kitties[1])
	}
	for _, k := range d.leftToDo() {
		switch d.request.Action {
		case Buy:
			err = d.buy(ctx, k)
		case Sell, Offer:
			err = d.list(ctx, k)
		case Cancel:
			d.cancel(k)
		case Transfer:
			d.transfer(k)
		case Birth:
			err = d.birth(ctx, k)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// block records a reason to give no call, which nothing lifts. The kitty is 0 if the reason is not one kitty's.
func (d *draft) block(kind unsigned.BlockerKind, kitty kitty.ID, format string, args ...any) {
	add(&d.Blockers, unsigned.Blocker{Kind: kind, Kitty: nullable.Of(kitty), Message: hint.Textf(format, args...)})
}

// add appends a blocker, unless it has been said already.
func add(blockers *[]unsigned.Blocker, b unsigned.Blocker) {
	words := b.Message.String()
	if !slices.ContainsFunc(*blockers, func(said unsigned.Blocker) bool { return said.Message.String() == words }) {
		*blockers = append(*blockers, b)
	}
}

// stopsAll reports whether a blocker stops the whole action. Among many kitties, one that names a kitty stops only that.
func (d *draft) stopsAll(b unsigned.Blocker) bool { return d.request.Each == nil || b.Kitty == nil }

func (d *draft) stopped() bool { return slices.ContainsFunc(d.Blockers, d.stopsAll) }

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
