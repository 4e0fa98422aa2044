// This file turns actions into entries. Events give prices, but gas is only in a receipt, what a breeding paid only in
// its transaction, and what a birth earned only in the state of its block.

package chain

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cattery/chain/internal/gamelog"
	"cattery/internal/books"
	"cattery/internal/progress"
	"cattery/kitty"
)

// noEther is an amount that is known to be zero.
var noEther = kitty.Known(kitty.Wei{})

// enter adds the entries of the selected actions to the update, and returns what it could not learn. sent is how many
// transactions each wallet sent in the same blocks. steadyFee gives the breeding fee for a block whose state is gone.
func (b *bookkeeper) enter(
	ctx context.Context, selection *gamelog.Selection, sent map[kitty.Address]uint64,
	steadyFee func() kitty.Optional[kitty.Wei],
) (lacks books.Lack, err error) {
	byTx := map[books.TxHash][]gamelog.Action{}
	var order []books.TxHash // the wallets' own first, and then strangers' births
	var own int
	for i, a := range slices.Concat(selection.Own, selection.Births) {
		if byTx[a.Tx] == nil {
			order = append(order, a.Tx)
		}
		byTx[a.Tx] = append(byTx[a.Tx], a)
		if i < len(selection.Own) {
			own = len(order)
		}
	}

	var mu sync.Mutex
	var entries []books.Entry
	// A wallet may have called giveBirth for a stranger's kitten, to earn the fee, and only the receipt shows that. Such
	// receipts are read for as long as a wallet has sent more transactions than have been found.
	unexplained := maps.Clone(sent)
	mayHaveGivenBirth := func(wallet kitty.Address) bool {
		left, known := unexplained[wallet]
		return !known || left > 0
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.pool.Window())
	for i, hash := range order {
		group.Go(func() error {
			mu.Lock()
			progress.Report(ctx, "reading transactions", i, len(order))
			needed := i < own || slices.ContainsFunc(selection.Wallets, mayHaveGivenBirth)
			mu.Unlock()
			if !needed {
				return nil
			}
			tx := &playedTx{bookkeeper: b, wallets: selection.Wallets, actions: byTx[hash], steadyFee: steadyFee}
			found := tx.read(ctx)
			mu.Lock()
			defer mu.Unlock()
			entries, lacks = append(entries, found...), max(lacks, tx.lacks)
			if tx.receipt != nil && unexplained[tx.receipt.From] > 0 {
				unexplained[tx.receipt.From]--
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return books.LacksLogs, err
	}
	b.update.Entries = append(b.update.Entries, entries...)
	return lacks, nil
}

// enterSent enters the request's Sent transactions from their receipts, which need no node to serve a range of logs.
func (b *bookkeeper) enterSent(ctx context.Context) error {
	for _, hash := range b.request.Sent {
		r, err := b.receipt(ctx, hash, b.now.Block.Number)
		if errors.Is(err, errNoTransaction) {
			b.update.Missing = append(b.update.Missing, hash)
		}
		if err != nil || uint64(r.Block) > b.now.Block.Number {
			continue
		}
		selection := &gamelog.Selection{Wallets: b.wallets}
		selection.AddEarlier(r.actions(b.now.AuctionAddresses()))
		for bought := range selection.Purchases {
			selection.SoldBy(bought, kitty.Address{}) // A sale by one of the wallets is entered later, from the logs.
		}
		tx := &playedTx{bookkeeper: b, wallets: b.wallets, receipt: r, steadyFee: noSteadyFee}
		tx.actions = slices.Concat(selection.Own, selection.Births)
		if len(tx.actions) == 0 {
			call, err := b.transaction(ctx, hash, uint64(r.Block))
			if err != nil {
				continue
			}
			tx.actions = []gamelog.Action{r.withoutEvents(call)}
		}
		entries := tx.read(ctx)
		if len(entries) == 0 && tx.lacks == books.LacksNothing {
			b.update.Missing = append(b.update.Missing, hash)
		}
		b.update.Entries = append(b.update.Entries, entries...)
	}
	return ctx.Err()
}

// A playedTx is a transaction whose entries are being made.
type playedTx struct {
	*bookkeeper
	wallets []kitty.Address
	actions []gamelog.Action
	receipt *receipt // nil if no node serves it
	lacks   books.Lack

	steadyFee func() kitty.Optional[kitty.Wei]
}

func (t *playedTx) isOwn(a kitty.Address) bool { return slices.Contains(t.wallets, a) }

// read returns the entries of the transaction's actions.
func (t *playedTx) read(ctx context.Context) (entries []books.Entry) {
	slices.SortFunc(t.actions, func(a, b gamelog.Action) int { return cmp.Compare(a.Index, b.Index) })
	place := t.actions[0].Place
	if t.receipt == nil {
		r, err := t.bookkeeper.receipt(ctx, place.Tx, place.Block)
		if err == nil && r.BlockHash == place.BlockHash {
			t.receipt = r
		} else {
			t.lacks = books.LacksReceipts
		}
	}
	for i := range t.actions {
		entries = append(entries, t.entriesOf(ctx, &t.actions[i])...)
	}
	if len(entries) == 0 {
		return nil
	}
	h, err := t.header(ctx, place.Block)
	if err != nil || h.Hash != place.BlockHash {
		t.lacks = books.LacksLogs
		return nil
	}
	charged := false
	for i := range entries {
		e := &entries[i]
		e.At, e.Gas.Known = h.block().Time, t.receipt != nil
		if t.receipt != nil && t.receipt.From == e.Wallet && !charged {
			e.Sent, e.Gas.Value, charged = true, t.receipt.gas(), true
		}
	}
	return entries
}

// entriesOf returns an entry, without its time and gas, for each wallet that has a part in an action.
func (t *playedTx) entriesOf(ctx context.Context, a *gamelog.Action) (entries []books.Entry) {
	// by is the entry of the wallet that acted, and other is that of the seller or the recipient.
	by := books.Entry{
		Block: a.Block, Tx: a.Tx, Index: a.Index, Kind: a.Kind, Wallet: a.By, Other: a.Other,
		Kitty: a.Kitty, Matron: a.Matron, Sire: a.Sire, Gross: noEther,
	}
	if a.Kind == books.EntryBirth && t.receipt != nil {
		by.Wallet = t.receipt.From
	}
	other := by
	other.Wallet, other.Other = by.Other, by.Wallet
	price := kitty.Known(a.Price)
	switch a.Kind {
	case books.EntryBuy:
		by.Price, by.Gross = price, price // the auction returns an overpayment
		other.Kind, other.Price, other.Gross = books.EntrySell, price, price
		other.Cut = cutOf(a.Price, t.now.Auctions[0].Cut)
	case books.EntryHire:
		by.Price = price
		other.Kind, other.Kitty, other.Price, other.Gross = books.EntryHiredOut, a.Sire, price, price
		other.Cut = cutOf(a.Price, t.now.Auctions[1].Cut)
	case books.EntryList:
		by.Auction, by.Price = a.Auction, price
	case books.EntryCancel:
		by.Auction = a.Auction
	case books.EntryTransfer:
		other.Received = true
	case books.EntryBirth:
		// If the transaction was sent to the kitten's holder, that is a contract wallet, which may have called giveBirth
		// itself and earned the fee. So its amount is unknown.
		other.Received, other.Gross.Known = true, t.receipt != nil && t.receipt.To != other.Wallet
		by.Received = by.Wallet == other.Wallet
	}

	if t.isOwn(by.Wallet) {
		if a.Kind == books.EntryBirth {
			by.Gross = t.earnedByBirth(ctx, a)
		} else if a.MovesCoreEther() {
			by.Fee, by.Gross = t.paidForBreeding(ctx, a)
		}
		entries = append(entries, by)
	}
	twice := by.Wallet == other.Wallet && by.Kind == other.Kind
	if t.isOwn(other.Wallet) && !twice && a.Kind != books.EntryApprove {
		entries = append(entries, other)
	}
	return entries
}

// paidForBreeding returns the fee in force, and all that a breed or a hire paid. KittyCore keeps an overpayment.
func (t *playedTx) paidForBreeding(ctx context.Context, a *gamelog.Action) (fee, paid kitty.Optional[kitty.Wei]) {
	if t.receipt == nil {
		return fee, paid
	}
	if inForce, err := t.birthFee(ctx, a.Block-1); err == nil {
		fee = kitty.Known(inForce)
	} else {
		fee = t.steadyFee()
	}
	if t.receipt.From == a.By && t.receipt.To == KittyCore() {
		call, err := t.transaction(ctx, a.Tx, a.Block)
		if err != nil {
			t.lacks = max(t.lacks, books.LacksReceipts)
			return fee, paid
		}
		return fee, kitty.Known(kitty.WeiFromBig(call.Value.ToInt()))
	}
	// A batch or a contract wallet hides the call's value, but KittyCore's balance shows what it kept.
	kept, err := t.coreGain(ctx, a.Block)
	if err != nil && t.steadyFee().Known {
		paid = kitty.Known(a.Price.Add(fee.Value))
	} else if err != nil || !fee.Known {
		t.lacks = max(t.lacks, books.LacksState)
	} else if beyondFee := kept.Cmp(fee.Value.Big()); beyondFee == 0 || beyondFee > 0 && a.Alone {
		paid = kitty.Known(a.Price.Add(kitty.WeiFromBig(kept)))
	}
	return fee, paid
}

// earnedByBirth returns what KittyCore paid the sender of a birth. It pays the fee in force to its direct caller, and
// goes on if a caller with code does not take it.
func (t *playedTx) earnedByBirth(ctx context.Context, a *gamelog.Action) (earned kitty.Optional[kitty.Wei]) {
	if t.receipt.To != KittyCore() {
		return earned
	}
	before, err := t.birthFee(ctx, a.Block-1)
	after, errAfter := t.birthFee(ctx, a.Block)
	if err == nil && errAfter == nil && before == after && !t.now.Wallets[t.receipt.From].HasCode {
		return kitty.Known(before)
	}
	gain, err := t.coreGain(ctx, a.Block)
	if err != nil && t.steadyFee().Known {
		earned = t.steadyFee()
	} else if err != nil {
		t.lacks = max(t.lacks, books.LacksState)
	} else if a.Alone && gain.Sign() <= 0 {
		earned = kitty.Known(kitty.WeiFromBig(new(big.Int).Neg(gain)))
	}
	return earned
}
