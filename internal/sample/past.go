// This file gives the demo's collection a past: the game that it is part of, and its books.

package sample

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"
	"time"

	"cattery/internal/books"
	"cattery/kitty"
)

// Game returns every kitty of a snapshot's game by rising id: enough older ones to have taken the jewels of the
// base genes, and then the snapshot's own.
func Game(s kitty.Snapshot) []kitty.Kitty {
	const older, founders = 10_000, 8500
	game := slices.Concat(shifted(Family(4, older, founders, 16), idOffset-older), s.Kitties, s.Market.Value)
	for i := range game {
		game[i].BirthTime = kitty.Known(bornAt(s, game[i].ID).Unix())
	}
	return game
}

// bornAt spaces the births an hour apart. The last is before the first of [Sales].
func bornAt(s kitty.Snapshot, id kitty.ID) time.Time {
	return s.Game.Block.Time.AddDate(0, 0, -190).Add(-time.Duration(s.Game.Supply-id) * time.Hour)
}

// Books returns the books of a snapshot's wallets. They bought each of their kitties at its price in [Sales], and they
// bred and sold those of the market whose parents they have.
func Books(s kitty.Snapshot) books.Update {
	var entries []books.Entry
	enter := func(at time.Time, e books.Entry) {
		e.At, e.Block = at, s.Game.Block.Number-uint64(s.Game.Block.Time.Sub(at)/time.Minute)
		binary.BigEndian.PutUint64(e.Tx[24:], uint64(len(entries)+1))
		e.Gross.Known, e.Gas.Known = true, true
		if e.Sent {
			e.Gas.Value = kitty.WeiFromEther(0.0001)
		}
		entries = append(entries, e)
	}
	wallet, sales := s.Wallets[0].Address, Sales(s)
	for i, k := range s.Kitties {
		price := kitty.Known(sales[i].Price)
		enter(sales[i].At, books.Entry{
			Kind: books.EntryBuy, Wallet: k.Owner, Other: stranger, Kitty: k.ID, Sent: true, Price: price, Gross: price,
		})
	}
	for i, k := range s.Market.Value {
		matron, sire := k.Parents.Value.Matron, k.Parents.Value.Sire
		if max(matron, sire) >= s.Market.Value[0].ID {
			continue
		}
		born, fee, sale := bornAt(s, k.ID), kitty.Known(s.Game.Fee), sales[len(s.Kitties)+i]
		enter(born.Add(-time.Hour), books.Entry{
			Kind: books.EntryBreed, Wallet: wallet, Kitty: matron, Matron: matron, Sire: sire, Sent: true, Fee: fee, Gross: fee,
		})
		enter(born, books.Entry{Kind: books.EntryBirth, Wallet: wallet, Kitty: k.ID, Matron: matron, Sire: sire, Received: true})
		cut := new(big.Int).Mul(sale.Price.Big(), big.NewInt(375))
		enter(sale.At, books.Entry{
			Kind: books.EntrySell, Wallet: wallet, Other: stranger, Kitty: k.ID, Price: kitty.Known(sale.Price),
			Gross: kitty.Known(sale.Price), Cut: kitty.WeiFromBig(cut.Div(cut, big.NewInt(10_000))),
		})
	}
	slices.SortStableFunc(entries, func(a, b books.Entry) int { return cmp.Compare(a.Block, b.Block) })
	all := books.Period{
		After: entries[0].Block - 1, Last: s.Game.Block.Number, From: entries[0].At, To: s.Game.Block.Time,
		Sent: map[kitty.Address]uint64{}, Counts: []byte{},
	}
	for _, w := range s.Wallets {
		all.Wallets, all.Sent[w.Address] = append(all.Wallets, w.Address), 0
	}
	return books.Update{Block: all.Last, Periods: []books.Period{all}, Entries: entries}
}
