// This file finds the breeding fee of past blocks whose state no node has.

package chain

import (
	"context"
	"math/big"

	"cattery/chain/internal/gamelog"
	"cattery/internal/books"
	"cattery/kitty"
)

// A coreFunds is KittyCore's fee and ether at one block.
type coreFunds struct {
	Fee, Ether kitty.Wei
}

// noSteadyFee stands in for [bookkeeper.steadyFee] where no period has the counts to work the fee out from.
func noSteadyFee() (unknown kitty.Optional[kitty.Wei]) { return unknown }

// steadyFee returns the fee throughout a period, given all of its actions. The fee must be the same at both ends, and
// explain KittyCore's ether to the wei: it gains what each breeding pays beyond the sire's price, and loses the fee with
// each birth. Otherwise the fee may have changed and changed back, and is unknown.
func (b *bookkeeper) steadyFee(ctx context.Context, p *period, actions []gamelog.Action) kitty.Optional[kitty.Wei] {
	var unknown kitty.Optional[kitty.Wei]
	start, end := p.Start.Core, p.End.Core
	if start == nil || end == nil || start.Fee != end.Fee || len(actions) > gamelog.MaxBirths {
		return unknown
	}
	ether, fee := start.Ether.Big(), start.Fee.Big()
	for i := range actions {
		a := &actions[i]
		if a.Kind == books.EntryBirth {
			ether.Sub(ether, fee)
		} else if a.MovesCoreEther() {
			call, err := b.transaction(ctx, a.Tx, a.Block)
			if err != nil {
				return unknown
			}
			kept := fee // A batch hides what it paid. If that was more than the fee, the check at the end fails.
			if call.To == KittyCore() {
				kept = new(big.Int).Sub(call.Value.ToInt(), a.Price.Big())
			}
			if kept.Cmp(fee) < 0 {
				return unknown
			}
			ether.Add(ether, kept)
		}
	}
	if ether.Cmp(end.Ether.Big()) != 0 {
		return unknown
	}
	return kitty.Known(start.Fee)
}
