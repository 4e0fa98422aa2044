// This file turns actions into entries. Events give prices, but gas is only in a receipt, what a breeding paid only in
// its transaction, and what a birth earned only in the state of its block.

package chain

import (
	"bytes"
	"cmp"
	"context"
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

// enter adds the entries of a period's selected actions to the update, and returns what it could not learn.
func (b *bookkeeper) enter(ctx context.Context, p *period, selection *gamelog.Selection) (lacks books.Lack) {
	lacks = b.findSellers(ctx, p, selection)
	byTx := map[books.TxHash][]gamelog.Action{}
	var order []books.TxHash // the wallets' own first, and then strangers'
	var own int
	for i, a := range slices.Concat(selection.Own, selection.Births, selection.Transfers) {
		if byTx[a.Tx] == nil {
			order = append(order, a.Tx)
		}
		byTx[a.Tx] = append(byTx[a.Tx], a)
		if i < len(selection.Own) {
			own = len(order)
		}
	}

	// A wallet may have given birth to a stranger's kitten or moved a stranger's kitty, and only the receipt shows that.
	// Such receipts are read for as long as a wallet has sent more transactions than have been found. A wallet with code
	// can give birth without sending any.
	unexplained := p.sent()
	mayConcern := func(a gamelog.Action) bool {
		return slices.ContainsFunc(p.Wallets, func(wallet kitty.Address) bool {
			left, known := unexplained[wallet]
			return !known || left > 0 || a.Kind == books.EntryBirth && b.hasCode(wallet)
		})
	}
	type walletAndBlock struct {
		wallet kitty.Address
		block  uint64
	}
	var entries []*books.Entry
	together := map[walletAndBlock][]*books.Entry{}
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(b.pool.Window())
	for i, hash := range order {
		group.Go(func() error {
			mu.Lock()
			progress.Report(ctx, "reading transactions", i, len(order))
			needed := i < own || slices.ContainsFunc(byTx[hash], mayConcern)
			mu.Unlock()
			if !needed {
				return nil
			}
			tx := &playedTx{bookkeeper: b, wallets: p.Wallets, actions: byTx[hash]}
			found := tx.read(ctx)
			mu.Lock()
			defer mu.Unlock()
			lacks = max(lacks, tx.lacks)
			for _, e := range found {
				key := walletAndBlock{e.Wallet, e.Block}
				entries, together[key] = append(entries, &e), append(together[key], &e)
			}
			if tx.receipt != nil && unexplained[tx.receipt.From] > 0 {
				unexplained[tx.receipt.From]--
			}
			return nil
		})
	}
	_ = group.Wait() // A failure is a lack, and no error.
	for _, some := range together {
		group.Go(func() error {
			lack := b.settleBirths(ctx, some)
			mu.Lock()
			defer mu.Unlock()
			lacks = max(lacks, lack)
			return nil
		})
	}
	_ = group.Wait()
	for _, e := range entries {
		b.update.Entries = append(b.update.Entries, *e)
	}
	return lacks
}

// hasCode reports whether a wallet is a contract. One that has been forgotten may be.
func (b *bookkeeper) hasCode(wallet kitty.Address) bool {
	account, known := b.now.Wallets[wallet]
	return account.HasCode || !known
}

// findSellers settles the purchases of kitties that were listed before the period began. The sync at its start knows
// which of them were the wallets'. Without one, the sale auction is asked as it was just before each purchase.
func (b *bookkeeper) findSellers(ctx context.Context, p *period, selection *gamelog.Selection) (lacks books.Lack) {
	for _, c := range p.Changes {
		if c.WasListed {
			selection.SoldBy(c.Kitty, c.Wallet)
		}
	}
	for _, a := range selection.NewestPurchases() {
		var seller kitty.Address
		if !p.Compared {
			word, err := b.firstWord(ctx, a.Block-1, b.now.Auctions[0].Address, pack("getAuction(uint256)", idArg(a.Kitty)))
			if seller = addressIn(word); err != nil {
				lacks = books.LacksState
			}
		}
		selection.SoldBy(a.Kitty, seller)
	}
	return lacks
}

// enterSent enters the request's Sent transactions from their receipts, which need no node to serve a range of logs.
// The seller of a kitty that one bought, and what a birth earned, come later with the logs.
func (b *bookkeeper) enterSent(ctx context.Context) error {
	for _, sent := range b.request.Sent {
		r, err := b.receipt(ctx, sent.Tx, b.now.Block.Number)
		if err == nil && uint64(r.Block) <= b.now.Block.Number {
			actions := r.actions(b.now.AuctionAddresses(), sent.Kitty)
			tx := &playedTx{bookkeeper: b, wallets: b.wallets, receipt: r, actions: actions}
			b.update.Entries = append(b.update.Entries, tx.read(ctx)...)
		}
	}
	return ctx.Err()
}

// A playedTx is a transaction whose entries are being made.
type playedTx struct {
	*bookkeeper
	wallets []kitty.Address
	actions []gamelog.Action
	receipt *receipt            // nil if no node serves it
	call    func() *transaction // likewise; it is fetched when it is first needed
	lacks   books.Lack
}

func (t *playedTx) isOwn(a kitty.Address) bool { return slices.Contains(t.wallets, a) }

// read returns the entries of the transaction's actions.
func (t *playedTx) read(ctx context.Context) (entries []books.Entry) {
	slices.SortFunc(t.actions, func(a, b gamelog.Action) int { return cmp.Compare(a.Index, b.Index) })
	first := t.actions[0]
	if t.receipt == nil {
		r, err := t.bookkeeper.receipt(ctx, first.Tx, first.Block)
		if err == nil && r.BlockHash == first.BlockHash {
			t.receipt = r
		} else {
			t.lacks = books.LacksReceipts
		}
	}
	t.call = sync.OnceValue(func() *transaction {
		call, err := t.transaction(ctx, first.Tx, first.Block)
		if err != nil {
			t.lacks = books.LacksReceipts
		}
		return call
	})
	for i := range t.actions {
		entries = append(entries, t.entriesOf(ctx, &t.actions[i])...)
	}
	if r := t.receipt; r != nil && t.isOwn(r.From) {
		payer := slices.IndexFunc(entries, func(e books.Entry) bool { return e.Wallet == r.From })
		if payer < 0 {
			payer = len(entries)
			entries = append(entries, books.Entry{Kind: books.EntryRelay, Wallet: r.From, Kitty: first.Kitty, Gross: noEther})
		}
		entries[payer].Sent, entries[payer].Gas.Value = true, r.gas()
	}
	if len(entries) == 0 {
		return nil
	}
	h, err := t.header(ctx, first.Block)
	if err != nil || h.Hash != first.BlockHash {
		t.lacks = books.LacksLogs
		return nil
	}
	for i := range entries {
		e := &entries[i]
		e.At, e.Block, e.Tx, e.Gas.Known = h.block().Time, first.Block, first.Tx, t.receipt != nil
	}
	return entries
}

// entriesOf returns an entry, without its transaction and gas, for each wallet that has a part in an action.
func (t *playedTx) entriesOf(ctx context.Context, a *gamelog.Action) (entries []books.Entry) {
	// by is the entry of the wallet that acted, and other is that of the seller or the recipient.
	by := books.Entry{
		Index: a.Index, Kind: a.Kind, Wallet: a.By, Other: a.Other,
		Kitty: a.Kitty, Matron: a.Matron, Sire: a.Sire, Gross: noEther,
	}
	if a.Kind == books.EntryBirth {
		return t.entriesOfBirth(by)
	} else if !t.isOwn(a.By) && !t.isOwn(a.Other) {
		return nil
	}
	other := by
	other.Wallet, other.Other = by.Other, by.Wallet
	price := kitty.Known(a.Price)
	switch a.Kind {
	case books.EntryBuy:
		by.Price, by.Gross = price, price // the auction returns an overpayment
		other.Kind, other.Price, other.Gross = books.EntrySell, price, price
		other.Cut = cutOf(a.Price, t.now.Auctions[0].Cut)
	case books.EntryBreed:
		by.Fee, by.Gross = t.paidFor(ctx, a, BreedWithAuto(a.By, a.Matron, a.Sire, kitty.Wei{}))
	case books.EntryHire:
		by.Price = price
		by.Fee, by.Gross = t.paidFor(ctx, a, BidOnSiringAuction(a.By, a.Matron, a.Sire, kitty.Wei{}))
		other.Kind, other.Kitty, other.Price, other.Gross = books.EntryHiredOut, a.Sire, price, price
		other.Cut = cutOf(a.Price, t.now.Auctions[1].Cut)
	case books.EntryList:
		by.Auction, by.Price = a.Auction, price
	case books.EntryCancel:
		by.Auction = a.Auction
	case books.EntryTransfer:
		free := t.movesNoEther(a)
		other.Received, by.Gross.Known, other.Gross.Known = true, free, free
	}
	if t.isOwn(by.Wallet) {
		entries = append(entries, by)
	}
	twice := by.Wallet == other.Wallet && by.Kind == other.Kind
	if t.isOwn(other.Wallet) && !twice && a.Kind != books.EntryApprove {
		entries = append(entries, other)
	}
	return entries
}

// paidFor returns the fee in force, and all that one of the wallets paid for a breeding. KittyCore keeps an overpayment.
func (t *playedTx) paidFor(ctx context.Context, a *gamelog.Action, call Call) (fee, paid kitty.Optional[kitty.Wei]) {
	if !t.isOwn(a.By) {
		return fee, paid
	}
	if tx := t.call(); tx != nil {
		paid = tx.valueOf(call)
	}
	return t.birthFee(ctx, a.Block-1), paid
}

// movesNoEther reports whether a transfer is known to be no more than that. One that another contract made may be a sale
// at a marketplace, whose price the game does not see.
func (t *playedTx) movesNoEther(a *gamelog.Action) bool {
	if a.By.IsZero() || t.isOwn(a.By) && t.isOwn(a.Other) || t.receipt != nil && t.receipt.To == KittyCore() {
		return true
	}
	tx := t.call()
	return tx != nil && tx.carries(Transfer(a.By, a.Other, a.Kitty))
}

// entriesOfBirth returns an entry for the kitten's holder, which is the birth's Other, and for each wallet that may have
// called giveBirth. What those earned is left unknown, for [bookkeeper.settleBirths].
func (t *playedTx) entriesOfBirth(birth books.Entry) (entries []books.Entry) {
	for _, wallet := range t.wallets {
		e := birth
		e.Wallet, e.Received = wallet, wallet == birth.Other
		mayHaveCalled := e.Received
		if r := t.receipt; r != nil {
			mayHaveCalled = r.From == wallet || r.To == wallet
			if !mayHaveCalled && r.To != KittyCore() && t.hasCode(wallet) {
				// A relayer's transaction names the wallet that it acts for.
				tx := t.call()
				mayHaveCalled = tx == nil && e.Received || tx != nil && bytes.Contains(tx.Input, wallet[:])
			}
			if e.Received {
				e.Other = r.From
			}
		}
		if e.Gross.Known = !mayHaveCalled; e.Received || mayHaveCalled {
			entries = append(entries, e)
		}
	}
	return entries
}
